"""Records the coverage of a comparison's runs, and finds the changes that no run has put to the test."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ...changes import Change, Part
from ...model.charts import Ending, EndNode, Exit, Node
from ...model.declarations import Declaration
from ...model.formulas import Formula
from ...model.memory import Memory
from ...model.rules import AfterwardsEntry, Setting
from ...model.steps import Step, all_steps
from ...model.tables import Cell, Table
from ...model.types import Member
from ...running import ops
from ...running.constants import ReadSet
from ...running.context import Reading, TableRead
from ...running.program import Program

#: A setting, term, table or die, by its kind and name. An attribute of enum values counts as a setting.
_Name = tuple[str, str]


@dataclass
class CoverageData:
    """What the runs of one version have covered, in numbers and names that can be sent between processes."""

    #: Each exit taken, by the index of its op and its own.
    exits: set[tuple[int, int]] = field(default_factory=set)
    settings: set[str] = field(default_factory=set)
    terms: set[str] = field(default_factory=set)
    #: Each attribute that was read, with the enum value that has it.
    attributes: set[tuple[str, str]] = field(default_factory=set)
    #: Each cell that was read, by its table, the heading of its row, and its column.
    cells: set[tuple[str, str, int]] = field(default_factory=set)
    #: The entries under `afterwards` that applied, and their steps that ran, as written.
    afterwards: set[str] = field(default_factory=set)
    steps_afterwards: set[str] = field(default_factory=set)

    def add(self, other: CoverageData) -> None:
        self.exits |= other.exits
        self.settings |= other.settings
        self.terms |= other.terms
        self.attributes |= other.attributes
        self.cells |= other.cells
        self.afterwards |= other.afterwards
        self.steps_afterwards |= other.steps_afterwards

    def note_step_afterwards(self, op: ops.Op, exit_index: int, memory: Memory) -> None:
        if op.place.step:
            self.steps_afterwards.add(op.place.step.head.source)

    def note_reading(self, reading: Reading) -> None:
        if isinstance(reading, TableRead):
            table, row, column = reading.place
            self.cells.add((table.name, table.rows[row].written, column))

    def note_reads(self, reads: ReadSet) -> None:
        self.settings.update(declaration.name for declaration in reads.constants)
        self.attributes.update((attribute.name, member) for attribute, member in reads.attributes())
        self.terms.update(term.name for term in reads.terms)


def unreached(changes: Sequence[Change], old: Coverage, new: Coverage) -> list[Change]:
    """Returns the changes that runs could come to, but that none did. It assumes that no state differed."""
    one_sided = {
        (change.kind, change.part.path) for change in changes if not (change.before and change.after)
    }
    missed = []
    for change in changes:
        part = change.part
        if not change.can_change_a_run or (part.kind, part.path[:-1]) in one_sided:
            continue
        verdicts = [
            old.has_reached(change.before, change.after),
            new.has_reached(change.after, change.before),
        ]
        if _changes_which_states_are_read(change) or (False in verdicts and True not in verdicts):
            missed.append(change)
    return missed


def _changes_which_states_are_read(change: Change) -> bool:
    """Whether any state that the change concerns would have differed, so that none was within the bounds."""
    if change.kind != "state":
        # No run shows which value players mean by a label that has moved.
        return change.kind in ("var", "setting") and bool(change.respelling)
    if change.before and change.after:
        is_declaration = isinstance(change.after.content, Declaration)
        return bool(change.respelling) or (is_declaration and change.before.summary != change.after.summary)
    return isinstance(change.part.content, Member)


class Coverage:
    """Tells which parts of one version of the rules its runs have reached."""

    def __init__(self, program: Program, coverage: CoverageData) -> None:
        self._data = coverage
        rules = program.rules
        indexes = {program.start, *(program.ops[index].targets[exit] for index, exit in coverage.exits)}
        reached = [program.ops[index] for index in indexes]
        self._nodes = {op.place.node for op in reached if op.opens_node}
        self._steps: set[Step | Ending | None] = {op.place.step for op in reached}
        self._exits: set[Exit] = set()
        for op, exit_index in ((program.ops[index], exit_index) for index, exit_index in coverage.exits):
            if isinstance(op, ops.Finish):
                self._steps.add(op.endings[exit_index])
            elif op.node_exits:
                self._exits.add(op.node_exits[exit_index])
        of_afterwards = {id: set(_names_in(entry.formulas)) for id, entry in rules.afterwards.items()}
        #: The names that the checks use. Every state goes through the checks, which record nothing.
        self._in_checks = set(_names_in(formula for check in rules.checks for formula in check.formulas))
        self._used = set(_names_of_ops(program, program.ops)).union(*of_afterwards.values())
        self._met = set(_names_of_ops(program, reached)).union(
            *map(of_afterwards.__getitem__, coverage.afterwards)
        )

    def has_reached(self, part: Part | None, counterpart: Part | None) -> bool | None:
        """Whether a run came to what is different in a part. Returns None where no run has a use for the
        part.
        """
        if part is None:
            return None
        match part.content:
            case Exit():
                return part.content in self._exits
            case Member():
                return self._has_read_attributes(part.content, counterpart)
            case _ if part.node:
                return self._has_run(part.node, counterpart.node if counterpart else None)
            case AfterwardsEntry():
                return part.name in self._data.afterwards and self._has_run_afterwards(
                    part.content, counterpart
                )
        return self._has_used(part, counterpart)

    def _has_run(self, node: Node, counterpart: Node | None) -> bool | None:
        if node not in self._nodes:
            return False
        own = _steps_of(node)
        others = _steps_of(counterpart) if counterpart else {}
        if changed := [step for step, written in own.items() if written not in others.values()]:
            return self._steps.issuperset(changed)
        # If only the other version has changed steps, it is for that version to say.
        return True if set(others.values()) <= set(own.values()) else None

    def _has_run_afterwards(self, entry: AfterwardsEntry, counterpart: Part | None) -> bool:
        other = counterpart.content if counterpart else None
        unchanged = _steps_of(other.action).values() if isinstance(other, AfterwardsEntry) else ()
        return {*_steps_of(entry.action).values()} <= {*unchanged, *self._data.steps_afterwards}

    def _has_read_attributes(self, member: Member, counterpart: Part | None) -> bool | None:
        if counterpart is None or not isinstance(counterpart.content, Member):
            return None
        others = counterpart.content.attributes
        changed = [name for name, value in member.attributes.items() if value != others.get(name, value)]
        telling = [name for name in changed if ("setting", name) in self._used - self._in_checks]
        return all((name, member.name) in self._data.attributes for name in telling) if telling else None

    def _has_used(self, part: Part, counterpart: Part | None) -> bool | None:
        kind = "term" if part.kind == "modifier" else part.kind
        name = (kind, part.path[0] if part.path else "")
        if name not in self._used - self._in_checks:
            return None
        if kind == "term":
            return part.name in self._data.terms
        match part.content, counterpart.content if counterpart else ():
            case Setting(), _:
                return part.name in self._data.settings
            case tuple(cells), tuple(others):
                return all(
                    (*part.path, column) in self._data.cells for column in _changed_cells(cells, others)
                )
            case Table() as table, Table() as other:
                read = {column for name, _, column in self._data.cells if name == table.name}
                return bool(read) and _changed_headings(table, other) <= read
        return name in self._met


def _changed_cells(row: Sequence[Cell], others: Sequence[Cell]) -> list[int]:
    values = {column: cell.value for column, cell in enumerate(others)}
    return [column for column, cell in enumerate(row) if values.get(column, ()) != cell.value]


def _changed_headings(table: Table, other: Table) -> set[int]:
    known = [heading.written for heading in other.columns]
    return {column for column, heading in enumerate(table.columns) if heading.written not in known}


def _steps_of(node: Node) -> dict[Step | Ending, object]:
    """Returns the steps or endings of a box, each as it is written."""
    if isinstance(node, EndNode):
        return {
            ending: (ending.outcome, ending.condition and ending.condition.source, *_sources(ending))
            for ending in node.endings
        }
    return {step: step.head.source for step in all_steps(node.steps)}


def _sources(ending: Ending) -> list[str]:
    return [formula.source for formula in ending.text.formulas]


def _names_of_ops(program: Program, among: Iterable[ops.Op]) -> Iterator[_Name]:
    for op in among:
        yield from _names_in(program.accesses[op.index].formulas)
        if isinstance(op, ops.RollDice) and op.roll.own_die:
            yield "die", op.roll.own_die.die.name


def _names_in(formulas: Iterable[Formula]) -> Iterator[_Name]:
    for effects in (formula.effects for formula in formulas):
        yield from (("setting", declaration.name) for declaration in effects.constants)
        yield from (("term", term.name) for term in effects.terms)
        yield from (("table", table.name) for table in effects.lookups)
