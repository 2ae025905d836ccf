"""Checks the nodes of one chart."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import TypeVar, assert_never

from ...messages import Message, Translatable
from ...model.charts import (
    ActionNode,
    AnswersNode,
    Asking,
    Case,
    CasesNode,
    Ending,
    EndNode,
    Exit,
    Node,
    QuestionNode,
)
from ...model.formulas import Template
from ...model.types import BOOL, PLAYER
from ...name_log import note_definition
from ...reading.documents import RuleDocument
from ...reading.kinds import NODE_KINDS
from ...reading.tree import Map, Scalar, Tree, is_broken
from ...source import Span
from ...spelling import fold
from ..context import Context
from ..expressions.possible_values import KnownNumbers
from ..expressions.scope import Scope
from .answers import AnswerChecker
from .exits import ExitChecker, unknown_exit
from .steps import FindCallee, StepChecker

SomeFork = TypeVar("SomeFork", QuestionNode, AnswersNode, CasesNode)


class NodeChecker:
    """A NodeChecker turns each entry under `nodes` of one flow into a node of the model."""

    def __init__(self, context: Context, scope: Scope, flow: RuleDocument, callee: FindCallee) -> None:
        self._context = context
        self._log = context.log
        self._scope = scope
        self._callee = callee
        self._entries = flow.tree.map("nodes")
        self.exits = ExitChecker(context, scope, self._entries)
        self._is_house_rule = "extends" in flow.tree
        self._path = flow.path
        #: The steps of each node leave these numbers in variables.
        self.numbers_left: dict[str, KnownNumbers] = {}

    def nodes(self) -> dict[str, Node]:
        """Checks all nodes, and does so again for as long as that brings vars to light."""
        roll_back = self._context.checkpoint()
        while True:
            nodes = {str(id): self._node(id, entry) for id, entry in self._entries.items()}
            if not (self._scope.inferred and self._scope.inferred.settle()):
                return nodes
            roll_back()

    def _node(self, id: Scalar, entry: Tree) -> Node:
        note_definition(id, "nodes", entry)
        scope = self._scope.for_box()
        self.numbers_left[str(id)] = scope.known_numbers
        kind = next((kind for kind in NODE_KINDS if isinstance(entry, Map) and kind in entry), None)
        if kind is None or not isinstance(entry, Map):
            return self._unusable(id, entry)
        steps = StepChecker(self._context, scope, self._callee)
        node: Node
        match kind:
            case "action":
                node = self._action(id, entry, steps)
            case "question" if "answers" in entry or "value" in entry:
                node = self._with_one_decider(self._answers(id, entry, steps), entry)
            case "question":
                node = self._with_one_decider(self._question(id, entry, steps), entry)
            case "cases":
                node = self._with_one_decider(self._cases(id, entry, steps), entry)
            case "end":
                node = self._end(id, entry, steps)
            case _:
                assert_never(kind)
        return replace(
            node,
            number=entry.word("number"),
            note=self._context.optional_box_text(entry, "note", self._scope),
            rulings=self._rulings(id, entry),
            quiet=entry.flag("quiet"),
            turn_over=entry.flag("turn_over"),
        )

    def _unusable(self, id: Scalar, entry: Tree) -> Node:
        advice: Translatable = ""
        if self._is_house_rule:
            _, advice = self.exits.meant(id, (other for other in self._entries if other != id))
        if advice and not is_broken(entry):
            self._log.add("missing-key", id.span, Message("no-node-to-change", id=id, suggestion=advice))
        elif not is_broken(entry):
            self._log.add("missing-key", id.span, Message("node-of-no-kind", id=id))
        return ActionNode(id=str(id), span=id.span, text=Template({}), exits=(unknown_exit(id.span),))

    def _rulings(self, id: str, entry: Map) -> tuple[str, ...]:
        rulings = []
        if ruling := self._context.ruling(entry):
            rulings.append(ruling)
        marks = self._context.marks
        if house_rule := marks.unexplained(marks.boxes.get((self._path, id)), entry):
            rulings.append(self._context.mark(house_rule))
        return tuple(rulings)

    def _action(self, id: Scalar, entry: Map, steps: StepChecker) -> ActionNode:
        return ActionNode(
            id=str(id),
            span=id.span,
            text=self._context.box_text(entry, "action", self._scope),
            steps=steps.steps(entry),
            exits=(self.exits.required(entry, "next", id.span, Message("the-action", id=id)),),
        )

    def _asking(self, entry: Map, steps: StepChecker) -> Asking:
        """Checks who is asked. Call it before the steps, as it must not see the names that they give."""
        return Asking(
            by=steps.formula(entry, "by", PLAYER),
            ask=steps.formula(entry, "ask", PLAYER),
            ask_if=steps.condition(entry, "ask_if"),
            prompt=self._context.template(entry, "prompt", steps.scope),
        )

    def _with_one_decider(self, node: SomeFork, entry: Map) -> SomeFork:
        asking = node.asking
        key = "value" if isinstance(node, AnswersNode) else "if"
        if asking.by and (node.is_computed or asking.ask or asking.ask_if):
            self._log.add("conflicting-keys", entry.key("by").span, Message("decided-by-both", key=key))
        elif node.is_computed and asking.ask and not asking.ask_if:
            self._log.add("conflicting-keys", entry.key("ask").span, Message("ask-beside-if", key=key))
        elif asking.ask_if and not node.is_computed:
            self._log.add("conflicting-keys", entry.key("ask_if").span, Message("ask-if-without-if", key=key))
        return node

    def _question(self, id: Scalar, entry: Map, steps: StepChecker) -> QuestionNode:
        if "otherwise" in entry:
            self._log.add("conflicting-keys", entry.key("otherwise").span, Message("otherwise-beside-yes"))
        return QuestionNode(
            id=str(id),
            span=id.span,
            text=self._context.box_text(entry, "question", self._scope),
            asking=self._asking(entry, steps),
            steps=steps.steps(entry),
            condition=steps.condition(entry, "if"),
            explain=self._context.template(entry, "explain", steps.scope),
            exits=(
                self.exits.yes_or_no(entry, "yes", id, steps.scope),
                self.exits.yes_or_no(entry, "no", id, steps.scope),
            ),
        )

    def _answers(self, id: Scalar, entry: Map, steps: StepChecker) -> AnswersNode:
        asking = self._asking(entry, steps)
        own_steps = steps.steps(entry)
        value = steps.formula(entry, "value")
        keys, exits = AnswerChecker(self._context, self.exits, steps.scope).check(id, entry, value)
        return AnswersNode(
            id=str(id),
            span=id.span,
            text=self._context.box_text(entry, "question", self._scope),
            asking=asking,
            steps=own_steps,
            value=value,
            explain=self._context.template(entry, "explain", steps.scope),
            keys=keys,
            exits=exits,
        )

    def _cases(self, id: Scalar, entry: Map, steps: StepChecker) -> CasesNode:
        asking = self._asking(entry, steps)
        own_steps = steps.steps(entry)
        written = entry.maps("cases")
        self._check_all_or_no_conditions(written)
        exits: list[Exit] = [*self._with_ids(written, [self._case(case, steps) for case in written])]
        if not written or entry.lacks_items("cases"):
            exits.append(unknown_exit(id.span))
        exits += self.exits.otherwise(entry)
        return CasesNode(
            id=str(id),
            span=id.span,
            text=self._context.optional_box_text(entry, "question", self._scope),
            asking=asking,
            steps=own_steps,
            exits=tuple(exits),
            first_match=entry.word("match") == "first",
        )

    def _check_all_or_no_conditions(self, cases: list[Map]) -> None:
        if not any("if" in case for case in cases):
            return
        for case in cases:
            if "if" not in case:
                self._log.add("missing-key", _first_line(case), Message("case-without-if"))

    def _case(self, case: Map, steps: StepChecker) -> Case:
        exit = self.exits.required(case, "next", _first_line(case), Message("this-case"))
        return Case(
            id=exit.id,
            target=exit.target,
            ruling=exit.ruling,
            label=exit.label,
            connector=exit.connector,
            span=_first_line(case),
            number=case.word("number"),
            text=self._context.box_text(case, "question", self._scope),
            only_if=self._context.formula(case, "only_if", self._scope, BOOL),
            condition=steps.condition(case, "if"),
            explain=self._context.template(case, "explain", steps.scope),
            box_ruling=self._context.ruling(case),
        )

    def _with_ids(self, written: list[Map], cases: list[Case]) -> list[Case]:
        """Gives each case its `id`, or else the first that is unique of its number, target and place."""
        numbers = Counter(case.number for case in cases)
        targets = Counter(case.target for case in cases)
        taken = {"otherwise"}

        def is_free(id: str) -> bool:
            return fold(id) not in taken and "," not in id

        named = []
        for place, (entry, case) in enumerate(zip(written, cases, strict=True), 1):
            names = [(case.number, numbers), (case.target, targets)]
            unique = [name for name, counts in names if name and counts[name] == 1]
            id = entry.word("id") or next(filter(is_free, unique), f"case-{place}")
            if not is_free(id):
                self._log.add("duplicate-name", case.span, Message("case-id-not-usable", id=id))
            taken.add(fold(id))
            named.append(replace(case, id=id))
        return named

    def _end(self, id: Scalar, entry: Map, steps: StepChecker) -> EndNode:
        usual = _ending(id, entry, self._context.box_text(entry, "end", self._scope))
        exceptions = []
        for exception in entry.maps("except"):
            text = usual.text
            if "end" in exception:
                text = self._context.box_text(exception, "end", self._scope)
            condition = steps.condition(exception, "if")
            ruling = self._context.ruling(exception)
            exceptions.append(replace(_ending(id, exception, text), condition=condition, ruling=ruling))
        return EndNode(id=str(id), span=id.span, endings=(*exceptions, usual))


def _ending(id: Scalar, entry: Map, text: Template) -> Ending:
    outcome = entry.word("outcome")
    return Ending(outcome or str(id), text, span=entry["outcome"].span if outcome else id.span)


def _first_line(entry: Map) -> Span:
    span: Span = next(iter(entry), entry).span
    return span
