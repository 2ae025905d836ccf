"""The rules that `explore` or `diff` searches, reduced to what a search needs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ..dataflow.observability import Observability
from ..model.formulas import Formula
from ..running.afterwards import Afterwards
from ..running.context import RunContext
from ..running.machine import Position
from ..running.ops import Evaluator
from ..running.program import Program
from ..running.state_data import StateData


@dataclass(frozen=True)
class SearchTarget:
    """A compiled flow under fixed settings."""

    program: Program
    #: Returns where a run on a state begins, or None if the rules refuse the state.
    begin: Callable[[StateData], tuple[Position, RunContext] | None]
    ensure: Mapping[str, Evaluator]
    afterwards: Afterwards

    def observability(self, measures: Sequence[Formula] = ()) -> Observability:
        """Returns what the steps, the entries under `afterwards` and these measures can see."""
        return Observability(self.program.control_flow, measures, self.afterwards.formulas)

    def depends_on_file_order(self, observability: Observability) -> bool:
        """Whether it matters in which order a state lists its records. Made-up ids follow that order too."""
        observables = observability.before(self.program.start)
        if observables.ids or observables.ordered:
            return True
        formulas = [formula for check in self.program.rules.checks for formula in check.formulas]
        return any(formula.effects.needs_order_of or formula.effects.sees_ids for formula in formulas)
