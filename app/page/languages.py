"""Chooses the language of a page by content negotiation."""

from __future__ import annotations

import re
from collections.abc import Iterable

from trampel.engine.api import Procedure
from trampel.engine.messages import LANGUAGES

from .http_messages import HttpRequest

_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})?")
_ACCEPTED = re.compile(r"\s*([a-z]{2,3})(?:-[\w-]*)?\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?))?\s*")


def language_for(request: HttpRequest, preset: str | None, procedures: Iterable[Procedure] = ()) -> str:
    """Returns the language that is asked for, if trampel speaks it or one of these flows is written in it."""
    wanted = request.parameters.get("lang", "")
    if not _CODE.fullmatch(wanted):
        wanted = preset or _best_accepted(request.languages)
    spoken = set(LANGUAGES)
    for procedure in procedures:
        spoken.update(procedure.rules.chart.title.versions)
    if wanted in spoken or wanted.partition("-")[0] in spoken:
        return wanted
    return LANGUAGES[0]


def _best_accepted(header: str) -> str:
    """Returns the known language that an `Accept-Language` header ranks highest. `de-AT` counts as `de`."""
    best = LANGUAGES[0]
    best_quality = 0.0
    for part in header.lower().split(","):
        found = _ACCEPTED.fullmatch(part)
        if found and found[1] in LANGUAGES and (quality := float(found[2] or 1)) > best_quality:
            best = found[1]
            best_quality = quality
    return best
