"""Looks a value up in a table."""

from __future__ import annotations

from ..faults import Fault
from ..messages import Message, Translatable
from ..model.expressions import Lookup, RatioAxis, TableAxis
from ..model.formulas import Modifiers
from ..model.memory import Memory
from ..model.tables import CellPlace, Table
from ..model.types import Value
from ..number_keys import with_lost_signs
from ..number_sets import NumberSet
from .context import ModifiersRead, RunContext, TableRead
from .roster import NOBODY
from .state_data import value_as_word

_NO_ROW = Message("no-row")
_NO_COLUMN = Message("no-column")


def look_up(context: RunContext, lookup: Lookup, *asked: Value) -> Value:
    table = lookup.table
    row = _place_on(lookup.row, asked[0], table, _NO_ROW)
    if isinstance(lookup.column, RatioAxis):
        column = _column_by_strengths(lookup.column, *asked[1:])
    else:
        column = _place_on(lookup.column, asked[-1], table, _NO_COLUMN)
    if context.reads:
        context.reads.tables.add(table)
    if context.on_reading:
        context.on_reading(TableRead(lookup, asked, CellPlace(table, row, column)))
    return table.cells[row][column].value


def note_modifiers(memory: Memory, context: RunContext, modifiers: Modifiers) -> None:
    if context.on_reading:
        context.on_reading(ModifiersRead(modifiers, tuple(memory)))


def _place_on(axis: TableAxis | None, value: Value, table: Table, none: Translatable) -> int:
    if axis is None:
        return 0
    place = axis.keys.place_of(value)
    if place is None:
        word = value_as_word(axis.value.type, value, NOBODY)
        message = Message("table-lacks-the-value", title=table.title, none=none, value=word)
        if type(value) is int:
            message = with_lost_signs(message, [key.written for key in axis.keys.keys], NumberSet.of([value]))
        raise Fault("no-case", message)
    return place


def _column_by_strengths(axis: RatioAxis, attack: int, defence: int, shift: int) -> int:
    """Returns the column for a ratio. The outer columns take all beyond them, before and after the shift."""
    reached = sum(attack >= ratio * defence for ratio in axis.ratios[1:])
    return min(max(reached + shift, 0), len(axis.ratios) - 1)
