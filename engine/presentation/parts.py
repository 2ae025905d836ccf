"""Names the parts of a set of rules as the cards do, and says in words what each of them holds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from ..changes import ChangeKind, Part, split_into_parts
from ..messages import Joined, Message, Text, Translatable, translate
from ..model.charts import ActionNode, BaseNode, Case, Chart, Check, EndNode, Exit, Node, logic_lines
from ..model.declarations import Declaration
from ..model.formulas import ModifierRow, Modifiers
from ..model.own_dice import OwnDie
from ..model.rules import AfterwardsEntry, Measure, Outcome, Ruling, Setting, TermDefinition
from ..model.steps import priorities_of
from ..model.tables import Cell, Table
from ..model.types import Member, Named
from .assumptions import status_label
from .modifiers import limits_in_words, row_in_words, worded_modifiers
from .node_labels import arrow_label, exception_in_words, numbered
from .presenter import Presenter
from .printed_steps import lines_of_step

_KINDS: dict[ChangeKind, Message] = {
    "box": Message("part-box"),
    "edge": Message("part-edge"),
    "term": Message("part-term"),
    "table": Message("part-table"),
    "modifier": Message("part-modifier"),
    "die": Message("part-die"),
    "setting": Message("part-setting"),
    "state": Message("part-state"),
    "var": Message("part-var"),
    "check": Message("part-check"),
    "measure": Message("part-measure"),
    "afterwards": Message("part-afterwards"),
    "ruling": Message("part-ruling"),
    "flow": Message("part-flow"),
    "outcome": Message("part-outcome"),
    "bounds": Message("part-bounds"),
}
#: A term is named by at most this many of the boxes that use it.
_MOST_USERS = 2


class PartPresenter:
    """Words the parts of one set of rules, in the presenter's language."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self.rules = presenter.rules
        self.lang = presenter.lang

    def subject(self, part: Part, users: Sequence[str] = ()) -> str:
        """Returns what players call the part. A term has no label, so it goes by the boxes that use it."""
        return translate(self._subject(part, users), self.lang)

    def _subject(self, part: Part, users: Sequence[str]) -> Translatable:
        if part.kind == "edge" and part.node and isinstance(part.content, Exit):
            return self._arrow(part.node, part.content)
        if part.kind == "edge":
            return Message("part-start")
        if part.kind == "term" and users:
            boxes = [Message("quoted-words", words=text) for text in users[:_MOST_USERS]]
            return Message(
                "part-rule-behind", boxes=Joined((*boxes, *(["…"] if users[_MOST_USERS:] else [])))
            )
        holders = [self._parts.get((part.kind, part.path[:end])) for end in range(1, len(part.path))]
        named = [holder for holder in holders if holder and not holder.node and holder.path[-1]]
        labels = " › ".join(dict.fromkeys(map(self._label, [*named, part])))
        return Message("part-with-label", kind=_KINDS[part.kind], label=labels)

    @cached_property
    def _parts(self) -> dict[tuple[ChangeKind, tuple[str, ...]], Part]:
        return split_into_parts(self.rules, {})

    def _arrow(self, node: Node, exit: Exit) -> Translatable:
        if isinstance(exit, Case):
            return Message("part-arrow", box=self.box(exit))
        if isinstance(node, ActionNode):
            return Message("part-arrow", box=self.box(node))
        answer = arrow_label(node, exit, self._presenter) or Message("none-of-these")
        return Message("part-answer", box=self.box(node), answer=answer)

    def box(self, box: Node | Case) -> str:
        """Returns a box's number and text on one line. Cases without a heading go by the first of them."""
        if box.text is None:
            return f"{self.box(next(exit for exit in box.exits if isinstance(exit, Case)))} …"
        return " ".join(numbered(box.number, self._presenter.box(box.text)).split())

    def _label(self, part: Part) -> str:
        label: Translatable | None = None
        match part.content:
            case BaseNode() if part.node:
                label = self.box(part.node)
            case Case() as case:
                label = self.box(case)
            case Setting() as setting:
                label = setting.declaration.label
            case Table(title=label) | Chart(title=label) | Modifiers(title=label):
                pass
            case ModifierRow() as row:
                label = self._presenter.box(row.label)
            case Named(label=label) | OwnDie(label=label) | Outcome(label=label) | Measure(label=label):
                pass
            case AfterwardsEntry(label=text) | Check(message=text) if text:
                label = re.sub(r"\{[^}]*\}", "…", text.as_written(self.lang))
        return translate(label or "", self.lang) or (part.path[-1] if part.path else "") or part.name

    def value(self, part: Part) -> str:
        """Returns what the part holds in players' words, or nothing if only its formulas can say that."""
        match part.content:
            case Exit(target=str(id)) | str(id) if part.kind == "edge" and part.chart:
                return self.box(part.chart.nodes[id])
            case EndNode() as end:
                exceptions = [exception_in_words(ending, self._presenter) for ending in end.endings[:-1]]
                return "; ".join([self.box(end), *exceptions])
            case Setting(declaration=declaration):
                return self._presenter.value(declaration.type, declaration.default)
            case TermDefinition() as term:
                return self._meaning(term)
            case Modifiers() as modifiers:
                return limits_in_words(modifiers, self.lang)
            case ModifierRow() as row:
                return row_in_words(row, self._presenter)
            case Member() as member:
                return self._attributes(part, member)
            case Ruling() as ruling:
                return translate(Joined((status_label(ruling.status), ruling.reason), ": "), self.lang)
            case tuple(cells):
                return " | ".join(cell.written for cell in cells if isinstance(cell, Cell))
        return self._label(part) if part.kind == "box" else ""

    def logic(self, box: Node | Case, *, in_words: bool) -> list[str]:
        """Returns a box's conditions and steps as written. With `in_words`, priorities go by their labels."""
        lines = logic_lines(box)
        if not in_words or isinstance(box, Case):
            return lines
        worded = [
            " · ".join(lines_of_step(step, self._presenter)) for step in box.steps if priorities_of(step)
        ]
        sources = {step.head.source for step in box.steps if priorities_of(step)}
        return [*(line.rpartition(", prefer: ")[0] if line in sources else line for line in lines), *worded]

    def grid(self, part: Part) -> tuple[tuple[str, ...], ...]:
        """Returns the cells of a table or a list of modifiers, header first, and nothing for other parts."""
        match part.content:
            case Modifiers() as modifiers:
                worded = worded_modifiers(modifiers, self._presenter)
                return tuple(map(tuple, [worded.header, *worded.rows]))
            case Table() as table:
                header = (table.corner, *(column.written for column in table.columns))
                rows = zip(table.rows, table.cells, strict=True)
                return (header, *((row.written, *(cell.written for cell in cells)) for row, cells in rows))
        return ()

    def _meaning(self, term: TermDefinition) -> str:
        """Returns what a term means, or else names the tables that it reads."""
        names = re.findall(r"\w+", term.source)
        titles: list[Text] = [table.title for name, table in self.rules.tables.items() if name in names]
        by_table = Joined(tuple(Message("by-the-table", title=title) for title in titles))
        return translate(term.means or by_table, self.lang)

    def _attributes(self, part: Part, member: Member) -> str:
        lines = []
        for name, value in member.attributes.items():
            attribute = self._parts[part.kind, (*part.path[:-1], "", name)].content
            assert isinstance(attribute, Declaration)
            lines.append(f"{attribute.label(self.lang)}: {self._presenter.value(attribute.type, value)}")
        return ", ".join(lines)

    def rulings(self, part: Part) -> list[Ruling]:
        """Returns the rulings that the part itself names."""
        ids: Sequence[str | None] = part.node.rulings if part.node else ()
        match part.content:
            case Setting() as setting:
                return [] if setting.ruling_id and setting.ruling.is_mark else [setting.ruling]
            case TermDefinition(ruling=id) | Table(ruling=id) | OwnDie(ruling=id) | Exit(ruling=str(id)):
                ids = [id]
            case Modifiers(ruling=id) | ModifierRow(ruling=id):
                ids = [id]
        return [self.rules.rulings[id] for id in ids if id and not self.rules.rulings[id].is_mark]
