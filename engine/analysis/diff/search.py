"""Searches the product of two runs on one state for answers with which they differ."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Hashable
from typing import Literal, NamedTuple

from ...errors import TrampelError
from ...model.declarations import ROWS
from ...running.machine import Position
from ..budget import Budget
from ..mdp.region_summaries import StepResult
from .boxes import all_match
from .end_states import same_afterwards, same_state
from .requests import AnswerPair, Paused, ask_the_same, same_answers
from .version import Segment, VersionRun

#: What differs. With `legality`, only one version accepts the state.
DifferenceKind = Literal["outcome", "state", "request", "action", "afterwards", "legality"]

#: The search goes on past these kinds, as the same state may also come to another end.
MILD_KINDS: tuple[DifferenceKind, ...] = ("action", "afterwards")

#: Once a search has so many pairs it may not finish, and first tries random games.
_PAIRS_BEFORE_PROBING = 2_000
_PROBES = 300
_LONGEST_PROBE = 200
#: A pair of positions with up to so many records counts once against the limit on positions.
_RECORDS_OF_A_PAIR = 5


class DifferingPath(NamedTuple):
    """The answers that lead two runs to a difference, and the kind of that difference."""

    kind: DifferenceKind
    answers: list[AnswerPair]


class _Path(NamedTuple):
    """The answers that lead to a pair of positions, as a list that is linked backwards."""

    before: _Path | None
    answer: AnswerPair


class ProductSearch:
    """A breadth-first search over pairs of positions, so that it finds the fewest answers that differ."""

    def __init__(self, old: VersionRun, new: VersionRun, budget: Budget) -> None:
        self._old = old
        self._new = new
        self._budget = budget
        self._seen: set[Hashable] = set()
        self._waiting: deque[tuple[Paused, Paused, _Path | None]] = deque()
        self._size = 0
        self._first_mild: DifferingPath | None = None

    def first_difference(self) -> DifferingPath | None:
        """Returns None if the runs agree. Raises `LimitError` if there are too many positions to be sure."""
        if found := self._visit(self._old.first, self._new.first, None):
            return found
        has_probed = False
        while self._waiting:
            old, new, before = self._waiting.popleft()
            for answer in same_answers(old, new):
                if found := self._visit(*self._after(old, new, answer), _Path(before, answer)):
                    return found
            if self._size > _PAIRS_BEFORE_PROBING and not has_probed:
                has_probed = True
                if found := self._first_mild or self._probe():
                    return found
            if self._size > self._budget.positions:
                if self._first_mild:
                    break
                raise self._budget.refusal()
        return self._first_mild

    def _after(self, old: Paused, new: Paused, answer: AnswerPair) -> tuple[Segment, Segment]:
        return self._old.after(old.position, answer[0]), self._new.after(new.position, answer[1])

    def _visit(self, old: Segment, new: Segment, path: _Path | None) -> DifferingPath | None:
        """Returns a difference that ends the search. Without one, it queues the pair if that is new."""
        key = self._key(old.result, new.result)
        if key in self._seen and (self._first_mild or all_match(old.boxes, new.boxes)):
            return None
        if kind := self._difference(old, new):
            if kind not in MILD_KINDS:
                return DifferingPath(kind, _answers_on(path))
            self._first_mild = self._first_mild or DifferingPath(kind, _answers_on(path))
        if isinstance(old.result, Position) and key not in self._seen:
            self._seen.add(key)
            self._size += max(1, len(old.result.memory[ROWS]) // _RECORDS_OF_A_PAIR)
            if paused := self._both_paused(old, new):
                self._waiting.append((*paused, path))
        return None

    def _key(self, old: StepResult, new: StepResult) -> Hashable:
        """Returns the identity of a pair without idle reward variables, but with state that the two disagree
        on.
        """
        if not isinstance(old, Position) or not isinstance(new, Position):
            return None
        if not self._old.reward_variables and not self._new.reward_variables:
            return old.op_index, old.memory, new.op_index, new.memory
        old_memory = list(old.memory)
        new_memory = list(new.memory)
        for run, memory in ((self._old, old_memory), (self._new, new_memory)):
            for reward in run.reward_variables:
                if reward.role != "state":
                    memory[reward.slot] = None
        for reward in self._old.reward_variables:
            twin = self._new.version.rules.state.get(reward.declaration.name)
            if (
                twin
                and twin in self._new.reward_variables
                and old_memory[reward.slot] == new_memory[twin.slot]
            ):
                old_memory[reward.slot] = new_memory[twin.slot] = None
        return old.op_index, tuple(old_memory), new.op_index, tuple(new_memory)

    def _difference(self, old: Segment, new: Segment) -> DifferenceKind | None:
        match old.result, new.result:
            case TrampelError() as old_error, TrampelError() as new_error:
                return "outcome" if old_error.id != new_error.id else None
            case Position(need=None) as old_end, Position(need=None) as new_end:
                return self._difference_at_end(old, old_end, new, new_end)
            case (TrampelError() | Position(need=None), TrampelError() | Position(need=None)):
                return "outcome"
            case Position() as old_pause, Position() as new_pause if old_pause.need and new_pause.need:
                if ask_the_same(Paused(self._old, old_pause), Paused(self._new, new_pause)):
                    return None if all_match(old.boxes, new.boxes) else "action"
        return "request"

    def _difference_at_end(
        self, old: Segment, old_end: Position, new: Segment, new_end: Position
    ) -> DifferenceKind | None:
        if not old.boxes[-1].matches(new.boxes[-1]):
            return "outcome"
        if not same_state(self._old, old_end.memory, self._new, new_end.memory):
            return "state"
        if not all_match(old.boxes, new.boxes):
            return "action"
        return None if same_afterwards(self._old, old_end, self._new, new_end) else "afterwards"

    def _probe(self) -> DifferingPath | None:
        """Plays random games, always the same ones. They can prove a difference, but never rule one out."""
        rng = random.Random(0)
        for _ in range(_PROBES):
            stops = (self._old.first, self._new.first)
            answers: list[AnswerPair] = []
            while (paused := self._both_paused(*stops)) and len(answers) < _LONGEST_PROBE:
                answers.append(rng.choice(same_answers(*paused)))
                stops = self._after(*paused, answers[-1])
                if kind := self._difference(*stops):
                    return DifferingPath(kind, answers)
        return None

    def _both_paused(self, old: Segment, new: Segment) -> tuple[Paused, Paused] | None:
        if isinstance(old.result, Position) and isinstance(new.result, Position) and old.result.need:
            return Paused(self._old, old.result), Paused(self._new, new.result)
        return None


def _answers_on(path: _Path | None) -> list[AnswerPair]:
    backwards = []
    while path:
        backwards.append(path.answer)
        path = path.before
    return backwards[::-1]
