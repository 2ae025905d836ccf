"""Carries out what a form sends: first its inputs, then the command of the button that was pressed."""

from __future__ import annotations

import random
from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from trampel.engine.api import Edit, NoSuchPlaceError, StateData, edited_state, open_data, random_answer

from . import commands
from .address import LONGEST_NAME, Address, UnreadableFormError
from .catalog import ServedFlow
from .restoring import blank_state_of, give_answers, partial_state_at, start_run, with_state


def address_after(flow: ServedFlow, address: Address, form: Mapping[str, str]) -> Address:
    submission = _Submission(flow, address, form.get("typed", ""))
    for command in _commands_in(form):
        submission.carry_out(command)
    return submission.result()


def _commands_in(form: Mapping[str, str]) -> list[commands.Command]:
    found: list[commands.Command] = []
    if new_owner := form.get("new_owner", "").strip():
        found.append(commands.ChooseOwner(new_owner))
    for name, typed in form.items():
        names_a_place = name.startswith("[")
        if names_a_place:
            found.append(commands.assignment(commands.parse_place(name), typed.strip() or None))
    if pressed := form.get("do"):
        found.append(commands.parse_command(pressed))
    return found


class _Submission:
    def __init__(self, flow: ServedFlow, address: Address, typed_answer: str) -> None:
        self._flow = flow
        self._procedure = flow.procedure
        self._typed_answer = typed_answer
        self._start = partial_state_at(flow.procedure, address)
        #: It keeps the old state and settings until `result`.
        self._address = address
        self._settings = dict(address.settings)
        self._edits: list[Edit] = []
        self._other_state: StateData | None = None

    def carry_out(self, command: commands.Command) -> None:
        if isinstance(command, Edit):
            self._edits.append(command)
        else:
            self._carry_out_on_page(command)

    def _carry_out_on_page(self, command: commands.PageCommand) -> None:
        match command:
            case commands.ApplyInputs():
                pass
            case commands.SetSetting():
                self._set_setting(command)
            case commands.ResetSettings():
                self._settings = {}
            case commands.ChooseOwner():
                name = " ".join(command.name.lower().split())
                self._address = replace(self._address, owner=name[:LONGEST_NAME])
            case commands.StartFrom():
                self._other_state = self._example_state(command.example)
            case commands.OpenView():
                self._address = self._address.in_view(command.view)
            case commands.GiveAnswer():
                self._answer(command.word)
            case commands.GiveTypedAnswer():
                self._answer(self._typed_answer)
            case _:
                assert_never(command)

    def _set_setting(self, command: commands.SetSetting) -> None:
        if command.value is None:
            self._settings.pop(command.place.name, None)
        else:
            self._settings[command.place.name] = command.value

    def _example_state(self, example: str | None) -> StateData:
        if example is None:
            return blank_state_of(self._procedure, self._address.lang)
        if example not in self._flow.examples:
            raise UnreadableFormError
        state: StateData = open_data(self._flow.examples[example], self._procedure.finder)
        return state

    def _answer(self, word: str | None) -> None:
        run = start_run(self._procedure, self._address)
        give_answers(run, self._address)
        if word is None and run.request:
            word = random_answer(run.request, random.Random())
        run.answer(word or "")
        self._address = self._address.with_answers_in_view(run.answers)

    def result(self) -> Address:
        """Any change to the state or the settings begins the game anew."""
        old = self._address
        settings = self._procedure.tidy_settings(self._settings)
        new = with_state(self._procedure, replace(old, settings=settings), self._new_state())
        if new.state == self._start.state and settings == self._procedure.tidy_settings(old.settings):
            return replace(new, answers=old.answers)
        return new

    def _new_state(self) -> StateData:
        if self._other_state is not None:
            return self._other_state
        try:
            return edited_state(self._start, self._edits)
        except NoSuchPlaceError:
            raise UnreadableFormError from None
