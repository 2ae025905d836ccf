"""Puts a run into words, by watching a replay of it."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from .. import model
from ..expressions.runtime import ROWS, Memory
from ..expressions.typed import Formula, Template
from ..phrases import alternatives, say
from . import list_ops, ops
from .constants import Noting
from .explain import explain
from .machine import Position, step
from .requests import Request, numbered
from .show import Presenter


@dataclass(frozen=True)
class TraceStep:
    flow: str
    node: str
    #: A box (`question`, `case`, `action`, `end`) or what happens in one (`roll`, `pick`, `change`, `note`).
    kind: str
    number: str | None
    text: str
    answer: str | None
    reason: str
    #: 0 for a box of the started flow; more for what happens inside a box and for sub-flows.
    depth: int
    #: The rules leave this box out of a ruling.
    quiet: bool

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def indented(self, lang: str) -> str:
        return "    " * self.depth + self.line(lang)

    def parts(self, lang: str) -> tuple[str, str, str]:
        """Its text, its answer in words, and its reason, each with what joins it to the one before."""
        word = (
            self.answer
            if self.kind == "question"
            else "yes"
            if self.kind == "case" and self.text.endswith("?")
            else None
        )
        reason = f" [{self.reason}]" if self.kind == "roll" else f": {self.reason}"
        return (
            numbered(self.number, self.text),
            f" {say(word, lang)}" if word else "",
            reason if self.reason else "",
        )

    def line(self, lang: str) -> str:
        """As a referee reads it out."""
        return "".join(self.parts(lang))


class Tracer:
    def __init__(self, start: Position, show: Presenter) -> None:
        self.show, self.lang, self.program = show, show.lang, show.k.program
        #: The constants that the steps have read.
        self.k = Noting(show.k)
        self.position, self.before = start, start.memory
        self.steps: list[TraceStep] = []
        self.path: list[str] = []
        self.removed: list[int] = []
        self.rulings: set[str | None] = set()
        #: The nodes entered and the arrows taken, in all charts.
        self.nodes: set[model.Node] = set()
        self.arrows: set[model.Exit] = set()
        self._calls = 0
        self._opened: ops.Op | None = None

    def advance(self, answer: Any = None, word: str = "") -> None:
        if self.position.need:
            self._answered(Request(self.position, self.show), word)
        self.position = step(self.program, self.k, self.position, answer, self._watch)
        if self.position.need:
            self._open(op := self.program.code[self.position.at])
            self._opened = op

    def _add(
        self,
        op: ops.Op,
        kind: str,
        text: str,
        answer: str | None = None,
        reason: str = "",
        number: str | None = None,
    ) -> None:
        is_box = kind in ("question", "case", "action", "end")
        inside = not is_box and op.node.kind == "action" and not op.node.quiet
        quiet = is_box and op.node.quiet and not isinstance(op, ops.Decide)
        self.steps.append(
            TraceStep(
                op.chart.name, op.node.id, kind, number, text, answer, reason, self._calls + inside, quiet
            )
        )
        self.path += [number] if number and not self._calls else []

    def _answered(self, request: Request, word: str) -> None:
        op, lang = self.program.code[self.position.at], self.lang
        player = request.player and self.show.player(request.player)
        if request.kind == "roll":
            text = say("rolled" if player else "rolled_nobody", lang, player=player, answer=word)
            prompt = (
                isinstance(op, ops.Throw)
                and op.prompt
                and self.show.template(op.prompt, self.position.memory)
            )
            text = f"{prompt}: {word}" if prompt and not player else text
            self._add(op, "roll", text + request._about, word, request._needs)
        elif isinstance(op, list_ops.Choose):
            label = request.labels[request.options.index(word)]
            self._add(
                op, "pick", say("picked" if player else "drawn", lang, player=player, answer=label), word
            )

    def _open(self, op: ops.Op) -> None:
        node = op.node
        if not op.opens_box:
            return
        self.rulings.update(node.rulings)
        self.nodes.add(node)
        if node.kind == "action":
            self._add(op, "action", self.show.box(node.text), number=node.number)
        if self.program.interview:
            for skipped in node.steps:
                title = skipped.chart.title(self.lang) if isinstance(skipped, model.Call) else None
                self._add(
                    op, "note", say("called", self.lang, title=title) if title else f"({skipped.source})"
                )

    def _watch(self, op: ops.Op, way: int, m: Memory) -> None:
        if op is not self._opened:
            self._open(op)
        self._opened = None
        self.rulings.update(op.rulings(way))
        if op.arrows:
            self._leave(op, op.arrows[way], m)
        elif isinstance(op, ops.Finish):
            ending = op.endings[way]
            reason = self._reason(ending.condition, None, m)
            self._add(
                op,
                "end",
                self.show.box(ending.text, () if self.program.interview else m),
                ending.outcome,
                reason,
                op.node.number,
            )
        elif isinstance(op, ops.Enter | ops.Return):
            self._calls += 1 if isinstance(op, ops.Enter) else -1
        elif isinstance(op, ops.Assign):
            self._assigned(op, m)
        elif isinstance(op, list_ops.RemoveAll | list_ops.RemoveOne | list_ops.Change):
            self._records_changed(op, m)
        self.before = tuple(m)

    def _reason(self, condition: Formula | None, text: Template | None, m: Memory) -> str:
        return (
            self.show.template(text, m)
            if text
            else explain(condition.expr, m, self.show)
            if condition
            else ""
        )

    def _leave(self, op: ops.Op, arrow: model.Exit, m: Memory) -> None:
        node = op.node
        self.arrows.add(arrow)
        if node.kind == "action":
            return
        source = node if node.kind == "question" else arrow
        if isinstance(op, ops.Decide):
            need = self.position.need
            reason = (
                say("decided_by", self.lang, player=self.show.player(need.player))
                if need and need.player
                else ""
            )
        else:
            reason = self._reason(source.condition, source.explain, m)
        text = self.show.box(source.text) if source.text else say("otherwise", self.lang)
        if not source.text and all(numbers := [case.number or "" for case in node.exits[:-1]]):
            text = say("not_cases", self.lang, cases=alternatives(numbers, self.lang))
        if node.kind == "cases" and node.number and not self._calls:
            self.path.append(node.number)
        self._add(
            op, "question" if node.kind == "question" else "case", text, arrow.id, reason, source.number
        )

    def _assigned(self, op: ops.Assign, m: Memory) -> None:
        """State shows when it changes; a var only if it has a label."""
        declaration, old, new = op.declaration, self.before[op.slot], m[op.slot]
        is_state = self.program.state_slots >> op.slot & 1
        if old != new if is_state else declaration.label.span:
            values = [
                self.show.value(declaration.type, value) for value in ((old, new) if is_state else (new,))
            ]
            self._add(op, "change", f"{declaration.label(self.lang)}: {' → '.join(values)}")

    def _records_changed(self, op: ops.Op, m: Memory) -> None:
        present = dict(self.program.tables.members(m))
        gone = [record for record, _ in self.program.tables.members(self.before) if record not in present]
        if gone:
            self.removed += gone
            self._add(op, "change", say("removed", self.lang, records=self.show.records(gone)))
        for record, table in present.items() if m[ROWS] is not self.before[ROWS] else ():
            for field, old, new in zip(
                (table.fields or {}).values(), self.before[ROWS][record], m[ROWS][record], strict=True
            ):
                if old != new:
                    name = self.show.record(record)
                    lost = gone and field.when_lost
                    self._add(
                        op,
                        "change",
                        f"{name} {lost(self.lang)}" if lost else f"{name}: {self.show.trait(field, new)}",
                    )
