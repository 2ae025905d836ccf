"""The routes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

from trampel.engine.api import Finding, TrampelError
from trampel.engine.messages import Translatable

from ..i18n import Message, translate
from . import state_files
from .address import CARRIED, Address, PlainLinks
from .address_reader import AddressReader
from .contexts import BrokenContent, Content, Frame, other_language
from .evening.session import Session
from .exchange import Request, Response
from .flow_page import FlowPage, OddsTurn, Refusal, at_once
from .index_view import index_content
from .languages import language_for
from .library import BrokenFlow, Library
from .log_view import log_text
from .submission import address_after, address_with_field
from .templating import render

_STATIC = Path(__file__).with_name("static")
#: Not left to the system, which on some machines takes a script for plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}


class Site:
    def __init__(self, library: Library, lang: str | None = None, odds_turn: OddsTurn = at_once) -> None:
        """`lang` goes before the browser's choice."""
        self._library = library
        self._lang = lang
        self._odds_turn = odds_turn

    def respond(self, request: Request) -> Response:
        route, _, name = request.path.removeprefix("/").partition("/")
        match route:
            case "":
                return self._index(request)
            case "evening":
                return self._index(request, request.parameters.get("do", ""))
            case "log":
                return self._log(request)
            case "stamp":
                return Response(self._library.stamp, media_type="text/plain")
            case "static":
                return _static_file(name) or self._not_found(request)
            case "flow":
                return self._with_flow(self._page, name, request)
            case "edit":
                return self._with_flow(self._edit, name, request)
            case "load":
                return self._with_flow(self._load, name, request)
            case "save":
                return self._with_flow(_save, name, request)
        return self._not_found(request)

    def language(self, request: Request) -> str:
        return language_for(request, self._lang)

    def refuse(self, request: Request, status: int, cause: Message) -> Response:
        title = Message("page-title-error", status=status)
        if status == HTTPStatus.NOT_FOUND:
            title = Message("page-title-not-found")
        frame = replace(self._bare_frame(request, title), findings=[Finding("bad-request", cause)])
        return Response(render(frame, Content()), status)

    def _not_found(self, request: Request) -> Response:
        return self.refuse(request, HTTPStatus.NOT_FOUND, Message("page-not-found"))

    def _bare_frame(self, request: Request, title: Translatable) -> Frame:
        lang = self.language(request)
        return Frame(
            lang=lang,
            title=title,
            library=self._library,
            home_url=PlainLinks(lang, request.parameters.get(CARRIED, "")).home(),
            translated_url=PlainLinks(other_language(lang), request.parameters.get(CARRIED, "")).home(),
        )

    def _index(self, request: Request, command: str = "", notice: Finding | None = None) -> Response:
        lang = language_for(request, self._lang, [flow.procedure for flow in self._library.served.values()])
        session = Session(self._library, request, lang)
        if request.is_a_tap:
            session.replace_evening(command)
        session.open_start_page()
        links = session.links_to_offer if session.offered else session.links
        frame = Frame(
            lang=lang,
            title=self._library.title(lang),
            library=self._library,
            home_url=links.home(),
            translated_url=replace(links, lang=other_language(lang)).home(),
            url=links.home(),
            findings=[*session.findings, *filter(None, [notice])],
            to_keep=session.text_to_keep(),
            would_drop_the_oldest=session.would_drop_the_oldest,
        )
        page = render(frame, index_content(self._library, session, lang))
        return Response(page, HTTPStatus.NOT_FOUND if notice else HTTPStatus.OK)

    def _log(self, request: Request) -> Response:
        lang = self.language(request)
        text = log_text(Session(self._library, request, lang).keeper.evening.log, lang)
        return _as_file(text, "text/plain", translate(Message("page-log-file"), lang))

    def _with_flow(
        self, handler: Callable[[Session, Address, Request], Response], name: str, request: Request
    ) -> Response:
        """On a fault it shows the page that the request came from, with the cause."""
        flow = self._library.flows.get(name)
        if flow is None:
            return self._index(request, notice=Finding("not-found", Message("page-no-such-chart", name=name)))
        if isinstance(flow, BrokenFlow):
            page = render(self._bare_frame(request, name), BrokenContent(errors=flow.errors))
            return Response(page, HTTPStatus.UNPROCESSABLE_ENTITY)
        lang = language_for(request, self._lang, [flow.procedure])
        reader = AddressReader(request.parameters, lang)
        session = Session(self._library, request, lang)
        address = session.open_chart(flow, reader)
        if reader.findings:
            return self._page(session, address, request, Refusal(reader.findings))
        try:
            return handler(session, address, request)
        except state_files.TooLargeError as error:
            refusal = Refusal(error.findings, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            return self._page(session, address, request, refusal)
        except TrampelError as error:
            return self._page(session, address, request, Refusal(error.findings, form=request.parameters))

    def _page(
        self, session: Session, address: Address, request: Request, refusal: Refusal | None = None
    ) -> Response:
        return FlowPage(session, address, self._odds_turn, request.watch).respond(refusal)

    def _go_to(self, session: Session, address: Address, request: Request) -> Response:
        """The script takes the next page at once. Without it, a reload must not repeat the command."""
        if request.kept is not None:
            return self._page(session, address, request)
        location = replace(address, carried=session.links.carried).url()
        return Response("", HTTPStatus.SEE_OTHER, headers={"Location": location})

    def _edit(self, session: Session, address: Address, request: Request) -> Response:
        if request.is_a_tap:
            address = address_after(session, address, request.parameters)
        return self._go_to(session, address, request)

    def _load(self, session: Session, address: Address, request: Request) -> Response:
        if request.upload is None:
            # The browser has come back to the page that refused a file.
            return self._go_to(session, address, request)
        loaded = state_files.load(self._library.flow_for(address), self._library, address, request.upload)
        if loaded.objections:
            return self._page(session, address, request, Refusal(loaded.objections, loaded.command))
        return self._go_to(session, address_with_field(session, address, loaded.command), request)


def _save(session: Session, address: Address, request: Request) -> Response:
    return _as_file(state_files.file_text(address), "application/yaml", "state.yaml")


def _as_file(text: str, media_type: str, name: str) -> Response:
    return Response(
        text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def _static_file(name: str) -> Response | None:
    for path in _STATIC.iterdir():
        if path.name == name and path.suffix in _MEDIA_TYPES:
            return Response(path.read_text(encoding="utf-8"), media_type=_MEDIA_TYPES[path.suffix])
    return None
