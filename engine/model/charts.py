"""One flow file: its nodes and the exits between them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias, assert_never

from ..messages import Text
from ..source import Span
from .declarations import Variable
from .expressions import Lookup
from .formulas import Formula, Template
from .keys import Key, Keys
from .steps import Call, Step, all_steps, formulas_of_step
from .tables import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Exit:
    """A way out of a node."""

    #: `yes`, `no`, `next`, `otherwise`, the id of a case, or the key of an answer.
    id: str
    #: None if the target has been reported as wrong.
    target: str | None
    span: Span
    ruling: str | None = None
    #: The words on its arrow.
    label: Template | None = None
    #: It is drawn as "back to 9", and not as a line.
    connector: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Case(Exit):
    """An exit with a box of its own on the way."""

    number: str | None
    text: Template
    condition: Formula | None
    only_if: Formula | None
    explain: Template | None
    box_ruling: str | None


@dataclass(frozen=True, eq=False, kw_only=True)
class NamedAnswer(Exit):
    key: Key
    only_if: Formula | None = None


@dataclass(frozen=True, eq=False)
class Ending:
    """One outcome of an end node."""

    outcome: str
    text: Template
    condition: Formula | None = None
    ruling: str | None = None


@dataclass(frozen=True, eq=False)
class Asking:
    """Who answers a question, and when, if no condition does."""

    #: The player who decides.
    by: Formula | None
    #: The player who is asked for a fact.
    ask: Formula | None
    ask_if: Formula | None
    prompt: Template | None


@dataclass(frozen=True, eq=False, kw_only=True)
class BaseNode:
    id: str
    span: Span
    number: str | None = None
    rulings: tuple[str, ...] = ()
    quiet: bool = False
    turn_over: bool = False
    steps: tuple[Step, ...] = ()
    exits: tuple[Exit, ...] = ()

    @property
    def calls(self) -> list[Chart]:
        return [step.chart for step in all_steps(self.steps) if isinstance(step, Call)]


@dataclass(frozen=True, eq=False, kw_only=True)
class ActionNode(BaseNode):
    text: Template


@dataclass(frozen=True, eq=False, kw_only=True)
class QuestionNode(BaseNode):
    """Its exits are `yes` and `no`."""

    text: Template
    asking: Asking
    condition: Formula | None
    explain: Template | None

    @property
    def is_computed(self) -> bool:
        """Whether a condition decides here, unless `ask_if` holds."""
        return self.condition is not None


@dataclass(frozen=True, eq=False, kw_only=True)
class AnswersNode(BaseNode):
    """A question whose exits are its named answers, and then `otherwise` if it has that."""

    text: Template
    asking: Asking
    keys: Keys
    value: Formula | None = None
    explain: Template | None = None
    #: It is not in the file, but asks at which of several starts to begin.
    chooses_start: bool = False

    @cached_property
    def answers(self) -> list[NamedAnswer]:
        return [exit for exit in self.exits if isinstance(exit, NamedAnswer)]

    @property
    def is_computed(self) -> bool:
        """Whether a value decides here, unless `ask_if` holds."""
        return self.value is not None


@dataclass(frozen=True, eq=False, kw_only=True)
class CasesNode(BaseNode):
    """Its exits are its cases, and then `otherwise` if it has that."""

    #: Its heading.
    text: Template | None
    asking: Asking
    first_match: bool

    @cached_property
    def cases(self) -> list[Case]:
        return [exit for exit in self.exits if isinstance(exit, Case)]

    @property
    def has_unnumbered_order(self) -> bool:
        """Whether the order of the cases decides, and no step numbers tell a reader that order."""
        return self.first_match and not all(case.number for case in self.cases)

    @property
    def is_computed(self) -> bool:
        """Whether conditions decide here, unless `ask_if` holds."""
        return any(case.condition for case in self.cases)


@dataclass(frozen=True, eq=False, kw_only=True)
class EndNode(BaseNode):
    #: The exceptions, and last the usual ending, which has no condition.
    endings: tuple[Ending, ...]

    @property
    def text(self) -> Template:
        return self.endings[-1].text


Node: TypeAlias = ActionNode | QuestionNode | AnswersNode | CasesNode | EndNode
#: The nodes that choose among their exits.
Fork: TypeAlias = QuestionNode | AnswersNode | CasesNode


@dataclass(frozen=True, eq=False)
class Check:
    id: str
    #: With `each`, `require` and `message` take one of its items as their argument.
    each: Formula | None
    require: Formula
    message: Template | None

    @property
    def formulas(self) -> list[Formula]:
        return [formula for formula in (self.each, self.require) if formula]


@dataclass(frozen=True, eq=False)
class Chart:
    name: str
    path: Path
    title: Text
    start: str
    nodes: Mapping[str, Node]
    #: All working values, `args` and `results` included.
    vars: Mapping[str, Variable]
    args: tuple[str, ...]
    results: tuple[str, ...]
    #: The name of the flow that it is a house rule of, through all others; else its own.
    origin: str = ""
    #: Its own, without those of its game. A call does not enforce them, but they can explain its failure.
    checks: tuple[Check, ...] = ()

    @cached_property
    def ends(self) -> list[EndNode]:
        return [node for node in self.nodes.values() if isinstance(node, EndNode)]

    @property
    def endings(self) -> list[Ending]:
        return [ending for end in self.ends for ending in end.endings]

    @property
    def outcomes(self) -> list[str]:
        return list(dict.fromkeys(ending.outcome for ending in self.endings))

    @property
    def calls(self) -> list[Chart]:
        return [chart for node in self.nodes.values() for chart in node.calls]


def formulas_of_node(node: Node) -> list[Formula]:
    """All that decides what happens in the node; not its wording."""
    formulas: list[Formula | None] = []
    for step in all_steps(node.steps):
        formulas += formulas_of_step(step)
    match node:
        case ActionNode():
            pass
        case QuestionNode():
            formulas += [*_of_asking(node.asking).values(), node.condition]
        case AnswersNode():
            formulas += [*_of_asking(node.asking).values(), node.value]
            formulas += [answer.only_if for answer in node.answers]
        case CasesNode():
            formulas += _of_asking(node.asking).values()
            formulas += [case.only_if for case in node.cases]
            formulas += [case.condition for case in node.cases]
        case EndNode():
            formulas += [ending.condition for ending in node.endings]
        case _:
            assert_never(node)
    return [formula for formula in formulas if formula]


def lookups_of_node(node: Node) -> list[Lookup]:
    """One for each table that decides something in the node."""
    lookups: dict[Table, Lookup] = {}
    for formula in formulas_of_node(node):
        for table, lookup in formula.effects.lookups.items():
            lookups.setdefault(table, lookup)
    return list(lookups.values())


def logic_lines(box: Node | Case) -> list[str]:
    """The conditions and steps of a node or case, as written."""
    if isinstance(box, Case):
        return _as_written({"only_if": box.only_if, "if": box.condition})
    steps = [step.head.source for step in box.steps]
    match box:
        case ActionNode():
            return steps
        case QuestionNode():
            return [*_as_written(_of_asking(box.asking)), *steps, *_as_written({"if": box.condition})]
        case AnswersNode():
            only_ifs = {f"{answer.id} only_if": answer.only_if for answer in box.answers}
            return [
                *_as_written(_of_asking(box.asking)),
                *steps,
                *_as_written({"value": box.value} | only_ifs),
            ]
        case CasesNode():
            lines = [*_as_written(_of_asking(box.asking)), *steps]
            if box.first_match:
                lines.append("match: first")
            return lines
        case EndNode():
            exceptions = [(ending.outcome, ending.condition) for ending in box.endings]
            return [f"{outcome} if: {condition.source}" for outcome, condition in exceptions if condition]
        case _:
            assert_never(box)


def _of_asking(asking: Asking) -> dict[str, Formula | None]:
    return {"ask_if": asking.ask_if, "ask": asking.ask, "by": asking.by}


def _as_written(formulas: Mapping[str, Formula | None]) -> list[str]:
    return [f"{key}: {formula.source}" for key, formula in formulas.items() if formula]
