"""The runtime library of compiled expressions, apart from the built-in functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NoReturn

from .. import limits
from ..dice import Dice
from ..faults import FAULTS, Fault, as_fault
from ..messages import Message, Translatable
from ..model.declarations import FUEL, ROSTER, ROWS, Declaration
from ..model.memory import Memory, Record
from ..model.types import Value
from ..spelling import fold
from .context import RunContext


def missing(name: Translatable) -> NoReturn:
    raise Fault("no-value", Message("has-no-value", name=name))


def present(value: Value, name: Translatable) -> Value:
    if value is None:
        missing(name)
    return value


def charge(memory: Memory, items: Sequence[Value], cost: int) -> Sequence[Value]:
    """Counts the work of going through a list, at `cost` an item."""
    memory[FUEL] += len(items) * cost
    if memory[FUEL] > limits.WORK:
        run_out_of_fuel()
    return items


def run_out_of_fuel() -> NoReturn:
    raise Fault("limit", Message("too-much-work"))


def check_int64(number: int) -> int:
    if not limits.SMALLEST_INT <= number <= limits.LARGEST_INT:
        raise Fault("limit", Message("number-too-large"))
    return number


def is_within(number: int | None, first: int, last: int) -> bool:
    return number is not None and first <= number <= last


def dice_sum(signs: Sequence[str], *operands: Dice | int) -> Dice:
    total = Dice(())
    for sign, operand in zip(("+", *signs), operands, strict=True):
        dice = Dice(()).plus(operand)
        total = total.plus(dice if sign == "+" else dice.negated())
    check_int64(total.bonus)
    check_number_of_dice(total.number)
    return total


def check_number_of_dice(number: int) -> None:
    if number < 0:
        raise Fault("out-of-range", Message("number-of-dice", limit=limits.DICE, number=number))
    if number > limits.DICE:
        raise Fault("limit", Message("number-of-dice", limit=limits.DICE, number=number))


def as_player(context: RunContext, name: Value) -> Value:
    """Returns the player that a text names, whatever its letter case. A list is taken item by item."""
    if name is None:
        return None
    if not isinstance(name, str):
        return tuple(as_player(context, item) for item in name)
    for player in context.players:
        if fold(player) == fold(name):
            return player
    return name.strip().lower()


def value_at_start(memory: Memory, context: RunContext, evaluate: Callable[[Memory, Value], Value]) -> Value:
    start = list(context.start)
    start[FUEL] = memory[FUEL]
    # A record that was added later is in no list here, and has the fields that it began with.
    start[ROSTER] = memory[ROSTER]
    start[ROWS] = memory[ROSTER].first_rows
    value = evaluate(start, start[ROWS])
    memory[FUEL] = start[FUEL]
    return value


def removed_records(memory: Memory, slots: Mapping[Declaration, int]) -> tuple[Record, ...]:
    """Returns the records that were last in one of these lists, and are there no longer."""
    remaining = {record for slot in slots.values() for record in memory[slot] or ()}
    last_lists = enumerate(memory[ROSTER].lists)
    return tuple([record for record, last in last_lists if last in slots and record not in remaining])


def search(records: Iterable[Record], is_wanted: Callable[[Record], bool]) -> bool:
    """Returns whether any record is wanted. A fault on one record counts only if no other is."""
    faults = []
    for record in records:
        try:
            if is_wanted(record):
                return True
        except FAULTS as error:
            faults.append(as_fault(error))
            if faults[-1].id == "limit":
                raise
    if faults:
        raise faults[0]
    return False
