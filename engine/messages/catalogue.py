"""The catalogue: the pattern for each message id, in each language.

It is kept as gettext's PO files, `locale/LANGUAGE/TOPIC.po`, so that any translation editor opens it. They
are compiled when first needed, which leaves no generated file to fall out of date.
"""

from __future__ import annotations

import gettext
import io
from functools import cache
from pathlib import Path

from .languages import without_region

#: The first also serves those who speak none of them.
LANGUAGES = ("en", "de")

_folders = [Path(__file__).with_name("locale")]


def include_catalogue(folder: Path) -> None:
    """Adds a `locale` folder. The layers above the engine keep their messages beside their own code."""
    if folder not in _folders:
        _folders.append(folder)
        _translations.cache_clear()


def pattern_for(id: str, lang: str, count: int | None) -> str:
    """`count` chooses among the plural forms of a message that has them."""
    translations = _translations(lang)
    if count is None:
        return translations.gettext(id)
    return translations.ngettext(id, id, count)


@cache
def _translations(lang: str) -> gettext.NullTranslations:
    if lang not in LANGUAGES:
        is_known = without_region(lang) in LANGUAGES
        return _translations(without_region(lang) if is_known else LANGUAGES[0])

    import polib

    merged = polib.POFile()
    for folder in _folders:
        for path in sorted((folder / lang).glob("*.po")):
            topic = polib.pofile(str(path), encoding="utf-8")
            merged.metadata = topic.metadata
            merged.extend(topic)
    return gettext.GNUTranslations(io.BytesIO(merged.to_binary()))
