"""Converts values to and from the text of a one-line input."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable

from ..model import types
from ..model.declarations import Declaration
from ..running.state_data import PlainValue, StateData
from ..spelling import fold

#: This matches space between two numbers, unless it may group the thousands of one, as in `1 000`.
_SPACE_BETWEEN_NUMBERS = re.compile(r"(?<=\d)\s+(?=[+-]?\d)(?!\d{3}\b)")


def as_typed(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, list):
        return ", ".join(_as_item(as_typed(item)) for item in value)
    return str(value)


def _as_item(text: str) -> str:
    if "," in text or '"' in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def put_typed(values: StateData, declaration: Declaration, value: PlainValue, players: Iterable[str]) -> None:
    """Stores a typed value. An empty input is none, or else an empty list, or else the default."""
    name = declaration.name
    item_type = declaration.item and declaration.item.type
    if value is None and declaration.type.optional and declaration.default is not None:
        values[name] = None
    elif value is None and item_type and not declaration.type.optional:
        values[name] = []
    elif value is None:
        values.pop(name, None)
    elif isinstance(item_type, types.PlayerType) and isinstance(value, str) and "," not in value:
        values[name] = _players_in(value, players)
    elif isinstance(item_type, types.IntType) and isinstance(value, str):
        values[name] = _SPACE_BETWEEN_NUMBERS.sub(",", value)
    elif isinstance(item_type, types.TextType) and isinstance(value, str):
        items = next(csv.reader([" ".join(value.splitlines())], skipinitialspace=True), [])
        values[name] = [item for item in items if item.strip()]
    else:
        values[name] = value


def _players_in(text: str, known: Iterable[str]) -> list[str]:
    """Splits a text into names at its spaces, but keeps together the words of a known player's name."""
    spellings = set(map(fold, known))
    words = text.split()
    names = []
    while words:
        lengths = range(len(words), 1, -1)
        length = next((length for length in lengths if fold(" ".join(words[:length])) in spellings), 1)
        names.append(" ".join(words[:length]))
        del words[:length]
    return names
