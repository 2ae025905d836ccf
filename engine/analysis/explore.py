"""Searches every legal state within bounds exhaustively, and keeps the smallest witness of each hole.

A hole is an error of the rules, an outcome that is marked as a gap, a broken `ensure`, or a loop with no way
out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from ..errors import TrampelError
from ..findings import Finding
from ..messages import Message
from ..model.memory import Memory
from ..running.machine import Position, Watch
from ..running.measuring import ensure_violations
from ..running.ops import Op
from ..running.state_data import StateData, state_as_data
from .bounds.initial_states import ExtraVariation, InitialStates, size_of
from .budget import Budget
from .mdp.graph import Mdp, trapped
from .mdp.idle_rewards import IdleRewardVariables
from .mdp.successors import SuccessorGenerator
from .target import SearchTarget

#: How many orders of one state are tried for a case that can be replayed.
_MOST_ORDERS = 720


class Rank(NamedTuple):
    """The sort key of a witness. The smallest witness thus does not depend on how the work was shared out."""

    state_size: tuple[int, int]
    answer_count: int
    state_number: int


class Witness(NamedTuple):
    """A state and answers that lead to a hole."""

    rank: Rank
    finding: Finding
    state: StateData
    answers: list[str]


@dataclass
class ExploreTotals:
    """What the search of some states has found. The totals of several workers can be added up."""

    states: int = 0
    positions: int = 0
    #: Each exit taken, by the index of its op and its own.
    exits: set[tuple[int, int]] = field(default_factory=set)
    #: For each hole: how many states have it, and its smallest case.
    counts: Counter[Hashable] = field(default_factory=Counter)
    smallest: dict[Hashable, Witness] = field(default_factory=dict)

    def add(self, other: ExploreTotals) -> None:
        self.states += other.states
        self.positions += other.positions
        self.exits |= other.exits
        self.counts += other.counts
        for hole, witness in other.smallest.items():
            if self.is_smallest(hole, witness.rank):
                self.smallest[hole] = witness

    def is_smallest(self, hole: Hashable, rank: Rank) -> bool:
        return hole not in self.smallest or rank < self.smallest[hole].rank

    def note_exit(self, op: Op, exit_index: int, memory: Memory) -> None:
        if op.node_exits:
            self.exits.add((op.index, exit_index))


class HoleFinder:
    """Searches the states with given numbers for holes, by building the MDP of each."""

    def __init__(self, target: SearchTarget, bounds: str | None, budget: Budget) -> None:
        self._target = target
        self._program = target.program
        self._budget = budget
        conditions = [condition.formula for condition in target.ensure.values()]
        self._observability = target.observability(conditions)
        self._order_matters = target.depends_on_file_order(self._observability)
        self._gaps = self._gap_findings()
        self._reward_variables = IdleRewardVariables(target)
        self.initial_states = InitialStates(
            self._program, bounds, extras=ExtraVariation(target.afterwards.state)
        )

    @property
    def covers_all_orders(self) -> bool:
        return not self._order_matters or self.initial_states.has_few_orders

    def _gap_findings(self) -> dict[str, Finding]:
        """Returns for each outcome that the rules mark as a gap a finding at its first end."""
        rules = self._program.rules
        findings: dict[str, Finding] = {}
        for end in rules.chart.ends:
            for ending in end.endings:
                if rules.outcome(ending.outcome).gap:
                    message = Message("ends-in-a-gap", outcome=rules.outcome(ending.outcome).label)
                    findings.setdefault(ending.outcome, Finding.at("gap", end.span, message))
        return findings

    def __call__(self, numbers: range) -> ExploreTotals:
        totals = ExploreTotals()
        for number in numbers:
            states = [self.initial_states[number]]
            if self._order_matters and self.initial_states.has_few_orders:
                states = list(self.initial_states.orders_of(states[0]))
            holes_by_order = [
                holes for state in states if (holes := self._try(state, number, totals)) is not None
            ]
            if holes_by_order:
                totals.states += 1
                totals.counts.update(set().union(*holes_by_order))
        return totals

    def _mdp_of(self, state: StateData, watch: Watch | None = None) -> Mdp | None:
        """Returns the MDP of a state, or None if the rules refuse the state."""
        beginning = self._target.begin(state)
        if beginning is None:
            return None
        start, context = beginning
        generator = SuccessorGenerator(replace(context, observer=self._observability), watch)
        first = generator.after(start)
        return Mdp(
            generator, first, self._budget, with_facts=True, reward_variables=self._reward_variables.at(first)
        )

    def _try(self, state: StateData, number: int, totals: ExploreTotals) -> set[Hashable] | None:
        """Returns the holes of one state, or None if the rules refuse it."""
        mdp = self._mdp_of(state, totals.note_exit)
        if mdp is None:
            return None
        totals.positions += len(mdp.nodes)
        holes = set()
        for node, finding in self._findings_in(mdp):
            hole = _identity(finding)
            if hole in holes:
                continue
            holes.add(hole)
            rank = Rank(size_of(state), len(mdp.answers_to(node)), number)
            if totals.is_smallest(hole, rank):
                totals.smallest[hole] = self._witness(rank, finding, *self._to_replay(hole, state, mdp, node))
        return holes

    def _witness(self, rank: Rank, finding: Finding, mdp: Mdp, node: int) -> Witness:
        state = state_as_data(self._program.rules, mdp.generator.context.start, short=True)
        return Witness(rank, finding, state, mdp.words_to(node))

    def _to_replay(self, hole: Hashable, state: StateData, mdp: Mdp, node: int) -> tuple[Mdp, int]:
        """Returns an MDP and a node that a game can reach.

        A game takes the first of alike records, so a hole that needs another one shows in another order of
        the state.
        """
        if mdp.is_reached_in_a_game(node):
            return mdp, node
        for other in filter(
            None, map(self._mdp_of, islice(self.initial_states.orders_of(state), _MOST_ORDERS))
        ):
            for other_node, finding in self._findings_in(other):
                if _identity(finding) == hole and other.is_reached_in_a_game(other_node):
                    return other, other_node
        return mdp, node

    def _findings_in(self, mdp: Mdp) -> Iterator[tuple[int, Finding]]:
        """Yields each finding of an MDP, with the node that has it."""
        for number, error in mdp.errors.items():
            yield number, error.findings[0]
        for number, end in mdp.ends.items():
            if end.outcome in self._gaps:
                yield number, self._gaps[end.outcome]
            for finding in ensure_violations(self._target.ensure, end, mdp.generator.context):
                yield number, finding
            try:
                self._target.afterwards.options(end, mdp.generator.context)
            except TrampelError as error:
                yield number, error.findings[0]
        if mdp.transitions[0] and (stuck := trapped(mdp.transitions)):
            position = mdp.nodes[min(stuck)]
            assert isinstance(position, Position)
            node = self._program.ops[position.op_index].place.node
            yield min(stuck), Finding.at("cannot-end", node.span, Message("cannot-end", node=node.id))


def _identity(finding: Finding) -> Hashable:
    """Returns what makes two findings the same hole: their kind and place, and for a gap its outcome."""
    place = (finding.id, finding.file, finding.line, finding.column)
    if finding.id == "gap":
        return (*place, finding.content)
    return place
