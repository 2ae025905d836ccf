"""The ways in which the state of a finished run can go on to the next run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from ..analysis.measuring import measure
from ..compiling.codegen import compile_formula
from ..compiling.compiler import compile_program
from ..model.declarations import OUTCOME, ROSTER
from ..model.rules import Sequel
from ..running.machine import Position, step
from ..running.memory import Snapshot
from ..running.ops import Evaluator
from ..running.program import Program
from .presenter import Presenter

_programs: WeakKeyDictionary[Sequel, Program] = WeakKeyDictionary()


@dataclass(frozen=True)
class WayOn:
    #: Its name under `afterwards`, and its label. Both are empty where the rules offer no choice.
    id: str
    label: str
    #: After its own steps, and after those of every way as well.
    memory: Snapshot
    last_memory: Snapshot


def ways_on(end: Position, presenter: Presenter) -> list[WayOn]:
    """There is at least one. Raises `RunError` if the steps of one fail."""
    sequels = {
        id: sequel for id, sequel in presenter.rules.sequels.items() if _applies(sequel, end, presenter)
    }
    always = [sequel for sequel in sequels.values() if sequel.label is None]
    ways = []
    for id, sequel in sequels.items():
        if sequel.label:
            label = presenter.template(sequel.label, end.memory)
            memory = _after([sequel], end.memory, end.outcome, presenter)
            ways.append(WayOn(id, label, memory, _after(always, memory, end.outcome, presenter)))
    return ways or [WayOn("", "", end.memory, _after(always, end.memory, end.outcome, presenter))]


def state_lines(way: WayOn, presenter: Presenter) -> list[str]:
    return Presenter(presenter.constants, presenter.lang, way.memory[ROSTER]).state_lines(way.memory)


def _applies(sequel: Sequel, end: Position, presenter: Presenter) -> bool:
    if sequel.condition is None:
        return True
    return bool(measure(Evaluator(sequel.condition, compile_formula), end, presenter.constants))


def _after(sequels: Sequence[Sequel], memory: Snapshot, outcome: str, presenter: Presenter) -> Snapshot:
    rules = presenter.rules
    for sequel in sequels:
        if sequel not in _programs:
            alone = replace(
                rules, chart=sequel.chart, charts=(sequel.chart,), sequels={}, measures={}, ensure={}
            )
            _programs[sequel] = compile_program(alone)
        program = _programs[sequel]
        start = [*memory[: rules.slot_count], *program.blank_memory[rules.slot_count :]]
        start[OUTCOME] = outcome
        memory = step(program, presenter.constants, Position(program.start, tuple(start))).memory
    return memory
