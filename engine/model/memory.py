"""The memory is all that a run changes. It is a row of slots, with one for each variable."""

from __future__ import annotations

from typing import TypeAlias

from .declarations import FUEL
from .types import Value

#: A record is a number: its place under `ROWS` and in the `ROSTER`. So it stays itself when it is updated,
#: and stays readable when it is removed from its list.
Record: TypeAlias = int
#: A row holds the values of a record's fields.
Row: TypeAlias = tuple[Value, ...]

#: A memory holds the value of each slot. Values are immutable, so a `Snapshot` shares them.
Memory: TypeAlias = list[Value]
Snapshot: TypeAlias = tuple[Value, ...]


def working_copy(snapshot: Snapshot) -> Memory:
    """Returns a memory to evaluate expressions in, with none of its fuel used."""
    memory = list(snapshot)
    memory[FUEL] = 0
    return memory
