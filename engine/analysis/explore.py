"""Tries every legal state within bounds with every roll and pick, and keeps each hole's smallest case."""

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
from ..running.measuring import broken_promises
from ..running.ops import Op
from ..running.state_data import StateData, state_as_data
from .bounds.initial_states import Extras, StateSpace, size_of
from .budget import Budget
from .mdp.graph import PositionGraph, trapped
from .mdp.idle_rewards import IdleCounters
from .mdp.successors import Mover
from .subject import Subject

#: How many orders of one state are tried for a case that can be replayed.
_MOST_ORDERS = 720


class Rank(NamedTuple):
    """Orders the cases of a hole, so that the smallest does not depend on how the work was shared out."""

    state_size: tuple[int, int]
    answer_count: int
    state_number: int


class Sighting(NamedTuple):
    """One case of a hole."""

    rank: Rank
    finding: Finding
    state: StateData
    answers: list[str]


@dataclass
class Tally:
    states: int = 0
    positions: int = 0
    #: Each exit taken, by the index of its op and its own.
    exits: set[tuple[int, int]] = field(default_factory=set)
    #: For each hole: how many states have it, and its smallest case.
    counts: Counter[Hashable] = field(default_factory=Counter)
    smallest: dict[Hashable, Sighting] = field(default_factory=dict)

    def add(self, other: Tally) -> None:
        self.states += other.states
        self.positions += other.positions
        self.exits |= other.exits
        self.counts += other.counts
        for hole, sighting in other.smallest.items():
            if self.is_smallest(hole, sighting.rank):
                self.smallest[hole] = sighting

    def is_smallest(self, hole: Hashable, rank: Rank) -> bool:
        return hole not in self.smallest or rank < self.smallest[hole].rank

    def note_exit(self, op: Op, exit_index: int, memory: Memory) -> None:
        if op.node_exits:
            self.exits.add((op.index, exit_index))


class HoleFinder:
    def __init__(self, subject: Subject, bounds: str | None, budget: Budget) -> None:
        self._subject = subject
        self._program = subject.program
        self._budget = budget
        conditions = [condition.formula for condition in subject.ensure.values()]
        self._outlook = subject.outlook(conditions)
        self._order_matters = subject.depends_on_file_order(self._outlook)
        self._gaps = self._gap_findings()
        self._counters = IdleCounters(subject)
        self.space = StateSpace(self._program, bounds, extras=Extras(subject.afterwards.state))

    @property
    def covers_all_orders(self) -> bool:
        return not self._order_matters or self.space.has_few_orders

    def _gap_findings(self) -> dict[str, Finding]:
        """For each outcome that the rules mark as a gap, a finding at its first end."""
        rules = self._program.rules
        findings: dict[str, Finding] = {}
        for end in rules.chart.ends:
            for ending in end.endings:
                if rules.outcome(ending.outcome).gap:
                    message = Message("ends-in-a-gap", outcome=rules.outcome(ending.outcome).label)
                    findings.setdefault(ending.outcome, Finding.at("gap", end.span, message))
        return findings

    def __call__(self, numbers: range) -> Tally:
        tally = Tally()
        for number in numbers:
            states = [self.space[number]]
            if self._order_matters and self.space.has_few_orders:
                states = list(self.space.orders_of(states[0]))
            holes_by_order = [
                holes for state in states if (holes := self._try(state, number, tally)) is not None
            ]
            if holes_by_order:
                tally.states += 1
                tally.counts.update(set().union(*holes_by_order))
        return tally

    def _graph_of(self, state: StateData, watch: Watch | None = None) -> PositionGraph | None:
        """None if the rules refuse the state."""
        beginning = self._subject.begin(state)
        if beginning is None:
            return None
        start, context = beginning
        mover = Mover(replace(context, observer=self._outlook), watch)
        first = mover.after(start)
        return PositionGraph(mover, first, self._budget, with_facts=True, counters=self._counters.at(first))

    def _try(self, state: StateData, number: int, tally: Tally) -> set[Hashable] | None:
        """The holes of one state, or None if the rules refuse it."""
        graph = self._graph_of(state, tally.note_exit)
        if graph is None:
            return None
        tally.positions += len(graph.nodes)
        holes = set()
        for node, finding in self._trouble(graph):
            hole = _identity(finding)
            if hole in holes:
                continue
            holes.add(hole)
            rank = Rank(size_of(state), len(graph.answers_to(node)), number)
            if tally.is_smallest(hole, rank):
                tally.smallest[hole] = self._sighting(
                    rank, finding, *self._to_replay(hole, state, graph, node)
                )
        return holes

    def _sighting(self, rank: Rank, finding: Finding, graph: PositionGraph, node: int) -> Sighting:
        state = state_as_data(self._program.rules, graph.mover.context.start, short=True)
        return Sighting(rank, finding, state, graph.words_to(node))

    def _to_replay(
        self, hole: Hashable, state: StateData, graph: PositionGraph, node: int
    ) -> tuple[PositionGraph, int]:
        """A game takes the first of alike records. A hole that needs another shows in another order."""
        if graph.is_reached_in_a_game(node):
            return graph, node
        for other in filter(None, map(self._graph_of, islice(self.space.orders_of(state), _MOST_ORDERS))):
            for other_node, finding in self._trouble(other):
                if _identity(finding) == hole and other.is_reached_in_a_game(other_node):
                    return other, other_node
        return graph, node

    def _trouble(self, graph: PositionGraph) -> Iterator[tuple[int, Finding]]:
        """Each finding with the node that has it."""
        for number, error in graph.errors.items():
            yield number, error.findings[0]
        for number, end in graph.ends.items():
            if end.outcome in self._gaps:
                yield number, self._gaps[end.outcome]
            for finding in broken_promises(self._subject.ensure, end, graph.mover.context):
                yield number, finding
            try:
                self._subject.afterwards.ways_on(end, graph.mover.context)
            except TrampelError as error:
                yield number, error.findings[0]
        if graph.transitions[0] and (stuck := trapped(graph.transitions)):
            position = graph.nodes[min(stuck)]
            assert isinstance(position, Position)
            node = self._program.ops[position.op_index].place.node
            yield min(stuck), Finding.at("cannot-end", node.span, Message("cannot-end", node=node.id))


def _identity(finding: Finding) -> Hashable:
    """One kind at one place is one hole, whatever values it names. But one end may have two gaps."""
    place = (finding.id, finding.file, finding.line, finding.column)
    if finding.id == "gap":
        return (*place, finding.content)
    return place
