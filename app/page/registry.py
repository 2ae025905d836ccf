"""The registry is an immutable snapshot of the flows that a page offers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from trampel.engine.api import Finding, Procedure, StateData, shared_pack
from trampel.engine.api.changes import ChangeGroup

from .state.url_state import UrlState


@dataclass(frozen=True, kw_only=True)
class ServedFlow:
    """Holds a flow that loads, with all that the page offers beside it."""

    name: str
    procedure: Procedure
    #: The fingerprint changes whenever the text of the flow's rules does.
    fingerprint: str
    #: The edition changes whenever the fingerprint of any flow of its game does.
    edition: str
    #: These are the example states that the flow accepts, by the names of their files.
    examples: Mapping[str, StateData]
    is_sub_flow: bool
    #: A new session begins with these settings.
    first_settings: Mapping[str, object]
    #: These are the errors of state files that seem to be meant for this flow, and that no flow accepts.
    example_errors: Sequence[Finding] = ()
    #: A duplicate is the same chart as an earlier flow, which the game replaces by it.
    is_duplicate: bool = False

    @property
    def game(self) -> str:
        """Returns the name of the flow's game. Flows of one game share their state, players and settings."""
        game = self.procedure.rules.game
        return f"/{self.name}" if game is None else game


@dataclass(frozen=True)
class BrokenFlow:
    """Stands for a flow that does not load. Its page shows the errors."""

    name: str
    errors: Sequence[Finding]


@dataclass(frozen=True)
class FlowRegistry:
    """Holds the flows by name, as they were at one moment."""

    flows: Mapping[str, ServedFlow | BrokenFlow]
    #: The stamp changes whenever a file does.
    stamp: str
    #: The identity stays the same for as long as a browser's stored session belongs to these flows.
    identity: str
    #: On a published site, this has the URL of the one-file interview for each language.
    interviews: Mapping[str, str] = field(default_factory=dict)
    #: These are the flows as they were before their files changed, by name and fingerprint. An open game goes
    #: on under them.
    earlier: Mapping[tuple[str, str], ServedFlow] = field(default_factory=dict)
    #: For each language, this is what an edition plays differently from the printed rules.
    house_rules: Mapping[str, Sequence[ChangeGroup]] = field(default_factory=dict)

    @cached_property
    def served(self) -> dict[str, ServedFlow]:
        return {name: flow for name, flow in self.flows.items() if isinstance(flow, ServedFlow)}

    @cached_property
    def listed(self) -> list[ServedFlow]:
        """Returns each chart once, though a replaced flow is also served under its substitute's name."""
        return [flow for flow in self.served.values() if not flow.is_duplicate]

    def edition_for(self, url_state: UrlState) -> ServedFlow | None:
        """Returns the rules that hold for a URL state, or None if its game's rules are gone."""
        flow = self.served[url_state.flow]
        if not url_state.game_id or url_state.fingerprint == flow.fingerprint:
            return flow
        return self.earlier.get((url_state.flow, url_state.fingerprint))

    def flow_for(self, url_state: UrlState) -> ServedFlow:
        """Returns the rules that hold for a URL state, or the present ones if those are gone."""
        return self.edition_for(url_state) or self.served[url_state.flow]

    def title(self, lang: str) -> str:
        return title_of([flow.procedure for flow in self.served.values()], lang)

    def charts_beside(self, flow: ServedFlow) -> list[ServedFlow]:
        """Returns the flow and then the other main flows of its game, which can take over its state."""
        others = [other for other in self.listed if other.game == flow.game and other is not flow]
        return [flow, *(other for other in others if not other.is_sub_flow)]


def title_of(procedures: Sequence[Procedure], lang: str) -> str:
    """Returns the title of the flows' pack if they share one, or else that of the only flow, or "trampel"."""
    rules = shared_pack([procedure.rules for procedure in procedures], lang)
    if rules and rules.pack:
        return rules.pack(lang)
    return procedures[0].rules.chart.title(lang) if len(procedures) == 1 else "trampel"
