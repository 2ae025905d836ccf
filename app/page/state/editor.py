"""Makes each change to a session: it updates a workspace, pushes an undo entry, and logs finished games."""

from __future__ import annotations

import secrets
from contextlib import suppress
from dataclasses import replace

from trampel.engine.api import Run, StateData, TrampelError

from ..registry import FlowRegistry, ServedFlow
from .records import GameRecord, basis_of, verdict_of
from .restoring import give_answers, request_keys, run_at, start_run
from .session import Discarded, Session, UndoEntry, Workspace
from .url_state import UrlState
from .workspaces import OpenedChart, open_chart_in, without_games, workspace_after


class SessionEditor:
    """Holds one session for the length of a request. Each change returns the URL state to show next."""

    def __init__(self, session: Session, registry: FlowRegistry, lang: str) -> None:
        self.session = session
        self.registry = registry
        self._lang = lang

    def opened(self, flow: ServedFlow) -> OpenedChart:
        """Returns the chart as it opens in the session."""
        return open_chart_in(flow, self.session.workspaces.get(flow.game), self.registry, self._lang)

    def _url_state_in(self, flow: ServedFlow, workspace: Workspace) -> UrlState:
        return open_chart_in(flow, workspace, self.registry, self._lang).url_state

    def _game_of(self, url_state: UrlState) -> str:
        return self.registry.served[url_state.flow].game

    def _workspace_of(self, url_state: UrlState) -> Workspace:
        return self.session.workspaces.get(self._game_of(url_state), Workspace(url_state.flow))

    def change(self, old: UrlState, new: UrlState, discarded: Discarded | None = None) -> UrlState:
        """Takes a chart from the old URL state to the new. A change that matters can be undone."""
        new = self.register_game(new)
        # Going back is to show the view from which the change was made.
        before = replace(self._workspace_after(old, old), flow=old.flow)
        workspace = self._workspace_after(old, new)
        if _progress_of(old) == _progress_of(new):
            return self._put(new, workspace)
        if (elsewhere := self.games_elsewhere(old)) and new.state != old.state and discarded is None:
            # Going back leads to the game that this change has ended.
            before = replace(before, flow=elsewhere[0].name)
            discarded = "chart"
        if new.settings != old.settings:
            workspace = self._with_settings_after_verdicts(workspace, new.flow)
        self._drop_unplayed_records(before, workspace, old.game_id if discarded == "ruling" else "")
        return self._put(new, replace(workspace, flow=new.flow), UndoEntry(before, discarded))

    def _with_settings_after_verdicts(self, workspace: Workspace, changed_chart: str) -> Workspace:
        """Passes new settings on to the other charts whose game is over. An open game keeps its own."""
        charts = dict(workspace.charts)
        for name, saved in charts.items():
            flow = self.registry.served.get(name)
            is_over = name != changed_chart and self.session.record_of(saved)
            if is_over and flow and saved.fingerprint == flow.fingerprint:
                shared = self._url_state_in(flow, replace(workspace, charts={}))
                charts[name] = replace(saved, settings=shared.settings)
        return replace(workspace, charts=charts)

    def _drop_unplayed_records(self, before: Workspace, after: Workspace, continued_game: str) -> None:
        """Drops each verdict that took no answer from the log, unless the players go on from it."""
        unplayed = {saved.game_id for saved in before.charts.values() if not saved.answers}
        still_there = {saved.game_id for saved in after.charts.values()}
        self.session = self.session.without_records(unplayed - still_there - {continued_game})

    def answer(self, old: UrlState, new: UrlState) -> UrlState:
        """Moves a game on by an answer. An end that was taken back and is reached anew gets a new id."""
        if new.view != "ask" and self.session.record_of(new):
            new = replace(new, game_id=_new_game_id())
        return self.change(old, new)

    def start_again(self, old: UrlState) -> UrlState:
        """Begins the game anew. If the flow has a state, the game's verdict no longer counts."""
        new = old.with_answers_in_view([])
        if self.registry.flow_for(old).procedure.rules.state:
            self._withdraw(old, new)
        return self.change(old, new, "game")

    def can_replay(self, url_state: UrlState) -> bool:
        """Tells whether the rules, state and settings are still those that the game was played with."""
        if url_state.view == "ask":
            return True
        flow = self.registry.edition_for(url_state)
        record = self.session.record_of(url_state)
        return flow is not None and (record is None or record.basis == basis_of(url_state, flow.fingerprint))

    def save_without_undo(self, old: UrlState, new: UrlState) -> UrlState:
        """Takes a chart from the old URL state to the new, and pushes no undo entry."""
        new = self.register_game(new)
        return self._put(new, self._workspace_after(old, new))

    def _workspace_after(self, old: UrlState, new: UrlState) -> Workspace:
        return workspace_after(self._workspace_of(old), old, new, self.registry)

    def _put(self, url_state: UrlState, workspace: Workspace, entry: UndoEntry | None = None) -> UrlState:
        self.session = self.session.with_workspace(self._game_of(url_state), workspace, entry)
        return self.opened(self.registry.served[url_state.flow]).url_state

    def add_values_of_other_charts(self, url_state: UrlState, values: StateData) -> None:
        """Adds values to the workspace that only other charts of the game declare."""
        if values:
            workspace = self._workspace_of(url_state)
            self._put(url_state, replace(workspace, state=workspace.state | values))

    def go_on(self, old: UrlState, after: UrlState, target: ServedFlow) -> UrlState:
        """Begins the next game in the target's chart, with the state that the last one has left."""
        self.change(old, after, "ruling")
        workspace = self._workspace_of(old)
        charts = without_games(workspace.charts)
        charts.pop(target.name, None)
        workspace = replace(workspace, flow=target.name, charts=charts)
        return self._put(replace(after, flow=target.name), workspace)

    def go_back(self, url_state: UrlState) -> UrlState:
        """Pops the undo stack, and so restores the workspace as it was before the last change."""
        game = self._game_of(url_state)
        entry = self.session.last_undo_entry(game)
        if entry is None:
            return url_state
        shown = self.registry.served[url_state.flow]
        flow = self.registry.served.get(entry.before.flow) or shown
        # The last change may have been made in another chart than the one that is shown.
        undone = {flow.name: self.opened(flow).url_state, shown.name: url_state}
        self.session = self.session.without_last_undo_entry(game).with_workspace(game, entry.before)
        if entry.discarded in (None, "evening", "rules"):
            for name, old in undone.items():
                self._withdraw(old, self.opened(self.registry.served[name]).url_state)
        return self.register_game(self.opened(flow).url_state)

    def return_to(self, old: UrlState, earlier: UrlState) -> UrlState:
        """Goes to a URL state that the players have had before, by Undo or by the browser's Back."""
        entry = self.session.last_undo_entry(self._game_of(old))
        if entry and entry.before.flow == earlier.flow:
            undone = self._url_state_in(self.registry.served[earlier.flow], entry.before)
            if _progress_of(undone) == _progress_of(earlier):
                return self.save_without_undo(self.go_back(old), earlier)
        if earlier.game_id in (old.game_id, "") and len(earlier.answers) < len(old.answers):
            self._withdraw(old, earlier)
        return self.change(old, earlier)

    def _withdraw(self, old: UrlState, new: UrlState) -> None:
        """Marks the old game's record as taken back, unless the new URL state still has that end."""
        record = self.session.record_of(old)
        if record and not record.is_of(new):
            self.session = self.session.with_record(replace(record, is_withdrawn=True))

    def register_game(self, url_state: UrlState) -> UrlState:
        """Gives a game that has begun its id, and one that has ended its record."""
        if record := self.session.record_of(url_state):
            if record.is_withdrawn:
                self.session = self.session.with_record(replace(record, is_withdrawn=False))
            return url_state
        flow = self.registry.edition_for(url_state)
        if flow is None or not (url_state.has_a_game or url_state.view == "play"):
            return url_state
        try:
            run = start_run(flow.procedure, url_state.in_view("play"))
        except TrampelError:
            return url_state
        # Only the answers of a link can be refused. The page says so, and goes on from those that fit.
        with suppress(TrampelError):
            give_answers(run, url_state.in_view("play"))
        url_state = replace(url_state, answers=url_state.answers[: len(run.answers)])
        if run.request and not run.answers:
            return replace(url_state, game_id="")
        if len(url_state.request_keys) != len(url_state.answers):
            url_state = replace(url_state, request_keys=tuple(request_keys(flow.procedure, url_state)))
        game_id = url_state.game_id or _new_game_id()
        url_state = replace(url_state, game_id=game_id, fingerprint=flow.fingerprint)
        if run.request is None:
            self.session = self.session.with_record(_record_of(flow, url_state, run))
        return url_state

    def games_elsewhere(self, url_state: UrlState) -> list[ServedFlow]:
        """Returns the other charts in which a game has been played from this state."""
        served = self.registry.served
        played = [name for name, saved in self._workspace_of(url_state).charts.items() if saved.answers]
        return [served[name] for name in played if name != url_state.flow and name in served]

    @property
    def has_open_game(self) -> bool:
        """Tells whether a game or an interview has begun and not ended."""
        return any(self._is_open(saved) for saved in self.session.saved_charts)

    def _is_open(self, saved: UrlState) -> bool:
        flow = self.registry.served.get(saved.flow)
        if flow is None:
            return False
        if saved.has_a_game and self.registry.edition_for(saved) and not self.session.record_of(saved):
            return True
        if saved.inside or not saved.asked:
            return bool(saved.inside)
        try:
            interview = run_at(flow.procedure, replace(saved.in_view("ask"), lang=self._lang))
        except TrampelError:
            return False
        return interview.request is not None


def _new_game_id() -> str:
    return secrets.token_hex(4)


def _progress_of(url_state: UrlState) -> object:
    """Returns that part of a URL state whose change deserves an undo entry."""
    asked = (url_state.asked, [call for call in url_state.inside if call.answers])
    return (
        url_state.state,
        url_state.settings,
        url_state.players,
        url_state.answers,
        url_state.game_id,
        url_state.dice,
        asked,
    )


def _record_of(flow: ServedFlow, url_state: UrlState, run: Run) -> GameRecord:
    return GameRecord(
        game_id=url_state.game_id,
        answers=url_state.answers,
        basis=basis_of(url_state, flow.fingerprint),
        verdict=verdict_of(flow.procedure, url_state.in_view("play"), run),
        game=flow.game,
        edition=flow.edition,
    )
