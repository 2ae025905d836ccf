"""The flows that a page offers, as they were at one moment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from trampel.engine.api import Finding, Procedure, StateData

from ..i18n import translate
from .state.url_state import UrlState


@dataclass(frozen=True, kw_only=True)
class ServedFlow:
    name: str
    procedure: Procedure
    #: Changes whenever the text of its rules does.
    fingerprint: str
    #: The states that it accepts, by the names of their files.
    examples: Mapping[str, StateData]
    is_sub_flow: bool
    #: Those that a new evening begins with.
    first_settings: Mapping[str, object]
    #: Those of the state files that seem to be meant for it, and that no flow accepts.
    example_errors: Sequence[Finding] = ()

    @property
    def game(self) -> str:
        """Flows with the same share their field, their players and their settings."""
        game = self.procedure.rules.game
        return f"/{self.name}" if game is None else game


@dataclass(frozen=True)
class BrokenFlow:
    name: str
    errors: Sequence[Finding]


@dataclass(frozen=True)
class FlowRegistry:
    flows: Mapping[str, ServedFlow | BrokenFlow]
    #: Changes whenever a file does.
    stamp: str
    #: The same for as long as an evening that a browser has kept still belongs to these flows.
    identity: str
    #: Only on a published site: the address of the interview in one file, for each language.
    interviews: Mapping[str, str] = field(default_factory=dict)
    #: By name and fingerprint, the flows as they were before their files changed. Games go on under them.
    earlier: Mapping[tuple[str, str], ServedFlow] = field(default_factory=dict)

    @cached_property
    def served(self) -> dict[str, ServedFlow]:
        return {name: flow for name, flow in self.flows.items() if isinstance(flow, ServedFlow)}

    def edition_for(self, url_state: UrlState) -> ServedFlow | None:
        """Returns the rules that hold for an address, or None if its game began under rules that are gone."""
        flow = self.served[url_state.flow]
        if not url_state.game_id or url_state.fingerprint == flow.fingerprint:
            return flow
        return self.earlier.get((url_state.flow, url_state.fingerprint))

    def flow_for(self, url_state: UrlState) -> ServedFlow:
        return self.edition_for(url_state) or self.served[url_state.flow]

    def title(self, lang: str) -> str:
        return title_of([flow.procedure for flow in self.served.values()], lang)

    def charts_beside(self, flow: ServedFlow) -> list[ServedFlow]:
        """Those that can go on with its field. It comes first itself."""
        others = [other for other in self.served.values() if other.game == flow.game and other is not flow]
        return [flow, *(other for other in others if not other.is_sub_flow)]


def title_of(procedures: Sequence[Procedure], lang: str) -> str:
    """That of their pack if they share one, or else that of the only flow."""
    packs = {translate(procedure.rules.pack or "", lang) for procedure in procedures}
    if len(packs) == 1 and any(packs):
        return packs.pop()
    return procedures[0].rules.chart.title(lang) if len(procedures) == 1 else "trampel"
