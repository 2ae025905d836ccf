"""The steps that a node can have under `do`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, assert_never

from ..source import Span
from .declarations import Declaration, RecordList, Variable
from .formulas import Formula, Template
from .own_dice import OwnDie

if TYPE_CHECKING:
    from .charts import Chart

#: The key that a step starts with.
StepKey = Literal["roll", "set", "pick", "draw", "add", "move", "remove", "update", "for_each", "call"]


@dataclass(frozen=True, eq=False)
class StepHead:
    """What every step has, whatever it does."""

    span: Span
    #: The step as written, on one line and without its wording.
    source: str
    #: Its `if`.
    guard: Formula | None
    ruling: str | None


class Assignment(NamedTuple):
    target: Variable
    value: Formula


class FieldAssignment(NamedTuple):
    field: Declaration
    column: int
    #: Takes the record as its argument.
    value: Formula


@dataclass(frozen=True, eq=False)
class Set:
    head: StepHead
    assignments: tuple[Assignment, ...]


@dataclass(frozen=True, eq=False)
class Roll:
    head: StepHead
    dice: Formula
    count: Formula | None
    by: Formula | None
    #: Its `for`.
    about: Formula | None
    prompt: Template | None
    #: Set if the dice are declared ones.
    own_die: OwnDie | None
    #: A list of faces.
    reroll: Formula | None
    hits_from: Formula | None
    #: Takes a face as its argument.
    score: Formula | None
    #: Gets the sum, the hits or the score.
    total: Variable | None
    #: Get the single dice: each a list, or for one die with named faces that face.
    faces: tuple[Variable, ...]

    @property
    def has_fixed_dice(self) -> bool:
        """Whether the settings alone say what is rolled."""
        return self.count is None and not self.dice.effects.needs_a_run


@dataclass(frozen=True, eq=False)
class Pick:
    head: StepHead
    items: Formula
    #: None for a lot.
    by: Formula | None
    prompt: Template | None
    into: Variable


@dataclass(frozen=True, eq=False)
class Add:
    head: StepHead
    record_list: Variable
    #: One for each field, in their order.
    values: tuple[Formula, ...]
    count: Formula | None
    #: Gets the record, or with a `count` the list of them.
    into: Variable | None

    @property
    def given_values(self) -> dict[str, Formula]:
        """The values under `with`, by field. The other fields get their defaults."""
        record_list = self.record_list.declaration
        assert isinstance(record_list, RecordList)
        values = zip(record_list.fields, self.values, strict=True)
        return {name: value for name, value in values if value.source}


@dataclass(frozen=True, eq=False)
class Move:
    head: StepHead
    records: Formula
    destination: Variable


@dataclass(frozen=True, eq=False)
class Remove:
    head: StepHead
    records: Formula


@dataclass(frozen=True, eq=False)
class TakeOneByOne:
    """Removes or moves records one at a time."""

    head: StepHead
    items: Formula
    #: None for a lot.
    by: Formula | None
    prompt: Template | None
    until: Formula | None
    count: Formula | None
    #: None if they are removed.
    destination: Variable | None


@dataclass(frozen=True, eq=False)
class Update:
    head: StepHead
    records: Formula
    assignments: tuple[FieldAssignment, ...]


@dataclass(frozen=True, eq=False)
class ForEach:
    head: StepHead
    items: Formula
    into: Variable
    steps: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Call:
    head: StepHead
    chart: Chart
    arguments: tuple[Assignment, ...]
    #: What the caller takes over afterwards: the outcome and the results.
    returns: tuple[Assignment, ...]


Step: TypeAlias = Set | Roll | Pick | Add | Move | Remove | TakeOneByOne | Update | ForEach | Call


def all_steps(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps and those inside them, from top to bottom."""
    for step in steps:
        yield step
        if isinstance(step, ForEach):
            yield from all_steps(step.steps)


def variables_set_by(step: Step) -> list[Variable]:
    """Returns the variables that a step overwrites, without those of the steps inside it."""
    match step:
        case Set(assignments=assignments) | Call(returns=assignments):
            return [assignment.target for assignment in assignments]
        case Roll():
            return [*filter(None, [step.total]), *step.faces]
        case Pick() | Add() | ForEach():
            return [step.into] if step.into else []
        case Move() | Remove() | TakeOneByOne() | Update():
            return []
        case _:
            assert_never(step)


def formulas_of_step(step: Step) -> list[Formula]:
    """All that decides what the step does; not its wording, nor the steps inside it."""
    formulas: list[Formula | None]
    match step:
        case Set():
            formulas = [assignment.value for assignment in step.assignments]
        case Roll():
            formulas = [step.dice, step.count, step.by, step.reroll, step.hits_from, step.score]
        case Pick():
            formulas = [step.items, step.by]
        case Add():
            formulas = [*step.values, step.count]
        case Move() | Remove():
            formulas = [step.records]
        case TakeOneByOne():
            formulas = [step.items, step.by, step.until, step.count]
        case Update():
            formulas = [step.records, *(assignment.value for assignment in step.assignments)]
        case ForEach():
            formulas = [step.items]
        case Call():
            formulas = [assignment.value for assignment in step.arguments]
        case _:
            assert_never(step)
    return [formula for formula in (step.head.guard, *formulas) if formula]
