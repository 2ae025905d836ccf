"""Words the options under `afterwards`, by which the state of a finished run passes to the next run."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..compiling.compiler import compile_afterwards_entry
from ..errors import TrampelError
from ..messages import Message, translate
from ..model.memory import Snapshot
from ..running.afterwards import Afterwards, AfterwardsOption
from ..running.machine import Position
from ..running.program import Program
from .presenter import Presenter

_compiled: WeakKeyDictionary[Program, Afterwards] = WeakKeyDictionary()


class WordedOption(NamedTuple):
    """One option under `afterwards`, with its label and its resulting state in words."""

    #: The id and the label are both empty where the rules offer no choice.
    id: str
    label: str
    #: The lines give the state that the next run begins with, and then the records that it leaves out
    #: unasked.
    lines: list[str]
    #: The next run begins with this memory.
    last_memory: Snapshot


def afterwards_of(program: Program) -> Afterwards:
    """Returns the compiled `afterwards` section of a program's rules. It is compiled only once."""
    if program not in _compiled:
        _compiled[program] = Afterwards(program.rules, partial(compile_afterwards_entry, program.rules))
    return _compiled[program]


def worded_options(end: Position, presenter: Presenter) -> list[WordedOption]:
    """Returns at least one option. If the rules' steps fail, that option says so and keeps the state."""
    try:
        options = afterwards_of(presenter.context.program).options(end, presenter.context)
    except TrampelError as error:
        label = translate(Message("afterwards-has-failed", cause=error.findings[0].content), presenter.lang)
        return [WordedOption("", label, _state_lines(end.memory, presenter), end.memory)]
    return [
        WordedOption(
            id=option.ids[0] if option.label else "",
            label=presenter.template(option.label, end.memory) if option.label else "",
            lines=[*_state_lines(option.last_memory, presenter), *_left_out(option, presenter)],
            last_memory=option.last_memory,
        )
        for option in options
    ]


def _state_lines(memory: Snapshot, presenter: Presenter) -> list[str]:
    return presenter.at(memory).state_lines(memory)


def _left_out(option: AfterwardsOption, presenter: Presenter) -> list[str]:
    """Names the records that entries without a label remove, since no label tells of them."""
    presenter = presenter.at(option.memory)
    kept = set(presenter.context.program.record_lists.members(option.last_memory))
    lines = []
    for name, record_list in presenter.rules.record_lists.items():
        records = option.memory[presenter.rules.state[name].slot] or ()
        for line in presenter.by_owner([record for record in records if record not in kept]):
            lines.append(translate(Message("left-out", list=record_list.label, records=line), presenter.lang))
    return lines
