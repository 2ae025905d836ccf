"""Gives every part of an expression a type, and reports what does not fit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ... import limits
from ...findings import CheckId
from ...reading.tree import Scalar
from ...source import Span
from ..words import hint
from .nodes import INVALID, Expr
from .runtime import IDS, ORDER, ROWS
from .scope import Scope
from .syntax import Syntax
from .typed import Uses
from .types import BOOL, INT, NONE, TEXT, UNKNOWN, Type, common, list_of

ANY_LIST = list_of(UNKNOWN)


class Checker:
    """Checks operators and literals. `names.NameChecker` adds names, terms and functions."""

    def __init__(self, scope: Scope, source: Scalar, parameters: Mapping[str, Expr]) -> None:
        self.scope, self.source = scope, source
        self.locals = dict(parameters)
        self.local_count = len(parameters)
        self.uses = Uses()

    def name(self, node: Syntax) -> Expr:
        raise NotImplementedError

    def call(self, node: Syntax) -> Expr:
        raise NotImplementedError

    def span(self, node: Syntax) -> Span:
        return self.source.part(node.start, node.end)

    def text(self, node: Syntax) -> str:
        return " ".join(self.source[node.start : node.end].split())[:60]

    def fail(self, id: CheckId, node: Syntax, message: str) -> Expr:
        self.scope.world.report.add(id, self.span(node), message)
        return INVALID

    def check(self, node: Syntax) -> Expr:
        match node.op:
            case "constant":
                return self._constant(node)
            case "name":
                return self.name(node)
            case "call":
                return self.call(node)
            case "field":
                return self._field(node)
            case "list":
                return self._list(node)
            case "each":
                return self._each(node)
            case "compare":
                return self._compare(node)
            case "index" | "slice":
                return self._subscript(node)
            case "if":
                condition = self.expect(node.args[0], BOOL)
                type, branches = self.unite(node.args[1:])
                ordered = any(branch.in_file_order for branch in branches)
                return Expr("if", type, (condition, *branches), in_file_order=ordered)
            case "and" | "or" | "not":
                return Expr(node.op, BOOL, tuple(self.expect(arg, BOOL) for arg in node.args))
            case "default":
                return self.fail("wrong-arguments", node, "`default=` goes with min, max, first and only")
        return self._arithmetic(node)

    def expect(self, node: Syntax, wanted: Type) -> Expr:
        return self.fit(self.check(node), node, wanted)

    def present(self, expr: Expr, node: Syntax) -> Expr:
        """Where a value is needed, an optional one is checked as the flow runs."""
        if not expr.type.optional or expr.type.kind == "none":
            return expr
        return Expr("present", expr.type.required, (expr,), self.text(node), expr.in_file_order)

    def fit(self, expr: Expr, node: Syntax, wanted: Type) -> Expr:
        """The expression as a value of the wanted type."""
        found = expr.type
        if common(found, wanted) is None or (found.kind == "none" and not wanted.optional):
            if wanted.kind == "unknown":
                return expr
            fix = ""
            if wanted.kind == "bool":
                fix = {"list": "; ask `any(…)`", "int": "; compare it, as in `… > 0`"}.get(found.kind, "")
            return self.fail(
                "type-mismatch", node, f"`{self.text(node)}` is {found}, but {wanted} is needed{fix}"
            )
        expr = self._adapt(expr, wanted)
        return expr if wanted.optional or wanted.kind == "unknown" else self.present(expr, node)

    def _adapt(self, expr: Expr, wanted: Type) -> Expr:
        """Checks quoted words against an enum, and turns text into players."""
        found, target = expr.type, wanted
        while found.item and target.item:
            found, target = found.item, target.item
        if found.kind == "text" and target.enum:
            for word, span in found.words:
                if word not in target.enum.members:
                    meant = target.enum.spelt.get(word.casefold(), word)
                    message = f"'{word}' is not a possible value here{hint(meant, target.enum.members)}"
                    self.scope.world.report.add("unknown-value", span, message)
        if found.kind == "text" and target.kind == "player":
            self.uses.start = True
            self.scope.world.named_players.update(found.words)
            return Expr("player", replace(wanted, optional=expr.type.optional), (expr,))
        return expr

    def unite(self, nodes: Sequence[Syntax], checked: Sequence[Expr] = ()) -> tuple[Type, tuple[Expr, ...]]:
        """Several values that must be of one type."""
        exprs, type = checked or [self.check(node) for node in nodes], UNKNOWN
        for node, expr in zip(nodes, exprs, strict=True):
            wider = common(type, expr.type)
            if wider is None:
                self.fail("type-mismatch", node, f"`{self.text(node)}` is {expr.type}, but goes with {type}")
                return UNKNOWN, (INVALID,) * len(exprs)
            type = wider
        return type, tuple(self._adapt(expr, type) for expr in exprs)

    def reads_order(self, *lists: Expr) -> None:
        if any(expr.in_file_order for expr in lists):
            self.uses.slots |= ORDER

    def _constant(self, node: Syntax) -> Expr:
        value = node.value
        if isinstance(value, str):
            return Expr("constant", Type("text", words=((value, self.span(node)),)), value=value)
        return Expr(
            "constant", NONE if value is None else BOOL if isinstance(value, bool) else INT, value=value
        )

    def _list(self, node: Syntax) -> Expr:
        type, items = self.unite(node.args)
        self.reads_order(*items)
        if type.kind == "list":
            return self.fail("type-mismatch", node, "a list cannot hold lists; join them with `+`")
        if all(item.op == "constant" for item in items):
            return Expr("constant", list_of(type), value=tuple(item.value for item in items))
        return Expr("list", list_of(type), items)

    def _each(self, node: Syntax) -> Expr:
        outer, clauses = dict(self.locals), []
        for clause in node.args[1:]:
            inner = self.expect(clause.args[0], BOOL if clause.op == "where" else ANY_LIST)
            clauses.append(Expr(clause.op, UNKNOWN, (inner,), self.local_count, inner.in_file_order))
            if clause.op == "for":
                self.locals[clause.value] = Expr("local", inner.type.element, value=self.local_count)
                self.local_count += 1
        element = self.check(node.args[0])
        self.locals = outer
        if element.type.kind == "list":
            return self.fail("type-mismatch", node.args[0], "a list cannot hold lists; add a second `for`")
        ordered = any(clause.in_file_order for clause in clauses)
        return Expr("each", list_of(element.type), (element, *clauses), in_file_order=ordered)

    def _field(self, node: Syntax) -> Expr:
        owner, name = self.present(self.check(node.args[0]), node.args[0]), node.value
        world, enum = self.scope.world, owner.type.enum
        known: list[str] = []
        if owner.type.kind == "unknown":  # reported already, or an item of `[]`, which fails when evaluated
            return INVALID if owner is INVALID else Expr("present", UNKNOWN, (owner,), self.text(node))
        if owner.type.kind == "record":
            table = world.state[owner.type.table].declaration
            known = [*table.columns, "id", "count"]
            if name == "id":
                self.uses.slots |= ORDER
                return Expr("lookup", TEXT, (owner,), IDS)
            if name == "count":
                return Expr("constant", INT, value=1)
            if table.fields and name in table.fields:
                self.uses.slots |= 1 << ROWS
                self.uses.fields.append(name)
                return Expr(
                    "field", table.fields[name].type, (owner,), (table.columns[name], table.fields[name])
                )
        elif enum:
            known = list(enum.attributes)
            if name in known:
                return Expr("lookup", enum.attributes[name].type, (owner,), world.attribute_key(enum, name))
        where = replace(node, start=node.end - len(name))
        message = f"`{self.text(node.args[0])}` is {owner.type} and has no field '{name}'{hint(name, known)}"
        return self.fail("unknown-field", where, message)

    def _subscript(self, node: Syntax) -> Expr:
        items = self.expect(node.args[0], ANY_LIST)
        self.reads_order(items)
        ends = [self.expect(arg, INT) for arg in node.args[1:]]
        return Expr(node.op, items.type.element if node.op == "index" else items.type, (items, *ends))

    def _arithmetic(self, node: Syntax) -> Expr:
        exprs = [self.present(self.check(arg), arg) for arg in node.args]
        if len(exprs) > limits.TEXT // 4:
            return self.fail("limit", node, "this has too many operators; name a part of it under `terms`")
        kinds = {expr.type.kind for expr in exprs}
        if node.op == "sum" and set(node.value) == {"+"} and kinds <= {"list", "unknown"}:
            type, lists = self.unite(node.args, exprs)
            return Expr("sum", type, lists, node.value, any(expr.in_file_order for expr in lists))
        numbers = tuple(self.fit(expr, arg, INT) for expr, arg in zip(exprs, node.args, strict=True))
        return Expr(node.op, INT, numbers, node.value)

    def _compare(self, node: Syntax) -> Expr:
        """`a < b < c` becomes `a < b and b < c`."""
        exprs = [self.check(arg) for arg in node.args]
        pairs = [
            self._pair(sign, node.args[n : n + 2], exprs[n], exprs[n + 1])
            for n, sign in enumerate(node.value)
        ]
        return pairs[0] if len(pairs) == 1 else Expr("and", BOOL, tuple(pairs))

    def _pair(self, sign: str, nodes: Sequence[Syntax], left: Expr, right: Expr) -> Expr:
        if sign in ("==", "!="):
            _, (left, right) = self.unite(nodes, (left, right))
            if "none" not in (left.type.kind, right.type.kind):
                self.reads_order(left, right)
            elif not (left.type.optional and right.type.optional) and not self.locals:
                other = nodes[left.type.kind == "none"]
                if UNKNOWN not in (left.type, right.type):
                    return self.fail("type-mismatch", other, f"`{self.text(other)}` is never none")
        elif sign in ("in", "not in"):
            right = self.fit(right, nodes[1], ANY_LIST)
            item = common(left.type, right.type.element)
            if item is None:
                message = f"`{self.text(nodes[0])}` is {left.type}, so it is never in {right.type}"
                return self.fail("type-mismatch", nodes[0], message)
            left, right = self._adapt(left, item), self._adapt(right, list_of(item))
        else:
            left, right = self.fit(left, nodes[0], INT), self.fit(right, nodes[1], INT)
        return Expr("compare", BOOL, (left, right), (sign,))
