"""Decides which session a request works on. A URL is only an offer, and never replaces the device's own."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from trampel.engine.api import Finding, InputError, TrampelError

from ..http_messages import HttpRequest
from ..json_values import parse_json
from ..registry import FlowRegistry, ServedFlow
from .editor import SessionEditor
from .migration import session_of_format_1
from .restoring import tidied
from .serialization import packed, serialized, session_from, unpacked
from .session import Session, UndoEntry
from .url_parser import UrlParser
from .url_state import CARRIED, PlainLinks, UrlState
from .workspaces import with_renamed_games


class SessionResolver:
    """Chooses between the session that the browser stores and the one that the URL carries.

    The page works on the stored one, unless there are no scripts to store it or the URL holds another state.
    """

    def __init__(self, registry: FlowRegistry, request: HttpRequest, lang: str) -> None:
        self._registry = registry
        self._request = request
        self._lang = lang
        self.findings: list[Finding] = []
        self._stored = self._read_kept()
        self._own = SessionEditor(with_renamed_games(self._stored, registry), registry, lang)
        self._carried = SessionEditor(with_renamed_games(self._read_carried(), registry), registry, lang)
        #: This tells whether the URL was made under other rules, and is shown under the present ones.
        self.is_link_outdated = False
        self._has_scripts = request.kept is not None
        #: This editor holds the session that the page shows and changes.
        self.editor = self._own if self._has_scripts else self._carried

    def _read_kept(self) -> Session:
        try:
            match parse_json(self._request.kept) if self._request.kept else {}:
                case {"format": 1, "evening": str(text), "club": club}:
                    return session_of_format_1(text, self._registry, parse_json(str(club)))
                case data if data != {}:
                    return session_from(data)
        except InputError as error:
            self.findings += error.findings
        return Session()

    def _read_carried(self) -> Session:
        parameters = self._request.parameters
        try:
            if parameters.get(CARRIED):
                return unpacked(parameters[CARRIED])
            if parameters.get("evening"):
                return session_of_format_1(parameters["evening"], self._registry)
        except InputError as error:
            self.findings += error.findings
        return Session()

    @property
    def is_an_offer(self) -> bool:
        """Tells whether the page shows something other than the session that this device stores."""
        return self._has_scripts and self.editor is self._carried

    @property
    def offered(self) -> Session | None:
        """Returns the session that the URL carries, if it would replace a part of the stored one."""
        own = self._own.session.workspaces
        carried = self._carried.session
        replaces = any(
            own.get(game, workspace) != workspace for game, workspace in carried.workspaces.items()
        )
        return carried if self._has_scripts and replaces else None

    @property
    def would_drop_the_oldest(self) -> bool:
        """Tells whether a new session, or taking an offer, would delete the device's oldest session."""
        return self._own.session.would_drop_the_oldest

    def open_start_page(self) -> None:
        if not self.offered:
            self._take_what_is_missing()

    def open_chart(self, flow: ServedFlow, parser: UrlParser) -> UrlState:
        """Returns the URL state to show or to act on. The parser collects what it cannot read."""
        given = parser.read(flow.name)
        if parser.is_plain:
            source = self._carried if flow.game in self._carried.session.workspaces else self.editor
            opened = source.opened(flow).url_state
            given = opened.in_view(given.view) if "view" in self._request.parameters else opened
        own = self.editor.opened(flow).url_state
        if self._request.via == "sync":
            # Where another tab has replaced the state of this tab's game, the form says so.
            is_replaced = given.has_a_game and not own.has_a_game and own.state != given.state
            return own.in_view("field" if is_replaced else given.view)
        try:
            given = tidied(self._registry.flow_for(given).procedure, given)
        except TrampelError:
            return own.in_view(given.view) if self._request.via == "reload" else given
        if parser.findings:
            return given
        self.is_link_outdated = not given.game_id and given.fingerprint not in ("", flow.fingerprint)
        if _have_same_game(given, own) and (given.view != "ask" or given.asked == own.asked):
            return self._resumed(own, given)
        if self._follows_its_session(flow, given):
            self.is_link_outdated = False
            return own.in_view(given.view)
        if self._request.via == "history":
            return self.editor.return_to(own, given)
        return self._as_offered(flow, given)

    def _resumed(self, own: UrlState, given: UrlState) -> UrlState:
        """Returns what to show for a URL that agrees with the session, and saves how it is arranged."""
        self._take_what_is_missing()
        has_been_used = self._has_been_used(given)
        if has_been_used and self._has_scripts and self._request.via == "link":
            url_state = own.in_view(given.view)
        else:
            players = given.players if self._request.via == "history" else own.players
            url_state = replace(given, game_id=own.game_id, fingerprint=own.fingerprint, players=players)
        if has_been_used and given.view != "ask" and self._request.via != "history":
            url_state = replace(url_state, asked=own.asked, inside=own.inside)
        url_state = self.editor.register_game(replace(url_state, owner=url_state.owner or own.owner))
        if not has_been_used and replace(url_state, view=own.view) == own:
            # A mere look at a chart keeps nothing.
            return url_state
        saved = self.editor.save_without_undo(own, url_state)
        return saved if saved.answers == given.answers else given

    def _has_been_used(self, url_state: UrlState) -> bool:
        """Tells whether the session has an entry for the URL's chart."""
        workspace = self.editor.session.workspaces.get(self._registry.served[url_state.flow].game)
        return workspace is not None and url_state.flow in workspace.charts

    def _follows_its_session(self, flow: ServedFlow, given: UrlState) -> bool:
        """Tells whether the URL is only an outdated view of the session that the page works on."""
        if self._has_scripts:
            return self._request.via == "reload"
        is_outdated = given.fingerprint != flow.fingerprint and not given.game_id
        return is_outdated and self._has_been_used(given)

    def _as_offered(self, flow: ServedFlow, given: UrlState) -> UrlState:
        """Opens a URL that disagrees with the session, as an offer if it would replace anything."""
        carried = self._carried
        if record := self._own.session.record_of(given):
            carried.session = carried.session.with_record(record)
        saved = carried.save_without_undo(carried.opened(flow).url_state, given)
        # A tap on a page that disagrees with a new session comes from a tab of the old one.
        is_overtaken = self._request.via == "tap" and bool(self._own.session.earlier)
        if self._has_scripts and (flow.game in self._own.session.workspaces or is_overtaken):
            self.editor = carried
        else:
            self._take_what_is_missing()
        # The page itself says if the URL's answers do not fit.
        return saved if saved.answers == given.answers else given

    def _take_what_is_missing(self) -> None:
        """Takes over the carried workspaces of the games that this device has not begun."""
        if self._has_scripts:
            own = self._own.session.workspaces
            self._take([game for game in self._carried.session.workspaces if game not in own])

    def take_offer(self) -> None:
        """Makes the carried session this device's own, in a way that can be undone."""
        if not self._has_scripts:
            return
        # The log is not replaced, so the session that is set aside needs none of its own.
        replaced = replace(self._own.session, log=())
        self._take(self._carried.session.workspaces)
        for record in self._carried.session.log:
            self._own.session = self._own.session.with_record(record)
        self._own.session = self._own.session.in_place_of(replaced)
        self._carried.session = Session()
        self.editor = self._own

    def replace_session(self, command: str) -> None:
        """Carries out a command of the start page: `keep`, `new`, or `back` with a session's name."""
        present = self.editor.session
        earlier = next((session for session in present.earlier if command == f"back {session.name}"), None)
        if command == "keep":
            self.take_offer()
        elif command == "new":
            self.editor.session = Session().in_place_of(present)
        elif earlier:
            self.editor.session = replace(earlier.in_place_of(present), log=earlier.log or present.log)

    def _take(self, games: Iterable[str]) -> None:
        """Puts the carried workspaces of these games into the device's session, with their records."""
        session = self._own.session
        workspaces = {game: self._carried.session.workspaces[game] for game in games}
        for game, workspace in workspaces.items():
            before = session.workspaces.get(game)
            entry = UndoEntry(before, "evening") if before else None
            session = session.with_workspace(game, workspace, entry)
        for saved in Session(workspaces).saved_charts:
            if record := self._carried.session.record_of(saved):
                session = session.with_record(record)
        self._own.session = session

    @property
    def links(self) -> PlainLinks:
        """Returns links that stay within the session which the page works on."""
        return self.links_to_offer if self.editor is self._carried else PlainLinks(self._lang)

    @property
    def own_links(self) -> PlainLinks:
        """Returns links that lead from an offer back to the device's own session."""
        return PlainLinks(self._lang) if self._has_scripts else self.links

    def own_url(self, flow: ServedFlow) -> str:
        """Returns the URL of the chart in which the device's own session has left this flow's game."""
        workspace = self._own.session.workspaces.get(flow.game)
        if workspace and workspace.flow in self._registry.served:
            return self.own_links.chart(workspace.flow)
        return self.own_links.chart(flow.name)

    @property
    def links_to_offer(self) -> PlainLinks:
        return PlainLinks(self._lang, packed(self._carried.session))

    def text_to_keep(self) -> str:
        """Returns what the browser is to store. The text is empty if the session has not changed."""
        # A tab that only follows another stores nothing, or the two would wake each other for ever.
        if not self._has_scripts or self._request.via == "sync" or self._own.session == self._stored:
            return ""
        return serialized(self._own.session, has_open_game=self._own.has_open_game)


def _have_same_game(first: UrlState, second: UrlState) -> bool:
    return (first.state, first.settings, first.answers) == (second.state, second.settings, second.answers)
