"""The graph of all positions that follow from one."""

from __future__ import annotations

import time
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ... import limits
from ...errors import InputError, LimitError, TrampelError
from ...findings import Finding
from ..graphs import reachable
from ..running.machine import Position
from .moves import Mover, Result
from .symmetry import Symmetry


@dataclass(frozen=True)
class Budget:
    positions: int = limits.POSITIONS
    #: A time on `time.monotonic`'s clock.
    deadline: float | None = None

    def check_time(self) -> None:
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise LimitError(
                Finding("limit", "this takes too long here; use `trampel odds`, or a smaller state")
            )

    def refusal(self) -> LimitError:
        message = (
            f"over {self.positions:,} positions follow from this state; start from a smaller one or later on "
            "(--answers), give each counter a `max`, or raise --max-states"
        )
        return LimitError(Finding("limit", message))


class Link(NamedTuple):
    weight: int
    target: int
    answers: tuple[Any, ...]


class Chain:
    """Node 0 is the start. Nodes are numbered breadth first, so the way to each is a shortest one."""

    def __init__(
        self, mover: Mover, start: Result, symmetry: Symmetry, budget: Budget, *, facts: bool
    ) -> None:
        """Without `facts`, a question that only a person can answer is refused."""
        self.nodes: list[Result] = [start]
        self.links: list[list[Link]] = []
        self._parents: list[tuple[int, tuple[Any, ...]]] = [(0, ())]
        numbers: dict[Hashable, int] = {}
        if isinstance(start, Position) and start.need:
            numbers[symmetry.key(start)] = 0
        moves = 0
        for number, node in enumerate(self.nodes):
            self.links.append(links := [])
            if isinstance(node, TrampelError) or node.need is None:
                continue
            if node.need.fact and not facts:
                raise _only_a_person(mover, node)
            budget.check_time()
            for weight, answers, result in mover.moves(node, symmetry.needs_each_option(node.at)):
                key = result.findings if isinstance(result, TrampelError) else symmetry.key(result)
                target = numbers.setdefault(key, len(self.nodes))
                if target == len(self.nodes):
                    self.nodes.append(result)
                    self._parents.append((number, answers))
                links.append(Link(weight, target, answers))
            moves += len(links)
            if len(self.nodes) > budget.positions or moves > 20 * budget.positions:
                raise budget.refusal()

    def answers_to(self, number: int) -> list[Any]:
        backwards: list[Any] = []
        while number:
            number, answers = self._parents[number]
            backwards += reversed(answers)
        return backwards[::-1]

    def ends(self) -> Iterator[tuple[int, Position]]:
        return (
            (n, node) for n, node in enumerate(self.nodes) if isinstance(node, Position) and not node.need
        )

    def errors(self) -> Iterator[tuple[int, TrampelError]]:
        return ((n, node) for n, node in enumerate(self.nodes) if isinstance(node, TrampelError))


def sources_of(links: Sequence[Sequence[Link]]) -> list[list[int]]:
    sources: list[list[int]] = [[] for _ in links]
    for number, outgoing in enumerate(links):
        for link in outgoing:
            sources[link.target].append(number)
    return sources


def trapped(links: Sequence[Sequence[Link]]) -> set[int]:
    """The nodes from which no way leads to one without links."""
    last = [number for number, outgoing in enumerate(links) if not outgoing]
    return set(range(len(links))) - reachable(last, sources_of(links).__getitem__)


def _only_a_person(mover: Mover, position: Position) -> TrampelError:
    node = mover.program.code[position.at].node
    fix = (
        "choose settings under which its `ask_if` does not hold"
        if node.ask_if
        else "give it an `if` or a `by`"
    )
    message = (
        f"only a person can answer '{node.id}', so there are no odds; {fix}, or answer it with --answers"
    )
    return InputError(Finding.at("needs-a-person", node.span, message))
