"""Checks whole formulas, templates and terms, and resolves the names in them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from ... import limits
from ...dice import parse_dice
from ...messages import Message, Text
from ...model import expressions as nodes
from ...model.declarations import OUTCOME, Variable, has_players
from ...model.expressions import INVALID, Expression, size_of
from ...model.formulas import Formula, Template, Term
from ...model.types import (
    BOOL,
    INT,
    PLAYER,
    UNKNOWN,
    EnumType,
    ListType,
    Member,
    PlayerType,
    Type,
    innermost,
    required,
)
from ...name_log import is_recording, note_lookup
from ...reading.tree import Scalar, span_of
from ...spelling import parse_flag, suggestion
from . import syntax
from .functions import USAGES, check_function_call
from .lookups import check_lookup
from .modifiers import ModifiersSource
from .parser import parse
from .scope import Scope, TermSource
from .syntax import TextRange
from .tokens import QUOTED, BadSyntax
from .type_checker import TypeChecker

#: These are the names and types of a formula's parameters.
Parameters = Mapping[str, Type]

#: The other words that a state file takes for a flag, such as `n` and `on`, are too like names.
_FLAG_WORDS = ("yes", "no", "ja", "nein", "wahr", "falsch")
BRACES = re.compile(r"\{([^{}]+)\}")
_QUOTED_OR_SPACE = re.compile(rf"({QUOTED})|\s+")
_TOO_MANY_TERMS = Message("terms-too-many-or-deep", limit=limits.NESTING)


def check_formula(
    source: Scalar,
    scope: Scope,
    wanted: Type = UNKNOWN,
    parameters: Parameters | None = None,
    part: tuple[int, int] | None = None,
    *,
    is_about_an_item: bool = False,
) -> Formula:
    """Checks an expression, or the `part` of a text that is one. Findings go to the scope's log.

    If it `is_about_an_item`, it reads its only parameter as it would an item after `where`.
    """
    start, end = part or (0, len(source))
    parameters = parameters or {}
    log = scope.symbols.log
    errors_before = log.error_count
    checker = _NameChecker(scope, source, parameters)
    if is_about_an_item:
        (type,) = parameters.values()
        checker.focus_on(nodes.Local(type, 0), TextRange(start, end))
    expression = checker.check_text(TextRange(start, end), wanted)
    if log.error_count > errors_before:
        expression = INVALID
    return Formula(expression, on_one_line(source[start:end]), source.span, len(parameters))


@lru_cache(maxsize=4_000)
def on_one_line(source: str) -> str:
    """Returns an expression with single spaces between its parts. Quoted text stays as it is."""
    return _QUOTED_OR_SPACE.sub(lambda found: found[1] or " ", source).strip()


def check_template(text: Text, scope: Scope, parameters: Parameters | None = None) -> Template:
    """Checks a text in which everything in braces is an expression."""
    return split_template(
        text, lambda source, found: check_formula(source, scope, UNKNOWN, parameters, found.span(1))
    )


def split_template(text: Text, check: Callable[[Scalar, re.Match[str]], Formula | None]) -> Template:
    """Splits a text at its braces. Where `check` returns no formula for a pair, it stays as typed."""
    versions = {}
    for lang, source in text.versions.items():
        assert isinstance(source, Scalar)
        # Splitting leaves what stood in braces at the odd places.
        parts: list[str | Formula] = list(BRACES.split(source.rstrip()))
        if len(parts) > 1:
            parts[1::2] = [check(source, found) or found[0] for found in BRACES.finditer(source)]
        versions[lang] = tuple(parts)
    return Template(versions)


def check_term(source: TermSource, scope: Scope, argument_types: Sequence[Type]) -> Term | None:
    """Returns the term for these argument types, or None if it has an error."""
    checked = scope.symbols.checked_terms
    for_any_flow = (source.name, scope.outcome, *argument_types)
    for_this_flow = (*for_any_flow, id(scope.vars))
    for key in (for_any_flow, for_this_flow):
        if key in checked:
            return checked[key]
    term = _check_new_term(source, scope, argument_types)
    if term is None or _reads_vars(term):
        checked[for_this_flow] = term
    else:
        checked[for_any_flow] = term
    return term


def _check_new_term(source: TermSource, scope: Scope, argument_types: Sequence[Type]) -> Term | None:
    if source.body is None:
        return None
    parameters = dict(zip(source.parameters, argument_types, strict=True))
    scope = replace(scope, temporaries={}, known_types={}, known_numbers={})
    scope.symbols.open_terms.append(source.name)
    try:
        if isinstance(source.body, ModifiersSource):
            return source.body.term(
                source.name,
                source.ruling,
                lambda text, type: check_formula(text, scope, type),
                lambda text: check_template(text, scope),
            )
        body = check_formula(source.body, scope, UNKNOWN, parameters)
        explain = check_template(source.explain, scope, parameters) if source.explain else None
    finally:
        scope.symbols.open_terms.pop()
    if body.expression is INVALID:
        return None
    return Term(str(source.name), body, explain, source.ruling)


def _without_unused_numbers(arguments: tuple[Expression, ...], term: Term) -> tuple[Expression, ...]:
    """Replaces each number that the term never reads, so that no assumption is said to rest on it."""
    return tuple(
        nodes.Constant(INT, 0) if argument.type == INT and place not in term.locals_read else argument
        for place, argument in enumerate(arguments)
    )


def _reads_vars(term: Term) -> bool:
    effects = [formula.effects for formula in term.formulas]
    return any(variable.role == "var" for found in effects for variable in found.reads | found.shows)


class _NameChecker(TypeChecker):
    """This type checker also resolves names.

    A file's own names come before the built-in ones, so that a new built-in breaks nothing.
    """

    def check_text(self, place: TextRange, wanted: Type) -> Expression:
        try:
            # The padding keeps each offset what it is in the whole source.
            tree = parse(" " * place.start + self.source[place.start : place.end])
            expression = self.expect(tree, wanted)
            if size_of(expression) > limits.EXPRESSION_SIZE:
                return self.fail("limit", tree.place, Message("expression-too-large"))
        except BadSyntax as error:
            self.symbols.used.update(re.findall(r"\w+", self.source))
            return self.fail("expression-syntax", error.place, error.cause)
        except RecursionError:
            self.symbols.log.add("limit", self.source.span, Message("expression-and-terms-too-deep"))
            return INVALID
        return expression

    def is_declared(self, name: str) -> bool:
        if self.scope.variable(name) or self.symbols.knows(name):
            return True
        return name in (*self.locals, *self.scope.measures, "it", "outcome")

    def name(self, node: syntax.Name, expected: Type) -> Expression:
        name = node.name
        self._note_lookup(node, expected)
        if name in self.locals:
            return self.locals[name]
        self.symbols.used.add(name)
        if variable := self.scope.variable(name):
            if known_type := self.scope.known_types.get(variable):
                return nodes.ReadVariable(known_type, variable)
            return _read(variable)
        if setting := self.symbols.settings.get(name):
            return nodes.ReadSetting(setting.type, setting)
        if term := self.symbols.terms.get(name):
            return self._term(name, self._implied_arguments(term), node.place)
        if name in self.symbols.tables:
            return self._lookup(syntax.Call(node.place, name, ()))
        if measure := self.scope.measures.get(name):
            return measure.expression
        return self._built_in_name(node, expected)

    def _note_lookup(self, node: syntax.Name | syntax.Call, expected: Type = UNKNOWN) -> None:
        if not is_recording():
            return
        known: dict[str, object] = {**_members_of(expected), **self.scope.definitions}
        if isinstance(node, syntax.Name):
            known |= {name: _definition_of(name, local) for name, local in self.locals.items() if name}
        else:
            known = {name: key for name, key in self.symbols.keys.items() if self._can_be_called(name)}
        built_in = {**USAGES, "players": None, "true": None, "false": None}
        known |= {name: usage for name, usage in built_in.items() if name not in known}
        place = TextRange(node.place.start, node.place.start + len(node.name))
        note_lookup(node.name, known, self.span(place))

    def _can_be_called(self, name: str) -> bool:
        term = self.symbols.terms.get(name)
        return name in self.symbols.tables or bool(term and (term.parameters or name not in USAGES))

    def _implied_arguments(self, term: TermSource) -> tuple[Expression, ...]:
        """Returns the current item for a term with one parameter, which after `where` reads like a field."""
        if self.current_item and len(term.parameters) == 1:
            return (self.current_item,)
        return ()

    def _built_in_name(self, node: syntax.Name, expected: Type) -> Expression:
        outcome = self.scope.outcome
        record_lists = list(self.symbols.record_lists.values())
        if node.name == "it" and self.current_item:
            return self.current_item
        if node.name == "players":
            return nodes.Players(ListType(PLAYER))
        if node.name == "outcome" and outcome:
            return nodes.ReadVariable(outcome, Variable.internal(OUTCOME, "outcome", outcome))
        is_one_family = len({variable.declaration.type for variable in record_lists}) == 1
        if node.name == "removed" and outcome and is_one_family:
            self.symbols.used.update(self.symbols.record_lists)
            return nodes.Removed(required(record_lists[0].declaration.type), tuple(record_lists))
        if node.name in self.symbols.dice:
            return self.fail("type-mismatch", node.place, Message("own-die-stands-alone", name=node.name))
        if dice := parse_dice(node.name):
            return self.dice(dice, node.place)
        variable = self.scope.inferred.want(node.name) if self.scope.inferred else None
        if value := self._bare_value(node, expected):
            return value
        if variable:
            return _read(variable)
        if node.name in USAGES and not self.symbols.incomplete:
            message = Message("is-a-function", name=node.name, usage=USAGES[node.name])
            return self.fail("wrong-arguments", node.place, message)
        # A parameter that its step gives no name has the empty one.
        named_locals = filter(None, self.locals)
        stored = self.scope.inferred.stored_names if self.scope.inferred else ()
        known = [
            *_members_of(expected),
            *named_locals,
            *self.scope.names,
            *stored,
            "players",
            "true",
            "false",
        ]
        return self._unknown(node, known, expected)

    def _bare_value(self, node: syntax.Name, expected: Type) -> Expression | None:
        """Returns the enum value or the yes or no that a word means, unless a step gives that name."""
        assigned_names = self.scope.inferred.assigned_names if self.scope.inferred else ()
        if node.name in self.symbols.temporary_names or node.name in assigned_names:
            return None
        if node.name in _members_of(expected):
            return self.check(syntax.Constant(node.place, node.name))
        if node.name.lower() in _FLAG_WORDS:
            return nodes.Constant(BOOL, parse_flag(node.name))
        return None

    def call(self, node: syntax.Call) -> Expression:
        self._note_lookup(node)
        if node.name in self.symbols.tables:
            return self._lookup(node)
        if self._can_be_called(node.name):
            self.symbols.used.add(node.name)
            arguments = tuple([self.check(argument) for argument in node.arguments])
            return self._term(node.name, arguments, node.place)
        if node.name not in USAGES:
            for argument in node.arguments:
                self.check(argument)
            callable_terms = [name for name, term in self.symbols.terms.items() if term.parameters]
            return self._unknown(node, [*self.symbols.tables, *callable_terms, *USAGES])
        return check_function_call(self, node)

    def _lookup(self, node: syntax.Call) -> Expression:
        self.symbols.used.add(node.name)
        table = self.symbols.tables[node.name]
        if table is None:
            self.expect_all(node.arguments, UNKNOWN)
            return INVALID
        return check_lookup(self, table, node)

    def _unknown(
        self, node: syntax.Name | syntax.Call, known: list[str], expected: Type = UNKNOWN
    ) -> Expression:
        name = node.name
        if self.symbols.incomplete or name in self.symbols.unknown_names:
            return INVALID
        self.symbols.unknown_names.add(name)
        if self._is_enum_value(name) and name not in self.symbols.temporary_names:
            message = Message("unknown-name-is-a-value", name=name)
        elif self.scope.inferred and self.scope.inferred.has_conflicting_types(name):
            message = Message("unknown-name-has-two-types", name=name)
        elif name in self.symbols.temporary_names:
            message = Message("unknown-name-was-temporary", name=name)
        elif isinstance(expected, PlayerType) and not self._knows_a_player():
            message = Message("unknown-name-for-a-player", name=name)
        else:
            message = Message("nothing-is-called", name=name, suggestion=suggestion(name, known))
        return self.fail("unknown-name", TextRange(node.place.start, node.place.start + len(name)), message)

    def _knows_a_player(self) -> bool:
        of_variables = [variable.declaration for variable in self.scope.variables.values()]
        return any(map(has_players, (*of_variables, *self.symbols.settings.values())))

    def _is_enum_value(self, name: str) -> bool:
        of_vars = [variable.declaration for variable in self.scope.vars.values()]
        for declaration in (*self.symbols.declarations, *self.symbols.settings.values(), *of_vars):
            if name in _members_of(declaration.type):
                return True
        return any(die and name in die.numbers for die in self.symbols.dice.values())

    def _term(self, name: str, arguments: tuple[Expression, ...], place: TextRange) -> Expression:
        source = self.symbols.terms[name]
        open_terms = self.symbols.open_terms
        if len(arguments) != len(source.parameters):
            return self.fail("wrong-arguments", place, Message("write-usage", usage=_usage(source)))
        if name in open_terms:
            circle = " → ".join([*open_terms[open_terms.index(name) :], name])
            return self.fail("term-cycle", place, Message("term-defined-by-itself", circle=circle))
        if len(open_terms) >= limits.NESTING or len(self.symbols.checked_terms) >= limits.LIST:
            return self.fail("limit", place, _TOO_MANY_TERMS)
        term = check_term(source, self.scope, [argument.type for argument in arguments])
        if term is None:
            return INVALID
        if term.depth > limits.NESTING:
            return self.fail("limit", place, _TOO_MANY_TERMS)
        return nodes.TermCall(term.body.type, term, _without_unused_numbers(arguments, term))


def _members_of(type: Type) -> Mapping[str, Member]:
    """Returns the values of an enum or of a list of one. Other types have none."""
    item = innermost(type)
    return item.enum.members if isinstance(item, EnumType) else {}


def _definition_of(name: str, local: Expression) -> object:
    """Returns the declaration of a field after `where`, or else the name as its step has written it."""
    return local.field if isinstance(local, nodes.FieldAccess) else span_of(name)


def _read(variable: Variable) -> Expression:
    declaration = variable.declaration
    value = nodes.ReadVariable(declaration.type, variable)
    # Declared vars can be read before they are set, and state that no step needs may be left out.
    if declaration.needs_value and variable.role != "temporary":
        return nodes.Present(declaration.type, value, declaration.spoken_name)
    return value


def _usage(term: TermSource) -> str:
    if not term.parameters:
        return term.name
    return f"{term.name}({', '.join(term.parameters)})"
