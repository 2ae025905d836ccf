"""The checked, frozen model of a flow. Running, drawing and analysis all start from it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..findings import Finding
from ..messages import Text
from ..reading.tree import Map
from ..source import Source, Span
from .expressions.scope import Scope, Variable
from .expressions.typed import Formula, Template
from .expressions.types import Declaration
from .phrases import say

#: How the id begins of the ruling that a house rule's change gets when it names none of its own.
HOUSE_RULE = "house-rule"


@dataclass(frozen=True, kw_only=True, eq=False)
class Step:
    span: Span
    #: The step as written, on one line.
    source: str
    guard: Formula | None
    ruling: str | None


@dataclass(frozen=True, eq=False)
class Set(Step):
    assignments: tuple[tuple[Variable, Formula], ...]


@dataclass(frozen=True, eq=False)
class Roll(Step):
    dice: Formula
    count: Formula | None
    by: Formula | None
    about: Formula | None
    total: Variable | None
    faces: Variable | None
    prompt: Template | None


@dataclass(frozen=True, eq=False)
class Pick(Step):
    items: Formula
    #: None for a lot.
    by: Formula | None
    into: Variable
    prompt: Template | None


@dataclass(frozen=True, eq=False)
class Remove(Step):
    records: Formula


@dataclass(frozen=True, eq=False)
class ThinOut(Step):
    records: Formula
    #: None for a lot.
    by: Formula | None
    until: Formula | None
    count: Formula | None
    prompt: Template | None


@dataclass(frozen=True, eq=False)
class Update(Step):
    records: Formula
    #: Each value takes the record as its argument.
    assignments: tuple[tuple[Declaration, Formula], ...]


@dataclass(frozen=True, eq=False)
class ForEach(Step):
    items: Formula
    into: Variable
    steps: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Call(Step):
    chart: Chart
    arguments: tuple[tuple[Variable, Formula], ...]
    outcome: Variable | None
    #: Each var of the caller with the result that it takes.
    results: tuple[tuple[Variable, Variable], ...]


@dataclass(frozen=True, eq=False)
class Exit:
    """An arrow out of a node. A case has a box of its own on the way, and so has `text`."""

    #: `yes`, `no`, `next`, `otherwise`, or the id of a case.
    id: str
    #: None if the target has been reported as wrong.
    target: str | None
    span: Span
    ruling: str | None = None
    number: str | None = None
    text: Template | None = None
    condition: Formula | None = None
    only_if: Formula | None = None
    explain: Template | None = None
    box_ruling: str | None = None


@dataclass(frozen=True, eq=False)
class Ending:
    """One outcome of an end node. The last has no condition."""

    outcome: str
    text: Template
    condition: Formula | None = None
    ruling: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Node:
    id: str
    #: `question`, `cases`, `action` or `end`.
    kind: str
    span: Span
    text: Template
    number: str | None = None
    rulings: tuple[str, ...] = ()
    quiet: bool = False
    turn_over: bool = False
    steps: tuple[Step, ...] = ()
    exits: tuple[Exit, ...] = ()
    endings: tuple[Ending, ...] = ()
    #: A question's `if`.
    condition: Formula | None = None
    explain: Template | None = None
    first_match: bool = False
    #: The names that its expressions use, through all terms.
    names: frozenset[str] = frozenset()
    by: Formula | None = None
    ask: Formula | None = None
    ask_if: Formula | None = None
    prompt: Template | None = None

    @property
    def is_computed(self) -> bool:
        """Whether conditions decide here, unless `ask_if` holds."""
        return bool(self.condition) or any(exit.condition for exit in self.exits)

    @property
    def calls(self) -> list[Chart]:
        return [step.chart for step in self.all_steps() if isinstance(step, Call)]

    def all_steps(self) -> Iterator[Step]:
        pending = list(reversed(self.steps))
        while pending:
            yield (step := pending.pop())
            pending.extend(reversed(step.steps) if isinstance(step, ForEach) else ())


def logic_lines(box: Node | Exit) -> list[str]:
    """The conditions and steps of a box or case, as written."""

    def written(**formulas: Formula | None) -> list[str]:
        return [f"{key.removesuffix('_')}: {formula.source}" for key, formula in formulas.items() if formula]

    if isinstance(box, Exit):
        return written(only_if=box.only_if, if_=box.condition)
    return [
        *written(ask_if=box.ask_if, ask=box.ask, by=box.by),
        *(step.source for step in box.steps),
        *written(if_=box.condition),
        *["match: first"] * box.first_match,
        *(f"{ending.outcome} if: {ending.condition.source}" for ending in box.endings if ending.condition),
    ]


@dataclass(frozen=True, eq=False)
class Chart:
    """One flow file."""

    name: str
    path: Path
    title: Text
    start: str
    nodes: Mapping[str, Node]
    #: All working values, `args` and `results` included.
    vars: dict[str, Variable]
    args: tuple[str, ...]
    results: tuple[str, ...]

    @property
    def outcomes(self) -> list[str]:
        return list(dict.fromkeys(e.outcome for node in self.nodes.values() for e in node.endings))


@dataclass(frozen=True)
class Ruling:
    status: str
    reason: Text


@dataclass(frozen=True, eq=False)
class Setting:
    key: int
    declaration: Declaration
    ruling: Ruling
    ruling_id: str | None
    prominent: bool


@dataclass(frozen=True, eq=False)
class Check:
    id: str
    #: With `each`, `require` and `message` take a record as their argument.
    each: Formula | None
    require: Formula
    message: Template | None


@dataclass(frozen=True, eq=False)
class Measure:
    label: Text
    formula: Formula


@dataclass(frozen=True)
class Outcome:
    label: Text
    gap: bool = False


@dataclass(frozen=True, eq=False)
class Rules:
    """A flow with its sub-flows and its game."""

    chart: Chart
    #: Sub-flows before their callers; `chart` is the last.
    charts: tuple[Chart, ...]
    #: The names that a measure sees.
    scope: Scope
    pack: Text | None
    version: str | None
    settings: Mapping[str, Setting]
    rulings: Mapping[str, Ruling]
    outcomes: Mapping[str, Outcome]
    checks: tuple[Check, ...]
    summary: tuple[Template, ...]
    measures: Mapping[str, Measure]
    ensure: Mapping[str, Formula]
    #: For each name, the game's part and the flow's part, as written.
    bounds: Mapping[str, tuple[Map, ...]]
    sources: tuple[Source, ...]
    #: The slots of the names that `as` gives.
    temporaries: tuple[Variable, ...]
    warnings: tuple[Finding, ...] = field(default=())

    @property
    def state(self) -> dict[str, Variable]:
        return self.scope.world.state

    @property
    def tables(self) -> dict[str, Variable]:
        return self.scope.world.tables

    def language(self, code: str) -> str:
        """One that neither trampel nor the title has gives way to the title's first, so as not to mix two."""
        known = [*self.chart.title.versions, *say.entries["yes"]]
        return code if code in known or code.partition("-")[0] in known else next(filter(None, known))

    def outcome(self, name: str) -> Outcome:
        return self.outcomes.get(name) or Outcome(Text.plain(name))
