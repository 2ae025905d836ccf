"""Checks the entries under `bounds` against the state."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ... import limits
from ...errors import FindingLog
from ...messages import Message
from ...model.bounds import Bounds, RecordBounds
from ...model.declarations import Declaration, RecordList
from ...model.types import IntType, RecordType, Value, as_data
from ...name_log import note_lookup
from ...reading.tree import Map, Scalar, Seq, Tree
from ...spelling import suggestion
from ..inputs.values import BadValue, read_int, read_value


def check_bounds(parts: Sequence[Map], state: Mapping[str, Declaration]) -> Bounds:
    """Joins the parts of one entry. The last part's plain values count, and groups of records add up."""
    log = FindingLog()
    written: dict[str, Tree] = {}
    records: dict[str, tuple[RecordBounds, ...]] = {}
    for part in parts:
        for name, entry in part.items():
            note_lookup(name, state)
            declaration = state.get(name)
            if declaration is None:
                message = Message("bounds-unknown-state", name=name, suggestion=suggestion(name, state))
                log.add("unknown-name", name.span, message)
            elif isinstance(declaration, RecordList):
                records[str(name)] = (*records.get(name, ()), *_groups(declaration, entry, log))
            else:
                written[str(name)] = entry
    values = {name: _values(state[name], entry, log) for name, entry in written.items()}
    return Bounds(values, records, tuple(log.findings))


def _values(declaration: Declaration, written: Tree, log: FindingLog) -> Sequence[Value]:
    is_number = isinstance(declaration.type, IntType)
    try:
        if is_number and isinstance(written, Map) and {"min", "max"} <= written.keys():
            return range(_end(declaration, written["min"]), _end(declaration, written["max"]) + 1)
        if isinstance(written, Seq):
            return [as_data(read_value(declaration, value)) for value in written]
    except BadValue as bad:
        log.add(bad.id, bad.span or written.span, bad.cause)
        return ()
    log.add("bad-value", written.span, Message("bounds-need-values"))
    return ()


def _end(declaration: Declaration, written: Tree) -> int:
    return read_int(written, declaration.spoken_name, declaration.numbers)


def _groups(record_list: RecordList, written: Tree, log: FindingLog) -> list[RecordBounds]:
    if not isinstance(written, Seq) or not all(isinstance(group, Map) for group in written):
        log.add("bad-value", written.span, Message("bounds-need-groups"))
        return []
    return [_group(record_list, group, log) for group in written if isinstance(group, Map)]


def _group(record_list: RecordList, written: Map, log: FindingLog) -> RecordBounds:
    own_references = {
        name: field for name, field in record_list.fields.items() if _points_into(field, record_list)
    }
    carried = {}
    for name in written.map("each_with"):
        if _is_among(name, own_references, log):
            carried[str(name)] = _group(record_list, written.map("each_with").map(name), log)
    sorts = tuple(_sort(record_list, sort, log) for sort in written.maps("any_of"))
    most = min(written.number("up_to") or 0, limits.RECORDS)
    return RecordBounds(written.number("at_least") or 0, most, sorts, carried)


def _sort(record_list: RecordList, written: Map, log: FindingLog) -> dict[str, Sequence[Value]]:
    plain_fields = {
        name: field for name, field in record_list.fields.items() if not isinstance(field.type, RecordType)
    }
    sort = {}
    for name, values in written.items():
        if _is_among(name, plain_fields, log):
            sort[str(name)] = _values(record_list.fields[name], values, log)
    return sort


def _points_into(field: Declaration, record_list: RecordList) -> bool:
    return isinstance(field.type, RecordType) and field.type.record_list == record_list.name


def _is_among(name: Scalar, fields: Mapping[str, Declaration], log: FindingLog) -> bool:
    note_lookup(name, fields)
    if name not in fields:
        message = Message("bounds-unknown-field", name=name, suggestion=suggestion(name, fields))
        log.add("unknown-field", name.span, message)
    return name in fields
