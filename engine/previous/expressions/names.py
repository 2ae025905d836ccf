"""Resolves names, terms and functions, and checks whole expressions and templates."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ... import limits
from ...messages import Text
from ...reading.tree import Scalar
from ..words import hint
from .checker import Checker
from .functions import FUNCTIONS
from .nodes import INVALID, Expr
from .runtime import OUTCOME, PLAYERS
from .scope import Scope, TermSource
from .syntax import Syntax, SyntaxProblem, parse
from .typed import Formula, Template, Term, Uses
from .types import PLAYER, UNKNOWN, Type, list_of

_BRACES = re.compile(r"\{([^{}]+)\}")


def check_formula(
    source: Scalar,
    scope: Scope,
    wanted: Type = UNKNOWN,
    parameters: Mapping[str, Expr] | None = None,
    part: tuple[int, int] | None = None,
) -> Formula:
    """Checks an expression, or the `part` of a text that is one. Problems go to the scope's report."""
    start, end = part or (0, len(source))
    report, checker = scope.world.report, NameChecker(scope, source, parameters or {})
    errors = report.error_count
    try:
        tree = parse(" " * start + source[start:end])
        expr = checker.expect(tree, wanted)
        if expr.size > limits.EXPRESSION_SIZE:
            checker.fail("limit", tree, "with its terms written out, this expression is too large")
    except SyntaxProblem as problem:
        report.add("expression-syntax", source.part(problem.start, problem.end), str(problem))
        scope.world.used.update(re.findall(r"\w+", source))
    except RecursionError:
        report.add("limit", source.span, "this expression and its terms are nested too deeply")
    if report.error_count > errors:
        expr = INVALID
    scope.world.used |= checker.uses.names
    text = " ".join(source[start:end].split())
    return Formula(expr, text, source.span, checker.uses, len(parameters or ()))


def check_template(text: Text, scope: Scope, parameters: Mapping[str, Expr] | None = None) -> Template:
    """A text in which everything in braces is an expression."""
    versions: dict[str, tuple[str | Formula, ...]] = {}
    for lang, source in text.versions.items():
        assert isinstance(source, Scalar)
        parts: list[str | Formula] = list(_BRACES.split(source.rstrip()))
        for n, found in enumerate(_BRACES.finditer(source)):
            parts[2 * n + 1] = check_formula(source, scope, UNKNOWN, parameters, found.span(1))
        versions[lang] = tuple(parts)
    return Template(versions)


def parameters_of(names: Sequence[str], values: Sequence[Expr]) -> dict[str, Expr]:
    return {
        name: Expr("local", value.type, value=n, in_file_order=value.in_file_order)
        for n, (name, value) in enumerate(zip(names, values, strict=True))
    }


def check_term(source: TermSource, scope: Scope, arguments: Sequence[Expr]) -> Term | None:
    """The term for these argument types, or None if it has an error."""
    world = scope.world
    shared = (source.name, scope.outcome, *((arg.type, arg.in_file_order) for arg in arguments))
    for key in (shared, (*shared, id(scope.vars))):
        if key in world.checked_terms:
            return world.checked_terms[key]
    if source.body is None:
        return None
    world.terms_in_check.append(source.name)
    inner, parameters = replace(scope, temporaries={}), parameters_of(source.parameters, arguments)
    try:
        body = check_formula(source.body, inner, UNKNOWN, parameters)
        explain = check_template(source.explain, inner, parameters) if source.explain else None
    finally:
        world.terms_in_check.pop()
    for formula in explain.formulas if explain else ():
        body.uses.add(formula.uses)
    ruling_key = world.ruling_key(source.ruling) if source.ruling else None
    term = None if body.expr is INVALID else Term(str(source.name), body, explain, ruling_key)
    world.checked_terms[(*shared, id(scope.vars)) if body.uses.local or not term else shared] = term
    return term


class NameChecker(Checker):
    """A file's own names come before the built-in ones, so that a new built-in breaks nothing."""

    def name(self, node: Syntax) -> Expr:
        name, scope = node.value, self.scope
        world = scope.world
        if name in self.locals:
            return self.locals[name]
        self.uses.names.add(name)
        if variable := scope.variable(name):
            type = variable.declaration.type
            self.uses.slots |= 1 << variable.at
            self.uses.local |= variable is not world.state.get(name)
            expr = Expr("slot", type, value=variable, in_file_order=type.element.holds_records)
            # Declared vars can be read before they are set, and state that no step needs may be left out.
            may_lack = variable.declaration.needs_value and name not in scope.temporaries
            return replace(expr, op="present", args=(expr,), value=name) if may_lack else expr
        if name in world.settings:
            return Expr("key", world.settings[name].declaration.type, value=world.settings[name].at)
        if name in world.terms:
            return self._term(node)
        return self._built_in(node)

    def _built_in(self, node: Syntax) -> Expr:
        name, world, outcome = node.value, self.scope.world, self.scope.outcome
        if measure := self.scope.measures.get(name):
            self.uses.add(measure.uses)
            return measure.expr
        if name == "players":
            self.uses.start = True
            return Expr("key", list_of(PLAYER), value=PLAYERS)
        if name == "outcome" and outcome:
            self.uses.slots |= 1 << OUTCOME
            return Expr("slot", outcome, value=(OUTCOME, None))
        if name == "removed" and outcome and len(world.tables) == 1:
            table = replace(node, value=next(iter(world.tables)))
            return FUNCTIONS[name].check(self, replace(node, args=(table,)))
        if name in FUNCTIONS:
            return self.fail(
                "wrong-arguments", node, f"'{name}' is a function; write {FUNCTIONS[name].usage}"
            )
        return self._unknown(node, [*self.locals, *self.scope.names, "players", "true", "false"])

    def _unknown(self, node: Syntax, known: list[str]) -> Expr:
        name, world = node.value, self.scope.world
        if world.incomplete:
            return INVALID
        declarations = [*world.declarations, *(setting.declaration for setting in world.settings.values())]
        fix = hint(name, known)
        if any(d.type.enum and name in d.type.enum.members for d in declarations):
            fix = f"; if you mean the value, put it in quotes: '{name}'"
        elif name in world.passing_names:
            fix = " here; a name given by `as` ends with its box, unless you declare it under `vars`"
        where = replace(node, end=node.start + len(name))
        return self.fail("unknown-name", where, f"nothing is called '{name}'{fix}")

    def call(self, node: Syntax) -> Expr:
        name, world = node.value, self.scope.world
        if name in world.terms and (world.terms[name].parameters or name not in FUNCTIONS):
            self.uses.names.add(name)
            return self._term(node)
        if name not in FUNCTIONS:
            for arg in node.args:
                self.check(arg)
            return self._unknown(node, [*(n for n, t in world.terms.items() if t.parameters), *FUNCTIONS])
        function = FUNCTIONS[name]
        if len(node.args) not in function.arguments:
            return self.fail("wrong-arguments", node, f"write {function.usage}")
        return function.check(self, node)

    def _term(self, node: Syntax) -> Expr:
        name, world = node.value, self.scope.world
        source, open_terms = world.terms[name], world.terms_in_check
        arguments = tuple(self.check(arg) for arg in node.args)
        if len(arguments) != len(source.parameters):
            usage = f"{name}({', '.join(source.parameters)})" if source.parameters else name
            return self.fail("wrong-arguments", node, f"write {usage}")
        if name in open_terms:
            circle = " → ".join([*open_terms[open_terms.index(name) :], name])
            return self.fail("term-cycle", node, f"a term cannot be defined by itself: {circle}")
        fits = len(open_terms) < limits.NESTING and len(world.checked_terms) < limits.LIST
        term = check_term(source, self.scope, arguments) if fits else None
        if not fits or (term and term.body.uses.term_depth >= limits.NESTING):
            return self.fail("limit", node, f"terms are too many here, or nested over {limits.NESTING} deep")
        if term is None:
            return INVALID
        self.uses.add(term.body.uses)
        self.uses.add(Uses(term_depth=term.body.uses.term_depth + 1))
        return Expr("term", term.body.type, arguments, term, term.body.expr.in_file_order)
