"""The functions that compiled expressions call."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NoReturn

from .. import limits
from ..dice import Dice
from ..messages import Message, Translatable
from ..model.declarations import FUEL, ROSTER, ROWS, Declaration
from ..model.memory import Memory, Record
from ..model.types import Value
from ..spelling import fold
from .context import RunContext
from .faults import FAULTS, Fault, as_fault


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


def check_list_size(items: Sequence[Value]) -> tuple[Value, ...]:
    if len(items) > limits.LIST:
        raise Fault("limit", Message("list-too-long", limit=limits.LIST))
    return tuple(items)


@lru_cache(maxsize=256)
def number_range(*ends: int) -> tuple[int, ...]:
    return check_list_size(range(*ends)[: limits.LIST + 1])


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


def exploding(dice: Dice) -> Dice:
    changed = Dice(tuple(pool._replace(explodes=True) for pool in dice.pools), dice.bonus)
    if cause := changed.contradiction:
        raise Fault("out-of-range", cause)
    return changed


def check_number_of_dice(number: int) -> None:
    if number < 0:
        raise Fault("out-of-range", Message("number-of-dice", limit=limits.DICE, number=number))
    if number > limits.DICE:
        raise Fault("limit", Message("number-of-dice", limit=limits.DICE, number=number))


def as_player(context: RunContext, name: Value) -> Value:
    """Text as the player of that name, whatever its letter case; a list item by item."""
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
    """Those that were last in one of these lists, and are there no longer."""
    remaining = {record for slot in slots.values() for record in memory[slot] or ()}
    last_lists = enumerate(memory[ROSTER].lists)
    return tuple([record for record, last in last_lists if last in slots and record not in remaining])


def search(records: Iterable[Record], is_wanted: Callable[[Record], bool]) -> bool:
    """Whether any record is wanted. A fault on one record counts only if no other is."""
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


def distinct(items: Iterable[Value]) -> tuple[Value, ...]:
    return tuple(dict.fromkeys(items))


def in_order(items: Iterable[Value]) -> tuple[Value, ...]:
    return tuple(sorted(items))


def sorted_by(items: Sequence[Value], keys: Sequence[Value]) -> tuple[Value, ...]:
    """Items with equal keys keep their order."""
    places = sorted(range(len(items)), key=keys.__getitem__)
    return tuple(items[place] for place in places)


def in_turn(items: Sequence[Value], keys: Sequence[Value], turns: Sequence[Value]) -> tuple[Value, ...]:
    turn_numbers = {turn: number for number, turn in enumerate(distinct(turns))}
    if not turn_numbers.keys() >= set(keys):
        raise Fault("no-value", Message("has-no-turn"))
    return sorted_by(items, [turn_numbers[key] for key in keys])


def majority(items: Sequence[Value], weights: Sequence[int] | None = None) -> Value:
    """The item that stands there most often, or has the greatest weight. In a tie there is none."""
    votes = Counter(items) if weights is None else dict(zip(items, weights, strict=True))
    most = max(votes.values(), default=0)
    leaders = [item for item, count in votes.items() if count == most]
    if len(leaders) != 1:
        return None
    return leaders[0]


def backwards(items: tuple[Value, ...]) -> tuple[Value, ...]:
    return items[::-1]


def least(items: Sequence[Value], *default: Value) -> Value:
    if items:
        return min(items)
    return _default("min", default)


def greatest(items: Sequence[Value], *default: Value) -> Value:
    if items:
        return max(items)
    return _default("max", default)


def first(items: Sequence[Value], *default: Value) -> Value:
    if items:
        return items[0]
    return _default("first", default)


def only(items: Sequence[Value], *default: Value) -> Value:
    if not items:
        return _default("only", default)
    different = len(set(items))
    if different > 1:
        raise Fault("no-value", Message("only-found-several", found=different))
    return items[0]


def _default(function: str, given: tuple[Value, ...]) -> Value:
    if not given:
        raise Fault("no-value", Message("empty-list-has-no-value", function=function))
    return given[0]


def starting_with(item: Value, items: Sequence[Value]) -> tuple[Value, ...]:
    if item not in items:
        raise Fault("no-value", Message("not-in-the-round"))
    position = items.index(item)
    return (*items[position:], *items[:position])


def after(item: Value, items: Sequence[Value]) -> Value:
    return starting_with(item, items)[1 % len(items)]
