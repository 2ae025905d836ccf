"""Words the events of a run, each as one line of its report."""

from __future__ import annotations

from dataclasses import dataclass, replace
from textwrap import indent
from typing import Any, Literal, assert_never

from ..messages import Joined, Message, Translatable, translate
from ..model.charts import ActionNode, Case, CasesNode, Node
from ..model.formulas import Formula, Template
from ..model.memory import Snapshot
from ..model.steps import Call, all_steps, formulas_of_step
from ..model.types import item_type
from ..running import events
from ..running.events import Decision, Event
from ..running.needs import DecisionNeeded
from .explain import explain, explain_value
from .modifiers import itemised, modifiers_on_one_line
from .node_labels import exit_label, is_left_to_people, numbered
from .presenter import Presenter, yes_or_no
from .printed_steps import lines_of_step
from .quick_reference import meanings_of
from .requests import option_label, what_for
from .roll_hints import on_one_line, roll_hints
from .rolls import rolled_in_words
from .tables import reading_in_words

#: The first four kinds are nodes, and the others are what happens inside a node.
StepKind = Literal["question", "case", "action", "end", "roll", "pick", "change", "note"]

#: Where no case holds, the report names the cases if they are at most this many.
_MOST_CASES_NAMED = 4


@dataclass(frozen=True)
class TraceStep:
    """One line of a run's report."""

    flow: str
    node: str
    kind: StepKind
    number: str | None
    text: str
    answer: str | None
    reason: str
    #: The depth is 0 for a box of the started flow, and more inside a box or a sub-flow.
    depth: int
    #: A quiet step is one that the rules leave out of the report.
    quiet: bool
    #: A named answer is given here in words. Any other step has None.
    answer_label: str | None = None

    def as_dict(self) -> dict[str, Any]:
        # `asdict` copies deeply, which took most of the time for a long trace.
        data = dict(vars(self))
        if self.answer_label is None:
            del data["answer_label"]
        return data

    def parts(self, lang: str) -> tuple[str, str, str]:
        """Returns the text, the answer in words and the reason, each with what joins it to the one before."""
        text = numbered(self.number, self.text)
        if self.answer_label is not None:
            joint = " " if self.text.endswith(("?", ":", ".", "!")) else ": "
            return text, f"{joint}{self.answer_label}", f" ({self.reason})" if self.reason else ""
        answer = ""
        if self.kind == "question":
            answer = " " + translate(yes_or_no(self.answer == "yes"), lang)
        elif self.kind == "case" and self.answer != "otherwise" and self.text.endswith("?"):
            answer = " " + translate(yes_or_no(True), lang)
        reason = ""
        if self.reason:
            reason = f" [{self.reason}]" if self.kind == "roll" else f": {self.reason}"
        return text, answer, reason

    def line(self, lang: str) -> str:
        """Returns the step as a referee reads it out."""
        return "".join(self.parts(lang))

    def indented(self, lang: str) -> str:
        return indent(self.line(lang), "    " * self.depth)


class Narrator:
    """A translator from the events of a trace to `TraceStep`s."""

    def __init__(self, presenter: Presenter, *, in_detail: bool = False) -> None:
        self._presenter = presenter
        # In an interview the players carry out every node.
        self._tells_all = in_detail or presenter.context.program.interview

    def _is_quiet(self, node: Node) -> bool:
        return node.quiet and not self._tells_all

    def is_a_quiet_decision(self, event: Event) -> bool:
        """Tells whether the report leaves this event out, so that its reason need not be worked out."""
        return isinstance(event, Decision) and not event.asked and self._is_quiet(event.where.node)

    def step_for(self, event: Event) -> TraceStep:
        match event:
            case events.ActionBegun():
                text = self._presenter.box(event.node.text, event.memory)
                return self._box(event, "action", event.node.number, text)
            case events.NoteRead():
                return self._aside(event, self._presenter.box(event.note, event.memory))
            case events.QuestionAnswered():
                return self._question(event)
            case events.AnswerTaken():
                return self._answer(event)
            case events.HeadingRead():
                text = self._presenter.box(event.text, event.memory)
                return self._box(event, "note", event.where.node.number, text)
            case events.ArrowFollowed():
                return self._aside(event, f"→ {self._presenter.box(event.label, event.memory)}")
            case events.CaseTaken():
                return self._case(event)
            case events.Ended():
                return self._end(event)
            case events.StepSkipped():
                skipped = self._detail(event, "note", self._skipped(event))
                is_unused = is_left_to_people(event.where.node, self._presenter)
                return replace(skipped, quiet=skipped.quiet or is_unused)
            case events.CellRead():
                return self._detail(event, "note", reading_in_words(event.reading, self._presenter))
            case events.ModifiersSummed(modifiers=modifiers, memory=memory):
                if memory is None:
                    return self._detail(event, "note", modifiers_on_one_line(modifiers, self._presenter))
                return self._detail(event, "note", itemised(modifiers, memory, self._presenter))
            case events.Rolled():
                hint = on_one_line(roll_hints(event.position, event.need, self._presenter, with_bonus=True))
                return self._detail(event, "roll", self._roll(event), event.answer.word, hint)
            case events.Narrowed():
                return self._detail(event, "note", self._narrowed(event))
            case events.Picked():
                return self._detail(event, "pick", self._pick(event), event.answer.word)
            case events.PickSettled():
                option = self._presenter.value(item_type(event.step.items.type), event.value)
                return self._detail(event, "note", Message("only-one-option", option=option))
            case events.GuardFailed():
                reason = self._reason(event.step.head.guard, None, event.memory)
                return self._detail(
                    event, "note", Message("step-left-out", step=event.step.head.source), None, reason
                )
            case events.ValueSet():
                return self._detail(event, "change", self._value_set(event))
            case events.RecordsAdded() | events.RecordsMoved() | events.RecordsRemoved():
                return self._detail(event, "change", self._records_changed(event))
            case events.FieldChanged():
                return self._detail(event, "change", self._field_changed(event))
            case _:
                assert_never(event)

    def _box(
        self,
        event: Event,
        kind: StepKind,
        number: str | None,
        text: str,
        answer: str | None = None,
        reason: str = "",
    ) -> TraceStep:
        chart, node, depth = event.where
        # What a person has answered is never left out.
        quiet = self._is_quiet(node) and not (isinstance(event, Decision) and event.asked)
        return TraceStep(chart.name, node.id, kind, number, text, answer, reason, depth, quiet)

    def _detail(
        self, event: Event, kind: StepKind, text: Translatable, answer: str | None = None, reason: str = ""
    ) -> TraceStep:
        chart, node, depth = event.where
        is_below_a_line = isinstance(node, ActionNode) and not self._is_quiet(node)
        if is_below_a_line:
            depth += 1
        words = translate(text, self._presenter.lang)
        return TraceStep(chart.name, node.id, kind, None, words, answer, reason, depth, quiet=not words)

    def _aside(self, event: Event, text: str) -> TraceStep:
        """Returns a note that is left out together with its node."""
        return replace(self._detail(event, "note", text), quiet=self._is_quiet(event.where.node))

    def _reason(self, condition: Formula | None, text: Template | None, memory: Snapshot) -> str:
        if text:
            return self._presenter.template(text, memory)
        if condition:
            return explain(condition.expression, memory, self._presenter)
        return ""

    def _decided_by(self, asked: DecisionNeeded) -> str:
        if not asked.player:
            return ""
        message = Message("player-decides", player=self._presenter.player(asked.player))
        return translate(message, self._presenter.lang)

    def _prompt(self, event: Decision) -> str:
        """Returns the prompt that a person was asked with, or an empty text if there was none."""
        prompt = event.node.asking.prompt
        if prompt and event.asked and event.asked.has_prompt:
            return self._presenter.template(prompt, event.memory)
        return ""

    def _question(self, event: events.QuestionAnswered) -> TraceStep:
        node = event.node
        if event.asked:
            reason = self._decided_by(event.asked)
        else:
            reason = self._reason(node.condition, node.explain, event.memory)
        text = self._prompt(event) or self._presenter.box(node.text, event.memory)
        return self._box(event, "question", node.number, text, event.exit.id, reason)

    def _answer(self, event: events.AnswerTaken) -> TraceStep:
        node = event.node
        label = exit_label(node, event.exit, self._presenter, event.memory)
        reason = ""
        if event.asked:
            reason = self._decided_by(event.asked)
        elif node.explain:
            reason = self._presenter.template(node.explain, event.memory)
        elif node.value:
            reason = explain_value(node.value.expression, event.memory, self._presenter)
            if node.keys.numbers and not event.exit.label and event.exit.id != "otherwise":
                # The number answers the question better than the range that it lies in.
                label = reason
        if reason == label or label.startswith(f"{reason} "):
            reason = ""
        text = self._prompt(event) or self._presenter.box(node.text, event.memory)
        step = self._box(event, "question", node.number, text, event.exit.id, reason)
        return replace(step, answer_label=label)

    def _case(self, event: events.CaseTaken) -> TraceStep:
        exit = event.exit
        prompt = self._prompt(event)
        reason = self._decided_by(event.asked) if event.asked else ""
        if not isinstance(exit, Case):
            no_case = translate(self._no_case(event.node, event.memory), self._presenter.lang)
            text = f"{prompt} {no_case}".lstrip()
            return self._box(event, "case", None, text, exit.id, reason)
        if not event.asked:
            reason = self._reason(exit.condition, exit.explain, event.memory)
        text = f"{prompt} {self._presenter.box(exit.text, event.memory)}".lstrip()
        return self._box(event, "case", exit.number, text, exit.id, reason)

    def _no_case(self, node: CasesNode, memory: Snapshot) -> Translatable:
        if len(node.cases) > _MOST_CASES_NAMED:
            return Message("none-of-these")
        texts = [numbered(case.number, self._presenter.box(case.text, memory)) for case in node.cases]
        if all(text.endswith("?") for text in texts):
            return Joined(tuple(Joined((text, yes_or_no(False)), " ") for text in texts), " · ")
        return Message("not-these-cases", cases=Joined(tuple(texts), " · "))

    def _skipped(self, event: events.StepSkipped) -> Translatable:
        step = event.step
        if isinstance(step, Call):
            return Message("see-sub-flow", title=step.chart.title)
        lines = lines_of_step(step, self._presenter)
        if lines and isinstance(event.where.node, ActionNode):
            formulas = [formula for inner in all_steps([step]) for formula in formulas_of_step(inner)]
            lines += meanings_of(formulas, self._presenter)
        return " · ".join(lines)

    def _end(self, event: events.Ended) -> TraceStep:
        ending = event.ending
        text = self._presenter.box(ending.text, event.memory)
        note = event.where.node.note
        reasons = [self._reason(ending.condition, None, event.memory)]
        reasons.append(self._presenter.box(note, event.memory) if note else "")
        reason = "; ".join(filter(None, reasons))
        return self._box(event, "end", event.where.node.number, text, ending.outcome, reason)

    def _roll(self, event: events.Rolled) -> Translatable:
        need = event.need
        word = rolled_in_words(need, event.answer, self._presenter)
        about = what_for(need, event.position.memory, self._presenter)
        prompt = need.step.prompt and self._presenter.template(need.step.prompt, event.position.memory)
        if need.player:
            roll = Message("player-rolls", player=self._presenter.player(need.player), roll=word, about=about)
            return Message("ask-roll-with-prompt", prompt=prompt, roll=roll) if prompt else roll
        return Message("rolled", heading=prompt or Message("a-roll"), roll=word, about=about)

    def _narrowed(self, event: events.Narrowed) -> Message:
        step, deciding, left, memory = event.narrowing
        if deciding is None:
            return Message("no-priority-decides")
        number = step.priorities.index(deciding) + 1
        options = self._presenter.value(step.items.type, tuple(dict.fromkeys(left)))
        label = self._presenter.box(deciding.label, memory)
        return Message("priority-leaves", count=len(set(left)), number=number, label=label, options=options)

    def _pick(self, event: events.Picked) -> Translatable:
        label = option_label(event.need, event.answer.value, event.position.memory, self._presenter)
        if event.need.player:
            return Message("player-picks", player=self._presenter.player(event.need.player), option=label)
        return Message("lot-falls-on", option=label)

    def _value_set(self, event: events.ValueSet) -> str:
        declaration = event.variable.declaration
        label = declaration.label(self._presenter.lang)
        new = self._presenter.value(declaration.type, event.new)
        if event.variable.role != "state":
            return f"{label}: {new}"
        return f"{label}: {self._presenter.value(declaration.type, event.old)} → {new}"

    def _records_changed(
        self, event: events.RecordsAdded | events.RecordsMoved | events.RecordsRemoved
    ) -> Message:
        if isinstance(event, events.RecordsAdded):
            added = self._presenter.records(event.records, event.memory)
            return Message("records-added", list=event.record_list.label, records=added)
        if isinstance(event, events.RecordsMoved):
            moved = self._presenter.records(event.records, numbers=False)
            return Message("records-moved", list=event.destination.label, records=moved)
        return Message("records-removed", records=self._presenter.records(event.records))

    def _field_changed(self, event: events.FieldChanged) -> str:
        name = self._presenter.record(event.record)
        if event.lost_target and event.field.when_lost:
            return f"{name} {event.field.when_lost(self._presenter.lang)}"
        return f"{name}: {self._presenter.trait(event.field, event.value)}"
