"""Checks the steps that add, move, remove and update records."""

from __future__ import annotations

from dataclasses import replace

from ...messages import Message
from ...model import expressions as nodes
from ...model import steps, types
from ...model.declarations import Declaration, RecordList, Variable, has_players
from ...model.formulas import Formula
from ...model.steps import Step, StepHead
from ...model.types import ANY_LIST, INT, PLAYER, UNKNOWN, ListType, RecordType, item_type
from ...name_log import note_lookup
from ...reading.tree import Map, Scalar, is_broken
from ...source import Span
from ...spelling import suggestion
from ..context import Context
from ..expressions.scope import Scope
from .priorities import check_priorities
from .variables import VariableBinder


class RecordStepChecker:
    """A RecordStepChecker checks those steps of one node that change records."""

    def __init__(self, context: Context, scope: Scope, binder: VariableBinder) -> None:
        self._context = context
        self._log = context.log
        self._symbols = context.symbols
        self._scope = scope
        self._binder = binder

    def add(self, head: StepHead, entry: Map) -> Step | None:
        variable = self._named_list(entry.scalar("add"))
        count = self._context.formula(entry, "count", self._scope, INT)
        if variable is None or not isinstance(variable.declaration, RecordList):
            self._binder.bind(entry, "as", UNKNOWN)
            return None
        record_list = variable.declaration
        values = self._values_of_new_record(record_list, entry.map("with"), head.span)
        records = types.required(record_list.type)
        into = self._binder.bind(entry, "as", records if count else item_type(records))
        return steps.Add(head, variable, values, count, into)

    def _values_of_new_record(self, record_list: RecordList, given: Map, span: Span) -> tuple[Formula, ...]:
        values = {}
        for name in given:
            if field := self._field(name, record_list):
                values[name] = self._binder.value(given, name, field.type)
        lacking = [
            name for name, field in record_list.fields.items() if field.needs_value and name not in given
        ]
        # A field that is not known may be a typo for one that is lacking.
        if lacking and len(values) == len(given):
            message = Message("fields-lacking", names=", ".join(lacking), count=len(lacking))
            self._log.add("missing-key", span, message)
        return tuple(
            values.get(name) or _default_of(field, span) for name, field in record_list.fields.items()
        )

    def move(self, head: StepHead, entry: Map) -> Step | None:
        records = self._records(entry, "move")
        destination = self._named_list(entry.scalar("to"))
        one_at_a_time = self._one_at_a_time(head, entry, records, destination)
        if destination is None:
            return None
        record = item_type(records.type)
        wanted = item_type(destination.declaration.type)
        if isinstance(record, RecordType) and types.required(record) != wanted:
            message = Message(
                "lists-of-other-fields", source=record.record_list, target=destination.declaration.name
            )
            self._log.add("type-mismatch", entry["to"].span, message)
        return one_at_a_time or steps.Move(head, records, destination)

    def remove(self, head: StepHead, entry: Map) -> Step:
        records = self._records(entry, "remove")
        return self._one_at_a_time(head, entry, records, None) or steps.Remove(head, records)

    def _one_at_a_time(
        self, head: StepHead, entry: Map, records: Formula, destination: Variable | None
    ) -> steps.TakeOneByOne | None:
        """Returns the step that takes records one by one, or None if it takes them all at once."""
        by = self._context.formula(entry, "chosen_by", self._scope, PLAYER)
        by_lot = entry.flag("by_lot")
        until = self._context.condition(entry, "until", self._scope)
        count = self._context.formula(entry, "count", self._scope, INT)
        priorities = check_priorities(self._context, self._scope, entry, records)
        has_an_end = bool(until or count)
        if not by and not by_lot:
            if "prefer" in entry:
                self._log.add("missing-key", head.span, Message("say-who-breaks-ties"))
            elif has_an_end and not is_broken(entry.get("by_lot")):
                self._log.add("missing-key", head.span, Message("say-who-picks"))
            return None
        if by and by_lot:
            self._log.add("conflicting-keys", entry.key("by_lot").span, Message("chosen-and-by-lot"))
        if not has_an_end:
            self._log.add("missing-key", head.span, Message("say-how-many"))
        prompt = self._context.template(entry, "prompt", self._scope)
        return steps.TakeOneByOne(head, records, by, prompt, until, count, destination, priorities)

    def update(self, head: StepHead, entry: Map) -> Step:
        records = self._records(entry, "update")
        record = item_type(records.type)
        record_list = self._symbols.record_list_of(record)
        if record_list is None:
            return steps.Update(head, records, ())
        parameters = {entry.word("as") or "": record}
        assignments = []
        values = entry.map("to")
        for name in values:
            if field := self._field(name, record_list):
                value = self._binder.value(values, name, field.type, parameters)
                assignments.append(steps.FieldAssignment(field, record_list.columns[name], value))
        return steps.Update(head, records, tuple(assignments))

    def _field(self, name: Scalar, record_list: RecordList) -> Declaration | None:
        note_lookup(name, record_list.fields)
        if name not in record_list.fields:
            message = Message(
                "no-field-to-change", name=name, suggestion=suggestion(name, record_list.fields)
            )
            self._log.add("unknown-field", name.span, message)
        return record_list.fields.get(name)

    def _named_list(self, name: Scalar | None) -> Variable | None:
        if name is None:
            return None
        self._symbols.used.add(name)
        lists = self._symbols.record_lists
        note_lookup(name, lists)
        is_reported = name in self._symbols.state and self._symbols.state[name].declaration.type == UNKNOWN
        if name not in lists and not is_reported and not self._symbols.incomplete:
            message = Message("no-such-record-list", name=name, suggestion=suggestion(name, lists))
            self._log.add("unknown-name", name.span, message)
        return lists.get(name)

    def _records(self, entry: Map, key: str) -> Formula:
        """Checks an expression for a record or a list of them, and returns it as a list."""
        formula = self._context.required_formula(entry, key, self._scope)
        records = formula.expression
        if records.type.optional:
            records = nodes.Present(types.required(records.type), records, f"`{formula.source}`")
        if isinstance(records.type, RecordType):
            records = nodes.ListLiteral(ListType(records.type), (records,))
        if not types.holds_records(records.type) and records.type not in (UNKNOWN, ANY_LIST):
            found = types.describe(records.type)
            message = Message("step-takes-records", key=key, written=formula.source, found=found)
            self._log.add("type-mismatch", formula.span, message)
        return replace(formula, expression=records)


def _default_of(field: Declaration, span: Span) -> Formula:
    value: nodes.Expression = nodes.Constant(field.type, field.default)
    if has_players(field):
        value = nodes.AsPlayer(field.type, value)
    return Formula(value, "", span)
