"""Words the ways in which the state of a finished run can go on to the next run."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..compiling.compiler import compile_afterwards_entry
from ..errors import TrampelError
from ..messages import Message, translate
from ..model.declarations import ROSTER
from ..model.memory import Snapshot
from ..running.afterwards import Afterwards, AfterwardsOption
from ..running.machine import Position
from ..running.program import Program
from .presenter import Presenter

_compiled: WeakKeyDictionary[Program, Afterwards] = WeakKeyDictionary()


class WordedOption(NamedTuple):
    """A way on, with its state in words."""

    #: Its name under `afterwards`, and its label. Both are empty where the rules offer no choice.
    id: str
    label: str
    #: The state that the next run begins with, and then the records that are left out of it unasked.
    lines: list[str]
    #: What the next run begins with.
    last_memory: Snapshot


def afterwards_of(program: Program) -> Afterwards:
    if program not in _compiled:
        _compiled[program] = Afterwards(program.rules, partial(compile_afterwards_entry, program.rules))
    return _compiled[program]


def options(end: Position, presenter: Presenter) -> list[WordedOption]:
    """Returns at least one way. If the rules' steps fail, it says so and leaves the state as it is."""
    try:
        ways = afterwards_of(presenter.context.program).options(end, presenter.context)
    except TrampelError as error:
        label = translate(Message("afterwards-has-failed", cause=error.findings[0].content), presenter.lang)
        return [WordedOption("", label, state_lines(end.memory, presenter), end.memory)]
    return [
        WordedOption(
            id=way.ids[0] if way.label else "",
            label=presenter.template(way.label, end.memory) if way.label else "",
            lines=[*state_lines(way.last_memory, presenter), *_left_out(way, presenter)],
            last_memory=way.last_memory,
        )
        for way in ways
    ]


def state_lines(memory: Snapshot, presenter: Presenter) -> list[str]:
    return Presenter(presenter.context, presenter.lang, memory[ROSTER]).state_lines(memory)


def _left_out(way: AfterwardsOption, presenter: Presenter) -> list[str]:
    """Names the records that entries without a label remove, since no label tells of them."""
    presenter = Presenter(presenter.context, presenter.lang, way.memory[ROSTER])
    kept = set(presenter.context.program.record_lists.members(way.last_memory))
    lines = []
    for name, record_list in presenter.rules.record_lists.items():
        records = way.memory[presenter.rules.state[name].slot] or ()
        for line in presenter.by_owner([record for record in records if record not in kept]):
            lines.append(translate(Message("left-out", list=record_list.label, records=line), presenter.lang))
    return lines
