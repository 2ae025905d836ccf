"""What a run knows: its memory, which steps change, and its constants, which they do not."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Literal, TypeAlias

from ..model.declarations import FUEL, Declaration
from ..model.types import Value

#: A record is a number: its place under `ROWS` and in the `ROSTER`. So it stays itself when it is updated,
#: and stays readable when it is removed from its list.
Record: TypeAlias = int
Row: TypeAlias = tuple[Value, ...]

#: The value in each slot. Values are immutable, so a `Snapshot` shares them with the memory.
Memory: TypeAlias = list[Value]
Snapshot: TypeAlias = tuple[Value, ...]

#: Constants that every run has.
PLAYERS: Literal[0] = 0  # their names, sorted
START: Literal[1] = 1  # the snapshot that it began with
LIKENESS: Literal[2] = 2  # what tells which of its records are alike
ONLOOKER: Literal[3] = 3  # what an analysis sees of it; None in a game
READER: Literal[4] = 4  # told of each look into a table; None unless a trace is made
EXPLODING: Literal[5] = 5  # has no value; it is read whenever exploding dice are rolled

#: A declaration is the key of a setting's value, or of an enum attribute's values by member.
#: The id of a term's or table's ruling is a key too. It has no value; a trace notices that it is read.
ConstantKey: TypeAlias = Declaration | str | Literal[0, 1, 2, 3, 4, 5]
Constants: TypeAlias = Mapping[ConstantKey, Value]

#: A compiled expression. It takes the memory, the constants, and the expression's own arguments.
Evaluate: TypeAlias = Callable[..., Value]


def term_key(name: str) -> str:
    """Returns the key of the constant that is read whenever that term is evaluated. It has no value."""
    return f"{name}()"


def working_copy(snapshot: Snapshot) -> Memory:
    """A memory to evaluate expressions in, with none of its fuel used."""
    memory = list(snapshot)
    memory[FUEL] = 0
    return memory
