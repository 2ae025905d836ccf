"""Resolves the variables that steps store into, and checks the values that they store."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ...messages import Message, Text
from ...model import expressions as nodes
from ...model.declarations import Declaration, RecordList, Variable
from ...model.formulas import Formula
from ...model.types import UNKNOWN, EnumType, PlayerType, TextType, Type, common_type, describe, required
from ...name_log import note_lookup
from ...number_sets import NumberSet
from ...reading.tree import Map, Scalar
from ...spelling import closest, did_you_mean
from ..context import Context
from ..expressions.names import Parameters
from ..expressions.possible_values import declared_numbers
from ..expressions.scope import Scope
from ..expressions.tokens import CONSTANTS


class VariableBinder:
    """A VariableBinder finds or makes the variables for the steps of one node."""

    def __init__(self, context: Context, scope: Scope) -> None:
        self._context = context
        self._log = context.log
        self._symbols = context.symbols
        self._scope = scope
        self._temporary_count = 0
        #: Steps outside the current `for_each` have given these names. An `as` inside it hides them.
        self._outer_names: Collection[str] = ()

    @contextmanager
    def loop(self, entry: Map, item_type: Type) -> Iterator[Variable | None]:
        """Binds the item of a `for_each`. Its name, and those that its steps give, end with the loop."""
        scope = self._scope
        temporaries = dict(scope.temporaries)
        item = self.bind(entry, "as", item_type)
        outer_names, self._outer_names = self._outer_names, set(scope.temporaries)
        # The steps inside may run many times or never, so what they leave in variables is not followed.
        scope.known_numbers.clear()
        yield item
        scope.known_numbers.clear()
        scope.temporaries.clear()
        scope.temporaries.update(temporaries)
        self._outer_names = outer_names

    def bind(
        self, entry: Map, key: str, type: Type, numbers: NumberSet | None = None, *, are_limits: bool = False
    ) -> Variable | None:
        """Binds the name that a key such as `as` gives, if the step has that key."""
        name = entry.scalar(key)
        return None if name is None else self.bind_name(entry, name, type, numbers, are_limits=are_limits)

    def bind_name(
        self,
        entry: Map,
        name: Scalar,
        type: Type,
        numbers: NumberSet | None = None,
        *,
        are_limits: bool = False,
    ) -> Variable | None:
        """Returns the var of this name, or else a new variable for the rest of the node.

        `numbers` are those that the step can store. With `are_limits`, they limit a new name.
        """
        if not self._context.is_name(name):
            return None
        is_sure = "if" not in entry
        note_lookup(name, self._scope.vars)
        if variable := self._scope.vars.get(name):
            self.check_fits(name, variable, type)
            self._symbols.used.add(name)
            self.note_numbers(variable, numbers, is_sure=is_sure)
            return variable
        if self._symbols.knows(name):
            self._log.add("duplicate-name", name.span, Message("as-name-is-taken", name=name))
        self._symbols.temporary_names.add(name)
        if "for_each" not in entry and (variable := self._inferred_var(name, type, is_sure=is_sure)):
            self.note_numbers(variable, numbers, is_sure=is_sure)
            return variable
        if not is_sure and "for_each" not in entry:
            self._log.add("conflicting-keys", name.span, Message("guard-may-skip-name", name=name))
        temporary = self._new_temporary(name, type, numbers if are_limits else None)
        note_lookup(name, [name])
        self.note_numbers(temporary, numbers, is_sure=True)
        return temporary

    def _inferred_var(self, name: Scalar, type: Type, *, is_sure: bool) -> Variable | None:
        """Returns the var that carries the value of an `as` beyond its box, if anything reads it there."""
        scope = self._scope
        if scope.inferred is None or name in self._outer_names:
            return None
        scope.inferred.note_stored(name, type)
        # A step that may be skipped leaves the earlier value, which only a var can have.
        variable = scope.inferred.variables.get(name) if is_sure else scope.inferred.want(name)
        note_lookup(name, scope.inferred.variables)
        if variable and is_sure:
            scope.temporaries[str(name)] = variable
            scope.known_types[variable] = _without_words(type)
        elif variable:
            scope.known_types.pop(variable, None)
        return variable

    def note_stored(self, name: Scalar, type: Type) -> None:
        """Notes that `set` or `results` stores a value under a name that may be that of an inferred var."""
        if self._scope.inferred and not self._scope.variable(name) and name.isidentifier():
            self._scope.inferred.assigned_names.add(name)
            self._scope.inferred.note_stored(name, type)

    def note_numbers(self, variable: Variable, numbers: NumberSet | None, *, is_sure: bool) -> None:
        """Notes the numbers that a step can store in a variable.

        `numbers` is None if they are not known. Unless `is_sure`, the variable may also keep its old value.
        """
        known = self._scope.known_numbers
        declared = declared_numbers(variable.declaration)
        stored = (numbers or declared) & declared
        if not is_sure:
            stored |= known.get(variable, declared)
        known[variable] = stored

    def _new_temporary(self, name: Scalar, type: Type, numbers: NumberSet | None) -> Variable:
        type = _without_words(type)
        declaration = Declaration(name=str(name), label=Text.plain(str(name)), span=name.span, type=type)
        if numbers:
            declaration = replace(declaration, min=numbers.least, max=numbers.most)
        # The nodes of a flow take turns with these slots, which keeps the memory of a large chart small.
        self._temporary_count += 1
        key = (id(self._scope.vars), type, self._temporary_count)
        slots = self._context.temporary_slots
        if key not in slots:
            slots[key] = next(self._symbols.free_slots)
        self._scope.temporaries[str(name)] = Variable(slots[key], declaration, "temporary")
        return self._scope.temporaries[name]

    def check_fits(self, name: Scalar, variable: Variable, found: Type) -> None:
        wanted = variable.declaration.type
        is_other_kind = type(wanted) is not type(found) and UNKNOWN not in (wanted, found)
        if is_other_kind or common_type(wanted, found) is None:
            message = Message(
                "variable-of-another-type", name=name, wanted=describe(wanted), found=describe(found)
            )
            self._log.add("type-mismatch", name.span, message)
        elif isinstance(wanted, EnumType) and isinstance(found, EnumType):
            lacking = [member for member in found.enum.members if member not in wanted.enum.members]
            if lacking:
                message = Message("variable-lacks-a-value", name=name, value=lacking[0])
                self._log.add("type-mismatch", name.span, message)

    def target(self, name: Scalar) -> Variable | None:
        """Returns the variable that `set` or `results` names, or None after an error."""
        self._symbols.used.add(name)
        note_lookup(name, self._scope.variables)
        variable = self._scope.variable(name)
        if variable and variable.role == "temporary":
            return self._without_limits(name, variable)
        if variable and not isinstance(variable.declaration, RecordList):
            self._scope.known_types.pop(variable, None)
            return variable
        if variable:
            self._log.add("type-mismatch", name.span, Message("record-list-cannot-be-set", name=name))
        elif self._symbols.knows(name):
            self._log.add("type-mismatch", name.span, Message("constant-cannot-be-set", name=name))
        elif variable := self._inferred_target(name):
            return variable
        elif not self._symbols.incomplete and name not in self._symbols.unknown_names:
            self._symbols.unknown_names.add(name)
            self._log.add("unknown-name", name.span, self._why_unknown(name))
        return None

    def _inferred_target(self, name: Scalar) -> Variable | None:
        inferred = self._scope.inferred
        if inferred is None:
            return None
        house_rules = self._context.house_rules
        # A house rule may have taken away all that read a name which the flow below it sets.
        if house_rules and name.span.source not in house_rules and not self._meant_by(name):
            return inferred.want(name)
        return inferred.variables.get(name)

    def _meant_by(self, name: str) -> str | None:
        return closest(name, [*self._scope.vars, *self._symbols.state])

    def _why_unknown(self, name: Scalar) -> Message:
        inferred = self._scope.inferred
        if inferred and inferred.has_conflicting_types(name):
            return Message("unknown-name-has-two-types", name=name)
        near = self._meant_by(name) or closest(name, inferred.variables if inferred else ())
        advice = did_you_mean(near) if near else Message("advice-declare-it")
        if "." in name:
            record, _, field = name.partition(".")
            advice = Message("advice-use-update", record=record, field=field)
        return Message("nothing-is-called", name=name, suggestion=advice)

    def _without_limits(self, name: str, temporary: Variable) -> Variable:
        """Lifts the limits of a roll's total, which `set` may change to a number that no dice show."""
        free = replace(temporary, declaration=replace(temporary.declaration, min=None, max=None))
        self._scope.temporaries[name] = free
        if numbers := self._scope.known_numbers.get(temporary):
            self._scope.known_numbers[free] = numbers
        return free

    def value(self, holder: Map, name: Scalar, wanted: Type, parameters: Parameters | None = None) -> Formula:
        """Checks the expression for a value to store."""
        source = holder.scalar(name)
        if source and self._is_bare_member(source, wanted, parameters or {}):
            return Formula(
                nodes.Constant(required(wanted), str(source)), str(source), source.span, len(parameters or {})
            )
        is_json = name.style == '"'
        takes_words = isinstance(wanted, TextType | PlayerType | EnumType)
        if source and takes_words and not is_json and _has_lost_its_quotes(source):
            self._log.add("quoted-text", source.span, Message("yaml-took-the-quotes", text=source))
            return Formula.invalid(source.span)
        return self._context.required_formula(holder, name, self._scope, wanted, parameters)

    def _is_bare_member(self, source: Scalar, wanted: Type, parameters: Parameters) -> bool:
        """Returns whether this is an enum value without quotes, whose name nothing else has."""
        is_a_name = source in self._scope.names or source in parameters or source in CONSTANTS
        if not isinstance(wanted, EnumType) or is_a_name:
            return False
        note_lookup(source, wanted.enum.members)
        return source in wanted.enum.members


def _without_words(type: Type) -> Type:
    """Returns the type for a variable, which does not remember the quoted words that its text came from."""
    return replace(type, words=()) if isinstance(type, TextType) else type


def _has_lost_its_quotes(source: Scalar) -> bool:
    """Returns whether YAML took the quotes for its own and left a name, as in `driver: 'rot'`."""
    looks_like_an_expression = re.search(r"""['"(.\[]| if """, source) is not None
    return source.style in ("'", '"') and source != "none" and not looks_like_an_expression
