"""Carries out what a form sends: first its changed inputs, then the command of the pressed button."""

from __future__ import annotations

import random
from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from trampel.engine.api import Procedure, Run, StateData, TrampelError, fold, random_answer, roll_of
from trampel.engine.api.editing import (
    ChangeCount,
    Edit,
    NoSuchPlaceError,
    PartialState,
    PointReference,
    SetValue,
    checked_player_name,
    edited,
    put_typed,
    with_player_renamed,
    without_player,
)

from ..registry import ServedFlow
from ..state.editor import SessionEditor
from ..state.records import chosen_next_state
from ..state.resolver import SessionResolver
from ..state.restoring import (
    answers_that_carry_over,
    blank_state_of,
    partial_state_at,
    run_at,
    tidied,
    with_state,
    within_limits,
)
from ..state.session import Discarded, Session
from ..state.url_parser import LONGEST_NAME, MOST_PLAYERS, UnreadableFormError
from ..state.url_state import UrlState
from . import commands
from .commands import PlainCommand
from .state_files import settings_saved_with
from .state_form import addition, owner_at, players_at

#: Players who give one of these commands mean to leave the game as it stands.
_TAKING_BACK = (
    PlainCommand.UNDO,
    PlainCommand.START_AGAIN,
    PlainCommand.GO_BACK,
    PlainCommand.TAKE_NEW_RULES,
)


class OpenGameError(Exception):
    """Refuses commands that would end a chart's open game, until the players confirm them."""

    def __init__(self, flow: ServedFlow, confirmed: commands.Confirmed) -> None:
        self.flow = flow
        self.confirmed = confirmed


def submit(
    resolver: SessionResolver, url_state: UrlState, to_do: list[commands.Command], typed_answer: str = ""
) -> UrlState:
    """Carries out commands as one transaction: after an error, the session is as it was."""
    before = resolver.editor.session
    try:
        submission = _Submission(resolver, url_state, typed_answer)
        for command in to_do:
            submission.carry_out(command)
        ended = _charts_with_a_lost_game(before, resolver.editor)
        if ended and not any(map(_may_end_a_game, to_do)):
            raise OpenGameError(ended[0], commands.Confirmed(tuple(to_do)))
    except (TrampelError, OpenGameError):
        resolver.editor.session = before
        raise
    return submission.url_state


def _may_end_a_game(command: commands.Command) -> bool:
    return isinstance(command, commands.Confirmed) or command in _TAKING_BACK


def _charts_with_a_lost_game(before: Session, editor: SessionEditor) -> list[ServedFlow]:
    """Returns the charts that had an unfinished game in the earlier session, and now have no game."""
    served = editor.registry.served
    played = {saved.flow for saved in editor.session.saved_charts if saved.answers}
    unfinished = [
        saved.flow for saved in before.saved_charts if saved.answers and not before.record_of(saved)
    ]
    return [served[name] for name in unfinished if name in served and name not in played]


def commands_in(form: Mapping[str, str]) -> list[commands.Command]:
    """Returns a command for each input that has been changed, and then that of the pressed button."""
    found: list[commands.Command] = []
    if new_owner := form.get("new_owner", "").strip():
        found.append(commands.ChooseOwner(new_owner))
    for name, typed in form.items():
        names_a_place = name.startswith("[")
        if names_a_place:
            place, shown = commands.parse_input(name)
            if typed != shown:
                found.append(commands.assignment(place, typed.strip() or None))
    if pressed := form.get("do"):
        found.append(commands.parse_command(pressed))
    return found


class _Submission:
    """Carries out the commands of one form, each on the URL state that the one before has left."""

    def __init__(self, resolver: SessionResolver, url_state: UrlState, typed_answer: str) -> None:
        self._resolver = resolver
        self._registry = resolver.editor.registry
        self._typed_answer = typed_answer
        self.url_state = tidied(self._registry.flow_for(url_state).procedure, url_state)

    @property
    def _editor(self) -> SessionEditor:
        return self._resolver.editor

    @property
    def _flow(self) -> ServedFlow:
        """Returns the rules in force. New ones take over as soon as a command has ended the game."""
        return self._registry.flow_for(self.url_state)

    @property
    def _procedure(self) -> Procedure:
        return self._flow.procedure

    def _change(self, new: UrlState, discarded: Discarded | None = None) -> None:
        self.url_state = self._editor.change(self.url_state, new, discarded)

    def carry_out(self, command: commands.Command) -> None:
        match command:
            case SetValue() | ChangeCount() | PointReference():
                self._edit(command)
            case PlainCommand():
                self._carry_out_plain(command)
            case commands.AddForOwner():
                self._add(command)
            case commands.ChooseOwner():
                self._choose_owner(command.name)
            case commands.RenamePlayer():
                self._rename_player(command)
            case commands.ChooseWholeEntry():
                key = commands.entry_key(command.entry) if command.entry else ""
                self._change(replace(self.url_state, whole_entry=key))
            case commands.StartFrom():
                self._start_from(command.example)
            case commands.ReplaceState():
                self._replace_state(command.state, command.settings)
                self._editor.add_values_of_other_charts(self.url_state, command.spare)
            case commands.SetSetting():
                self._set_setting(command)
            case commands.OpenView():
                opened = self.url_state.in_view(command.view)
                self.url_state = self._editor.save_without_undo(self.url_state, opened)
            case commands.GiveAnswer():
                self._answer(command.word)
            case commands.GiveDie():
                self._give_die(command.face)
            case commands.GoOn():
                self._go_on(command.flow)
            case commands.Confirmed():
                for confirmed in command.commands:
                    self.carry_out(confirmed)
            case _:
                assert_never(command)

    def _carry_out_plain(self, command: PlainCommand) -> None:
        match command:
            case PlainCommand.APPLY_INPUTS:
                pass
            case PlainCommand.RESET_SETTINGS:
                self._change_settings(self._flow.first_settings, "settings")
            case PlainCommand.GIVE_TYPED_ANSWER:
                self._answer(self._typed_answer)
            case PlainCommand.UNDO:
                self._undo()
            case PlainCommand.START_AGAIN:
                self.url_state = self._editor.start_again(self.url_state)
            case PlainCommand.GO_BACK:
                self.url_state = self._editor.go_back(self.url_state)
            case PlainCommand.KEEP_OFFER:
                self._resolver.take_offer()
            case PlainCommand.TAKE_NEW_RULES:
                self._take_new_rules()
            case _:
                assert_never(command)

    def _partial(self) -> PartialState:
        return partial_state_at(self._procedure, self.url_state)

    def _edit(self, edit: Edit) -> None:
        old = self.url_state
        start = self._partial()
        try:
            result = within_limits(edited(start, [edit], players_at(start, old)))
        except NoSuchPlaceError:
            raise UnreadableFormError from None
        new = replace(old, state=result.state, lines=result.layouts)
        if owner_at(result, replace(old, owner="")) != owner_at(start, replace(old, owner="")):
            # It is another player's turn, so the next records are most likely theirs.
            new = replace(new, owner="")
        if old.has_a_game and new.state != old.state:
            self._change(new.without_game(), "game" if old.answers else None)
        elif isinstance(edit, ChangeCount) and len(result.targets) < len(start.targets):
            self._change(new, "carrier")
        else:
            self._change(new)

    def _add(self, command: commands.AddForOwner) -> None:
        record_list = self._procedure.rules.record_lists.get(command.record_list)
        if record_list is None:
            raise UnreadableFormError
        self._edit(addition(record_list, command.kind, owner_at(self._partial(), self.url_state)))

    def _choose_owner(self, typed: str) -> None:
        name = checked_player_name(typed)[:LONGEST_NAME]
        players = self.url_state.players
        if fold(name) not in map(fold, players_at(self._partial(), self.url_state)):
            players = (*players, name)[-MOST_PLAYERS:]
        self._change(replace(self.url_state, owner=name, players=players))

    def _rename_player(self, command: commands.RenamePlayer) -> None:
        old = self.url_state
        name = command.place.name
        players = [other for other in old.players if fold(other) != fold(name)]
        if command.value is None:
            new = replace(old, state=without_player(self._partial(), name), owner="", players=tuple(players))
        else:
            new_name = checked_player_name(str(command.value))[:LONGEST_NAME]
            state = with_player_renamed(self._partial(), name, new_name)
            new = replace(old, state=state, owner=new_name, players=(*dict.fromkeys([*players, new_name]),))
        if old.has_a_game and new.state != old.state:
            self._change(with_state(self._procedure, new, new.state), "game")
        else:
            self._change(replace(new, lines={}), "player" if command.value is None else None)

    def _start_from(self, example: str | None) -> None:
        if example is None:
            self._replace_state(blank_state_of(self._procedure, self.url_state.lang), self.url_state.settings)
        elif example in self._flow.examples:
            state = self._flow.examples[example]
            self._replace_state(state, settings_saved_with(state, self._procedure, self.url_state))
        else:
            raise UnreadableFormError

    def _replace_state(self, state: StateData, settings: Mapping[str, object]) -> None:
        old = self.url_state
        new = with_state(self._procedure, replace(old.in_view("field"), settings=settings), state)
        if new.settings != old.settings:
            self._change(new, "field-and-settings")
        elif new.state != old.state:
            self._change(new, "field")

    def _set_setting(self, command: commands.SetSetting) -> None:
        settings = dict(self.url_state.settings)
        setting = self._procedure.rules.settings.get(command.place.name)
        if setting is None:
            raise UnreadableFormError
        put_typed(settings, setting.declaration, command.value, players_at(self._partial(), self.url_state))
        self._change_settings(self._procedure.tidy_settings(settings))

    def _change_settings(self, settings: Mapping[str, object], discarded: Discarded | None = None) -> None:
        """Changes the settings. A verdict stands, and an open game goes on if its trace reads the same."""
        old = self.url_state
        new = replace(old, settings=settings)
        if not old.answers:
            new = new if settings == old.settings else new.without_game()
        elif not self._editor.session.record_of(old) and self._trace_of(old) != self._trace_of(new):
            new = new.without_game()
            discarded = "game"
        self._change(new, discarded)

    def _trace_of(self, url_state: UrlState) -> object:
        try:
            run = run_at(self._procedure, url_state.in_view("play"))
        except TrampelError:
            return None
        return run.steps, run.state

    def _run(self) -> Run:
        """Returns the run of the open view. A game whose rules are gone takes no further answer."""
        if not self._editor.can_replay(self.url_state):
            raise UnreadableFormError
        return run_at(self._procedure, self.url_state)

    def _answer(self, word: str | None) -> None:
        run = self._run()
        if word is None and run.request:
            word = random_answer(run.request, random.Random())
        elif word and run.request:
            word = run.request.at_the_table.answer_for(word)
        self._give(run, word or "")

    def _give(self, run: Run, word: str) -> None:
        run.answer(word)
        self.url_state = self._editor.answer(self.url_state, self.url_state.with_answers_in_view(run.answers))

    def _give_die(self, face: str) -> None:
        run = self._run()
        if run.request is None or run.request.roll is None:
            raise UnreadableFormError
        dice = (*self.url_state.dice, face)
        if word := roll_of(run.request, dice):
            self._give(run, word)
        else:
            self._change(replace(self.url_state, dice=dice))

    def _undo(self) -> None:
        old = self.url_state
        if not self._editor.can_replay(old):
            return
        earlier = old.with_answers_in_view(list(old.answers_in_view[:-1]))
        if old.dice and old.view != "ask":
            earlier = replace(old, dice=old.dice[:-1])
        self.url_state = self._editor.return_to(old, earlier)

    def _take_new_rules(self) -> None:
        old = self.url_state
        present = self._editor.change(old, old.without_game(), "rules")
        answers = answers_that_carry_over(self._registry.flow_for(present).procedure, old, present)
        self.url_state = self._editor.save_without_undo(present, replace(present, answers=answers))

    def _go_on(self, name: str) -> None:
        old = self.url_state
        record = self._editor.session.record_of(old)
        target = self._registry.served.get(name)
        if record is None or target is None:
            raise UnreadableFormError
        way = chosen_next_state(record.verdict, old)
        if way is None:
            # The players have yet to say how the game goes on.
            self._change(old.in_view("play"))
            return
        after = replace(old.in_view("field").without_game(), state=way.state, asked=(), inside=(), owner="")
        self.url_state = self._editor.go_on(old.in_view("play"), after, target)
