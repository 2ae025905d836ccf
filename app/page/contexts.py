"""What the templates are given: a `Frame` for `base.html`, and one kind of `Content` for each of the rest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from markupsafe import Markup

from trampel.engine.api import Assumption, Finding, assumption_lines, assumption_summary
from trampel.engine.messages import Wordable

from ..catalogue import Message
from .address import Address, Discarded
from .library import Library

_UNDO_NOTICES: dict[Discarded, Message] = {
    "game": Message("page-discarded-game"),
    "chart": Message("page-discarded-chart"),
    "field": Message("page-discarded-field"),
    "field-and-settings": Message("page-discarded-field-and-settings"),
    "settings": Message("page-discarded-settings"),
    "carrier": Message("page-discarded-carrier"),
    "edits": Message("page-discarded-edits"),
    "ruling": Message("page-discarded-ruling"),
}


@dataclass(frozen=True)
class Link:
    label: Wordable
    url: str
    #: By this the script finds the link again on the next screen.
    key: str


@dataclass(frozen=True)
class Question:
    """Asked before something is discarded."""

    text: Wordable
    agree: Link
    refuse: Link


@dataclass(frozen=True, kw_only=True)
class Frame:
    lang: str
    title: Wordable
    library: Library
    #: The start page with all that is to be kept, and this page in the other language.
    home_url: str
    translated_url: str
    #: The page's own address, where that may differ from the one that was asked for.
    url: str = ""
    #: Faults of the request. They stand beside as much as can still be shown.
    findings: Sequence[Finding] = ()
    question: Question | None = None
    #: What a form sent that was not carried out, so that it can be mended.
    refused: Mapping[str, str] = field(default_factory=dict)
    #: The rest is only for a flow that loads.
    address: Address | None = None
    warnings: Sequence[Finding] = ()
    rules_have_changed: bool = False

    @property
    def undo_notice(self) -> Message | None:
        undo = self.address and self.address.undo
        return _UNDO_NOTICES[undo.discarded] if undo else None


def other_language(lang: str) -> str:
    return "en" if lang.startswith("de") else "de"


@dataclass(frozen=True)
class Assumptions:
    summary: str
    lines: list[str]

    @classmethod
    def of(cls, assumptions: Sequence[Assumption], lang: str) -> Assumptions:
        return cls(assumption_summary(assumptions, lang), assumption_lines(assumptions, lang))


@dataclass(frozen=True, kw_only=True)
class Content:
    """By itself, an empty frame."""

    template: ClassVar[str] = "base.html"
    chart: Markup | None = None


@dataclass(frozen=True, kw_only=True)
class BrokenContent(Content):
    template = "broken.html"
    errors: Sequence[Finding]
