"""trampel's own words, in each language that it speaks."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import yaml

from ..messages import pick_language


class Phrasebook:
    """A YAML file of phrases by language, read on first use."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def entries(self) -> dict[str, dict[str, str]]:
        loaded: dict[str, dict[str, str]] = yaml.load(self._path.read_bytes(), yaml.CBaseLoader)
        return loaded

    def __call__(self, key: str, lang: str, /, **values: object) -> str:
        return pick_language(self.entries[key], lang, "").format(**values)


say = Phrasebook(Path(__file__).with_name("phrases.yaml"))


def alternatives(words: Iterable[str], lang: str) -> str:
    """`a, b or c`."""
    *most, last = list(words) or ["–"]
    return f"{', '.join(most)} {say('or', lang)} {last}" if most else last
