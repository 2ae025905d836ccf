"""From the end of one run to the start of the next."""

from __future__ import annotations

from dataclasses import dataclass

from ..model.declarations import ROSTER, RecordList
from ..model.memory import Snapshot
from ..presentation.afterwards import options
from ..presentation.presenter import Presenter
from ..running.state_data import StateData, state_as_data
from .player_spellings import with_spellings
from .run import Run, position_of, presenter_of


@dataclass(frozen=True)
class NextState:
    #: Its name under `afterwards`, and its label. Both are empty where the rules offer no choice.
    id: str
    label: str
    state: StateData
    #: The state in words, and then what is left out of it though no label says so.
    lines: list[str]


def next_states(run: Run) -> list[NextState]:
    """Returns each state that a finished run can go on with. There is at least one."""
    presenter = presenter_of(run)
    return [
        NextState(way.id, way.label, _as_file(way.last_memory, presenter), way.lines)
        for way in options(position_of(run), presenter)
    ]


def _as_file(memory: Snapshot, presenter: Presenter) -> StateData:
    """Made-up ids that nothing points to are left out, so that the next run counts from 1 again."""
    rules = presenter.rules
    roster = memory[ROSTER]
    state = state_as_data(rules, memory, short=True)
    lists = [record_list for name, record_list in rules.record_lists.items() if name in state]
    kept_ids = {roster.own_id(record) for record in range(len(roster.ids))}
    for record_list in lists:
        kept_ids |= _ids_pointed_to(record_list, state)
    for record_list in lists:
        for record in state[record_list.name]:
            if record["id"] not in kept_ids:
                del record["id"]
    return with_spellings(state, presenter)


def _ids_pointed_to(record_list: RecordList, state: StateData) -> set[str]:
    references = record_list.references.values()
    return {record.get(reference.name) for record in state[record_list.name] for reference in references}
