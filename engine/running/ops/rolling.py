"""The op that rolls dice."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

from ...dataflow.access import Access
from ...dice import Dice, Scores, SingleDice, Throw
from ...faults import Fault
from ...messages import Message
from ...model.declarations import Variable
from ...model.memory import Memory
from ...model.steps import Roll, variables_set_by
from ...model.types import ListType, Value
from ..context import RunContext
from ..functions import charge, check_int64, check_number_of_dice
from ..needs import RollNeeded
from ..storing import checked
from .base import BaseOp, Compile, Evaluator, player_from

#: The work that scoring one face counts for.
_FACE_COST = 10


class RollDice(BaseOp):
    """An op that asks for a roll, and stores its total, its scores or its single dice."""

    def __init__(self, roll: Roll, compile: Compile) -> None:
        self.roll = roll
        self._dice = Evaluator(roll.dice, compile)
        self._count = Evaluator.optional(roll.count, compile)
        self._player = Evaluator.optional(roll.by, compile)
        self._reroll = Evaluator.optional(roll.reroll, compile)
        self._hits_from = Evaluator.optional(roll.hits_from, compile)
        self._score = Evaluator.optional(roll.score, compile)
        self._several_scores = [Evaluator(score.value, compile) for score in roll.several_scores]

    def run(self, memory: Memory, context: RunContext) -> int | RollNeeded:
        count = self._count.evaluate(memory, context) if self._count else 1
        taken = _taken_in_hand(self._dice.evaluate(memory, context), count)
        if taken.has_modifier and (self._hits_from or self._score or self._several_scores):
            raise Fault("out-of-range", Message("modifier-beside-hits"))
        if not taken.dice.pools:
            result = (0,) * len(self._several_scores) or check_int64(taken.dice.bonus)
            return self.resume(memory, SingleDice((), result, ()))
        if taken.explodes and context.reads:
            context.reads.has_exploding_dice = True
        rerolled = self._faces(self._reroll.evaluate(memory, context)) if self._reroll else ()
        hits_from = self._hits_from.evaluate(memory, context) if self._hits_from else None
        scores = self._scores(self._score, taken.faces, memory, context) if self._score else None
        throw = Throw(taken.dice, rerolled, hits_from, scores)
        if self._several_scores:
            several = [self._scores(score, taken.faces, memory, context) for score in self._several_scores]
            throw = throw._replace(several_scores=tuple(several))
        return RollNeeded(self.roll, player_from(self._player, memory, context), throw)

    def _faces(self, values: tuple[Value, ...]) -> tuple[int, ...]:
        own_die = self.roll.own_die
        if own_die and own_die.names:
            values = tuple(map(own_die.numbers.get, values))
        return tuple(sorted(set(values) - {None}))

    def _scores(self, score: Evaluator, faces: Sequence[int], memory: Memory, context: RunContext) -> Scores:
        own_die = self.roll.own_die
        scores = []
        for face in charge(memory, faces, _FACE_COST):
            points = score.evaluate(memory, context, own_die.as_value(face) if own_die else face)
            scores.append((face, check_int64(int(points))))
        return tuple(scores)

    def resume(self, memory: Memory, answer: Value) -> int:
        if total := self.roll.total:
            memory[total.slot] = checked(total.declaration, answer if type(answer) is int else answer.result)
        elif scores := self.roll.several_scores:
            numbers = answer if type(answer) is tuple else answer.result
            for (target, _), number in zip(scores, numbers, strict=True):
                memory[target.slot] = checked(target.declaration, number)
        for variable in self.roll.faces:
            self._store_faces(memory, variable, answer.counted)
        return 0

    def _store_faces(self, memory: Memory, variable: Variable, faces: tuple[Value, ...]) -> None:
        if self.roll.own_die:
            faces = tuple(map(self.roll.own_die.as_value, faces))
        value = faces if isinstance(variable.declaration.type, ListType) else faces[0]
        # A temporary has no limits to check.
        memory[variable.slot] = (
            value if variable.role == "temporary" else checked(variable.declaration, value)
        )

    def access(self) -> Access:
        roll = self.roll
        access = Access().evaluating(
            roll.dice, roll.count, roll.by, roll.reroll, roll.hits_from, *roll.scoring
        )
        return access.showing(roll.about, roll.prompt).writing(*variables_set_by(roll))

    def rulings(self, exit_index: int) -> list[str | None]:
        own_die = self.roll.own_die
        return [*super().rulings(exit_index), own_die.ruling if own_die else None]


class _DiceInHand:
    """The dice of a roll, with the facts about them that are worth caching."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.explodes = dice.explodes
        self.has_modifier = dice.has_modifier

    @cached_property
    def faces(self) -> list[int]:
        return sorted({face for pool in self.dice.pools for face in pool.values})


@lru_cache(maxsize=256)
def _taken_in_hand(dice: Dice, count: int) -> _DiceInHand:
    """Returns the dice, `count` times over."""
    check_number_of_dice(dice.number * count if dice.pools else min(count, 0))
    return _DiceInHand(dice.times(count))
