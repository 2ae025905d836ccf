"""One node of a typed expression tree."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .types import UNKNOWN, Type


@dataclass(frozen=True, eq=False)
class Expr:
    """`codegen` lists the ops and what `value` holds for each."""

    op: str
    type: Type
    args: tuple[Expr, ...] = ()
    value: Any = None
    #: For a list: the order of its items goes back to the order of records in the state file.
    in_file_order: bool = False

    @cached_property
    def size(self) -> int:
        """The number of operations, with terms written out."""
        inside: int = self.value.body.expr.size if self.op == "term" else 0
        return 1 + inside + sum(arg.size for arg in self.args)


#: Stands for an expression whose error has been reported.
INVALID = Expr("constant", UNKNOWN)
