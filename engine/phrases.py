"""trampel's own words, in each language that it speaks."""

from __future__ import annotations

import locale
import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import yaml

from .words import pick_language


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


def language(code: str | None = None) -> str:
    """A tidy language code; by default the locale's."""
    if not code:
        names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
        code = next(filter(None, names), None) or locale.getlocale()[0] or "en"
    code = code.partition(".")[0].replace("_", "-").lower()
    # Windows spells its locales out: German_Germany.
    return "en" if code in ("c", "posix") else "de" if code.startswith("german") else code
