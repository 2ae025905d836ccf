"""The run context: everything that a run uses and never changes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..dataflow.observability import Observability
from ..dataflow.symmetry import Symmetry
from ..model.declarations import ROWS, Declaration, RecordList, has_players
from ..model.expressions import Lookup
from ..model.formulas import Modifiers
from ..model.memory import Snapshot
from ..model.steps import Pick, Priority, TakeOneByOne
from ..model.tables import CellPlace
from ..model.types import ListType, Value
from .constants import Constants, ReadSet

if TYPE_CHECKING:
    # A program is made of ops, and each op runs in a context.
    from .program import Program

#: A compiled expression. It takes the memory, the run context, and the expression's own arguments.
Evaluate: TypeAlias = Callable[..., Value]


class TableRead(NamedTuple):
    """One look into a table, as a trace keeps it."""

    lookup: Lookup
    #: The values that the row and the column were looked up by.
    asked: tuple[Value, ...]
    place: CellPlace


class ModifiersRead(NamedTuple):
    """One summing of a list of modifiers, as a trace keeps it."""

    modifiers: Modifiers
    memory: Snapshot


class Narrowing(NamedTuple):
    """What the priorities of a pick have left of its items, as a trace keeps it."""

    step: Pick | TakeOneByOne
    #: The last priority that ruled an item out, if any did.
    deciding: Priority | None
    left: Sequence[Value]
    memory: Snapshot


#: A run tells the players of these, although they change nothing.
Reading: TypeAlias = TableRead | ModifiersRead | Narrowing


@dataclass(frozen=True)
class RunContext:
    """The fixed surroundings of one run, which every op and every compiled expression is given."""

    program: Program
    constants: Constants
    #: The memory that the run began with.
    start: Snapshot
    #: Each player's name as it was first typed.
    spellings: Mapping[str, str]
    #: What an analysis can observe, whose measures may see more than the steps. A game has None.
    observer: Observability | None = None
    #: Where the run notes what it reads, if anybody wants to know.
    reads: ReadSet | None = None
    on_reading: Callable[[Reading], object] | None = None

    @cached_property
    def players(self) -> tuple[str, ...]:
        """The names of all players in the starting state, sorted."""
        return tuple(sorted(set(_players(self.program, self.start))))

    @cached_property
    def symmetry(self) -> Symmetry:
        return Symmetry(self.program.record_lists.by_slot)

    @property
    def observability(self) -> Observability:
        """What the observer can see, or else what the steps can."""
        return self.observer or self.program.observability

    def tracked(self, reads: ReadSet, on_reading: Callable[[Reading], object] | None = None) -> RunContext:
        """Returns this context for a run that notes in `reads` what it relies on."""
        return replace(self, constants=reads.constants, reads=reads, on_reading=on_reading)


def _players(program: Program, start: Snapshot) -> Iterator[str]:
    for variable in program.rules.state.values():
        if not isinstance(variable.declaration, RecordList):
            yield from _players_in(variable.declaration, start[variable.slot])
    for slot, record_list in program.record_lists.by_slot.items():
        for column, field in enumerate(record_list.fields.values()):
            if has_players(field):
                for record in start[slot] or ():
                    yield from _players_in(field, start[ROWS][record][column])


def _players_in(declaration: Declaration, value: Value) -> list[str]:
    if value is None or not has_players(declaration):
        return []
    if isinstance(declaration.type, ListType):
        return [player for player in value if player is not None]
    return [value]
