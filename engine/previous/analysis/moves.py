"""Everything that can happen next from a position. It all goes through the step function."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from math import gcd, lcm
from operator import itemgetter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ... import limits
from ...errors import TrampelError
from ..expressions.runtime import Constants
from ..running import ops
from ..running.machine import Position, Watch, step
from ..running.program import Program, bits
from .dice import results, too_many_results

Result = Position | TrampelError


class Move(NamedTuple):
    #: Its chance is its share of the weights of all moves from that position.
    weight: int
    answers: tuple[Any, ...]
    result: Result


class Stretch:
    """The ops after a roll for as long as its dice are still read.

    Rolls that leave this stretch with the same values are equivalent. What they come to depends only on
    the few slots that the stretch reads, so it is worked out once for each set of their values.
    """

    def __init__(self, program: Program, roll: ops.Op, loop_heads: set[int]) -> None:
        self.ops: set[int] = set()
        dice, reads, writes, pending = roll.writes, 0, roll.writes, list(roll.exits)
        while pending:
            op = program.code[pending.pop()]
            is_plain = type(op) in (ops.Op, ops.Test, ops.Select, ops.Assign, ops.Throw)
            if is_plain and program.live[op.at] & dice and op.at not in self.ops and op.at not in loop_heads:
                self.ops.add(op.at)
                dice |= op.writes if isinstance(op, ops.Throw) else 0
                reads, writes = reads | op.reads, writes | op.writes
                pending += op.exits
        self.written = list(bits(writes))
        self.inputs = itemgetter(0, *bits((reads | writes) & (program.live[roll.at] | program.state_slots)))
        self.outputs = itemgetter(*self.written, 0, 0)


class _Stretches(dict[int, Stretch]):
    """A program's stretches by their roll. None runs through the head of a loop, so each one ends."""

    def __init__(self, program: Program) -> None:
        self.loop_heads = {target for op in program.code for target in op.exits if target <= op.at}


_stretches: WeakKeyDictionary[Program, _Stretches] = WeakKeyDictionary()


class _Leaving(NamedTuple):
    """One way in which rolls leave a stretch."""

    weight: int
    answers: tuple[Any, ...]
    #: The op that is next and the values written, or an error.
    end: tuple[int, tuple[Any, ...]] | TrampelError


class Mover:
    def __init__(self, program: Program, k: Constants, watch: Watch | None = None) -> None:
        self.program, self.k, self.watch = program, k, watch
        if program not in _stretches:
            _stretches[program] = _Stretches(program)
        self._stretches = _stretches[program]
        self._known: dict[Hashable, tuple[list[_Leaving], list[Hashable]]] = {}

    def after(self, position: Position, answer: Any = None, within: set[int] | None = None) -> Result:
        try:
            return step(self.program, self.k, position, answer, self.watch, within)
        except TrampelError as error:
            return error.with_traceback(None)

    def moves(self, position: Position, each_record: bool) -> list[Move]:
        """Of alike options only the first is tried, unless `each_record`."""
        need = position.need
        assert need
        if need.dice:
            return list(self._rolls(position))
        share, moves = lcm(*map(len, need.alike)), []
        for group in need.alike:
            weight = len(group) if need.kind == "draw" else share
            tried = group if each_record and group[0] != group[-1] else group[:1]
            moves += [Move(weight // len(tried), (option,), self.after(position, option)) for option in tried]
        return moves

    def equivalence(self, position: Position) -> list[Hashable]:
        """For each result of the roll, a value that is equal where results are equivalent."""
        return self._through(position)[1][1]

    def _rolls(self, position: Position) -> Iterator[Move]:
        stretch, (leavings, _) = self._through(position)
        for weight, answers, end in leavings:
            if isinstance(end, TrampelError):
                yield Move(weight, answers, end)
                continue
            memory = list(position.memory)
            for slot, value in zip(stretch.written, end[1], strict=False):
                memory[slot] = value
            yield Move(weight, answers, self.after(Position(end[0], tuple(memory), None, position.boxes + 1)))

    def _through(self, position: Position) -> tuple[Stretch, tuple[list[_Leaving], list[Hashable]]]:
        at = position.at
        if at not in self._stretches:
            self._stretches[at] = Stretch(self.program, self.program.code[at], self._stretches.loop_heads)
        stretch = self._stretches[at]
        key = (at, position.need and position.need.dice, stretch.inputs(position.memory))
        if key not in self._known:
            self._known[key] = self._roll_all(position, stretch)
        return stretch, self._known[key]

    def _roll_all(self, position: Position, stretch: Stretch) -> tuple[list[_Leaving], list[Hashable]]:
        # Each entry: how many ways lead there, and the first of them. A layer of rolls scales them all.
        waiting: dict[Hashable, list[Any]] = {None: [1, (), position]}
        left: dict[Hashable, list[Any]] = {}
        classes: list[Hashable] = []
        tried = 0
        key: Hashable
        end: object
        while waiting:
            rolls = [paused.need.dice.sides**paused.need.dice.number for *_, paused in waiting.values()]
            whole, layer, waiting = lcm(*rolls), list(waiting.values()), {}
            for entry in left.values():
                entry[0] *= whole
            for (ways, answers, paused), count in zip(layer, rolls, strict=True):
                outcomes = results(paused.need.dice, paused.need.single)
                if (tried := tried + len(outcomes)) > 10 * limits.ROLL_RESULTS:
                    raise too_many_results()
                for answer, weight in outcomes:
                    result = self.after(paused, answer, stretch.ops)
                    if isinstance(result, TrampelError):
                        into, key, end = left, result.findings, result
                    elif result.need:
                        into, key, end = waiting, result[:2], result
                    else:
                        into = left
                        key = end = (result.at, stretch.outputs(result.memory))
                    if key not in into:
                        into[key] = [0, (*answers, answer), end]
                    into[key][0] += ways * weight * (whole // count)
                    if not answers:
                        classes.append(key)
        common = gcd(*(entry[0] for entry in left.values()))
        return [_Leaving(ways // common, answers, end) for ways, answers, end in left.values()], classes
