"""Defines the built-in functions of the expression language, each as one record.

To add a function, write one more `Builtin` here; CONTRIBUTING.md lists what goes with it. The type checker,
the analyses and the compiler take all that they need from the record.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_
from typing import Literal, TypeVar

from . import limits
from .dice import Dice
from .faults import Fault
from .messages import Message, Translatable
from .number_sets import NO_FIRST, NO_LAST, NO_NUMBERS, NumberSet

Item = TypeVar("Item")
Sortable = TypeVar("Sortable", int, str)

#: This says what a call has in one place, and what the code gets for it. A "key" is an expression that is
#: evaluated for each item of the call's first list, as after `where`. The code gets the list of its values.
Parameter = Literal[
    "number",
    "numbers",  # All remaining arguments are numbers.
    "dice",
    "list",
    "list or text",
    "sortable list",  # This is a list of numbers, texts or players.
    "conditions",  # This is a list of conditions.
    "summands",  # This is a list of numbers or conditions, or any list and then a number key.
    "item",  # This value has the type of the items of the call's last list.
    "item key",  # This key gives such values.
    "number key",  # This key gives numbers or conditions.
    "sortable key",
    "default",  # This is `default=…`, the result for an empty list.
]
#: This is the type of a call. "item" and "same list" refer to the call's first list.
Result = Literal["number", "flag", "dice", "numbers", "item", "item or none", "same list"]


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Builtin:
    """A Builtin is all that trampel knows of one function. Several may share a name, as overloads."""

    name: str
    #: Messages say with these words how to call it.
    usage: Translatable
    parameters: tuple[Parameter, ...]
    #: A call may have so many arguments. The parameters that it leaves out are the last ones.
    argument_counts: range
    result: Result
    #: The order of a list argument may be ignored, be kept in the resulting list, or decide the result. A
    #: function that "stops early" may not get to an item that fails. Odds rely on this being true.
    order: Literal["ignored", "kept", "decides", "stops early"]
    #: This says when the code can raise a `Fault` that is not about a limit.
    can_fail: Literal["never", "without default", "always"]
    #: This gives the numbers that a call can come to from those of its arguments. With None they are not
    #: known, and the check `key-gap` sees only the holes between the keys.
    possible_numbers: Callable[[Sequence[NumberSet]], NumberSet] | None
    #: This computes a call. It gets lists as tuples, and must return them as tuples.
    code: Callable[..., object]

    def __reduce__(self) -> str:
        """Pickles the record as its name in this module, so that it stays one object."""
        return next(name for name, value in globals().items() if value is self)


_ONE = range(1, 2)
_ONE_OR_TWO = range(1, 3)
_TWO = range(2, 3)
_THREE = range(3, 4)
_SEVERAL = range(2, 1000)

ANY = Builtin(
    name="any",
    usage=Message("usage-with-key", name="any"),
    parameters=("conditions",),
    argument_counts=_ONE,
    result="flag",
    order="stops early",
    can_fail="never",
    possible_numbers=None,
    code=any,
)
#: This is `any` of a `where`, or of a list whose items are no conditions.
HAS_ITEMS = Builtin(
    name="any",
    usage=Message("usage-with-key", name="any"),
    parameters=("list",),
    argument_counts=_ONE,
    result="flag",
    order="ignored",
    can_fail="never",
    possible_numbers=None,
    code=bool,
)
ALL = Builtin(
    name="all",
    usage=Message("usage-with-key", name="all"),
    parameters=("conditions",),
    argument_counts=_ONE,
    result="flag",
    order="stops early",
    can_fail="never",
    possible_numbers=None,
    code=all,
)
SUM = Builtin(
    name="sum",
    usage=Message("usage-with-key", name="sum"),
    parameters=("summands",),
    argument_counts=_ONE_OR_TWO,
    result="number",
    order="ignored",
    can_fail="never",
    possible_numbers=None,
    code=sum,
)
LEN = Builtin(
    name="len",
    usage=Message("usage-with-list", name="len"),
    parameters=("list or text",),
    argument_counts=_ONE,
    result="number",
    order="ignored",
    can_fail="never",
    possible_numbers=None,
    code=len,
)


def _default(function: str, given: tuple[Item, ...]) -> Item:
    if not given:
        raise Fault("no-value", Message("empty-list-has-no-value", function=function))
    return given[0]


def _least(items: Sequence[Sortable], *default: object) -> object:
    if items:
        return min(items)
    return _default("min", default)


def _greatest(items: Sequence[Sortable], *default: object) -> object:
    if items:
        return max(items)
    return _default("max", default)


def _possible_magnitude(arguments: Sequence[NumberSet]) -> NumberSet:
    (numbers,) = arguments
    return (numbers | numbers.negated()) & NumberSet.between(0, NO_LAST)


def _possible_minimum(arguments: Sequence[NumberSet]) -> NumberSet:
    if not all(arguments):
        return NO_NUMBERS
    at_most = min(numbers.most for numbers in arguments)
    anywhere: NumberSet = reduce(or_, arguments)
    return anywhere & NumberSet.between(NO_FIRST, at_most)


def _possible_maximum(arguments: Sequence[NumberSet]) -> NumberSet:
    return _possible_minimum([numbers.negated() for numbers in arguments]).negated()


MIN_OF_LIST = Builtin(
    name="min",
    usage=Message("usage-extreme", name="min"),
    parameters=("sortable list", "default"),
    argument_counts=_ONE_OR_TWO,
    result="item",
    order="ignored",
    can_fail="without default",
    possible_numbers=None,
    code=_least,
)
MIN_OF_NUMBERS = Builtin(
    name="min",
    usage=Message("usage-extreme", name="min"),
    parameters=("numbers",),
    argument_counts=_SEVERAL,
    result="number",
    order="ignored",
    can_fail="never",
    possible_numbers=_possible_minimum,
    code=min,
)
MAX_OF_LIST = Builtin(
    name="max",
    usage=Message("usage-extreme", name="max"),
    parameters=("sortable list", "default"),
    argument_counts=_ONE_OR_TWO,
    result="item",
    order="ignored",
    can_fail="without default",
    possible_numbers=None,
    code=_greatest,
)
MAX_OF_NUMBERS = Builtin(
    name="max",
    usage=Message("usage-extreme", name="max"),
    parameters=("numbers",),
    argument_counts=_SEVERAL,
    result="number",
    order="ignored",
    can_fail="never",
    possible_numbers=_possible_maximum,
    code=max,
)
ABS = Builtin(
    name="abs",
    usage=Message("usage-abs"),
    parameters=("number",),
    argument_counts=_ONE,
    result="number",
    order="ignored",
    can_fail="never",
    possible_numbers=_possible_magnitude,
    code=abs,
)


def check_list_size(items: Sequence[Item]) -> tuple[Item, ...]:
    if len(items) > limits.LIST:
        raise Fault("limit", Message("list-too-long", limit=limits.LIST))
    return tuple(items)


@lru_cache(maxsize=256)
def number_range(*ends: int) -> tuple[int, ...]:
    return check_list_size(range(*ends)[: limits.LIST + 1])


RANGE = Builtin(
    name="range",
    usage=Message("usage-range"),
    parameters=("number", "number"),
    argument_counts=_ONE_OR_TWO,
    result="numbers",
    order="ignored",
    can_fail="never",
    possible_numbers=None,
    code=number_range,
)


def _sorted(items: Iterable[Sortable]) -> tuple[Sortable, ...]:
    return tuple(sorted(items))


def _sorted_by(items: Sequence[Item], keys: Sequence[Sortable]) -> tuple[Item, ...]:
    """Sorts the items by their keys. Items with equal keys keep their order."""
    places = sorted(range(len(items)), key=keys.__getitem__)
    return tuple(items[place] for place in places)


SORTED = Builtin(
    name="sorted",
    usage=Message("usage-with-key", name="sorted"),
    parameters=("sortable list",),
    argument_counts=_ONE,
    result="same list",
    order="ignored",
    can_fail="never",
    possible_numbers=None,
    code=_sorted,
)
SORTED_BY = Builtin(
    name="sorted",
    usage=Message("usage-with-key", name="sorted"),
    parameters=("list", "sortable key"),
    argument_counts=_TWO,
    result="same list",
    order="kept",
    can_fail="never",
    possible_numbers=None,
    code=_sorted_by,
)


def _majority(items: Sequence[Item], weights: Sequence[int] | None = None) -> Item | None:
    """Returns the item that stands there most often or has the greatest weight, or None in a tie."""
    votes = Counter(items) if weights is None else dict(zip(items, weights, strict=True))
    most = max(votes.values(), default=0)
    leaders = [item for item, count in votes.items() if count == most]
    if len(leaders) != 1:
        return None
    return leaders[0]


MAJORITY = Builtin(
    name="majority",
    usage=Message("usage-with-key", name="majority"),
    parameters=("list", "number key"),
    argument_counts=_ONE_OR_TWO,
    result="item or none",
    order="ignored",
    can_fail="never",
    possible_numbers=None,
    code=_majority,
)


def _in_turn(items: Sequence[Item], keys: Sequence[object], turns: Sequence[object]) -> tuple[Item, ...]:
    turn_numbers = {turn: number for number, turn in enumerate(_distinct(turns))}
    if not turn_numbers.keys() >= set(keys):
        raise Fault("no-value", Message("has-no-turn"))
    return _sorted_by(items, [turn_numbers[key] for key in keys])


IN_TURN = Builtin(
    name="in_turn",
    usage=Message("usage-in-turn"),
    parameters=("list", "item key", "list"),
    argument_counts=_THREE,
    result="same list",
    order="kept",
    can_fail="always",
    possible_numbers=None,
    code=_in_turn,
)


def _reversed(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return items[::-1]


REVERSED = Builtin(
    name="reversed",
    usage=Message("usage-with-list", name="reversed"),
    parameters=("list",),
    argument_counts=_ONE,
    result="same list",
    order="kept",
    can_fail="never",
    possible_numbers=None,
    code=_reversed,
)


def _distinct(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys(items))


DISTINCT = Builtin(
    name="distinct",
    usage=Message("usage-with-list", name="distinct"),
    parameters=("list",),
    argument_counts=_ONE,
    result="same list",
    order="kept",
    can_fail="never",
    possible_numbers=None,
    code=_distinct,
)


def _first(items: Sequence[Item], *default: Item) -> Item:
    if items:
        return items[0]
    return _default("first", default)


FIRST = Builtin(
    name="first",
    usage=Message("usage-with-list", name="first"),
    parameters=("list", "default"),
    argument_counts=_ONE_OR_TWO,
    result="item",
    order="decides",
    can_fail="without default",
    possible_numbers=None,
    code=_first,
)


def _only(items: Sequence[Item], *default: Item) -> Item:
    if not items:
        return _default("only", default)
    different = len(set(items))
    if different > 1:
        raise Fault("no-value", Message("only-found-several", found=different))
    return items[0]


ONLY = Builtin(
    name="only",
    usage=Message("usage-with-list", name="only"),
    parameters=("list", "default"),
    argument_counts=_ONE_OR_TWO,
    result="item",
    order="ignored",
    can_fail="always",
    possible_numbers=None,
    code=_only,
)


def _starting_with(item: Item, items: Sequence[Item]) -> tuple[Item, ...]:
    if item not in items:
        raise Fault("no-value", Message("not-in-the-round"))
    position = items.index(item)
    return (*items[position:], *items[:position])


STARTING_WITH = Builtin(
    name="starting_with",
    usage=Message("usage-with-item", name="starting_with"),
    parameters=("item", "list"),
    argument_counts=_TWO,
    result="same list",
    order="decides",
    can_fail="always",
    possible_numbers=None,
    code=_starting_with,
)


def _after(item: Item, items: Sequence[Item]) -> Item:
    return _starting_with(item, items)[1 % len(items)]


AFTER = Builtin(
    name="after",
    usage=Message("usage-with-item", name="after"),
    parameters=("item", "list"),
    argument_counts=_TWO,
    result="item",
    order="decides",
    can_fail="always",
    possible_numbers=None,
    code=_after,
)


def _exploding(dice: Dice) -> Dice:
    changed = Dice(tuple(pool._replace(explodes=True) for pool in dice.pools), dice.bonus)
    if cause := changed.contradiction:
        raise Fault("out-of-range", cause)
    return changed


#: This is the `!` after a name under `roll`. No expression can call it.
EXPLODING = Builtin(
    name="!",
    usage="!",
    parameters=("dice",),
    argument_counts=_ONE,
    result="dice",
    order="ignored",
    can_fail="always",
    possible_numbers=None,
    code=_exploding,
)

#: These are the records above that expressions can call, in the order in which messages list them.
BUILTINS = [
    value for value in list(globals().values()) if isinstance(value, Builtin) and value is not EXPLODING
]
