"""The routes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

from trampel.engine.api import Finding, TrampelError
from trampel.engine.messages import Wordable

from ..catalogue import Message
from . import state_files
from .address import Address, index_url
from .address_reader import AddressReader
from .contexts import BrokenContent, Content, Frame, Link, Question, other_language
from .evening import on_arrival
from .exchange import Request, Response
from .flow_page import FlowPage, OddsTurn, Refusal, at_once
from .index_view import index_content
from .languages import language_for
from .library import BrokenFlow, Library, ServedFlow
from .submission import WouldEndTheGame, address_after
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
            case "stamp":
                return Response(self._library.stamp, media_type="text/plain")
            case "static":
                return _static_file(name) or self._not_found(request)
            case "flow":
                return self._with_flow(self._show, name, request)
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

    def _bare_frame(self, request: Request, title: Wordable) -> Frame:
        lang = self.language(request)
        return Frame(
            lang=lang,
            title=title,
            library=self._library,
            home_url=index_url(lang, None),
            translated_url=index_url(other_language(lang), None),
        )

    def _index(self, request: Request) -> Response:
        lang = language_for(request, self._lang, [flow.procedure for flow in self._library.served.values()])
        reader = AddressReader(request.parameters, lang)
        evening = reader.evening() if "evening" in request.parameters else None
        frame = Frame(
            lang=lang,
            title=self._library.title(lang),
            library=self._library,
            home_url=index_url(lang, evening),
            translated_url=index_url(other_language(lang), evening),
            findings=reader.findings,
        )
        return Response(render(frame, index_content(self._library, evening or {}, lang)))

    def _with_flow(
        self, handler: Callable[[ServedFlow, Address, Request], Response], name: str, request: Request
    ) -> Response:
        """On a fault it shows the page that the request came from, with the cause."""
        flow = self._library.flows.get(name)
        if flow is None:
            return self._not_found(request)
        if isinstance(flow, BrokenFlow):
            page = render(self._bare_frame(request, name), BrokenContent(errors=flow.errors))
            return Response(page, HTTPStatus.UNPROCESSABLE_ENTITY)
        reader = AddressReader(request.parameters, language_for(request, self._lang, [flow.procedure]))
        address = reader.read(name)
        if reader.findings:
            return self._page(address, request, Refusal(reader.findings))
        try:
            return handler(flow, address, request)
        except state_files.TooLargeError as error:
            return self._page(
                address, request, Refusal(error.findings, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            )
        except TrampelError as error:
            return self._page(address, request, Refusal(error.findings, form=request.parameters))

    def _page(self, address: Address, request: Request, refusal: Refusal | None = None) -> Response:
        flow = self._library.served[address.flow]
        return FlowPage(self._library, flow, address, self._odds_turn, request.watch).respond(refusal)

    def _go_to(self, address: Address, request: Request) -> Response:
        if request.is_from_script:
            return self._page(address, request)
        return Response("", HTTPStatus.SEE_OTHER, headers={"Location": address.url()})

    def _show(self, flow: ServedFlow, address: Address, request: Request) -> Response:
        has_just_arrived = request.parameters.keys() <= {"lang", "evening"}
        if has_just_arrived:
            return self._go_to(on_arrival(flow, address.evening, address.lang, self._library), request)
        return self._page(address, request)

    def _edit(self, flow: ServedFlow, address: Address, request: Request) -> Response:
        try:
            return self._go_to(address_after(self._library, flow, address, request.parameters), request)
        except WouldEndTheGame as ending:
            question = Question(
                Message("page-would-end-the-game"),
                agree=Link(Message("page-change-and-restart"), ending.if_agreed.url(), "agree"),
                refuse=Link(Message("page-keep-playing"), address.url(), "refuse"),
            )
            refusal = Refusal(question=question, form=request.parameters, status=HTTPStatus.CONFLICT)
            return self._page(address, request, refusal)

    def _load(self, flow: ServedFlow, address: Address, request: Request) -> Response:
        if request.upload is None:
            # The browser has come back to the page that refused a file.
            return self._go_to(address, request)
        loaded = state_files.load(flow.procedure, address, request.upload)
        if not loaded.objections:
            return self._go_to(loaded.address, request)
        question = Question(
            Message("page-file-not-loaded"),
            agree=Link(Message("page-load-anyway"), loaded.address.url(), "agree"),
            refuse=Link(Message("page-keep-field"), address.url(), "refuse"),
        )
        return self._page(address, request, Refusal(loaded.objections, question))


def _save(flow: ServedFlow, address: Address, request: Request) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="state.yaml"'}
    return Response(state_files.file_text(address), media_type="application/yaml", headers=headers)


def _static_file(name: str) -> Response | None:
    for path in _STATIC.iterdir():
        if path.name == name and path.suffix in _MEDIA_TYPES:
            return Response(path.read_text(encoding="utf-8"), media_type=_MEDIA_TYPES[path.suffix])
    return None
