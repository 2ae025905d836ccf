"""Warnings about rules that run, but probably not as their author meant."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from ...findings import Finding
from ...messages import Text
from ...spelling import closest, fold
from ..expressions.codegen import compile_expression
from ..expressions.nodes import INVALID, Expr
from ..expressions.runtime import FAULTS, FUEL
from ..expressions.scope import World
from ..expressions.typed import Formula
from ..expressions.types import Declaration

#: A condition is tried on every value that it can read, if those are at most this many.
_MOST_TRIES = 512


def missing_translations(texts: Sequence[Text]) -> Iterator[Finding]:
    """A text given by language needs each language that half of its file's texts have."""
    by_file = defaultdict(list)
    for text in texts:
        by_file[text.span and text.span.source].append(text)
    for group in by_file.values():
        counts = Counter(lang for text in group for lang in text.versions)
        first = min(group, key=lambda text: text.span.line if text.span else 0)
        usual = [lang for lang, n in counts.items() if 2 * n >= len(group) or lang in first.versions]
        for text in group:
            if lacking := [lang for lang in usual if lang not in text.versions]:
                message = f"this text has no `{'`, `'.join(lacking)}` version, as others here have; add it"
                yield Finding.at("missing-translation", text.span, message)


def unknown_players(world: World) -> Iterator[Finding]:
    """Any name can be a player's, so only a near miss of a declared one is suspect."""
    players = [d for d in world.declarations if d.type.kind == "player"]
    known = {fold(name): name for d in players for name in (d.default, *d.suggest) if name}
    for word, span in world.named_players:
        if fold(word) not in known and (near := closest(word, known.values())):
            yield Finding.at(
                "unknown-player", span, f"no declaration names the player '{word}'; did you mean '{near}'?"
            )


def constant_conditions(conditions: Iterable[Formula]) -> Iterator[Finding]:
    for formula in conditions:
        if (value := _constant(formula.expr)) is not None:
            message = f"`{formula.source}` is always {str(value).lower()}; check its names and numbers"
            yield Finding.at("constant-condition", formula.span, message)


def _constant(expr: Expr) -> bool | None:
    if expr.type.kind != "bool":
        return None
    if expr.op in ("and", "or"):
        deciding = expr.op == "or"
        if any(_constant(arg) is deciding for arg in expr.args):
            return deciding
    if expr.op == "compare" and "in" not in expr.value[0] and INVALID not in expr.args and _same(*expr.args):
        return expr.value[0] in ("==", "<=", ">=")
    domains: dict[int, Sequence[Any]] = {}
    if not _gather(expr, domains) or prod(map(len, domains.values())) > _MOST_TRIES:
        return None
    evaluate, seen = compile_expression(expr), set()
    for values in product(*domains.values()):
        try:
            seen.add(evaluate({FUEL: 0, **dict(zip(domains, values, strict=True))}, defaultdict(int)))
        except FAULTS:
            return None
        if len(seen) > 1:
            return None
    return next(iter(seen), None)


def _same(a: Expr, b: Expr) -> bool:
    return (a.op, a.value, len(a.args)) == (b.op, b.value, len(b.args)) and all(map(_same, a.args, b.args))


def _gather(expr: Expr, domains: dict[int, Sequence[Any]]) -> bool:
    """Collects the values of each slot read. False if it reads anything whose values cannot be listed."""
    if expr is INVALID:
        return False
    if expr.op == "slot":
        domains[expr.value[0]] = _values(expr.value[1])
        return bool(domains[expr.value[0]])
    inner = (*expr.args, expr.value.body.expr) if expr.op == "term" else expr.args
    return expr.op not in ("key", "lookup", "field", "player") and all(_gather(arg, domains) for arg in inner)


def _values(declaration: Declaration) -> Sequence[Any]:
    type, least, most = declaration.type, declaration.min, declaration.max
    values: Sequence[Any] = (
        list(type.enum.members) if type.enum else [False, True] if type.kind == "bool" else []
    )
    if type.kind == "int" and least is not None and most is not None and most - least < _MOST_TRIES:
        values = list(dict.fromkeys([least, most, *range(least, most)]))
    return [None, *values] if values and type.optional else values
