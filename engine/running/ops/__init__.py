"""The operations that a flow compiles to. `base.py` says what an op is."""

from typing import TypeAlias

from .base import BaseOp, Compile, Evaluator, OpSource
from .control import Decide, EnterChart, Finish, Halt, Pass, Return, SelectAnswer, SelectCase, Test
from .records import AddRecords, BasePick, MoveAll, PickOne, RemoveAll, TakeOne, UpdateRecords
from .rolling import RollDice
from .values import Assign, TakeNext

Op: TypeAlias = (
    Pass
    | Test
    | SelectAnswer
    | SelectCase
    | Decide
    | EnterChart
    | Return
    | Finish
    | Halt
    | Assign
    | RollDice
    | TakeNext
    | PickOne
    | TakeOne
    | AddRecords
    | MoveAll
    | RemoveAll
    | UpdateRecords
)


def is_inert(op: Op) -> bool:
    """Whether the op changes no record, or only removes the one that a var holds."""
    if isinstance(op, RemoveAll):
        return op.removes_one_var
    return isinstance(
        op, Assign | Decide | Finish | Pass | PickOne | RollDice | SelectAnswer | SelectCase | Test
    )


__all__ = [
    "AddRecords",
    "Assign",
    "BaseOp",
    "BasePick",
    "Compile",
    "Decide",
    "EnterChart",
    "Evaluator",
    "Finish",
    "Halt",
    "MoveAll",
    "Op",
    "OpSource",
    "Pass",
    "PickOne",
    "RemoveAll",
    "Return",
    "RollDice",
    "SelectAnswer",
    "SelectCase",
    "TakeNext",
    "TakeOne",
    "Test",
    "UpdateRecords",
    "is_inert",
]
