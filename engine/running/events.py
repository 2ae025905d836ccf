"""What happens in a run, as data. `wording/narration.py` puts it into words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ..model.charts import ActionNode, AnswersNode, CasesNode, Chart, Ending, Exit, Node, QuestionNode
from ..model.declarations import Declaration, Variable
from ..model.formulas import Template
from ..model.memory import Record, Snapshot
from ..model.steps import Call, Pick, Roll
from ..model.types import Value
from .answers import Answer
from .context import TableRead
from .machine import Position
from .needs import DecisionNeeded, PickNeeded, RollNeeded


class Where(NamedTuple):
    chart: Chart
    node: Node
    #: How many calls deep the chart is.
    depth: int


@dataclass(eq=False, slots=True)
class BaseEvent:
    where: Where


@dataclass(eq=False, slots=True)
class ActionBegun(BaseEvent):
    node: ActionNode


@dataclass(eq=False, slots=True)
class StepSkipped(BaseEvent):
    """An interview leaves the steps to the players."""

    step: Call | Roll


@dataclass(eq=False, slots=True)
class CellRead(BaseEvent):
    reading: TableRead


@dataclass(eq=False, slots=True)
class Rolled(BaseEvent):
    position: Position
    need: RollNeeded
    answer: Answer


@dataclass(eq=False, slots=True)
class Picked(BaseEvent):
    position: Position
    need: PickNeeded
    answer: Answer


@dataclass(eq=False, slots=True)
class QuestionAnswered(BaseEvent):
    node: QuestionNode
    exit: Exit
    memory: Snapshot
    #: None if the condition decided.
    asked: DecisionNeeded | None


@dataclass(eq=False, slots=True)
class AnswerTaken(BaseEvent):
    node: AnswersNode
    exit: Exit
    memory: Snapshot
    #: None if the value decided.
    asked: DecisionNeeded | None


@dataclass(eq=False, slots=True)
class HeadingRead(BaseEvent):
    """That of a node with cases."""

    text: Template


@dataclass(eq=False, slots=True)
class ArrowFollowed(BaseEvent):
    """Only one with a label, unless that label is an answer."""

    label: Template


@dataclass(eq=False, slots=True)
class CaseTaken(BaseEvent):
    node: CasesNode
    exit: Exit
    memory: Snapshot
    #: None if the conditions decided.
    asked: DecisionNeeded | None


@dataclass(eq=False, slots=True)
class Ended(BaseEvent):
    ending: Ending
    memory: Snapshot


@dataclass(eq=False, slots=True)
class ValueSet(BaseEvent):
    variable: Variable
    old: Value
    new: Value


@dataclass(eq=False, slots=True)
class RecordsAdded(BaseEvent):
    records: tuple[Record, ...]
    record_list: Declaration
    memory: Snapshot


@dataclass(eq=False, slots=True)
class RecordsMoved(BaseEvent):
    records: tuple[Record, ...]
    destination: Declaration


@dataclass(eq=False, slots=True)
class RecordsRemoved(BaseEvent):
    records: tuple[Record, ...]


@dataclass(eq=False, slots=True)
class FieldChanged(BaseEvent):
    record: Record
    field: Declaration
    value: Value
    #: The field pointed to a record that has been removed.
    lost_target: bool


class PickResult(NamedTuple):
    """What a `pick` or `draw` has come to, whether or not anybody was asked. It is no line of a ruling."""

    step: Pick
    value: Value
    #: As it was before.
    memory: Snapshot


Event: TypeAlias = (
    ActionBegun
    | StepSkipped
    | CellRead
    | Rolled
    | Picked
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
