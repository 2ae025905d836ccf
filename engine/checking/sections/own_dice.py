"""Checks an entry under `dice`."""

from __future__ import annotations

from dataclasses import replace

from ... import limits
from ...dice import Die
from ...messages import Message
from ...model.own_dice import OwnDie, numbers_of_names
from ...model.types import EnumType
from ...reading.schema.repair import require
from ...reading.tree import Map, Scalar, Seq
from ...spelling import fold, parse_int
from ..context import Context
from ..inputs.values import BadValue, read_value
from .declarations import DeclarationChecker

#: A hundred faces below this still add up within 64 bits.
_LARGEST_FACE = 10**9


def check_die(
    context: Context, declarations: DeclarationChecker, name: Scalar, entry: Map, ruling: str | None
) -> OwnDie | None:
    """Returns the declared die, or None after an error."""
    require(entry, "faces", context.log, Message("purpose-of-faces"))
    faces = entry.scalars("faces")
    label = context.label(entry, "label", name.replace("_", " "))
    if len(faces) > limits.SIDES:
        context.log.add("limit", name.span, Message("dice-past-limit", dice=limits.DICE, sides=limits.SIDES))
    if not 1 <= len(faces) <= limits.SIDES:
        return None
    numbers = [
        number for face in faces if (number := parse_int(face)) is not None and abs(number) < _LARGEST_FACE
    ]
    if len(numbers) == len(faces) and "values" not in entry:
        return OwnDie(Die("own", str(name), tuple(sorted(numbers))), label, None, ruling)
    declaration = declarations.declare(name, _as_enum(entry, faces), "item")
    if not isinstance(declaration.type, EnumType):
        return None
    names = declaration.type.enum
    numbering = numbers_of_names(names)
    declaration = replace(declaration, spoken_as=Message("face-of-die", name=name))
    try:
        numbers = sorted(numbering[read_value(declaration, face)] for face in faces)
    except BadValue as bad:
        context.log.add(bad.id, bad.span, bad.cause)
        return None
    return OwnDie(Die("named", str(name), tuple(numbers)), label, names, ruling)


def _as_enum(entry: Map, faces: list[Scalar]) -> Map:
    """Returns the declaration of an enum with the die's `values` and `attributes`, or else its faces."""
    distinct: dict[str, Scalar] = {}
    for face in faces:
        distinct.setdefault(fold(face), face)
    enum = Map.single("type", Scalar("enum", entry.span))
    enum.update(Map.single("values", Seq(entry.span, distinct.values())))
    enum.update({key: value for key, value in entry.items() if key in ("values", "attributes")})
    return enum
