"""Defines what every template is given: a `PageContext` for `base.html`, and a `ViewModel` for the rest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import ClassVar

from markupsafe import Markup

from trampel.engine.api import Finding
from trampel.engine.messages import Joined, Translatable

from ...i18n import Message
from ..forms.controls import Button
from ..json_values import digest
from ..registry import FlowRegistry, ServedFlow
from ..state.session import Discarded, Session, UndoEntry, Workspace
from ..state.url_state import UrlState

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
class Hyperlink:
    """Describes a link on the page."""

    label: Translatable
    url: str
    #: By this key the script finds the link again on the next screen.
    key: str


@dataclass(frozen=True)
class UndoButton:
    """Describes the button "Go back", which pops the top of the undo stack."""

    #: The key differs for each undo entry, so that a double tap goes back only once.
    key: str
    #: The notice says what the last change has discarded, if that is worth saying.
    notice: Translatable | None
    #: Without a notice, the button itself names what it takes back.
    subject: Translatable | None

    @classmethod
    def of(cls, session: Session, shown: ServedFlow, registry: FlowRegistry) -> UndoButton | None:
        """Returns the button for the undo stack of the shown flow's game, or None if that is empty."""
        game = shown.game
        entry = session.last_undo_entry(game)
        if entry is None:
            return None
        key = f"go back {len(session.undo_stacks[game])} {digest(repr(entry))}"
        if entry.discarded is None:
            subject = _subject_of_change(entry.before, session.workspaces[game])
            changed = registry.served.get(entry.before.flow, shown)
            if changed is not shown:
                subject = Message(
                    "page-undoes-in", subject=subject, title=changed.procedure.rules.chart.title
                )
            return cls(key, None, subject)
        notice: Translatable = _UNDO_NOTICES[entry.discarded]
        if entry.discarded == "rules" and _still_has_its_rules(entry, registry):
            notice = Joined((notice, Message("page-back-to-old-rules")), " ")
        return cls(key, notice, None)


def _subject_of_change(before: Workspace, after: Workspace) -> Message:
    if before.players != after.players:
        return Message("page-undoes-player")
    if before.state != after.state:
        return Message("page-undoes-field")
    if before.choices != after.choices:
        return Message("page-undoes-setting")
    return Message("page-undoes-answer")


def _still_has_its_rules(entry: UndoEntry, registry: FlowRegistry) -> bool:
    game = entry.before.charts.get(entry.before.flow)
    return game is not None and (game.flow, game.fingerprint) in registry.earlier


@dataclass(frozen=True)
class Question:
    """Asks the players whether a command is to be carried out."""

    text: Translatable
    decline: Hyperlink
    agree: Button


@dataclass(frozen=True)
class Refusal:
    """Says why a request has changed nothing. It is shown beside as much of the page as still works."""

    findings: Sequence[Finding] = ()
    question: Question | None = None
    #: These are the inputs that the request came with, which are shown again so that they can be corrected.
    form: Mapping[str, str] = field(default_factory=dict)
    status: int = HTTPStatus.BAD_REQUEST

    def __bool__(self) -> bool:
        return bool(self.findings or self.question)


NO_REFUSAL = Refusal()


@dataclass(frozen=True, kw_only=True)
class PageContext:
    """Holds what stands around every view: the header, the notices, and the data for the script."""

    lang: str
    title: Translatable
    registry: FlowRegistry
    home_url: str
    #: This URL leads to the same page in the other language.
    translated_url: str
    #: This is the page's own URL, where that may differ from the one that was asked for.
    url: str = ""
    refusal: Refusal = NO_REFUSAL
    #: The browser is to store this text as its session, unless it is empty.
    to_keep: str = ""
    #: If the page shows an offer, this URL leads to the device's own session.
    own_url: str = ""
    #: This tells whether setting the session aside would delete the oldest that is kept.
    would_drop_the_oldest: bool = False
    #: The rest is only for a flow that loads.
    url_state: UrlState | None = None
    warnings: Sequence[Finding] = ()
    undo_button: UndoButton | None = None
    #: These tell whether a link was made under other rules, and whether a game goes on under earlier ones.
    rules_have_changed: bool = False
    has_newer_rules: bool = False
    #: These are the session's values that the present rules have no place for.
    dropped: Sequence[str] = ()
    #: These lead to the games that other charts have played from this state.
    games_elsewhere: Sequence[Hyperlink] = ()


def other_language(lang: str) -> str:
    return "en" if lang.startswith("de") else "de"


@dataclass(frozen=True, kw_only=True)
class ViewModel:
    """A view model holds what one view's template prints. This base class gives an empty page."""

    template: ClassVar[str] = "base.html"
    chart: Markup | None = None


@dataclass(frozen=True, kw_only=True)
class BrokenFlowView(ViewModel):
    """Shows the errors of a flow that does not load."""

    template = "broken.html"
    errors: Sequence[Finding]
