"""What the templates are given: a `Frame` for `base.html`, and one kind of `Content` for each of the rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from markupsafe import Markup

from trampel.engine.api import Finding, Request, RollToMake, RunReport, TraceStep
from trampel.engine.messages import Wordable

from ..formatting import Table
from .address import Address
from .controls import SettingRow
from .field_form import FieldForm


@dataclass(frozen=True, kw_only=True)
class Frame:
    lang: str
    title: Wordable
    #: Faults of the request. They stand above as much as can still be shown.
    findings: Sequence[Finding] = ()
    #: The rest is only for a flow that loads.
    address: Address | None = None
    warnings: Sequence[Finding] = ()
    rules_have_changed: bool = False


@dataclass(frozen=True, kw_only=True)
class Content:
    """By itself, an empty frame."""

    template: ClassVar[str] = "base.html"
    chart: Markup | None = None


@dataclass(frozen=True, kw_only=True)
class IndexItem:
    url: str
    title: Wordable
    #: None for a flow that has errors.
    pack: Wordable | None = None
    is_sub_flow: bool = False


@dataclass(frozen=True, kw_only=True)
class IndexContent(Content):
    template = "index.html"
    items: list[IndexItem]


@dataclass(frozen=True, kw_only=True)
class BrokenContent(Content):
    template = "broken.html"
    errors: Sequence[Finding]


@dataclass(frozen=True, kw_only=True)
class UnreadableContent(Content):
    """For an address whose state or settings do not fit the rules."""

    template = "unreadable.html"
    with_default_settings: Address
    with_blank_state: Address


@dataclass(frozen=True, kw_only=True)
class FieldContent(Content):
    template = "field.html"
    form: FieldForm
    summary: list[str]
    problems: list[Finding]
    settings: list[SettingRow]
    examples: list[str]


@dataclass(frozen=True, kw_only=True)
class SettingsContent(Content):
    template = "settings.html"
    settings: list[SettingRow]


@dataclass(frozen=True, kw_only=True)
class PlayContent(Content):
    template = "play.html"
    #: None once the run has ended.
    request: Request | None
    roll: RollToMake | None
    player: str | None
    report: RunReport
    steps: list[TraceStep]
    recent_steps: list[TraceStep]
    #: None before the first answer.
    undo: Address | None
    restart: Address
    settings: list[SettingRow]


@dataclass(frozen=True, kw_only=True)
class OddsContent(Content):
    template = "odds.html"
    tables: list[Table]
    picks: str
    assumptions: list[str]
