"""Finds the sums and counts of records that a run reads after its last draw by lot, to merge equal draws.

Such a sum or count is an additive aggregate: each record adds its own share, whatever else is in the list.
If nothing but aggregates will read the lists, two combinations of drawn records with the same aggregates have
the same future.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from ... import builtins
from ...dataflow.observability import Observability
from ...model import expressions as nodes
from ...model.declarations import RecordList
from ...model.effects import effects_of
from ...model.expressions import Expression, free_locals
from ...model.types import INT
from ...running import ops
from ...running.program import Program

_CHANGING_RECORDS = (ops.TakeOne, ops.AddRecords, ops.MoveAll, ops.RemoveAll, ops.UpdateRecords)
#: For each function that aggregates settle, the functions that give those aggregates.
_COUNTING: dict[builtins.Builtin, tuple[builtins.Builtin, ...]] = {
    builtins.SUM: (builtins.SUM,),
    builtins.ANY: (builtins.SUM,),
    builtins.ALL: (builtins.SUM, builtins.LEN),
    builtins.LEN: (builtins.LEN,),
    builtins.HAS_ITEMS: (builtins.LEN,),
}


class _NoAggregate(Exception):
    """Raised where a list of records is read other than through an aggregate."""


class Aggregate(NamedTuple):
    """A sum or a count that will be read after the draw."""

    evaluator: ops.Evaluator
    #: The op that will read it.
    reader: ops.Op


def aggregates_after(
    program: Program, observability: Observability, lot: ops.TakeOne
) -> list[Aggregate] | None:
    """Returns the aggregates that are read after a draw, or None if the lists are also read otherwise."""
    ahead = program.ops_from(lot.targets[lot.DONE])
    if any(isinstance(op, _CHANGING_RECORDS) for op in ahead):
        return None
    accesses = [observability.accesses[op.index] for op in ahead]
    written = {slot for access in accesses for slot in access.writes}
    # A position does not hold the value that a reward variable has come to.
    finder = _Finder(written | {variable.slot for variable in program.summed_variables})
    try:
        return [
            Aggregate(ops.Evaluator(replace(formula, expression=aggregate, arity=0), program.compile), op)
            for op, access in zip(ahead, accesses, strict=True)
            for formula in access.formulas
            for aggregate in finder.aggregates_in(formula.expression)
        ]
    except _NoAggregate:
        return None


class _Finder:
    """Collects the aggregates in expressions."""

    def __init__(self, changing_slots: Collection[int]) -> None:
        self._changing_slots = changing_slots

    def aggregates_in(self, node: Expression) -> list[Expression]:
        if not _reads_a_list(node):
            return []
        if isinstance(node, nodes.ReadVariable | nodes.Removed):
            raise _NoAggregate
        if isinstance(node, nodes.FunctionCall) and self._is_settled_by_an_aggregate(node):
            return [
                nodes.FunctionCall(INT, function, node.arguments) for function in _COUNTING[node.function]
            ]
        parts = list(node.parts)
        if isinstance(node, nodes.TermCall):
            parts.append(node.term.body.expression)
        return [aggregate for part in parts for aggregate in self.aggregates_in(part)]

    def _is_settled_by_an_aggregate(self, call: nodes.FunctionCall) -> bool:
        if call.function not in _COUNTING or not _goes_record_by_record(call.arguments[0]):
            return False
        # Its shares are worked out when the lot is drawn, and must be the same when it is read.
        may_change = any(variable.slot in self._changing_slots for variable in effects_of(call).reads)
        return not may_change and not free_locals(call)


def _goes_record_by_record(items: Expression) -> bool:
    """Whether each of these items stems from one record, and depends on no other."""
    match items:
        case nodes.ReadVariable() | nodes.Removed():
            return _reads_a_list(items)
        case nodes.Present():
            return _goes_record_by_record(items.value)
        case nodes.Concatenation():
            return all(map(_goes_record_by_record, items.lists))
        case nodes.TermCall() if not items.arguments:
            return _goes_record_by_record(items.term.body.expression)
        case nodes.Comprehension():
            source, *for_each_item = items.parts
            return _goes_record_by_record(source) and not any(map(_reads_a_list, for_each_item))
    return False


def _reads_a_list(node: Expression) -> bool:
    return any(isinstance(variable.declaration, RecordList) for variable in effects_of(node).reads)
