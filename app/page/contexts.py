"""What the templates are given: a `Frame` for `base.html`, and one kind of `Content` for each of the rest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from markupsafe import Markup

from trampel.engine.api import Finding
from trampel.engine.messages import Joined, Translatable

from ..i18n import Message
from .address import Address
from .commands import TakeField
from .evening.model import Discarded, Step
from .json_values import digest
from .library import Library

_UNDO_NOTICES: dict[Discarded, Message] = {
    "game": Message("page-discarded-game"),
    "chart": Message("page-discarded-chart"),
    "field": Message("page-discarded-field"),
    "field-and-settings": Message("page-discarded-field-and-settings"),
    "settings": Message("page-discarded-settings"),
    "carrier": Message("page-discarded-carrier"),
    "ruling": Message("page-discarded-ruling"),
    "rules": Message("page-discarded-rules"),
    "evening": Message("page-discarded-evening"),
    "player": Message("page-discarded-player"),
}


@dataclass(frozen=True)
class Link:
    label: Translatable
    url: str
    #: By this the script finds the link again on the next screen.
    key: str


@dataclass(frozen=True)
class WayBack:
    """The top of the stack of earlier states."""

    #: It differs for each step, so that a double tap goes back only once.
    key: str
    #: What the last step has put aside, if that is worth a notice.
    notice: Translatable | None

    @classmethod
    def to(cls, step: Step, depth: int, library: Library) -> WayBack:
        notice: Translatable | None = _UNDO_NOTICES[step.discarded] if step.discarded else None
        if step.discarded == "rules" and _still_has_its_rules(step, library):
            notice = Joined((_UNDO_NOTICES["rules"], Message("page-back-to-old-rules")), " ")
        return cls(f"go back {depth} {digest(repr(step))}", notice)


def _still_has_its_rules(step: Step, library: Library) -> bool:
    game = step.before.charts.get(step.before.flow)
    return game is not None and (game.flow, game.fingerprint) in library.earlier


@dataclass(frozen=True, kw_only=True)
class Frame:
    lang: str
    title: Translatable
    library: Library
    home_url: str
    #: This page in the other language.
    translated_url: str
    #: The page's own address, where that may differ from the one that was asked for.
    url: str = ""
    #: Faults of the request. They stand beside as much as can still be shown.
    findings: Sequence[Finding] = ()
    #: A file that breaks a rule, and that is loaded only if the players agree.
    doubtful_file: TakeField | None = None
    #: What a form sent that was not carried out, so that it can be mended.
    refused: Mapping[str, str] = field(default_factory=dict)
    #: What the browser is to store as its evening. It is empty if that stays as it is.
    to_keep: str = ""
    #: Where a link shows something other than this device's evening: the address of that evening.
    own_url: str = ""
    #: Whether setting the evening aside would delete the oldest that is kept.
    would_drop_the_oldest: bool = False
    #: The rest is only for a flow that loads.
    address: Address | None = None
    warnings: Sequence[Finding] = ()
    way_back: WayBack | None = None
    #: Whether a link was made under other rules, and whether a game is going on under earlier ones.
    rules_have_changed: bool = False
    has_newer_rules: bool = False
    #: What the evening holds that the present rules have no place for.
    left_out: Sequence[str] = ()
    #: The games that other charts have played on this field.
    games_elsewhere: Sequence[Link] = ()


def other_language(lang: str) -> str:
    return "en" if lang.startswith("de") else "de"


@dataclass(frozen=True, kw_only=True)
class Content:
    """By itself, an empty frame."""

    template: ClassVar[str] = "base.html"
    chart: Markup | None = None


@dataclass(frozen=True, kw_only=True)
class BrokenContent(Content):
    template = "broken.html"
    errors: Sequence[Finding]
