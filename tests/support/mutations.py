"""Small wrong changes to Python source."""

import ast
import copy
from dataclasses import dataclass
from pathlib import Path

OTHER_OPERATOR = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.BitOr: ast.BitAnd,
    ast.BitAnd: ast.BitOr,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
OTHER_FUNCTION = {
    "min": "max",
    "max": "min",
    "any": "all",
    "all": "any",
    "sorted": "list",
    "reversed": "list",
}


@dataclass(frozen=True)
class Mutant:
    path: Path
    line: int
    before: str
    after: str
    #: The whole file.
    source: str

    def __str__(self):
        return f"{self.path}:{self.line}: {self.before[:90]}  ->  {self.after[:90]}"


@dataclass(frozen=True)
class Site:
    """A node of a file, and what to put in its place."""

    path: Path
    node: ast.AST
    replacement: ast.AST

    def mutant(self, root):
        lines = (root / self.path).read_bytes().splitlines(keepends=True)
        start = sum(map(len, lines[: self.node.lineno - 1])) + self.node.col_offset
        end = sum(map(len, lines[: self.node.end_lineno - 1])) + self.node.end_col_offset
        after = ast.unparse(self.replacement)
        if isinstance(self.replacement, ast.expr):
            after = f"({after})"
        source = b"".join(lines)
        source = source[:start] + after.encode() + source[end:]
        return Mutant(self.path, self.node.lineno, ast.unparse(self.node), after, source.decode())


def sites(root, path):
    """All inside the file's functions."""
    tree = ast.parse((root / path).read_text(encoding="utf-8"))
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    nodes = {
        node: None for function in functions for statement in function.body for node in running(statement)
    }
    return [Site(path, node, replacement) for node in nodes for replacement in replacements(node)]


def running(node):
    """The node and its parts, without annotations, assertions, patterns and f-strings."""
    is_call_of_assert_never = isinstance(node, ast.Expr) and ast.unparse(node).startswith("assert_never")
    if isinstance(node, ast.Assert | ast.JoinedStr | ast.pattern | ast.arguments) or is_call_of_assert_never:
        return
    yield node
    for name, value in ast.iter_fields(node):
        if name not in ("annotation", "returns"):
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, ast.AST):
                    yield from running(part)


def changed(node, **fields):
    other = copy.copy(node)
    for name, value in fields.items():
        setattr(other, name, value)
    return other


def replacements(node):
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign() if type(node.op) in OTHER_OPERATOR:
            yield changed(node, op=OTHER_OPERATOR[type(node.op)]())
        case ast.Compare(ops=[first, *others]):
            yield changed(node, ops=[OTHER_OPERATOR[type(first)](), *others])
        case ast.UnaryOp(op=ast.Not() | ast.Invert() | ast.USub()):
            yield node.operand
        case ast.Constant(value=bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(value=int(number)):
            yield ast.Constant(number + 1)
        case ast.IfExp():
            yield changed(node, body=node.orelse, orelse=node.body)
        case ast.Call(func=ast.Name(id=name), keywords=[]) if name in OTHER_FUNCTION:
            yield changed(node, func=ast.Name(OTHER_FUNCTION[name]))
        case (
            ast.Expr(value=ast.Call() | ast.Yield() | ast.YieldFrom())
            | ast.Raise()
            | ast.Continue()
            | ast.Break()
        ):
            yield ast.Pass()
        case ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()
