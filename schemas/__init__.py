"""Holds the JSON Schemas of trampel's file formats.

The schemas are written in English. `LANGUAGE.po` beside them translates each text that an editor shows.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

__all__ = ["FOLDER", "KINDS", "schema", "translated"]

FOLDER = Path(__file__).parent
KINDS = ("flow", "game", "examples", "state", "settings")
_SHOWN_KEYWORDS = ("title", "description", "patternErrorMessage")


@cache
def schema(kind: str, lang: str = "en") -> dict[str, Any]:
    """Returns the schema of one of the `KINDS` of file, with its texts in a language such as `de` or `de-at`.

    A language that has no translation gets English.
    """
    translations = _translations(lang.partition("-")[0])
    text = (FOLDER / f"{kind}.schema.json").read_text(encoding="utf-8")
    loaded: dict[str, Any] = json.loads(text, object_hook=lambda part: _translated(part, translations))
    return loaded


def translated(text: str, lang: str) -> str:
    """Returns one of the schemas' texts in a language."""
    return _translations(lang.partition("-")[0]).get(text, text)


def _translated(part: dict[str, Any], translations: Mapping[str, str]) -> dict[str, Any]:
    for keyword in _SHOWN_KEYWORDS:
        # Under `properties`, the same words are the names of keys, and their values are schemas.
        if isinstance(text := part.get(keyword), str):
            part[keyword] = translations.get(text, text)
    return part


@cache
def _translations(lang: str) -> Mapping[str, str]:
    path = FOLDER / f"{lang}.po"
    if not path.is_file():
        return {}
    import polib

    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(path), encoding="utf-8")}
