"""Defines the steps that a node can have under `do`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, assert_never

from ..immutable import immutable
from ..source import Span
from .declarations import Declaration, RecordList, Variable
from .formulas import Formula, Template
from .own_dice import OwnDie

if TYPE_CHECKING:
    # The data is recursive: a chart has steps, and a step can call a chart.
    from .charts import Chart

#: A step starts with one of these keys.
StepKey = Literal["roll", "set", "pick", "draw", "add", "move", "remove", "update", "for_each", "call"]
PriorityKind = Literal["lowest", "highest", "if"]


@immutable()
class StepHead:
    """A StepHead holds what every step has, whatever it does."""

    span: Span
    #: This is the step as it was written, on one line and without its wording.
    source: str
    #: The guard is the step's `if`.
    guard: Formula | None
    ruling: str | None


class Assignment(NamedTuple):
    """An Assignment stores a value in a variable."""

    target: Variable
    value: Formula


class FieldAssignment(NamedTuple):
    """A FieldAssignment stores a value in a field of a record."""

    field: Declaration
    column: int
    #: This formula takes the record as its argument.
    value: Formula


@immutable()
class Set:
    """This step stores values in variables."""

    head: StepHead
    assignments: tuple[Assignment, ...]


@immutable()
class Roll:
    """This step rolls dice, and stores what they come to."""

    head: StepHead
    dice: Formula
    count: Formula | None
    by: Formula | None
    #: This is the step's `for`.
    about: Formula | None
    prompt: Template | None
    #: This is set if the dice are declared under `dice`.
    own_die: OwnDie | None
    #: This gives the list of faces that are rolled again.
    reroll: Formula | None
    hits_from: Formula | None
    #: This formula takes a face as its argument.
    score: Formula | None
    #: A `score` with two names or more is held here instead. Each formula takes a face as its argument.
    several_scores: tuple[Assignment, ...]
    #: This variable gets the sum, the hits or the score.
    total: Variable | None
    #: These variables get the list of single dice, or the face of a single die with named faces.
    faces: tuple[Variable, ...]

    @property
    def scoring(self) -> list[Formula]:
        """Returns the formulas under `score`, however many there are."""
        return [self.score] if self.score else [score.value for score in self.several_scores]

    @property
    def throwing(self) -> list[Formula]:
        """Returns the formulas that say which dice are rolled and what they count."""
        return [*filter(None, [self.dice, self.count, self.reroll, self.hits_from]), *self.scoring]


@immutable()
class Priority:
    """A Priority is an entry under `prefer`. It narrows down the items of a pick."""

    label: Template
    #: It keeps the items whose key is lowest, is highest, or holds.
    kind: PriorityKind
    #: This formula takes an item as its argument.
    key: Formula


@immutable()
class Pick:
    """This step is `pick` or `draw`. It stores one item of a list."""

    head: StepHead
    items: Formula
    #: This player chooses. If it is None, a lot is drawn.
    by: Formula | None
    prompt: Template | None
    into: Variable
    priorities: tuple[Priority, ...]


@immutable()
class Add:
    """This step adds records to a list."""

    head: StepHead
    record_list: Variable
    #: There is one value for each field, in the order of the fields.
    values: tuple[Formula, ...]
    count: Formula | None
    #: This variable gets the new record, or with a `count` the list of them.
    into: Variable | None

    @property
    def given_values(self) -> dict[str, Formula]:
        """Returns the values under `with`, by field. The other fields get their defaults."""
        record_list = self.record_list.declaration
        assert isinstance(record_list, RecordList)
        values = zip(record_list.fields, self.values, strict=True)
        return {name: value for name, value in values if value.source}


@immutable()
class Move:
    """This step moves records to another list, all at once."""

    head: StepHead
    records: Formula
    destination: Variable


@immutable()
class Remove:
    """This step removes records, all at once."""

    head: StepHead
    records: Formula


@immutable()
class TakeOneByOne:
    """This step is a `remove` or `move` whose records are chosen or drawn one at a time."""

    head: StepHead
    items: Formula
    #: This player chooses. If it is None, a lot is drawn.
    by: Formula | None
    prompt: Template | None
    until: Formula | None
    count: Formula | None
    #: The destination is None if the records are removed.
    destination: Variable | None
    priorities: tuple[Priority, ...]


@immutable()
class Update:
    """This step changes fields of records."""

    head: StepHead
    records: Formula
    assignments: tuple[FieldAssignment, ...]


@immutable()
class ForEach:
    """This step carries out its inner steps for each item of a list."""

    head: StepHead
    items: Formula
    into: Variable
    steps: tuple[Step, ...]


@immutable()
class Call:
    """This step runs a sub-flow."""

    head: StepHead
    chart: Chart
    arguments: tuple[Assignment, ...]
    #: When the sub-flow has ended, these copy its outcome and its results to the caller.
    returns: tuple[Assignment, ...]


Step: TypeAlias = Set | Roll | Pick | Add | Move | Remove | TakeOneByOne | Update | ForEach | Call


def all_steps(steps: Iterable[Step]) -> Iterator[Step]:
    """Yields the steps and those inside them, from top to bottom."""
    for step in steps:
        yield step
        if isinstance(step, ForEach):
            yield from all_steps(step.steps)


def priorities_of(step: Step) -> tuple[Priority, ...]:
    return step.priorities if isinstance(step, Pick | TakeOneByOne) else ()


def variables_set_by(step: Step) -> list[Variable]:
    """Returns the variables that a step overwrites, without those of the steps inside it."""
    match step:
        case Set(assignments=assignments) | Call(returns=assignments):
            return [assignment.target for assignment in assignments]
        case Roll():
            return [
                *filter(None, [step.total]),
                *(score.target for score in step.several_scores),
                *step.faces,
            ]
        case Pick() | Add() | ForEach():
            return [step.into] if step.into else []
        case Move() | Remove() | TakeOneByOne() | Update():
            return []
        case _:
            assert_never(step)


def formulas_of_step(step: Step) -> list[Formula]:
    """Returns the formulas that decide what a step does, without its wording and its inner steps."""
    formulas: list[Formula | None]
    match step:
        case Set():
            formulas = [assignment.value for assignment in step.assignments]
        case Roll():
            formulas = [step.dice, step.count, step.by, step.reroll, step.hits_from, *step.scoring]
        case Pick():
            formulas = [step.items, *(priority.key for priority in step.priorities), step.by]
        case Add():
            formulas = [*step.values, step.count]
        case Move() | Remove():
            formulas = [step.records]
        case TakeOneByOne():
            formulas = [step.items, *(priority.key for priority in step.priorities), step.by]
            formulas += [step.until, step.count]
        case Update():
            formulas = [step.records, *(assignment.value for assignment in step.assignments)]
        case ForEach():
            formulas = [step.items]
        case Call():
            formulas = [assignment.value for assignment in step.arguments]
        case _:
            assert_never(step)
    return [formula for formula in (step.head.guard, *formulas) if formula]
