"""Compiles typed expressions to Python functions.

The generated code holds only operators, whole numbers and names made up here. Every other value, and so all
of a file's text, is handed over as an object. There are no builtins.
"""

from __future__ import annotations

from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from . import runtime
from .nodes import Expr
from .runtime import ROWS, Compiled


class Code:
    """The objects that one generated function refers to."""

    def __init__(self) -> None:
        self._objects: dict[str, Any] = {"__builtins__": {}}

    def name(self, value: Any) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value!r})"
        name = f"c{len(self._objects)}"
        self._objects[name] = value
        return name

    def call(self, function: Any, *arguments: object) -> str:
        return f"{self.name(function)}({', '.join(map(str, arguments))})"

    def function(self, parameters: str, lines: list[str]) -> Compiled:
        return FunctionType(_code(parameters, "\n ".join(lines)).replace(), self._objects)


@lru_cache(maxsize=256)
def _code(parameters: str, body: str) -> CodeType:
    module = compile(f"def generated({parameters}):\n {body}", "<trampel>", "exec")
    return next(constant for constant in module.co_consts if isinstance(constant, CodeType))


def compile_expression(expr: Expr, arity: int = 0, touch: int | None = None) -> Compiled:
    """A function of `m`, `k` and `arity` arguments. With `touch`, it reads that key of `k` first."""
    writer = _Writer()
    lines = [] if touch is None else [f"k[{touch:d}]"]
    lines.append(f"return {writer.write(expr)}")
    return writer.function(", ".join(["m", "k", *(f"v{n}" for n in range(arity))]), lines)


class _Writer(Code):
    def write(self, expr: Expr) -> str:
        code = self.operation(expr)
        return self.charged(expr, code) if expr.op in ("call", "slice", "sum", "player", "removed") else code

    def charged(self, expr: Expr, code: str) -> str:
        """Making or going through a list costs fuel, like a `for` over it."""
        is_list = expr.type.kind == "list" and not expr.type.optional and expr.op not in ("constant", "list")
        return self.call(runtime.spend, "m", code, 2) if is_list else code

    def operation(self, expr: Expr) -> str:
        op, value = expr.op, expr.value
        if op == "each":
            can_grow = sum(clause.op == "for" for clause in expr.args) > 1
            return self.call(runtime.short if can_grow else tuple, f"[{self.loops(expr)}]")
        if op == "reduce":  # value: any, all or sum, which can stop early and need no list
            return self.call(value, self.loops(expr.args[0]))
        args = [self.write(arg) for arg in expr.args]
        if op == "compare" or (op == "call" and value not in (len, bool)):
            args = [self.charged(arg, code) for arg, code in zip(expr.args, args, strict=True)]
        match op:
            case "constant":
                return self.name(value)
            case "slot":  # value: the slot and its declaration
                return f"m[{value[0]:d}]"
            case "key":
                return f"k[{value:d}]"
            case "local":
                return f"v{value:d}"
            case "field":  # value: the column and its declaration
                return f"m[{ROWS}][{args[0]}][{value[0]:d}]"
            case "lookup":  # value: the key of a table in k
                return f"k[{value:d}][{args[0]}]"
            case "present":  # value: what to call it if it is none
                if expr.args[0].op != "slot":
                    return self.call(_present, args[0], self.name(value))
                return (
                    f"({args[0]} if {args[0]} is not None else "
                    f"{self.call(runtime.missing, self.name(value))})"
                )
            case "term":
                return self.call(value.fn, "m", "k", *args)
            case "call":
                return self.call(value, *args)
            case "player":
                return self.call(runtime.as_player, "k", *args)
            case "before":
                return self.call(runtime.earlier, "m", "k", f"lambda m: {args[0]}")
            case "removed":  # value: the list's slot
                return self.call(runtime.gone, "m", "k", f"{value:d}")
            case "compare":  # value: the sign
                return _row(args, value)
            case "list":
                return f"({''.join(f'{arg}, ' for arg in args)})"
            case "index":
                return f"{args[0]}[{args[1]}]"
            case "slice":
                return f"{args[0]}[{args[1]}:{''.join(args[2:])}]"
            case "not":
                return f"(not {args[0]})"
            case "minus":
                return f"(-{args[0]})"
            case "if":
                return f"({args[1]} if {args[0]} else {args[2]})"
            case "and" | "or":
                return f"({f' {op} '.join(args)})"
        row = _row(args, value)  # "sum" and "product"; value: the signs
        if expr.type.kind == "list":
            return self.call(runtime.short, row)
        return self.call(runtime.fit, row) if "*" in value else row

    def loops(self, each: Expr) -> str:
        element, *clauses = each.args
        parts = [self.write(element)]
        for clause in clauses:
            inner = self.write(clause.args[0])
            if clause.op == "where":
                parts.append(f"if {inner}")
            else:  # "for"; value: the number of its variable
                parts.append(f"for v{clause.value:d} in {self.call(runtime.spend, 'm', inner, each.size)}")
        return " ".join(parts)


def _row(operands: list[str], signs: tuple[str, ...]) -> str:
    rest = (f" {sign} {operand}" for sign, operand in zip(signs, operands[1:], strict=True))
    return f"({operands[0]}{''.join(rest)})"


def _present(value: Any, what: str) -> Any:
    return runtime.missing(what) if value is None else value
