"""Puts values, records and states into words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import assert_never

from ..compiling.codegen import compile_formula
from ..dice import dice_in_words
from ..faults import FAULTS
from ..messages import Message, alternatives, pick_language, translate
from ..model import types
from ..model.declarations import ROSTER, ROWS, Declaration, RecordList
from ..model.expressions import Expression, Present, ReadVariable, TermCall
from ..model.formulas import Formula, Modifiers, Template, Term
from ..model.memory import Record, Snapshot, working_copy
from ..model.types import EnumType, IntType, PlayerType, TextType, Type, Value
from ..running.context import RunContext
from ..running.roster import Roster

_YES = Message("yes")
_NO = Message("no")


def yes_or_no(flag: bool) -> Message:
    return _YES if flag else _NO


def variable_read_by(formula: Formula) -> Declaration | None:
    """Returns the declaration of the variable that is the whole formula, or None for any other formula."""
    expression = formula.expression
    if isinstance(expression, Present):
        expression = expression.value
    return expression.variable.declaration if isinstance(expression, ReadVariable) else None


class Presenter:
    """A formatter for the values of one run, in one language.

    It knows the records of one roster, by default those that the run began with.
    """

    def __init__(self, context: RunContext, lang: str, roster: Roster | None = None) -> None:
        self.context = context
        self.rules = context.program.rules
        self.lang = lang
        self.roster: Roster = roster or context.start[ROSTER]
        self._first_words: dict[tuple[Record, type[Type]], str] = {}
        self._names: dict[Record, str] = {}

    def at(self, memory: Snapshot) -> Presenter:
        """Returns a presenter that knows the records of that memory."""
        return Presenter(self.context, self.lang, memory[ROSTER])

    def template(self, template: Template, memory: Snapshot, *arguments: Value) -> str:
        return self._filled_in(template, lambda formula: self.formula(formula, memory, *arguments))

    def box(self, template: Template, memory: Snapshot | None = None, *, blank: str = "") -> str:
        """Fills in a box's text, in which a list reads `a, b or c`.

        A run's values are blanks without a memory, in an interview, and for as long as they are not set.
        """
        return self._filled_in(template, lambda formula: self._placeholder(formula, memory, blank))

    def _filled_in(self, template: Template, words_for: Callable[[Formula], str]) -> str:
        parts = pick_language(template.versions, self.lang, ())
        return "".join([part if isinstance(part, str) else words_for(part) for part in parts]).strip()

    def _placeholder(self, formula: Formula, memory: Snapshot | None, blank: str) -> str:
        if self._is_still_open(formula, memory):
            return blank or f"‹{self.name_of(formula.expression) or formula.source}›"
        try:
            value = self.evaluate(formula, memory or self.context.start)
        except FAULTS:
            return "?"
        if not isinstance(formula.type, types.ListType):
            return self.value(formula.type, value)
        return translate(alternatives(self.value(formula.type.item, item) for item in value or ()), self.lang)

    def name_of(self, expression: Expression) -> str:
        """Returns what players call a variable or a list of modifiers, or nothing for other expressions."""
        match expression:
            case Present():
                return self.name_of(expression.value)
            case ReadVariable():
                return expression.variable.declaration.label(self.lang)
            case TermCall(term=Term(modifiers=Modifiers(title=title))):
                return title(self.lang)
        return ""

    def _is_still_open(self, formula: Formula, memory: Snapshot | None) -> bool:
        if memory is None or self.context.program.interview:
            return formula.effects.needs_a_run
        set_by_steps = [variable for variable in formula.effects.reads if variable.role != "state"]
        needed = [variable for variable in set_by_steps if not variable.declaration.type.optional]
        match formula.expression:
            case Present(value=ReadVariable(variable=variable)):
                needed.append(variable)
        return any(memory[variable.slot] is None for variable in needed)

    def in_advance(self, formula: Formula) -> str:
        """Words a formula as a card does: by its value if the settings give that, and else by a blank."""
        return self._placeholder(formula, None, "")

    def value_in_advance(self, formula: Formula) -> Value:
        """Returns a formula's value if the settings alone give it, and else None."""
        try:
            return None if formula.effects.needs_a_run else self.evaluate(formula, self.context.start)
        except FAULTS:
            return None

    def formula(self, formula: Formula, memory: Snapshot, *arguments: Value, failed: str = "?") -> str:
        """Words a formula's value. Wording never stops a run, so a formula that fails gives `failed`."""
        try:
            return self.value(formula.type, self.evaluate(formula, memory, *arguments))
        except FAULTS:
            return failed

    def evaluate(self, formula: Formula, memory: Snapshot, *arguments: Value) -> Value:
        return compile_formula(formula)(working_copy(memory), self.context, *arguments[: formula.arity])

    @cached_property
    def nothing(self) -> str:
        return translate(Message("nothing"), self.lang)

    def value(self, type: Type, value: Value) -> str:
        if value is None:
            return translate(Message("nobody"), self.lang) if isinstance(type, PlayerType) else self.nothing
        match type:
            case IntType():
                return str(value)
            case types.BoolType():
                return translate(yes_or_no(value), self.lang)
            case types.DiceType():
                return translate(dice_in_words(value), self.lang)
            case PlayerType():
                return self.player(value)
            case EnumType():
                return self._member(value, [type.enum])
            case TextType():
                # Quoted words that were never compared with an enum still deserve its labels.
                return self._member(value, self._enums_of_state if type.words else [])
            case types.RecordType():
                return self.record(value)
            case types.ListType():
                return self._list(type.item, value)
            case types.NoneType() | types.UnknownType():
                return str(value)
            case _:
                assert_never(type)

    def _member(self, word: str, enums: Sequence[types.Enum]) -> str:
        for enum in enums:
            if word in enum.members:
                return enum.members[word].label(self.lang)
        return word

    @cached_property
    def _enums_of_state(self) -> list[types.Enum]:
        declared = [declaration.type for declaration in self.rules.state_and_fields]
        return [type.enum for type in declared if isinstance(type, EnumType)]

    def _list(self, item_type: Type, items: Sequence[Value]) -> str:
        if isinstance(item_type, types.RecordType):
            return self.records(record for record in items if record is not None)
        return ", ".join(self.value(item_type, item) for item in items) or self.nothing

    def player(self, name: str) -> str:
        return self.context.spellings.get(name, name)

    def _first_values(self, record: Record, kind: type[Type]) -> str:
        """Words the first values of the record's required fields of one type, which it is named after."""
        found = self._first_words.get((record, kind))
        if found is None:
            record_list = self.roster.homes[record]
            row = self.roster.first_rows[record]
            fields = record_list.required_fields(kind)
            words = [self.value(field.type, row[record_list.columns[field.name]]) for field in fields]
            found = self._first_words[record, kind] = " ".join(words)
        return found

    def owner(self, record: Record) -> str:
        return self._first_values(record, PlayerType)

    def name(self, record: Record) -> str:
        """Returns a record's required text, or else a name such as `dog rex`, `dog 2` or `hearts 7`."""
        if record not in self._names:
            self._names[record] = self._new_name(record)
        return self._names[record]

    def _new_name(self, record: Record) -> str:
        if text := self._first_values(record, TextType):
            return text
        kind = self._first_values(record, EnumType)
        if not kind:
            label = self.roster.homes[record].label(self.lang)
            return self.roster.own_id(record) or f"{label} #{self._number(record)}"
        mark = self.roster.own_id(record) or self._first_values(record, IntType) or self._number(record)
        if kind[-1].isdigit() and mark.isdigit():
            return f"{kind} #{mark}"
        return f"{kind} {mark}".rstrip()

    def _number(self, record: Record) -> str:
        """Returns the number in a record's made-up id, or nothing for one like the only ace of hearts."""
        stem, _, number = self.roster.ids[record].rpartition("-")
        has_several_words = len(self.roster.homes[record].required_fields(EnumType)) > 1
        if has_several_words and number == "1" and f"{stem}-2" not in self.roster.ids:
            return ""
        return number

    def record(self, record: Record) -> str:
        """Words one record, with its number if a text names it and another record too."""
        name = self.name(record)
        if self._first_values(record, TextType):
            namesakes = [other for other in range(len(self.roster.ids)) if self.name(other) == name]
            name = f"{name} #{namesakes.index(record) + 1}" if namesakes[1:] else name
        return _with_notes(name, [self.owner(record)])

    def records(
        self,
        records: Iterable[Record],
        memory: Snapshot | None = None,
        *,
        owners: bool = True,
        numbers: bool = True,
    ) -> str:
        """Lists records, and counts those without names of their own. With a memory, each has its traits.

        Without `numbers` a single one is counted too, since in a tally `dog 2` would be read as two dogs.
        """
        groups: dict[tuple[str, tuple[str, ...]], list[Record]] = {}
        for record in records:
            notes = [self.owner(record)] if owners else []
            if memory:
                notes += self.traits(record, memory)
            groups.setdefault((self._kind_or_name(record), tuple(notes)), []).append(record)
        listed = []
        for (kind, group_notes), group in groups.items():
            name = self.name(group[0])
            if len(group) > 1 or (not numbers and name != kind):
                name = f"{len(group)} × {kind}"
            listed.append(_with_notes(name, group_notes))
        return ", ".join(listed) or self.nothing

    def one_of_several(self, record: Record, memory: Snapshot) -> str:
        """Words a record without the number that would tell it from others of its kind."""
        return _with_notes(self._kind_or_name(record), [self.owner(record), *self.traits(record, memory)])

    def _kind_or_name(self, record: Record) -> str:
        record_list = self.roster.homes[record]
        has_own_name = self.roster.own_id(record) or record_list.required_fields(TextType)
        if has_own_name or record_list.required_fields(IntType):
            return self.name(record)
        return self._first_values(record, EnumType) or self.name(record)

    def traits(self, record: Record, memory: Snapshot) -> list[str]:
        """Words what a record's name does not say: its changed fields, and those off their default."""
        fields = self.roster.homes[record].fields.values()
        in_name = self._fields_in_name(record)
        first_row = self.roster.first_rows[record]
        traits = []
        for field, first, value in zip(fields, first_row, memory[ROWS][record], strict=True):
            usual = first if field in in_name else field.default
            if value != usual:
                traits.append(self.trait(field, value))
        return traits

    def _fields_in_name(self, record: Record) -> list[Declaration]:
        record_list = self.roster.homes[record]
        owners = record_list.required_fields(PlayerType)
        if texts := record_list.required_fields(TextType):
            return [*owners, *texts]
        kinds = record_list.required_fields(EnumType)
        if kinds and not self.roster.own_id(record):
            return [*owners, *kinds, *record_list.required_fields(IntType)]
        return [*owners, *kinds]

    def trait(self, field: Declaration, value: Value) -> str:
        label = field.label(self.lang)
        if isinstance(field.type, types.RecordType) and value is not None:
            return f"{label} {self.name(value)}"
        if value is True:
            return label
        return f"{label}: {self.value(field.type, value)}"

    def by_owner(self, records: Sequence[Record], memory: Snapshot | None = None) -> list[str]:
        """Lists records in one line for each owner."""
        groups: dict[str, list[Record]] = {}
        for record in records:
            groups.setdefault(self.owner(record), []).append(record)
        lines = []
        for owner, group in groups.items():
            listed = self.records(group, memory, owners=False, numbers=False)
            lines.append(f"{owner}: {listed}" if owner else listed)
        return lines

    def state_lines(self, memory: Snapshot, *, in_full: bool = False) -> list[str]:
        """Words each list of records, and the plain values that have changed.

        With `in_full`, a state without lists has all its values worded.
        """
        lines = []
        for variable in self.rules.state.values():
            declaration = variable.declaration
            value = memory[variable.slot]
            has_changed = value != self.context.start[variable.slot]
            if isinstance(declaration, RecordList):
                if value or has_changed or len(self.rules.record_lists) == 1:
                    lines += self._record_list_lines(declaration, value or (), memory)
            elif has_changed or (in_full and value is not None and not self.rules.record_lists):
                lines.append(f"{declaration.label(self.lang)}: {self.value(declaration.type, value)}")
        return lines

    def starting_state(self) -> list[str]:
        """Words the starting state. Beside records, it leaves out the values at their defaults."""
        start = self.context.start
        lines = self.state_lines(start, in_full=True)
        for variable in self.rules.state.values() if self.rules.record_lists else ():
            declaration, value = variable.declaration, start[variable.slot]
            if not isinstance(declaration, RecordList) and value not in (None, declaration.default):
                lines.append(f"{declaration.label(self.lang)}: {self.value(declaration.type, value)}")
        return lines

    def _record_list_lines(
        self, record_list: RecordList, records: Sequence[Record], memory: Snapshot
    ) -> list[str]:
        lines = self.by_owner(records, memory) or [self.nothing]
        is_the_only_list = len(self.rules.record_lists) == 1
        if records and is_the_only_list and record_list.required_fields(PlayerType):
            return lines
        return [f"{record_list.label(self.lang)}: {line}" for line in lines]


def _with_notes(name: str, notes: Iterable[str]) -> str:
    listed = ", ".join(filter(None, notes))
    if not listed:
        return name
    return f"{name} ({listed})"
