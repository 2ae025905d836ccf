"""The catalogue: the pattern for each message id, in each language.

It is kept as gettext's PO files, `locale/LANGUAGE/TOPIC.po`, so that any translation editor opens it. A
topic is compiled when first needed, which leaves no generated file to fall out of date.
"""

from __future__ import annotations

import gettext
import io
import re
from functools import cache
from pathlib import Path

from .languages import without_region

#: The first also serves those who speak none of them.
LANGUAGES = ("en", "de")

_ID = re.compile(r'^msgid "(.+)"', re.M)
_folders = [Path(__file__).with_name("locale")]


def include_catalogue(folder: Path) -> None:
    """Adds a `locale` folder. The layers above the engine keep their messages beside their own code."""
    if folder not in _folders:
        _folders.append(folder)
        _topics.cache_clear()


def pattern_for(id: str, lang: str, count: int | None) -> str:
    """`count` chooses among the plural forms of a message that has them."""
    topic = _topics(lang).get(id)
    if topic is None:
        return id
    translations = _translations(topic)
    if count is None:
        return translations.gettext(id)
    return translations.ngettext(id, id, count)


@cache
def _topics(lang: str) -> dict[str, Path]:
    """The file that each id stands in."""
    if lang not in LANGUAGES:
        is_known = without_region(lang) in LANGUAGES
        return _topics(without_region(lang) if is_known else LANGUAGES[0])
    paths = [path for folder in _folders for path in sorted((folder / lang).glob("*.po"))]
    return {id: path for path in paths for id in _ID.findall(path.read_text(encoding="utf-8"))}


@cache
def _translations(topic: Path) -> gettext.NullTranslations:
    import polib

    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(topic), encoding="utf-8").to_binary()))
