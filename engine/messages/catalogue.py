"""The catalogue holds the pattern for each message id, in each language.

It is kept as gettext's PO files, `locale/LANGUAGE/TOPIC.po`, so that any translation editor opens it. A
topic is compiled when first needed, which leaves no generated file to fall out of date.
"""

from __future__ import annotations

import gettext
import io
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from .languages import without_region

#: The first language also serves those who speak none of them.
LANGUAGES = ("en", "de")

_ID = re.compile(r'^msgid "(.+)"', re.M)
_folders = [Path(__file__).with_name("locale")]
_taken_over: dict[str, gettext.NullTranslations] = {}


def include_catalogue(folder: Path) -> None:
    """Adds a `locale` folder. The layers above the engine keep their messages beside their own code."""
    if folder not in _folders:
        _folders.append(folder)
        _topics.cache_clear()
        pattern_for.cache_clear()


@lru_cache(maxsize=4096)
def pattern_for(id: str, lang: str, count: int | None) -> str:
    """Returns a message's pattern. `count` chooses among its plural forms, if it has any."""
    translations = _taken_over.get(_spoken(lang)) or _translations_with(id, lang)
    if count is None:
        return translations.gettext(id)
    return translations.ngettext(id, id, count)


def ids_beginning_with(prefix: str) -> list[str]:
    return [id for id in _topics(LANGUAGES[0]) if id.startswith(prefix)]


def compiled_catalogue() -> dict[str, bytes]:
    """Returns one MO file for each language, for a machine that is not to read the PO files."""
    import polib

    compiled = {}
    for lang in LANGUAGES:
        whole, *others = [
            polib.pofile(str(path), encoding="utf-8") for path in dict.fromkeys(_topics(lang).values())
        ]
        for topic in others:
            whole.extend(topic)
        compiled[lang] = whole.to_binary()
    return compiled


def take_over_catalogue(compiled: Mapping[str, bytes]) -> None:
    """Uses the result of `compiled_catalogue` from now on, in place of the PO files."""
    for lang, data in compiled.items():
        _taken_over[lang] = gettext.GNUTranslations(io.BytesIO(data))
    pattern_for.cache_clear()


def _spoken(lang: str) -> str:
    if lang in LANGUAGES:
        return lang
    return without_region(lang) if without_region(lang) in LANGUAGES else LANGUAGES[0]


def _translations_with(id: str, lang: str) -> gettext.NullTranslations:
    topic = _topics(_spoken(lang)).get(id)
    return _translations(topic) if topic else gettext.NullTranslations()


@cache
def _topics(lang: str) -> dict[str, Path]:
    """Returns the PO file that each id stands in."""
    paths = [path for folder in _folders for path in sorted((folder / lang).glob("*.po"))]
    return {id: path for path in paths for id in _ID.findall(path.read_text(encoding="utf-8"))}


@cache
def _translations(topic: Path) -> gettext.NullTranslations:
    import polib

    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(topic), encoding="utf-8").to_binary()))
