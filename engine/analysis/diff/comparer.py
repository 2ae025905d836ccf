"""Runs two versions of the rules in lockstep, with the same answers, from every state within bounds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...changes import Change, changes
from ...model.types import Member, Value
from ...running import ops
from ...running.state_data import StateData
from ..bounds.initial_states import ExtraVariation, InitialStates, size_of
from ..budget import Budget
from ..mdp.graph import as_typed
from ..target import SearchTarget
from .change_coverage import CoverageData
from .search import MILD_KINDS, DifferenceKind, ProductSearch
from .state_variants import respelt, without_foreign
from .version import Version, VersionRun


class Counterexample(NamedTuple):
    """A state and answers with which the two versions differ."""

    kind: DifferenceKind
    state: StateData
    #: The answers as each version takes them. They differ where an option has been given another id.
    old_answers: list[str]
    new_answers: list[str]


@dataclass
class DiffTotals:
    """What the comparison on some states has found. The totals of several workers can be added up."""

    states: int = 0
    differing: int = 0
    #: The smallest counterexample of each kind, with its rank.
    examples: list[tuple[tuple[object, ...], Counterexample]] = field(default_factory=list)
    old_coverage: CoverageData = field(default_factory=CoverageData)
    new_coverage: CoverageData = field(default_factory=CoverageData)

    def add(self, other: DiffTotals) -> None:
        self.states += other.states
        self.differing += other.differing
        self.add_examples(other.examples)
        self.old_coverage.add(other.old_coverage)
        self.new_coverage.add(other.new_coverage)

    def add_examples(self, examples: list[tuple[tuple[object, ...], Counterexample]]) -> None:
        smallest: dict[DifferenceKind, tuple[tuple[object, ...], Counterexample]] = {}
        for rank, example in sorted(self.examples + examples, key=lambda ranked: ranked[0]):
            smallest.setdefault(example.kind, (rank, example))
        self.examples = list(smallest.values())


class Comparer:
    """Compares two versions of the rules on the states with given numbers."""

    def __init__(self, old: SearchTarget, new: SearchTarget, bounds: str | None, budget: Budget) -> None:
        found = changes(old.program.rules, new.program.rules)
        self._old = Version(old, _moved_faces(found))
        self._new = Version(new, {})
        self._budget = budget
        of_state = [change for change in found if change.kind == "state"]
        varied = old.afterwards.state | new.afterwards.state | _changed_state(of_state)
        self.initial_states = _initial_states_for(
            old, new, bounds, ExtraVariation(varied, _names_mentioned(found))
        )
        self._respellings = [change for change in of_state if change.respelling]
        self._defaults_differ = _defaults(old) != _defaults(new)
        # A record that the versions read differently gets another made-up id, and shifts later numbers.
        ids_may_shift = bool(self._respellings)
        order_is_read = any(version.depends_on_file_order(version.observability()) for version in (old, new))
        # Whether two ways of moving records leave the same order can depend on the order before.
        moves_records = any(_moves_records(op) for version in (old, new) for op in version.program.ops)
        self._order_matters = order_is_read or ids_may_shift or moves_records

    @property
    def covers_all_orders(self) -> bool:
        return not self._order_matters or self.initial_states.has_few_orders

    def __call__(self, numbers: range) -> DiffTotals:
        total = DiffTotals()
        for number in numbers:
            self._compare_on(number, total)
        return total

    def _compare_on(self, number: int, total: DiffTotals) -> None:
        states = [self.initial_states[number]]
        if self._order_matters and self.initial_states.has_few_orders:
            states = list(self.initial_states.orders_of(states[0]))
        is_legal = False
        for state in states:
            runs = self._start(state, total)
            is_legal |= bool(runs)
            if runs and (counterexample := self._first_counterexample(state, runs, total)):
                rank = (
                    counterexample.kind == "legality",
                    counterexample.kind in MILD_KINDS,
                    size_of(state),
                    len(counterexample.old_answers),
                    number,
                )
                total.differing += 1
                total.add_examples([(rank, counterexample)])
                break
        total.states += is_legal

    def _start(self, state: StateData, total: DiffTotals) -> list[VersionRun]:
        """Starts each version that accepts the state."""
        runs = []
        for version, other, coverage in (
            (self._old, self._new, total.old_coverage),
            (self._new, self._old, total.new_coverage),
        ):
            if beginning := version.target.begin(without_foreign(state, version.rules, other.rules)):
                runs.append(VersionRun(version, *beginning, coverage))
        return runs

    def _first_counterexample(
        self, state: StateData, runs: list[VersionRun], total: DiffTotals
    ) -> Counterexample | None:
        """Tries the state as it is, and then as people may write it, where that can mean something else."""
        if counterexample := self._counterexample(state, runs):
            if self._defaults_differ:
                return counterexample
            short = runs[0].short_state()
            return counterexample._replace(state={name: short[name] for name in short if name in state})
        variants = [respelt(state, change) for change in self._respellings]
        if self._defaults_differ:
            variants.insert(0, runs[0].short_state())
        for variant in variants:
            if variant != state and (
                counterexample := self._counterexample(variant, self._start(variant, total))
            ):
                return counterexample
        return None

    def _counterexample(self, state: StateData, runs: list[VersionRun]) -> Counterexample | None:
        if len(runs) < 2:
            return Counterexample("legality", state, [], []) if runs else None
        old, new = runs
        found = ProductSearch(old, new, self._budget).first_difference()
        if found is None:
            for run in runs:
                run.coverage.note_reads(run.reads)
            return None
        old_answers = as_typed(old.generator, old.first.result, [answer for answer, _ in found.answers])
        new_answers = as_typed(new.generator, new.first.result, [answer for _, answer in found.answers])
        return Counterexample(found.kind, state, old_answers, new_answers)


def _moved_faces(found: Sequence[Change]) -> dict[tuple[str, Value], str | None]:
    moved = [(change.part.path[0], change.respelling) for change in found if change.kind == "die"]
    return {(die, respelling.old): respelling.new for die, respelling in moved if respelling}


def _names_mentioned(found: Sequence[Change]) -> frozenset[str]:
    texts = [f"{change.old} {change.new}" for change in found if change.can_change_a_run]
    return frozenset(re.findall(r"\w+", " ".join(texts)))


def _changed_state(of_state: Sequence[Change]) -> set[str]:
    """Returns the names of the state whose declarations allow other values or read them differently."""
    names: set[str] = set()
    for change in of_state:
        is_paired = change.before and change.after
        if change.can_change_a_run and (is_paired or isinstance(change.part.content, Member)):
            names.update(change.part.path[:1] or ([change.respelling.old] if change.respelling else []))
    return names


def _initial_states_for(
    old: SearchTarget, new: SearchTarget, bounds: str | None, extras: ExtraVariation
) -> InitialStates:
    """Takes the new version's bounds, else the old one's. Without any, the one that allows more decides."""
    if new.program.rules.bounds:
        return InitialStates(new.program, bounds, old.program, extras)
    of_old = InitialStates(old.program, bounds, new.program, extras)
    if old.program.rules.bounds:
        return of_old
    of_new = InitialStates(new.program, bounds, old.program, extras)
    return max(of_new, of_old, key=lambda initial_states: initial_states.size)


def _moves_records(op: ops.Op) -> bool:
    return isinstance(op, ops.MoveAll | ops.TakeOne) and op.destination is not None


def _defaults(target: SearchTarget) -> list[tuple[str, Value]]:
    return [(declaration.name, declaration.default) for declaration in target.program.rules.state_and_fields]
