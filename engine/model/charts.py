"""A chart is the model of one flow file: its nodes and the exits between them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeAlias, assert_never

from ..immutable import immutable
from ..messages import Text
from ..source import Span
from .declarations import Variable
from .expressions import Lookup
from .formulas import Formula, Modifiers, Template
from .keys import Key, Keys
from .steps import Call, Step, all_steps, formulas_of_step
from .tables import Table


@immutable(kw_only=True)
class Exit:
    """An Exit is a way out of a node. It is drawn as an arrow."""

    #: The id is `yes`, `no`, `next`, `otherwise`, the id of a case, or the key of an answer.
    id: str
    #: The target is None if it has been reported as wrong.
    target: str | None
    span: Span
    ruling: str | None = None
    #: These words stand on the arrow.
    label: Template | None = None
    #: A connector is drawn as "back to 9", and not as a line.
    connector: bool = False


@immutable(kw_only=True)
class Option(Exit):
    """An Option is an exit that a condition can rule out: a yes, a no, a named answer or a case."""

    only_if: Formula | None = None


@immutable(kw_only=True)
class Case(Option):
    """A Case is an exit with a box of its own on the way."""

    number: str | None
    text: Template
    condition: Formula | None
    explain: Template | None
    box_ruling: str | None


@immutable(kw_only=True)
class NamedAnswer(Option):
    """A NamedAnswer is an exit under `answers`, which is taken for the values that its key takes."""

    key: Key


@immutable()
class Ending:
    """An Ending is one outcome of an end node."""

    outcome: str
    text: Template
    condition: Formula | None = None
    ruling: str | None = None
    #: The outcome is written here, under `outcome` or else as the node's id.
    span: Span | None = None


@immutable()
class Asking:
    """An Asking says who answers a question, and when, if no condition does."""

    #: This player decides.
    by: Formula | None
    #: This player is asked for a fact.
    ask: Formula | None
    ask_if: Formula | None
    prompt: Template | None


@immutable(kw_only=True)
class BaseNode:
    """BaseNode holds what every kind of node has."""

    id: str
    span: Span
    number: str | None = None
    #: The note is small print below the node's text.
    note: Template | None = None
    rulings: tuple[str, ...] = ()
    quiet: bool = False
    turn_over: bool = False
    steps: tuple[Step, ...] = ()
    exits: tuple[Exit, ...] = ()

    @property
    def only_ifs(self) -> dict[Exit, Formula]:
        """Returns the exits that a condition can rule out, each with that condition."""
        return {exit: exit.only_if for exit in self.exits if isinstance(exit, Option) and exit.only_if}

    @property
    def calls(self) -> list[Chart]:
        return [step.chart for step in all_steps(self.steps) if isinstance(step, Call)]


@immutable(kw_only=True)
class ActionNode(BaseNode):
    """An ActionNode tells the players what to do, and has the one exit `next`."""

    text: Template


@immutable(kw_only=True)
class QuestionNode(BaseNode):
    """A QuestionNode has the exits `yes` and `no`."""

    text: Template
    asking: Asking
    condition: Formula | None
    explain: Template | None

    @property
    def is_computed(self) -> bool:
        """Returns whether a condition decides here, unless `ask_if` holds."""
        return self.condition is not None


@immutable(kw_only=True)
class AnswersNode(BaseNode):
    """An AnswersNode is a question whose exits are its named answers, and then any `otherwise`."""

    text: Template
    asking: Asking
    keys: Keys
    value: Formula | None = None
    explain: Template | None = None
    #: This is true of the node that is not in the file, but asks at which of several starts to begin.
    chooses_start: bool = False

    @cached_property
    def answers(self) -> list[NamedAnswer]:
        return [exit for exit in self.exits if isinstance(exit, NamedAnswer)]

    @property
    def is_computed(self) -> bool:
        """Returns whether a value decides here, unless `ask_if` holds."""
        return self.value is not None


@immutable(kw_only=True)
class CasesNode(BaseNode):
    """A CasesNode is a node whose exits are its cases, and then any `otherwise`."""

    #: This text is the heading of the cases.
    text: Template | None
    asking: Asking
    first_match: bool

    @cached_property
    def cases(self) -> list[Case]:
        return [exit for exit in self.exits if isinstance(exit, Case)]

    @property
    def has_unnumbered_order(self) -> bool:
        """Returns whether the order of the cases decides, and no step numbers tell a reader that order."""
        return self.first_match and not all(case.number for case in self.cases)

    @property
    def is_computed(self) -> bool:
        """Returns whether conditions decide here, unless `ask_if` holds."""
        return any(case.condition for case in self.cases)


@immutable(kw_only=True)
class EndNode(BaseNode):
    """An EndNode ends its chart with the first of its endings that applies."""

    #: The exceptions come first. The usual ending is the last, and has no condition.
    endings: tuple[Ending, ...]

    @property
    def text(self) -> Template:
        return self.endings[-1].text


Node: TypeAlias = ActionNode | QuestionNode | AnswersNode | CasesNode | EndNode
#: These nodes choose among their exits.
Fork: TypeAlias = QuestionNode | AnswersNode | CasesNode


@immutable()
class Check:
    """A Check is an entry under `checks`: a condition that an initial state must meet."""

    id: str
    #: With `each`, `require` and `message` take one of its items as their argument.
    each: Formula | None
    require: Formula
    message: Template | None

    @property
    def formulas(self) -> list[Formula]:
        return [formula for formula in (self.each, self.require) if formula]


@immutable()
class Chart:
    """A Chart is one flow, with its house rules applied."""

    name: str
    path: Path
    title: Text
    start: str
    nodes: Mapping[str, Node]
    #: These are the flow's declared vars, including those under `args` and `results`.
    vars: Mapping[str, Variable]
    args: tuple[str, ...]
    results: tuple[str, ...]
    #: For a house rule, this names the flow that it extends in the end. Otherwise it is the own name.
    origin: str = ""
    #: These are the flow's own checks, without its game's. A call does not enforce them, but they can explain
    #: its failure.
    checks: tuple[Check, ...] = ()
    #: These vars are not declared. Every way sets them before it reads them.
    inferred_vars: tuple[Variable, ...] = ()

    @property
    def all_vars(self) -> list[Variable]:
        return [*self.inferred_vars, *self.vars.values()]

    @cached_property
    def ends(self) -> list[EndNode]:
        return [node for node in self.nodes.values() if isinstance(node, EndNode)]

    @property
    def endings(self) -> list[Ending]:
        return [ending for end in self.ends for ending in end.endings]

    @property
    def outcomes(self) -> list[str]:
        return list(outcomes_of(self.nodes.values()))

    @property
    def calls(self) -> list[Chart]:
        return [chart for node in self.nodes.values() for chart in node.calls]


def formulas_of_node(node: Node) -> list[Formula]:
    """Returns the formulas that decide what happens in a node, without those in its wording."""
    formulas: list[Formula | None] = []
    for step in all_steps(node.steps):
        formulas += formulas_of_step(step)
    match node:
        case ActionNode():
            pass
        case QuestionNode():
            formulas += [*_of_asking(node.asking).values(), node.condition, *node.only_ifs.values()]
        case AnswersNode():
            formulas += [*_of_asking(node.asking).values(), node.value, *node.only_ifs.values()]
        case CasesNode():
            formulas += _of_asking(node.asking).values()
            formulas += node.only_ifs.values()
            formulas += [case.condition for case in node.cases]
        case EndNode():
            formulas += [ending.condition for ending in node.endings]
        case _:
            assert_never(node)
    return [formula for formula in formulas if formula]


def texts_on_entering(node: Node) -> list[Template]:
    """Returns the texts that show values from before the node's steps. Only an action has any."""
    return list(filter(None, [node.text, node.note])) if isinstance(node, ActionNode) else []


def texts_on_leaving(node: Node) -> list[Template]:
    """Returns the texts of a node and of its exits that show values from after its steps."""
    texts = [] if isinstance(node, ActionNode) else [node.text, node.note]
    texts += [exit.text for exit in node.exits if isinstance(exit, Case)]
    texts += [exit.label for exit in node.exits]
    if isinstance(node, EndNode):
        texts += [ending.text for ending in node.endings[:-1]]
    return list(filter(None, texts))


def lookups_of_node(node: Node) -> list[Lookup]:
    """Returns one lookup for each table that decides something in the node."""
    lookups: dict[Table, Lookup] = {}
    for formula in formulas_of_node(node):
        for table, lookup in formula.effects.lookups.items():
            lookups.setdefault(table, lookup)
    return list(lookups.values())


def modifiers_of_node(node: Node) -> list[Modifiers]:
    """Returns the lists of modifiers that the node decides by or shows, in the order of their names."""
    texts = [*texts_on_entering(node), *texts_on_leaving(node)]
    return modifiers_in([*formulas_of_node(node), *(formula for text in texts for formula in text.formulas)])


def modifiers_in(formulas: Iterable[Formula]) -> list[Modifiers]:
    terms = {term for formula in formulas for term in formula.effects.terms}
    return [term.modifiers for term in sorted(terms, key=lambda term: term.name) if term.modifiers]


def logic_lines(box: Node | Case) -> list[str]:
    """Returns the conditions and steps of a node or case, as they were written."""
    if isinstance(box, Case):
        return _as_written({"only_if": box.only_if, "if": box.condition})
    steps = [step.head.source for step in box.steps]
    only_ifs = {f"{exit.id} only_if": only_if for exit, only_if in box.only_ifs.items()}
    match box:
        case ActionNode():
            return steps
        case QuestionNode():
            return [
                *_as_written(_of_asking(box.asking)),
                *steps,
                *_as_written({"if": box.condition} | only_ifs),
            ]
        case AnswersNode():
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


def outcomes_of(nodes: Iterable[Node]) -> dict[str, Span | None]:
    """Returns the outcomes of the ends among the nodes, each with a place where it is written."""
    ends = [node for node in nodes if isinstance(node, EndNode)]
    return {ending.outcome: ending.span for end in ends for ending in end.endings}
