"""Turns the end of one run into the states that the next run can begin with."""

from __future__ import annotations

from dataclasses import dataclass

from ..model.declarations import ROSTER
from ..model.memory import Snapshot
from ..presentation.afterwards import worded_options
from ..presentation.presenter import Presenter
from ..running.state_data import StateData, state_as_data
from .player_spellings import with_spellings
from .run import Run, position_of, presenter_of


@dataclass(frozen=True)
class NextState:
    """The state that one option under `afterwards` leads to."""

    #: The option's id and label are both empty where the rules offer no choice.
    id: str
    label: str
    state: StateData
    #: The lines give the state in words, and then what it leaves out although no label says so.
    lines: list[str]


def next_states(run: Run) -> list[NextState]:
    """Returns a state for each option of a finished run. There is at least one."""
    presenter = presenter_of(run)
    return [
        NextState(option.id, option.label, _as_file(option.last_memory, presenter), option.lines)
        for option in worded_options(position_of(run), presenter)
    ]


def _as_file(memory: Snapshot, presenter: Presenter) -> StateData:
    """Returns a memory as a state file has it.

    Made-up ids that nothing points to are left out, so that the next run counts from 1 again.
    """
    rules = presenter.rules
    roster = memory[ROSTER]
    state = state_as_data(rules, memory, short=True)
    lists = [record_list for name, record_list in rules.record_lists.items() if name in state]
    kept_ids = {roster.own_id(record) for record in range(len(roster.ids))}
    records = [(record_list, record) for record_list in lists for record in state[record_list.name]]
    for record_list, record in records:
        kept_ids.update(record.get(reference.name) for reference in record_list.references.values())
    for _, record in records:
        if record["id"] not in kept_ids:
            del record["id"]
    return with_spellings(state, rules.state_declarations, presenter)
