"""Defines faults, which stop a run while an expression or a step is being carried out."""

from __future__ import annotations

from .findings import CheckId
from .messages import Message, Translatable


class Fault(Exception):
    """A Fault is something that the rules cannot do with these values. Whoever catches it adds the place."""

    def __init__(self, id: CheckId, cause: Translatable) -> None:
        super().__init__(id, cause)
        self.id: CheckId = id
        self.cause = cause


#: Evaluating an expression can raise these, as generated code leaves two of the checks to Python.
FAULTS = (Fault, ZeroDivisionError, IndexError)


def as_fault(error: Exception) -> Fault:
    if isinstance(error, Fault):
        return error
    if isinstance(error, ZeroDivisionError):
        return Fault("division-by-zero", Message("division-by-zero"))
    return Fault("out-of-range", Message("no-item-at-position"))
