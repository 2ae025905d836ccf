"""A definite assignment analysis: every way to a box must set the inferred vars that the box reads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ...errors import FindingLog
from ...messages import Message
from ...model.charts import (
    AnswersNode,
    Case,
    Chart,
    EndNode,
    Fork,
    Node,
    QuestionNode,
    formulas_of_node,
    texts_on_entering,
    texts_on_leaving,
)
from ...model.declarations import Variable
from ...model.formulas import Formula, Template
from ...model.steps import (
    ForEach,
    Pick,
    Roll,
    Set,
    Step,
    TakeOneByOne,
    all_steps,
    formulas_of_step,
    priorities_of,
    variables_set_by,
)
from ...reachability import reachable


def check_assignment(chart: Chart, read_at_ends: Sequence[Formula], log: FindingLog) -> None:
    """Reports each var once if a box may read it before it has a value. For a text, that is a warning."""
    if not chart.inferred_vars or chart.start not in chart.nodes:
        return
    uses = {id: _Uses(node, read_at_ends) for id, node in chart.nodes.items()}
    for variable in chart.inferred_vars:
        unset_in = [uses[id] for id in _reached_without(variable, chart.start, uses)]
        name = variable.declaration.name
        if early := next((use for use in unset_in if variable in use.read), None):
            message = Message("var-may-be-unset", name=name, node=early.node.id)
            log.add("unknown-name", early.read[variable].span, message)
        elif early := next((use for use in unset_in if variable in use.shown), None):
            message = Message("shown-var-may-be-unset", name=name, node=early.node.id)
            log.add("unknown-placeholder", early.shown[variable].span, message)


def _reached_without(variable: Variable, start: str, uses: Mapping[str, _Uses]) -> Iterable[str]:
    """Returns the ids of the nodes that a run can enter while the variable has no value."""

    def onward(id: str) -> list[str]:
        targets = [exit.target for exit in uses[id].node.exits if exit.target in uses]
        return [] if variable in uses[id].surely_set else list(filter(None, targets))

    return reachable([start], onward)


class _Uses:
    """Says which variables a node reads or shows before it sets them, and which it is sure to set."""

    def __init__(self, node: Node, read_at_ends: Sequence[Formula]) -> None:
        self.node = node
        self.read: dict[Variable, Formula] = {}
        self.shown: dict[Variable, Formula] = {}
        _note(_formulas_in(texts_on_entering(node)), set(), self.shown)
        after_steps = self.surely_set = self._follow(node.steps, set())
        if isinstance(node, Fork):
            self._follow_asking(node)
        of_steps = {formula for step in all_steps(node.steps) for formula in formulas_of_step(step)}
        deciding = [formula for formula in formulas_of_node(node) if formula not in of_steps]
        _note(deciding, after_steps, self.read)
        explained = [
            part for part in (node, *node.exits) if isinstance(part, QuestionNode | AnswersNode | Case)
        ]
        _note(_formulas_in(part.explain for part in explained), after_steps, self.shown)
        _note(_formulas_in(texts_on_leaving(node)), self.surely_set, self.shown)
        if isinstance(node, EndNode):
            _note(read_at_ends, after_steps, self.read)

    def _follow_asking(self, node: Fork) -> None:
        asking = node.asking
        if asking.ask_if:
            # If a person is asked, the steps are skipped.
            self.surely_set = set()
        _note([asking.ask_if, asking.ask, asking.by, *node.only_ifs.values()], self.surely_set, self.read)
        _note(_formulas_in([asking.prompt]), self.surely_set, self.shown)

    def _follow(self, steps: Iterable[Step], known: set[Variable]) -> set[Variable]:
        """Notes what the steps read, and returns the variables that are sure to be set after them."""
        for step in steps:
            inside = set(known)
            if isinstance(step, Roll | Pick | TakeOneByOne):
                _note(
                    _formulas_in([step.prompt, *(priority.label for priority in priorities_of(step))]),
                    known,
                    self.shown,
                )
            if isinstance(step, Set):
                _note([step.head.guard], known, self.read)
                for target, value in step.assignments:
                    _note([value], inside, self.read)
                    inside.add(target)
            else:
                _note(formulas_of_step(step), known, self.read)
                inside.update(variables_set_by(step))
            if isinstance(step, ForEach):
                self._follow(step.steps, inside)
            elif step.head.guard is None:
                known = inside
        return known


def _formulas_in(texts: Iterable[Template | None]) -> list[Formula]:
    return [formula for text in filter(None, texts) for formula in text.formulas]


def _note(formulas: Iterable[Formula | None], known: set[Variable], early: dict[Variable, Formula]) -> None:
    for formula in filter(None, formulas):
        for variable in formula.effects.reads - known:
            early.setdefault(variable, formula)
