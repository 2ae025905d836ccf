"""The routes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

from trampel.engine.api import Finding, TrampelError
from trampel.engine.messages import Translatable

from ..i18n import Message, translate
from .forms import state_files
from .forms.submission import submit_form, submit_state_file
from .http_messages import HttpRequest, HttpResponse
from .languages import language_for
from .registry import BrokenFlow, FlowRegistry
from .state.resolver import SessionResolver
from .state.url_parser import UrlParser
from .state.url_state import CARRIED, PlainLinks, UrlState
from .templating import render
from .views.base import BrokenFlowView, PageContext, ViewModel, other_language
from .views.flow_page import FlowPage, OddsTurn, Refusal, at_once
from .views.index import index_view
from .views.log import log_text

_STATIC = Path(__file__).with_name("static")
#: Not left to the system, which on some machines takes a script for plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}


class Router:
    def __init__(
        self, registry: FlowRegistry, lang: str | None = None, odds_turn: OddsTurn = at_once
    ) -> None:
        """`lang` goes before the browser's choice."""
        self._registry = registry
        self._lang = lang
        self._odds_turn = odds_turn

    def respond(self, request: HttpRequest) -> HttpResponse:
        route, _, name = request.path.removeprefix("/").partition("/")
        match route:
            case "":
                return self._index(request)
            case "evening":
                return self._index(request, request.parameters.get("do", ""))
            case "log":
                return self._log(request)
            case "stamp":
                return HttpResponse(self._registry.stamp, media_type="text/plain")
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

    def language(self, request: HttpRequest) -> str:
        return language_for(request, self._lang)

    def refuse(self, request: HttpRequest, status: int, cause: Message) -> HttpResponse:
        title = Message("page-title-error", status=status)
        if status == HTTPStatus.NOT_FOUND:
            title = Message("page-title-not-found")
        context = replace(self._bare_context(request, title), findings=[Finding("bad-request", cause)])
        return HttpResponse(render(context, ViewModel()), status)

    def _not_found(self, request: HttpRequest) -> HttpResponse:
        return self.refuse(request, HTTPStatus.NOT_FOUND, Message("page-not-found"))

    def _bare_context(self, request: HttpRequest, title: Translatable) -> PageContext:
        lang = self.language(request)
        return PageContext(
            lang=lang,
            title=title,
            registry=self._registry,
            home_url=PlainLinks(lang, request.parameters.get(CARRIED, "")).home(),
            translated_url=PlainLinks(other_language(lang), request.parameters.get(CARRIED, "")).home(),
        )

    def _index(self, request: HttpRequest, command: str = "", notice: Finding | None = None) -> HttpResponse:
        lang = language_for(request, self._lang, [flow.procedure for flow in self._registry.served.values()])
        resolver = SessionResolver(self._registry, request, lang)
        if request.is_a_tap:
            resolver.replace_session(command)
        resolver.open_start_page()
        links = resolver.links_to_offer if resolver.offered else resolver.links
        context = PageContext(
            lang=lang,
            title=self._registry.title(lang),
            registry=self._registry,
            home_url=links.home(),
            translated_url=replace(links, lang=other_language(lang)).home(),
            url=links.home(),
            findings=[*resolver.findings, *filter(None, [notice])],
            to_keep=resolver.text_to_keep(),
            would_drop_the_oldest=resolver.would_drop_the_oldest,
        )
        page = render(context, index_view(self._registry, resolver, lang))
        return HttpResponse(page, HTTPStatus.NOT_FOUND if notice else HTTPStatus.OK)

    def _log(self, request: HttpRequest) -> HttpResponse:
        lang = self.language(request)
        text = log_text(SessionResolver(self._registry, request, lang).editor.session.log, lang)
        return _as_file(text, "text/plain", translate(Message("page-log-file"), lang))

    def _with_flow(
        self,
        handler: Callable[[SessionResolver, UrlState, HttpRequest], HttpResponse],
        name: str,
        request: HttpRequest,
    ) -> HttpResponse:
        """On a fault it shows the page that the request came from, with the cause."""
        flow = self._registry.flows.get(name)
        if flow is None:
            return self._index(request, notice=Finding("not-found", Message("page-no-such-chart", name=name)))
        if isinstance(flow, BrokenFlow):
            page = render(self._bare_context(request, name), BrokenFlowView(errors=flow.errors))
            return HttpResponse(page, HTTPStatus.UNPROCESSABLE_ENTITY)
        lang = language_for(request, self._lang, [flow.procedure])
        parser = UrlParser(request.parameters, lang)
        resolver = SessionResolver(self._registry, request, lang)
        url_state = resolver.open_chart(flow, parser)
        if parser.findings:
            return self._page(resolver, url_state, request, Refusal(parser.findings))
        try:
            return handler(resolver, url_state, request)
        except state_files.TooLargeError as error:
            refusal = Refusal(error.findings, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            return self._page(resolver, url_state, request, refusal)
        except TrampelError as error:
            return self._page(resolver, url_state, request, Refusal(error.findings, form=request.parameters))

    def _page(
        self,
        resolver: SessionResolver,
        url_state: UrlState,
        request: HttpRequest,
        refusal: Refusal | None = None,
    ) -> HttpResponse:
        return FlowPage(resolver, url_state, self._odds_turn, request.watch).respond(refusal)

    def _go_to(self, resolver: SessionResolver, url_state: UrlState, request: HttpRequest) -> HttpResponse:
        """The script takes the next page at once. Without it, a reload must not repeat the command."""
        if request.kept is not None:
            return self._page(resolver, url_state, request)
        location = replace(url_state, carried=resolver.links.carried).url()
        return HttpResponse("", HTTPStatus.SEE_OTHER, headers={"Location": location})

    def _edit(self, resolver: SessionResolver, url_state: UrlState, request: HttpRequest) -> HttpResponse:
        if request.is_a_tap:
            url_state = submit_form(resolver, url_state, request.parameters)
        return self._go_to(resolver, url_state, request)

    def _load(self, resolver: SessionResolver, url_state: UrlState, request: HttpRequest) -> HttpResponse:
        if request.upload is None:
            # The browser has come back to the page that refused a file.
            return self._go_to(resolver, url_state, request)
        loaded = state_files.load(
            self._registry.flow_for(url_state), self._registry, url_state, request.upload
        )
        if loaded.objections:
            return self._page(resolver, url_state, request, Refusal(loaded.objections, loaded.command))
        return self._go_to(resolver, submit_state_file(resolver, url_state, loaded.command), request)


def _save(resolver: SessionResolver, url_state: UrlState, request: HttpRequest) -> HttpResponse:
    return _as_file(state_files.file_text(url_state), "application/yaml", "state.yaml")


def _as_file(text: str, media_type: str, name: str) -> HttpResponse:
    return HttpResponse(
        text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def _static_file(name: str) -> HttpResponse | None:
    for path in _STATIC.iterdir():
        if path.name == name and path.suffix in _MEDIA_TYPES:
            return HttpResponse(path.read_text(encoding="utf-8"), media_type=_MEDIA_TYPES[path.suffix])
    return None
