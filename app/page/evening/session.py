"""Decides which evening a request works on. An address is an offer, and never replaces the device's own."""

from __future__ import annotations

from dataclasses import replace

from trampel.engine.api import Finding, InputError, TrampelError

from ..address import CARRIED, Address, PlainLinks
from ..address_reader import AddressReader
from ..exchange import Request
from ..json_values import parse_json
from ..library import Library, ServedFlow
from ..restoring import tidied
from .keeper import Keeper
from .migration import evening_of_format_1
from .model import Evening, Step, Table
from .records import GameRecord
from .storing import as_text, evening_from, packed, unpacked
from .tables import under_present_names


class Session:
    """The evenings of one request: the one that the browser keeps, and the one that the address carries.

    The page works on the kept one, unless there are no scripts to keep it or the address holds another field.
    """

    def __init__(self, library: Library, request: Request, lang: str) -> None:
        self._library = library
        self._request = request
        self._lang = lang
        self.findings: list[Finding] = []
        self._stored = self._read_kept()
        self._own = Keeper(under_present_names(self._stored, library), library, lang)
        self._carried = Keeper(under_present_names(self._read_carried(), library), library, lang)
        #: Whether the address was made under other rules, and is shown under the present ones.
        self.is_link_outdated = False
        self._has_scripts = request.kept is not None
        #: The keeper of the evening that the page shows and changes.
        self.keeper = self._own if self._has_scripts else self._carried

    def _read_kept(self) -> Evening:
        try:
            match parse_json(self._request.kept) if self._request.kept else {}:
                case {"format": 1, "evening": str(text), "club": club}:
                    return evening_of_format_1(text, self._library, parse_json(str(club)))
                case data if data != {}:
                    return evening_from(data)
        except InputError as error:
            self.findings += error.findings
        return Evening()

    def _read_carried(self) -> Evening:
        parameters = self._request.parameters
        try:
            if parameters.get(CARRIED):
                return unpacked(parameters[CARRIED])
            if parameters.get("evening"):
                return evening_of_format_1(parameters["evening"], self._library)
        except InputError as error:
            self.findings += error.findings
        return Evening()

    @property
    def is_an_offer(self) -> bool:
        """Whether the page shows something other than the evening that this device keeps."""
        return self._has_scripts and self.keeper is self._carried

    @property
    def offered(self) -> Evening | None:
        """The evening that the address carries, if it would replace something of the kept one."""
        mine = self._own.evening.tables
        carried = self._carried.evening
        replaces = any(mine.get(game, table) != table for game, table in carried.tables.items())
        return carried if self._has_scripts and replaces else None

    @property
    def would_drop_the_oldest(self) -> bool:
        """Whether a new evening, or keeping an offer, would delete the oldest evening of this device."""
        return self._own.evening.would_drop_the_oldest

    def open_start_page(self) -> None:
        if self._has_scripts and not self.offered:
            self._take_what_is_missing()

    def open_chart(self, flow: ServedFlow, reader: AddressReader) -> Address:
        """Returns the address to show or to act on. The reader notes what it cannot read."""
        given = reader.read(flow.name)
        if reader.is_plain:
            source = self._carried if flow.game in self._carried.evening.tables else self.keeper
            arrival = source.arrival(flow).address
            given = arrival.in_view(given.view) if "view" in self._request.parameters else arrival
        mine = self.keeper.arrival(flow).address
        if self._request.via == "sync":
            return mine.in_view(given.view)
        try:
            given = tidied(self._library.flow_for(given).procedure, given)
        except TrampelError:
            return mine.in_view(given.view) if self._request.via == "reload" else given
        if reader.findings:
            return given
        self.is_link_outdated = not given.game_id and given.fingerprint not in ("", flow.fingerprint)
        if _hold_the_same(given, mine) and (given.view != "ask" or given.asked == mine.asked):
            return self._resumed(mine, given)
        if self._follows_its_evening(flow, given):
            self.is_link_outdated = False
            return mine.in_view(given.view)
        if self._request.via == "history":
            return self.keeper.return_to(mine, given)
        return self._as_offered(flow, given)

    def _resumed(self, mine: Address, given: Address) -> Address:
        """Returns the page for an address that agrees with the evening, and notes how it is arranged."""
        self._take_what_is_missing()
        has_been_used = self._has_been_used(given)
        if has_been_used and self._has_scripts and self._request.via == "link":
            address = mine.in_view(given.view)
        else:
            players = given.players if self._request.via == "history" else mine.players
            address = replace(given, game_id=mine.game_id, fingerprint=mine.fingerprint, players=players)
        if has_been_used and given.view != "ask" and self._request.via != "history":
            address = replace(address, asked=mine.asked, inside=mine.inside)
        address = self.keeper.settled(replace(address, owner=address.owner or mine.owner))
        if not has_been_used and replace(address, view=mine.view) == mine:
            # A mere look at a chart keeps nothing.
            return address
        noted = self.keeper.note(mine, address)
        return noted if noted.answers == given.answers else given

    def _has_been_used(self, address: Address) -> bool:
        """Whether the evening has an entry for the address's chart."""
        table = self.keeper.evening.tables.get(self._library.served[address.flow].game)
        return table is not None and address.flow in table.charts

    def _follows_its_evening(self, flow: ServedFlow, given: Address) -> bool:
        """Whether the address is only an outdated view of the evening that the page works on."""
        if self._has_scripts:
            return self._request.via == "reload"
        is_outdated = given.fingerprint != flow.fingerprint and not given.game_id
        return is_outdated and self._has_been_used(given)

    def _as_offered(self, flow: ServedFlow, given: Address) -> Address:
        carried = self._carried
        if record := self._own.evening.record_of(given):
            carried.evening = carried.evening.with_record(record)
        noted = carried.note(carried.arrival(flow).address, given)
        # A tap on a page that disagrees with a new evening comes from a tab of the old one.
        is_overtaken = self._request.via == "tap" and bool(self._own.evening.earlier)
        if self._has_scripts and (flow.game in self._own.evening.tables or is_overtaken):
            self.keeper = carried
        else:
            self._take_what_is_missing()
        # The page itself says if the address's answers do not fit.
        return noted if noted.answers == given.answers else given

    def _take_what_is_missing(self) -> None:
        """Takes over the carried tables of games that this device has not begun. That replaces nothing."""
        if self._has_scripts:
            mine = self._own.evening.tables
            self._take(
                {game: table for game, table in self._carried.evening.tables.items() if game not in mine}
            )

    def take_offer(self) -> None:
        """Makes the carried evening this device's own, with a way back."""
        if not self._has_scripts:
            return
        # The log is not replaced, so the evening that is set aside needs none of its own.
        replaced = replace(self._own.evening, log=())
        self._take(dict(self._carried.evening.tables))
        for record in self._carried.evening.log:
            self._own.evening = self._own.evening.with_record(record)
        self._own.evening = self._own.evening.in_place_of(replaced)
        self._carried.evening = Evening()
        self.keeper = self._own

    def replace_evening(self, command: str) -> None:
        """Carries out a command of the start page: `keep`, `new`, or `back` with an evening's name."""
        present = self.keeper.evening
        earlier = next((evening for evening in present.earlier if command == f"back {evening.name}"), None)
        if command == "keep":
            self.take_offer()
        elif command == "new":
            self.keeper.evening = Evening().in_place_of(present)
        elif earlier:
            self.keeper.evening = replace(earlier.in_place_of(present), log=earlier.log or present.log)

    def _take(self, tables: dict[str, Table]) -> None:
        """Puts carried tables into the device's evening, with the records of the games that lie on them."""
        evening = self._own.evening
        for game, table in tables.items():
            before = evening.tables.get(game)
            evening = evening.with_table(game, table, Step(before, "evening") if before else None)
        for left in (left for table in tables.values() for left in table.charts.values()):
            if record := self._carried.evening.record_of(left):
                evening = evening.with_record(record)
        self._own.evening = evening

    def record_of(self, address: Address) -> GameRecord | None:
        return self.keeper.evening.record_of(address)

    @property
    def links(self) -> PlainLinks:
        """Links that stay within the evening which the page works on."""
        is_carried = self.keeper is self._carried
        return PlainLinks(self._lang, packed(self._carried.evening) if is_carried else "")

    @property
    def own_links(self) -> PlainLinks:
        """Links that lead from an offer back to the device's own evening."""
        return PlainLinks(self._lang) if self._has_scripts else self.links

    @property
    def links_to_offer(self) -> PlainLinks:
        return PlainLinks(self._lang, packed(self._carried.evening))

    def text_to_keep(self) -> str:
        """Returns what the browser is to store. It is empty if the evening has not changed."""
        # A tab that only follows another stores nothing, or the two would wake each other for ever.
        if not self._has_scripts or self._request.via == "sync" or self._own.evening == self._stored:
            return ""
        return as_text(self._own.evening, has_open_game=self._own.has_open_game)


def _hold_the_same(first: Address, second: Address) -> bool:
    return (first.state, first.settings, first.answers) == (second.state, second.settings, second.answers)
