"""A chart as boxes and arrows with their words. Every output format starts from this."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from trampel.engine.api import (
    Exit,
    Node,
    Phrasebook,
    Presenter,
    Tracer,
    assumption_lines,
    box_assumptions,
    logic_lines,
    say,
)

caption = Phrasebook(Path(__file__).with_name("phrases.yaml"))
FOOTNOTE = "*"


@dataclass(frozen=True, eq=False)
class Box:
    #: `question`, `case`, `otherwise`, `fork`, `action`, `call`, `end` or `connector`.
    kind: str
    #: The node that it shows, and what sets it apart from other boxes of that node.
    node: str
    part: str = ""
    number: str | None = None
    text: str = ""
    #: Conditions and steps.
    notes: tuple[str, ...] = ()
    #: Entries of the legend.
    marks: tuple[str, ...] = ()
    turn_over: bool = False
    visited: bool = False

    @property
    def prefix(self) -> str:
        return f"{self.number.rstrip('.')}. " if self.number and self.kind != "fork" else ""

    @property
    def lines(self) -> list[str]:
        """All its words, for formats that lay them out themselves."""
        marks = f" ({', '.join(self.marks)})" if self.marks else ""
        return [*f"{self.prefix}{self.text}{marks}".splitlines(), *self.notes]


@dataclass(frozen=True, eq=False)
class Arrow:
    source: Box
    target: Box
    #: The flow's edge that it stands for. One that only leads to a case, or on from a connector, has none.
    exit: Exit | None = None
    word: str = ""
    mark: str | None = None
    taken: bool = False

    @property
    def label(self) -> str:
        return f"{self.word} ({self.mark})" if self.word and self.mark else self.word or self.mark or ""


@dataclass(frozen=True)
class Diagram:
    lang: str
    title: str
    footer: str
    #: The start comes first.
    boxes: list[Box]
    arrows: list[Arrow]
    legend: dict[str, str] = field(default_factory=dict)


def diagram_of(show: Presenter, *, conditions: bool = False, trace: Tracer | None = None) -> Diagram:
    builder = _Builder(show, conditions, trace)
    rules, lang = show.rules, show.lang
    chart = rules.chart
    nodes = sorted(chart.nodes.values(), key=lambda node: node.id != chart.start)
    # Marks are numbered as they are met, and an end is met at the first arrow into it.
    met = [
        found
        for node in nodes
        for found in (node, *(chart.nodes.get(e.target or "") for e in node.exits))
        if found and (found is node or found.kind == "end")
    ]
    boxes = {node.id: builder.box(node) for node in dict.fromkeys(met)}
    for node in nodes:
        for exit in node.exits:
            builder.arrow(node, boxes[node.id], exit, boxes.get(exit.target or ""))
    shown = [
        box
        for box in boxes.values()
        if box.kind != "end" or box.node == chart.start or not builder.copies.get(box)
    ]
    version = rules.version and caption("version", lang, version=rules.version)
    footer = " · ".join(filter(None, [rules.pack(lang) if rules.pack else None, version, chart.name]))
    legend = {mark: text for text, mark in builder.marks.items()}
    legend |= {FOOTNOTE: "\n".join(builder.footnotes)} if builder.footnotes else {}
    return Diagram(lang, chart.title(lang), footer, shown + builder.extra, builder.arrows, legend)


class _Builder:
    def __init__(self, show: Presenter, conditions: bool, trace: Tracer | None) -> None:
        self.show, self.conditions = show, conditions
        self.visited: Collection[Node] = trace.nodes if trace else ()
        self.taken: Collection[Exit] = trace.arrows if trace else ()
        self.extra: list[Box] = []
        self.arrows: list[Arrow] = []
        self.copies: dict[Box, int] = {}
        self.marks: dict[str, str] = {}
        self.footnotes: dict[str, None] = {}
        self._exit_marks: dict[Exit, tuple[tuple[str, ...], tuple[str, ...]]] = {}

    def _lines(self, part: Node | Exit | None, rulings: Iterable[str | None]) -> list[str]:
        return assumption_lines(box_assumptions(part, rulings, self.show), self.show.lang)

    def mark(self, part: Node | Exit | None, rulings: Iterable[str | None]) -> tuple[str, ...]:
        marks = [
            self.marks.setdefault(line, f"R{len(self.marks) + 1}") for line in self._lines(part, rulings)
        ]
        return tuple(sorted(marks, key=lambda mark: int(mark[1:])))

    def box(self, node: Node) -> Box:
        kind = (
            "fork" if node.kind == "cases" else "call" if node.kind == "action" and node.calls else node.kind
        )
        numbers = [exit.number for exit in node.exits if exit.number]
        marks = self.mark(node, [*node.rulings, *(step.ruling for step in node.all_steps())])
        for exit in node.exits:
            # A fork is just a dot, so its cases carry its marks.
            of_case = self.mark(exit, [*node.rulings, exit.box_ruling]) if exit.text else ()
            self._exit_marks[exit] = of_case, self.mark(None, [exit.ruling])
        # An end stands in many places, so its exceptions get a footnote and no tag.
        exceptions = self._lines(None, [ending.ruling for ending in node.endings])
        self.footnotes |= dict.fromkeys(exceptions)
        return Box(
            kind,
            node.id,
            number=node.number or (_span(numbers) if numbers else None),
            text=self.show.box(node.text) + FOOTNOTE * bool(exceptions),
            notes=(f"id: {node.id}", *logic_lines(node)) if self.conditions else (),
            marks=() if kind == "fork" else marks,
            turn_over=node.turn_over,
            visited=node in self.visited,
        )

    def arrow(self, node: Node, source: Box, exit: Exit, target: Box | None) -> None:
        lang, taken = self.show.lang, exit in self.taken
        marks, own_marks = self._exit_marks[exit]
        word = say(exit.id, lang) if node.kind == "question" else ""
        if node.kind == "cases":
            text = self.show.box(exit.text) if exit.text else caption("otherwise", lang)
            notes = tuple(logic_lines(exit)) if self.conditions else ()
            case = Box(
                "case" if exit.text else "otherwise",
                node.id,
                exit.id,
                exit.number,
                text,
                notes,
                marks,
                visited=taken,
            )
            self.extra.append(case)
            self.arrows.append(Arrow(source, case, taken=taken))
            source, word = case, say("yes", lang) if text.endswith("?") else ""
        if target is None:
            return
        if target.kind == "end":
            # Drawn once for each arrow, an end needs no line across the chart.
            self.copies[target] = count = self.copies.get(target, 0) + 1
            is_start = target.node == self.show.rules.chart.start
            target = replace(
                target, part=str(count) if count > 1 or is_start else "", visited=taken, turn_over=False
            )
            self.extra.append(target)
        self.arrows.append(Arrow(source, target, exit, word, next(iter(own_marks), None), taken))


def _span(numbers: list[str]) -> str:
    """`9a–c` for 9a, 9b and 9c."""
    first, last = numbers[0], numbers[-1]
    if first == last:
        return first
    return f"{first}–{last[-1] if first[:-1] == last[:-1] and last[-1].isalpha() else last}"
