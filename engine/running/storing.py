"""Checks a value that a step is about to store against its declaration."""

from __future__ import annotations

from ..faults import Fault
from ..messages import Message
from ..model.declarations import Declaration
from ..model.types import EnumType, IntType, ListType, Value
from .functions import check_int64


def checked(declaration: Declaration, value: Value) -> Value:
    """Returns the value, or raises a `Fault` if the declaration does not allow it."""
    type = declaration.type
    if value is None:
        if not type.optional:
            raise Fault("no-value", Message("would-have-no-value", name=declaration.spoken_name))
    elif isinstance(type, IntType):
        least, most = declaration.least_and_most
        if not least <= value <= most:
            raise _out_of_range(declaration, check_int64(value))
    elif isinstance(type, ListType):
        _check_list(declaration, value)
    elif isinstance(type, EnumType) and value not in type.enum.members:
        raise Fault("out-of-range", Message("would-be-no-member", name=declaration.spoken_name, value=value))
    return value


def _out_of_range(declaration: Declaration, number: int) -> Fault:
    name = declaration.spoken_name
    least, most = declaration.least_and_most
    if number < least:
        return Fault("out-of-range", Message("would-pass-min", name=name, value=number, limit=least))
    return Fault("out-of-range", Message("would-pass-max", name=name, value=number, limit=most))


def check_not_too_long(declaration: Declaration, length: int) -> None:
    if declaration.max is not None and length > declaration.max:
        message = Message(
            "would-be-too-long", name=declaration.spoken_name, length=length, limit=declaration.max
        )
        raise Fault("out-of-range", message)


def _check_list(declaration: Declaration, items: tuple[Value, ...]) -> None:
    length = len(items)
    check_not_too_long(declaration, length)
    if declaration.min is not None and length < declaration.min:
        message = Message(
            "would-be-too-short", name=declaration.spoken_name, length=length, limit=declaration.min
        )
        raise Fault("out-of-range", message)
    if declaration.item:
        for item in items:
            checked(declaration.item, item)
