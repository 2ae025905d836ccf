"""Finds the user's language code, and the version of a text that suits it."""

from __future__ import annotations

import locale
import os
import re
from collections.abc import Mapping
from typing import TypeVar

Version = TypeVar("Version")

_CODE = re.compile(r"[a-z]{2,3}(-\w+)*")


def language(code: str | None = None) -> str:
    """Returns a normalised language code, such as `de-at`. The default is that of the locale."""
    name = code or _locale_name()
    name = re.split(r"[.@]", name)[0].replace("_", "-").lower()
    if _CODE.fullmatch(name):
        return name
    # Windows spells its locales out, as in German_Germany. C and POSIX name no language at all.
    if name.startswith(("german", "deutsch")):
        return "de"
    return "en"


def _locale_name() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    try:
        return locale.getlocale()[0] or "en"
    except ValueError:
        return "en"


def without_region(lang: str) -> str:
    return lang.partition("-")[0]


def pick_language(versions: Mapping[str, Version], lang: str, fallback: Version) -> Version:
    """Returns the version for a code such as `de-at`, or else for `de`, or else the first one."""
    if lang in versions:
        return versions[lang]
    if without_region(lang) in versions:
        return versions[without_region(lang)]
    return next(iter(versions.values()), fallback)
