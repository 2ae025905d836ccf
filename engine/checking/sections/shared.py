"""Checks the sections that all flows share: rulings, state, settings, dice, tables, modifiers, terms."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar, get_args

from ...messages import Message, Text
from ...model.declarations import Variable
from ...model.formulas import Modifiers
from ...model.rules import Ruling, Setting, Status, TermDefinition
from ...model.types import RecordType
from ...reading.documents import DocumentStore, RuleDocument
from ...reading.schema.repair import require
from ...reading.tree import Map, Scalar, Tree
from ...source import Source
from ..context import Context, expression_source, without_places
from ..expressions.modifiers import ModifiersSource, RowSource
from ..expressions.names import on_one_line
from ..expressions.scope import TermSource
from .declarations import DeclarationChecker
from .families import types_of_records, with_shared_fields
from .gathering import Definition, gather
from .own_dice import check_die
from .tables import TableChecker

#: This stands in for a ruling whose error has been reported.
_REPORTED = Ruling("assumed", Text({}))
_STATUSES: dict[str | None, Status] = {status: status for status in get_args(Status)}

Item = TypeVar("Item")


class SharedSections:
    """SharedSections fill the context's symbol table when they are made.

    `documents` are the game files, the sub-flows and the flow, unless `earlier` ones have checked them.
    """

    def __init__(
        self,
        context: Context,
        store: DocumentStore,
        documents: Sequence[RuleDocument],
        earlier: SharedSections | None = None,
    ) -> None:
        self._context = context
        self._symbols = context.symbols
        self._log = context.log
        self._documents = documents
        self.settings: dict[str, Setting] = dict(earlier.settings) if earlier else {}
        self._check_rulings()
        state = with_shared_fields(self._gather("state"), self._log)
        self._record_types: dict[str, RecordType] = (
            earlier._record_types if earlier else types_of_records(state)
        )
        self.declarations = DeclarationChecker(context, self._record_types)
        self._check_section("dice", self._symbols.dice, partial(check_die, context, self.declarations))
        self._check_state(state)
        for key, entry in self._gather("settings").values():
            self._check_setting(key, entry)
        tables = TableChecker(context, store, self.declarations)
        self._check_section("tables", self._symbols.tables, tables.check)
        for key, entry in self._gather("modifiers").values():
            self._check_modifiers(key, entry)
        for name, (key, entry) in self._gather("terms").items():
            self._check_term(name, key, entry)

    @property
    def terms(self) -> dict[str, TermDefinition]:
        terms = {}
        for name, term in self._symbols.terms.items():
            if isinstance(term.body, ModifiersSource):
                continue
            explain = without_places(term.explain) if term.explain else None
            means = without_places(term.means) if term.means else None
            terms[name] = TermDefinition(
                term.parameters, on_one_line(term.body or ""), explain, means, term.ruling
            )
        return terms

    @property
    def modifiers(self) -> dict[str, Modifiers]:
        """Returns each list of modifiers as it was last checked. Ask only when all has been checked."""
        checked = {term.name: term.modifiers for term in self._symbols.checked_terms.values() if term}
        return {name: modifiers for name in self._symbols.terms if (modifiers := checked.get(name))}

    def _gather(self, section: str) -> dict[str, Definition]:
        return gather(section, self._documents, self._context)

    def _is_new_name(self, name: Scalar) -> bool:
        if self._symbols.knows(name):
            self._log.add("duplicate-name", name.span, Message("name-is-taken", name=name))
            return False
        self._symbols.keys[str(name)] = name
        return self._context.is_name(name)

    def _check_rulings(self) -> None:
        for id, (_, entry) in self._gather("rulings").items():
            self._context.rulings[id] = self._ruling(entry) if isinstance(entry, Map) else _REPORTED

    def _ruling(self, entry: Map) -> Ruling:
        house_rule = self._context.house_rules.get(entry.span.source)
        if house_rule and entry.word("status") in (None, "house"):
            return Ruling("house", self._context.optional_label(entry, "reason") or house_rule.mark.reason)
        require(entry, "status", self._log, Message("purpose-of-status"))
        status = _STATUSES.get(entry.word("status"))
        if status and status != "printed":
            require(entry, "reason", self._log, Message("purpose-of-reason"))
        return Ruling(status or "assumed", self._context.label(entry, "reason"))

    def _check_state(self, state: dict[str, Definition]) -> None:
        for name, (key, entry) in state.items():
            if self._is_new_name(key):
                declaration = self.declarations.declare(key, entry, "state")
                self._symbols.state[name] = Variable(next(self._symbols.free_slots), declaration, "state")
        self.declarations.check_spellings([variable.declaration for variable in self._symbols.state.values()])

    def _check_setting(self, name: Scalar, entry: Tree) -> None:
        if not self._is_new_name(name):
            return
        declaration = self.declarations.declare(name, entry, "setting")
        self._symbols.settings[str(name)] = declaration
        if not isinstance(entry, Map):
            return
        require(entry, "default", self._log, Message("purpose-of-default"))
        ruling, ruling_id = self._ruling_of_setting(str(name), entry)
        self.settings[str(name)] = Setting(declaration, ruling, ruling_id, entry.flag("prominent"))

    def _ruling_of_setting(self, name: str, entry: Map) -> tuple[Ruling, str | None]:
        """Returns a setting's ruling, and its id if the setting shares it with others."""
        id = self._context.ruling(entry)
        marks = self._context.marks
        if house_rule := marks.unexplained(marks.entries.get(name), entry):
            return self._ruling_of_changed_setting(house_rule, entry)
        if "ruling" not in entry:
            return self._ruling(entry), None
        ruling = self._context.rulings[id] if id else _REPORTED
        if "reason" in entry:
            return replace(ruling, reason=self._context.label(entry, "reason")), None
        return ruling, id

    def _ruling_of_changed_setting(self, house_rule: Source, entry: Map) -> tuple[Ruling, str | None]:
        """Takes only the house rule's own status and reason. Inherited ones spoke of another value."""
        marks = self._context.marks
        ruling = mark = self._context.house_rules[house_rule].mark
        if marks.own_key(house_rule, entry, "status"):
            ruling = replace(ruling, status=self._ruling(entry).status)
        if marks.own_key(house_rule, entry, "reason"):
            ruling = replace(ruling, reason=self._context.label(entry, "reason"))
        return ruling, self._context.mark(house_rule) if ruling == mark else None

    def _ruling_id(self, name: str, entry: Map) -> str | None:
        named = self._context.ruling(entry)
        marks = self._context.marks
        if house_rule := marks.unexplained(marks.entries.get(name), entry):
            return self._context.mark(house_rule)
        return named

    def _check_section(
        self,
        section: str,
        found: dict[str, Item | None],
        check: Callable[[Scalar, Map, str | None], Item | None],
    ) -> None:
        """Puts each die or table into `found`. One that has an error still takes its name."""
        for name, (key, entry) in self._gather(section).items():
            if self._is_new_name(key):
                found[name] = None
                if isinstance(entry, Map):
                    found[name] = check(key, entry, self._ruling_id(name, entry))

    def _check_modifiers(self, name: Scalar, entry: Tree) -> None:
        if not self._is_new_name(name):
            return
        if not isinstance(entry, Map):
            self._symbols.terms[str(name)] = TermSource(name, (), None, None, None, None)
            return
        require(entry, "rows", self._log, Message("purpose-of-rows"))
        least, most = self.declarations.limits(entry)
        rows = {str(id): self._row(f"{name}.{id}", id, row) for id, row in entry.map("rows").items()}
        title = self._context.label(entry, "title", name.replace("_", " "))
        source = ModifiersSource(title, least, most, {id: row for id, row in rows.items() if row})
        self._symbols.terms[str(name)] = TermSource(
            name, (), source, None, None, self._ruling_id(name, entry)
        )

    def _row(self, path: str, id: Scalar, entry: Tree) -> RowSource | None:
        if not isinstance(entry, Map):
            return None
        require(entry, "add", self._log, Message("purpose-of-add"))
        add, condition, per = (expression_source(entry, key) for key in ("add", "if", "per"))
        label = self._context.text(entry.get("label")) or Text({"": Scalar(id.replace("_", " "), id.span)})
        return None if add is None else RowSource(label, add, condition, per, self._ruling_id(path, entry))

    def _check_term(self, name: str, key: Scalar, entry: Tree) -> None:
        head = key
        parameters = []
        if listed := re.fullmatch(r"[^(]*\((.*)\)", key.strip()):
            head = Scalar(name, key.span)
            parameters = [Scalar(word.strip(), key.span) for word in listed[1].split(",") if word.strip()]
        if not self._is_new_name(head) or not all(map(self._context.is_name, parameters)):
            return
        if len(set(parameters)) < len(parameters):
            self._log.add("duplicate-name", key.span, Message("parameter-twice"))
            self._symbols.incomplete = True
            return
        entry = long_form(entry, self._context)
        self._symbols.terms[name] = TermSource(
            name=head,
            parameters=tuple(map(str, parameters)),
            body=expression_source(entry, "is"),
            ruling=self._ruling_id(name, entry),
            explain=self._context.text(entry.get("explain")),
            means=self._context.text(entry.get("means")),
        )


def long_form(entry: Tree, context: Context) -> Map:
    """Returns a term or measure as a mapping with its expression under `is`."""
    if isinstance(entry, Map):
        require(entry, "is", context.log, Message("purpose-of-is"))
        return entry
    return Map.single("is", entry)
