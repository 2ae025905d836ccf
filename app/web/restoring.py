"""Brings back the state and the run that an address describes."""

from __future__ import annotations

from dataclasses import replace

from trampel.engine.api import LimitError, PartialState, Procedure, Run, StateData, blank_state

from .address import Address, too_many_entries

_MOST_RECORDS = 100


def partial_state_at(procedure: Procedure, address: Address) -> PartialState:
    partial = PartialState(procedure, address.state, address.settings, address.lang)
    if partial.size > _MOST_RECORDS:
        raise LimitError(too_many_entries(_MOST_RECORDS))
    return partial


def blank_state_of(procedure: Procedure, lang: str) -> StateData:
    return blank_state(PartialState(procedure, {}, None, lang))


def with_state(procedure: Procedure, address: Address, state: StateData) -> Address:
    """The address of a new game from this state, which is checked and tidied."""
    partial = partial_state_at(procedure, replace(address, state=state))
    return replace(address, state=partial.state, answers=())


def start_run(procedure: Procedure, address: Address) -> Run:
    """The run of the address's view, before any answer."""
    if address.view == "ask":
        return procedure.start({}, address.settings, address.lang, ask=True)
    return procedure.start(address.state, address.settings, address.lang)


def give_answers(run: Run, address: Address) -> None:
    for answer in address.answers_in_view:
        run.answer(answer)
