"""Applies the entries under `afterwards` to the state of a finished run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from ..model.declarations import OUTCOME
from ..model.formulas import Formula, Template
from ..model.memory import Snapshot
from ..model.rules import AfterwardsEntry, Rules
from .context import RunContext
from .machine import Position, Watch, step
from .measuring import measure
from .ops import Evaluator
from .program import Program


class AfterwardsOption(NamedTuple):
    """One way in which the last state of a run can go on to the next run."""

    #: The entries that apply. The first is the one that players choose, if there is a label.
    ids: tuple[str, ...]
    label: Template | None
    #: The memory after the chosen entry's steps, and after those of the entries without a label as well.
    memory: Snapshot
    last_memory: Snapshot


class Afterwards:
    """The compiled entries under `afterwards` of one set of rules."""

    def __init__(self, rules: Rules, compile: Callable[[AfterwardsEntry], Program]) -> None:
        self._rules = rules
        self._programs = {id: compile(entry) for id, entry in rules.afterwards.items()}
        self._conditions = {
            id: Evaluator.optional(entry.condition, self._programs[id].compile)
            for id, entry in rules.afterwards.items()
        }

    @cached_property
    def formulas(self) -> list[Formula]:
        """All formulas that decide what the entries do."""
        return [formula for entry in self._rules.afterwards.values() for formula in entry.formulas]

    @cached_property
    def state(self) -> frozenset[str]:
        """The names of the state that the entries read, show or change."""
        labels = [entry.label for entry in self._rules.afterwards.values() if entry.label]
        formulas = [*self.formulas, *(formula for label in labels for formula in label.formulas)]
        slots = {variable.slot for formula in formulas for variable in formula.effects.reads}
        for program in self._programs.values():
            slots.update(slot for access in program.accesses for slot in access.reads | access.writes)
        return frozenset(name for name, variable in self._rules.state.items() if variable.slot in slots)

    def options(
        self, end: Position, context: RunContext, watch: Watch | None = None
    ) -> list[AfterwardsOption]:
        """Returns at least one option. Raises `RunError` if a condition or a step fails."""
        afterwards = self._rules.afterwards
        applying = [id for id, test in self._conditions.items() if not test or measure(test, end, context)]
        always = [id for id in applying if afterwards[id].label is None]
        after = partial(self._after, end.outcome, context, watch)
        options = []
        for id in applying:
            if afterwards[id].label:
                memory = after([id], end.memory)
                options.append(
                    AfterwardsOption((id, *always), afterwards[id].label, memory, after(always, memory))
                )
        return options or [AfterwardsOption(tuple(always), None, end.memory, after(always, end.memory))]

    def _after(
        self, outcome: str, context: RunContext, watch: Watch | None, ids: Sequence[str], memory: Snapshot
    ) -> Snapshot:
        slot_count = self._rules.slot_count
        for id in ids:
            program = self._programs[id]
            start = [*memory[:slot_count], *program.blank_memory[slot_count:]]
            start[OUTCOME] = outcome
            memory = step(program, context, Position(program.start, tuple(start)), None, watch).memory
        return memory
