"""Makes each change to an evening: it moves a table on, notes the way back, and logs finished games."""

from __future__ import annotations

import secrets
from contextlib import suppress
from dataclasses import replace

from trampel.engine.api import Run, StateData, TrampelError

from ..address import Address
from ..library import Library, ServedFlow
from ..restoring import give_answers, run_at, start_run
from .model import Discarded, Evening, Step, Table
from .records import GameRecord, basis_of, verdict_of
from .tables import Arrival, arrival_at, table_after, without_games


class Keeper:
    """Holds one evening for the length of a request. Its changes return the address to show next."""

    def __init__(self, evening: Evening, library: Library, lang: str) -> None:
        self.evening = evening
        self.library = library
        self._lang = lang

    def arrival(self, flow: ServedFlow) -> Arrival:
        return arrival_at(flow, self.evening.tables.get(flow.game), self.library, self._lang)

    def _game_of(self, address: Address) -> str:
        return self.library.served[address.flow].game

    def _table_of(self, address: Address) -> Table:
        return self.evening.tables.get(self._game_of(address), Table(address.flow))

    def last_step(self, address: Address) -> Step | None:
        return self.evening.last_step(self._game_of(address))

    def change(self, old: Address, new: Address, discarded: Discarded | None = None) -> Address:
        """Takes a chart from the old address to the new. If that changes anything, it can be taken back."""
        new = self.settled(new)
        before = self._as_last_seen(old)
        table = table_after(self._table_of(old), old, new, self.library)
        if _progress_of(old) == _progress_of(new):
            return self._put(new, table)
        if (elsewhere := self.games_elsewhere(old)) and new.state != old.state and discarded is None:
            # Going back leads to the game that this change has ended.
            before = replace(before, flow=elsewhere[0].name)
            discarded = "chart"
        if new.settings != old.settings:
            table = self._with_settings_after_verdicts(table, new.flow)
        self._forget_mere_looks(before, table, old.game_id if discarded == "ruling" else "")
        return self._put(new, replace(table, flow=new.flow), Step(before, discarded))

    def _with_settings_after_verdicts(self, table: Table, changed_chart: str) -> Table:
        """Gives the table's settings to the other charts whose game is over. An open game keeps its own."""
        charts = dict(table.charts)
        for name, left in charts.items():
            flow = self.library.served.get(name)
            if (
                flow
                and name != changed_chart
                and self.evening.record_of(left)
                and left.fingerprint == flow.fingerprint
            ):
                shared = arrival_at(flow, replace(table, charts={}), self.library, self._lang).address
                charts[name] = replace(left, settings=shared.settings)
        return replace(table, charts=charts)

    def _forget_mere_looks(self, before: Table, after: Table, gone_on_from: str) -> None:
        """A verdict that took no answer stays in the log only if the players go on from it."""
        looks = {left.game_id for left in before.charts.values() if not left.answers}
        still_there = {left.game_id for left in after.charts.values()}
        self.evening = self.evening.without_records(looks - still_there - {gone_on_from})

    def answer(self, old: Address, new: Address) -> Address:
        """Moves a game on by an answer. An end that was taken back and is reached anew is another game's."""
        if new.view != "ask" and self.evening.record_of(new):
            new = replace(new, game_id=_new_game_id())
        return self.change(old, new)

    def start_again(self, old: Address) -> Address:
        """Begins the game anew. Where that is on the same field, its verdict no longer counts."""
        new = old.with_answers_in_view([])
        if self.library.flow_for(old).procedure.rules.state:
            self._withdraw(old, new)
        return self.change(old, new, "game")

    def can_replay(self, address: Address) -> bool:
        """Whether the rules, field and settings are still those that the address's game was played with."""
        if address.view == "ask":
            return True
        flow = self.library.edition_for(address)
        record = self.evening.record_of(address)
        return flow is not None and (record is None or record.basis == basis_of(address, flow.fingerprint))

    def note(self, old: Address, new: Address) -> Address:
        """Like `change`, but it leaves no step to take back."""
        new = self.settled(new)
        return self._put(new, table_after(self._table_of(old), old, new, self.library))

    def _as_last_seen(self, old: Address) -> Table:
        """Returns the table so that going back to it shows the view from which it was changed."""
        return replace(table_after(self._table_of(old), old, old, self.library), flow=old.flow)

    def _put(self, address: Address, table: Table, step: Step | None = None) -> Address:
        self.evening = self.evening.with_table(self._game_of(address), table, step)
        return self.arrival(self.library.served[address.flow]).address

    def put_aside(self, address: Address, values: StateData) -> None:
        """Lays values on the table that only other charts of the game declare."""
        if values:
            table = self._table_of(address)
            self._put(address, replace(table, state=table.state | values))

    def go_on(self, old: Address, after: Address, target: ServedFlow) -> Address:
        """Begins the next move in the target's chart, with the field after a ruling."""
        self.change(old, after, "ruling")
        table = self._table_of(old)
        charts = {name: left for name, left in without_games(table.charts).items() if name != target.name}
        return self._put(replace(after, flow=target.name), replace(table, flow=target.name, charts=charts))

    def go_back(self, address: Address) -> Address:
        """Returns to the table as it was before the last change."""
        step = self.last_step(address)
        if step is None:
            return address
        game = self._game_of(address)
        self.evening = self.evening.without_last_step(game).with_table(game, step.before)
        earlier = self.arrival(self.library.served.get(step.before.flow) or self.library.served[address.flow])
        if step.discarded in (None, "evening", "rules"):
            self._withdraw(address, earlier.address)
        return self.settled(earlier.address)

    def return_to(self, old: Address, earlier: Address) -> Address:
        """Goes to an address that the players have had before, by Undo or by the browser's Back."""
        step = self.last_step(old)
        if step and step.before.flow == earlier.flow:
            flow = self.library.served[earlier.flow]
            if _progress_of(arrival_at(flow, step.before, self.library, self._lang).address) == _progress_of(
                earlier
            ):
                old = self.go_back(old)
                return self.note(old, earlier)
        if earlier.game_id in (old.game_id, "") and len(earlier.answers) < len(old.answers):
            self._withdraw(old, earlier)
        return self.change(old, earlier)

    def _withdraw(self, old: Address, new: Address) -> None:
        record = self.evening.record_of(old)
        if record and not record.is_of(new):
            self.evening = self.evening.with_record(replace(record, is_withdrawn=True))

    def settled(self, address: Address) -> Address:
        """Gives a game that has begun its identity, and one that has ended its record."""
        if record := self.evening.record_of(address):
            if record.is_withdrawn:
                self.evening = self.evening.with_record(replace(record, is_withdrawn=False))
            return address
        flow = self.library.edition_for(address)
        if flow is None or not (address.has_a_game or address.view == "play"):
            return address
        try:
            run = start_run(flow.procedure, address.in_view("play"))
        except TrampelError:
            return address
        # Only the answers of a link can be refused. The page says so, and goes on from those that fit.
        with suppress(TrampelError):
            give_answers(run, address.in_view("play"))
        address = replace(address, answers=address.answers[: len(run.answers)])
        if run.request and not run.answers:
            return replace(address, game_id="")
        address = replace(address, game_id=address.game_id or _new_game_id(), fingerprint=flow.fingerprint)
        if run.request is None:
            self.evening = self.evening.with_record(_record_of(flow, address, run))
        return address

    def games_elsewhere(self, address: Address) -> list[ServedFlow]:
        """Returns the other charts in which a game has been played on this field."""
        names = [name for name, left in self._table_of(address).charts.items() if left.answers]
        return [
            self.library.served[name]
            for name in names
            if name != address.flow and name in self.library.served
        ]

    @property
    def has_open_game(self) -> bool:
        """Whether a game or an interview has begun and not ended."""
        charts = [left for table in self.evening.tables.values() for left in table.charts.values()]
        return any(self._is_open(left) for left in charts if left.flow in self.library.served)

    def _is_open(self, left: Address) -> bool:
        if left.has_a_game and self.library.edition_for(left) and not self.evening.record_of(left):
            return True
        if left.inside or not left.asked:
            return bool(left.inside)
        try:
            interview = run_at(
                self.library.served[left.flow].procedure, left.in_view("ask").in_language(self._lang)
            )
        except TrampelError:
            return False
        return interview.request is not None


def _new_game_id() -> str:
    return secrets.token_hex(4)


def _progress_of(address: Address) -> object:
    """Returns that part of an address whose change is a step that can be taken back."""
    asked = (address.asked, [visit for visit in address.inside if visit.answers])
    return (
        address.state,
        address.settings,
        address.players,
        address.answers,
        address.game_id,
        address.dice,
        asked,
    )


def _record_of(flow: ServedFlow, address: Address, run: Run) -> GameRecord:
    return GameRecord(
        game_id=address.game_id,
        answers=address.answers,
        basis=basis_of(address, flow.fingerprint),
        verdict=verdict_of(flow.procedure, address.in_view("play"), run),
        flow=flow.name,
        fingerprint=flow.fingerprint,
    )
