"""Checks a lookup in a table, and whether its rows and columns cover what they are asked."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from ...errors import FindingLog
from ...messages import Message, Translatable
from ...model import expressions as nodes
from ...model.expressions import Expression
from ...model.keys import Keys
from ...model.tables import Heading, Table
from ...model.types import INT, UNKNOWN, describe
from ...number_keys import parse_ratio, with_lost_signs
from ...number_sets import NumberSet
from ...reading.tree import Scalar
from ...source import Span
from ..inputs.values import says_none
from . import syntax
from .coercion import Operand
from .keys import (
    can_have_keys,
    evident_type,
    read_keys,
    read_keys_for,
    spreadsheet_damage,
    warn_of_damaged_text,
)
from .possible_values import possible_numbers, values_without_key
from .type_checker import TypeChecker


def check_lookup(checker: TypeChecker, table: Table, call: syntax.Call) -> Expression:
    """Checks a lookup. A table with one column takes the row alone, and one with one row the column."""
    operands = [checker.operand(argument) for argument in call.arguments]
    row = None
    column: nodes.TableAxis | nodes.RatioAxis | None = None
    if len(operands) in (3, 4) and any(map(_is_evident_ratio, table.columns)):
        row = _axis(checker, table, table.rows, operands[0], Message("no-row"))
        column = _ratio_axis(checker, table, operands[1:])
    elif len(operands) == 2:
        row = _axis(checker, table, table.rows, operands[0], Message("no-row"))
        column = _axis(checker, table, table.columns, operands[1], Message("no-column"))
    elif len(operands) == 1 and len(table.columns) == 1:
        row = _axis(checker, table, table.rows, operands[0], Message("no-row"))
    elif len(operands) == 1 and len(table.rows) == 1:
        column = _axis(checker, table, table.columns, operands[0], Message("no-column"))
    else:
        return checker.fail("wrong-arguments", call.place, Message("write-usage", usage=_usage_of(table)))
    return nodes.Lookup(table.declaration.type, table, row, column)


def _is_evident_ratio(heading: Heading) -> bool:
    """Returns whether the heading must be a ratio. `1:2` and `2-1` are, while `1-2` may be a range."""
    return ":" in heading.written or (parse_ratio(heading.written) or 0) >= 1


def _usage_of(table: Table) -> Message:
    if len(table.columns) == 1:
        return Message("usage-with-row", name=table.name)
    return Message("usage-with-row-and-column", name=table.name)


def _axis(
    checker: TypeChecker, table: Table, headings: Sequence[Heading], operand: Operand, none: Translatable
) -> nodes.TableAxis:
    """Checks the rows or the columns. The message `none` says that there is no such row or column."""
    log = checker.symbols.log
    written = _as_scalars(headings)
    value = operand.expression if any(map(says_none, written)) else checker.present(operand)
    if not can_have_keys(value.type):
        message = Message(
            "value-has-no-keys", written=checker.written(operand.place), found=describe(value.type)
        )
        return nodes.TableAxis(checker.fail("type-mismatch", operand.place, message), Keys(()))
    errors_before = log.error_count
    known = checker.scope.known_numbers
    keys = read_keys_for(value, written, known, log)
    if keys.are_texts:
        for heading in written:
            warn_of_damaged_text(heading, log)
    is_sound = log.error_count == errors_before and value.type != UNKNOWN
    if is_sound and (missed := values_without_key(value, keys, known)):
        asked = checker.written(operand.place)
        message = Message("table-has-a-gap", name=table.name, none=none, missed=missed, written=asked)
        _report_gap(keys, possible_numbers(value, known).without(keys.numbers), message, log)
    return nodes.TableAxis(value, keys)


def _ratio_axis(checker: TypeChecker, table: Table, operands: Sequence[Operand]) -> nodes.RatioAxis:
    ratios: list[Fraction] = []
    for heading in table.columns:
        ratio = parse_ratio(heading.written)
        if ratio is None or (ratios and ratio <= ratios[-1]):
            cause = spreadsheet_damage(heading.written) if ratio is None else None
            message = cause or Message("heading-is-no-ratio", written=heading.written)
            checker.symbols.log.add("bad-value", heading.span, message)
        else:
            ratios.append(ratio)
    attack, defence, *shift = (checker.coerce(operand, INT) for operand in operands)
    return nodes.RatioAxis(attack, defence, shift[0] if shift else nodes.Constant(INT, 0), tuple(ratios))


def check_unused_table(table: Table, log: FindingLog) -> None:
    """Checks a table that nothing looks into, as far as its own keys tell."""
    for headings, none in ((table.rows, Message("no-row")), (table.columns, Message("no-column"))):
        written = _as_scalars(headings)
        keys = read_keys(written, evident_type(written), log)
        if holes := keys.numbers.filled().without(keys.numbers):
            message = Message("table-has-a-hole", name=table.name, none=none, missed=str(holes))
            _report_gap(keys, holes, message, log)


def _as_scalars(headings: Sequence[Heading]) -> list[Scalar]:
    return [Scalar(heading.written, heading.span) for heading in headings]


def _report_gap(keys: Keys, missed: NumberSet, message: Message, log: FindingLog) -> None:
    message = with_lost_signs(message, [key.written for key in keys.keys], missed)
    log.add("key-gap", _place_of_gap(keys, missed), message)


def _place_of_gap(keys: Keys, missed: NumberSet) -> Span:
    """Returns the place of the key after the first hole, or else of the outer key beside the gap."""
    if not keys.numbers:
        return keys.keys[-1].span
    holes = missed & keys.numbers.filled()
    number = keys.numbers.most
    if holes:
        number = min(interval.first for interval in keys.numbers.intervals if interval.first > holes.least)
    elif missed and missed.least < keys.numbers.least:
        number = keys.numbers.least
    return keys.keys[keys.place_of(number) or 0].span
