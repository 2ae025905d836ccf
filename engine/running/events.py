"""The events of a run, as data. `presentation/narration.py` puts them into words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ..model.charts import ActionNode, AnswersNode, CasesNode, Chart, Ending, Exit, Node, QuestionNode
from ..model.declarations import Declaration, Variable
from ..model.formulas import Modifiers, Template
from ..model.memory import Record, Snapshot
from ..model.steps import Pick, Step, TakeOneByOne
from ..model.types import Value
from .answers import Answer
from .context import Narrowing, TableRead
from .machine import Position
from .needs import DecisionNeeded, PickNeeded, RollNeeded


class Where(NamedTuple):
    """The node at which an event happens."""

    chart: Chart
    node: Node
    #: How many calls deep the chart is.
    depth: int


@dataclass(eq=False, slots=True)
class BaseEvent:
    """The part that all events share."""

    where: Where


@dataclass(eq=False, slots=True)
class ActionBegun(BaseEvent):
    """The run has entered an action."""

    node: ActionNode
    memory: Snapshot


@dataclass(eq=False, slots=True)
class NoteRead(BaseEvent):
    """The run has entered an action that has small print."""

    note: Template
    memory: Snapshot


@dataclass(eq=False, slots=True)
class StepSkipped(BaseEvent):
    """An interview has left a step to the players."""

    step: Step


@dataclass(eq=False, slots=True)
class CellRead(BaseEvent):
    """An expression has looked a value up in a table."""

    reading: TableRead


@dataclass(eq=False, slots=True)
class ModifiersSummed(BaseEvent):
    """An expression has summed a list of modifiers, or an interview has left that to the players."""

    modifiers: Modifiers
    #: An interview has None.
    memory: Snapshot | None


@dataclass(eq=False, slots=True)
class Rolled(BaseEvent):
    """A roll has been answered."""

    position: Position
    need: RollNeeded
    answer: Answer


@dataclass(eq=False, slots=True)
class Narrowed(BaseEvent):
    """The priorities of a pick have been applied to several items."""

    narrowing: Narrowing


@dataclass(eq=False, slots=True)
class Picked(BaseEvent):
    """A pick or a lot has been answered."""

    position: Position
    need: PickNeeded
    answer: Answer


@dataclass(eq=False, slots=True)
class PickSettled(BaseEvent):
    """A pick or a lot has had nothing to choose between. Only a detailed trace records this."""

    step: Pick | TakeOneByOne
    value: Value


@dataclass(eq=False, slots=True)
class GuardFailed(BaseEvent):
    """A step has not run, as its `if` does not hold. Only a detailed trace records this."""

    step: Step
    memory: Snapshot


@dataclass(eq=False, slots=True)
class QuestionAnswered(BaseEvent):
    """A question has been left by its `yes` or `no`."""

    node: QuestionNode
    exit: Exit
    memory: Snapshot
    #: None if the condition decided.
    asked: DecisionNeeded | None


@dataclass(eq=False, slots=True)
class AnswerTaken(BaseEvent):
    """A node with named answers has been left by one of them."""

    node: AnswersNode
    exit: Exit
    memory: Snapshot
    #: None if the value decided.
    asked: DecisionNeeded | None


@dataclass(eq=False, slots=True)
class HeadingRead(BaseEvent):
    """The run has come to a node with cases that has a heading."""

    text: Template
    memory: Snapshot


@dataclass(eq=False, slots=True)
class ArrowFollowed(BaseEvent):
    """The run has taken an exit with a label that is not an answer."""

    label: Template
    memory: Snapshot


@dataclass(eq=False, slots=True)
class CaseTaken(BaseEvent):
    """A node with cases has been left by one of them."""

    node: CasesNode
    exit: Exit
    memory: Snapshot
    #: None if the conditions decided.
    asked: DecisionNeeded | None


@dataclass(eq=False, slots=True)
class Ended(BaseEvent):
    """A chart has come to an end."""

    ending: Ending
    memory: Snapshot


@dataclass(eq=False, slots=True)
class ValueSet(BaseEvent):
    """A variable has been given a value."""

    variable: Variable
    old: Value
    new: Value


@dataclass(eq=False, slots=True)
class RecordsAdded(BaseEvent):
    """A step has added records to a list."""

    records: tuple[Record, ...]
    record_list: Declaration
    memory: Snapshot


@dataclass(eq=False, slots=True)
class RecordsMoved(BaseEvent):
    """A step has moved records to another list."""

    records: tuple[Record, ...]
    destination: Declaration


@dataclass(eq=False, slots=True)
class RecordsRemoved(BaseEvent):
    """A step has removed records."""

    records: tuple[Record, ...]


@dataclass(eq=False, slots=True)
class FieldChanged(BaseEvent):
    """A field of a record has changed."""

    record: Record
    field: Declaration
    value: Value
    #: Whether the field pointed to a record that has been removed.
    lost_target: bool


class PickResult(NamedTuple):
    """What a `pick` or `draw` has come to, whether or not anybody was asked. It is no line of a report."""

    step: Pick
    value: Value
    #: The memory before the pick.
    memory: Snapshot


#: The events of a node that has taken one of several exits.
Decision = QuestionAnswered | AnswerTaken | CaseTaken

Event: TypeAlias = (
    ActionBegun
    | NoteRead
    | StepSkipped
    | CellRead
    | ModifiersSummed
    | Rolled
    | Narrowed
    | Picked
    | PickSettled
    | GuardFailed
    | QuestionAnswered
    | AnswerTaken
    | HeadingRead
    | ArrowFollowed
    | CaseTaken
    | Ended
    | ValueSet
    | RecordsAdded
    | RecordsMoved
    | RecordsRemoved
    | FieldChanged
)
