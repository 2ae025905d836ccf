"""What compiled expressions rely on: the layout of a run's memory, and the helpers that they call.

An expression is a function of `m` and `k`. `m` is the memory, a list of immutable values. `k` holds what a
run never changes, by key: settings, enum attributes, players, ids. A record is an index into `m[ROWS]`, so it
stays itself when updated and stays readable when removed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NoReturn

from ... import limits
from ...findings import CheckId
from ...spelling import fold

#: Slots of `m`. State and vars follow.
FUEL, ROWS, OUTCOME, FIRST_FREE_SLOT = range(4)
#: As no expression reads the fuel, its bit in a set of slots means "depends on file order or ids".
ORDER = 1 << FUEL
#: Keys of `k`. Settings, attributes and rulings follow.
PLAYERS, IDS, BEFORE, FIRST_FREE_KEY = range(4)

Memory = list[Any]
Constants = Mapping[int, Any]
Compiled = Callable[..., Any]


class Fault(Exception):
    """Something that the rules cannot do with these values. The machine adds the place."""

    def __init__(self, id: CheckId, message: str) -> None:
        super().__init__(message)
        self.id = id


def fault_of(error: Exception) -> Fault:
    if isinstance(error, Fault):
        return error
    if isinstance(error, ZeroDivisionError):
        return Fault("division-by-zero", "division by zero")
    return Fault("out-of-range", "the list has no item at that position")


#: What evaluating an expression can raise.
FAULTS = (Fault, ZeroDivisionError, IndexError)


def missing(what: str) -> NoReturn:
    raise Fault("no-value", f"`{what}` has no value here")


def spend(m: Memory, items: Sequence[Any], cost: int) -> Sequence[Any]:
    m[FUEL] += len(items) * cost
    if m[FUEL] > limits.WORK:
        raise Fault("limit", "the expressions take too much work; nest fewer `for`s and terms")
    return items


def fit(number: int) -> int:
    if not limits.SMALLEST_INT <= number <= limits.LARGEST_INT:
        raise Fault("limit", "a number no longer fits into 64 bits")
    return number


def short(items: Sequence[Any]) -> tuple[Any, ...]:
    if len(items) > limits.LIST:
        raise Fault("limit", f"a list grows past {limits.LIST:,} items")
    return tuple(items)


def counting(*ends: int) -> tuple[int, ...]:
    return short(range(*ends)[: limits.LIST + 1])


def as_player(k: Constants, name: Any) -> Any:
    """Text as the player of that name, whatever its letter case; lists item by item."""
    if not isinstance(name, str):
        return name and tuple(as_player(k, item) for item in name)
    return next((player for player in k[PLAYERS] if fold(player) == fold(name)), name.strip().lower())


def earlier(m: Memory, k: Constants, evaluate: Compiled) -> Any:
    """An expression's value in the starting state."""
    start = [m[FUEL], *k[BEFORE][1:]]
    value = evaluate(start)
    m[FUEL] = start[FUEL]
    return value


def gone(m: Memory, k: Constants, slot: int) -> tuple[int, ...]:
    return tuple(sorted(set(k[BEFORE][slot] or ()).difference(m[slot] or ())))


def distinct(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(items))


def _or_default(choose: Callable[[Sequence[Any]], Any], name: str) -> Compiled:
    def chosen(items: Sequence[Any], *default: Any) -> Any:
        if not items and not default:
            raise Fault("no-value", f"`{name}` of an empty list has no value; add `default=…`")
        return choose(items) if items else default[0]

    return chosen


def _only(items: Sequence[Any]) -> Any:
    if len(set(items)) > 1:
        raise Fault("no-value", f"`only` found {len(set(items))} different items")
    return items[0]


least, greatest = _or_default(min, "min"), _or_default(max, "max")
first, only = _or_default(lambda items: items[0], "first"), _or_default(_only, "only")


def starting_with(item: Any, items: Sequence[Any]) -> tuple[Any, ...]:
    if item not in items:
        raise Fault("no-value", f"{item!r} is not in the list to go round")
    at = items.index(item)
    return (*items[at:], *items[:at])


def after(item: Any, items: Sequence[Any]) -> Any:
    return starting_with(item, items)[1 % len(items)]
