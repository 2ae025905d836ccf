"""Asks at a terminal for the values that a run needs and its state lacks."""

from __future__ import annotations

from trampel.engine.api import Data, Declaration, InputError, Procedure, RecordList, types
from trampel.engine.messages import Translatable, alternatives

from ...i18n import Message
from .console import Console


def ask_for_missing_values(procedure: Procedure, state: Data, console: Console) -> dict[str, str]:
    """Returns the values as they were typed. Any that are still missing are left for the run to report."""
    try:
        missing = procedure.missing_values(state)
    except InputError:
        return {}
    if any(isinstance(declaration, RecordList) for declaration in missing):
        return {}
    values = {}
    try:
        for declaration in missing:
            values[declaration.name] = _ask(declaration, procedure, console)
    except EOFError:
        console.print("")
    return values


def _ask(declaration: Declaration, procedure: Procedure, console: Console) -> str:
    while True:
        console.print_wrapped(f"» {declaration.label(console.lang)}?", colour="cyan", bold=True)
        typed = input(f"  [{console.words(_what_to_type(declaration))}] > ").strip()
        if not typed:
            continue
        try:
            procedure.missing_values({declaration.name: typed})
        except InputError as error:
            console.print(error.findings[0].content, colour="red")
        else:
            return typed


def _what_to_type(declaration: Declaration) -> Translatable:
    match declaration.type:
        case types.EnumType(enum=enum):
            return alternatives(member.label for member in enum.members.values())
        case types.BoolType():
            return Message("dialogue-keys-question")
        case types.IntType() if declaration.min is not None and declaration.max is not None:
            return Message("dialogue-from-to", least=declaration.min, most=declaration.max)
    return types.describe(declaration.type)
