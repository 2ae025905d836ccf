"""Maps each route of the page to the code that answers it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from http import HTTPStatus
from pathlib import Path

from trampel.engine.api import Finding, TrampelError
from trampel.engine.messages import Translatable

from ..i18n import Message, translate
from .forms import state_files
from .forms.controls import Button
from .forms.submission import OpenGameError, commands_in, submit
from .http_messages import HttpRequest, HttpResponse
from .languages import language_for
from .registry import BrokenFlow, FlowRegistry
from .state.resolver import SessionResolver
from .state.url_parser import UrlParser
from .state.url_state import CARRIED, PlainLinks, Route, UrlState
from .templating import render
from .views.base import (
    NO_REFUSAL,
    BrokenFlowView,
    Hyperlink,
    PageContext,
    Question,
    Refusal,
    ViewModel,
    other_language,
)
from .views.flow_page import FlowPage, OddsTurn, at_once
from .views.index import index_view
from .views.log import log_text

_STATIC = Path(__file__).with_name("static")
#: Media types are not left to the system, which on some machines takes a script for plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}


class Router:
    """Answers each request by its path. It remembers nothing between two requests."""

    def __init__(
        self, registry: FlowRegistry, lang: str | None = None, odds_turn: OddsTurn = at_once
    ) -> None:
        """Makes a router. If `lang` is given, it overrides the browser's choice of language."""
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
            case "flow" | "edit" | "load" | "save":
                return self._chart(route, name, request)
        return self._not_found(request)

    def language(self, request: HttpRequest) -> str:
        return language_for(request, self._lang)

    def refuse(self, request: HttpRequest, status: int, cause: Message) -> HttpResponse:
        """Returns the error page for an HTTP status."""
        title = Message("page-title-error", status=status)
        if status == HTTPStatus.NOT_FOUND:
            title = Message("page-title-not-found")
        context = replace(
            self._bare_context(request, title), refusal=Refusal([Finding("bad-request", cause)])
        )
        return HttpResponse(render(context, ViewModel()), status)

    def _not_found(self, request: HttpRequest) -> HttpResponse:
        return self.refuse(request, HTTPStatus.NOT_FOUND, Message("page-not-found"))

    def _bare_context(self, request: HttpRequest, title: Translatable) -> PageContext:
        lang = self.language(request)
        return PageContext(
            lang=lang,
            title=title,
            registry=self._registry,
            home_url=PlainLinks(lang, request.parameters.get(CARRIED, "")).to("/"),
            translated_url=PlainLinks(other_language(lang), request.parameters.get(CARRIED, "")).to("/"),
        )

    def _index(self, request: HttpRequest, command: str = "", notice: Finding | None = None) -> HttpResponse:
        """Returns the start page, after carrying out its `command` if the request is a tap."""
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
            home_url=links.to("/"),
            translated_url=replace(links, lang=other_language(lang)).to("/"),
            url=links.to("/"),
            refusal=Refusal([*resolver.findings, *filter(None, [notice])]),
            to_keep=resolver.text_to_keep(),
            would_drop_the_oldest=resolver.would_drop_the_oldest,
        )
        page = render(context, index_view(resolver, lang))
        return HttpResponse(page, HTTPStatus.NOT_FOUND if notice else HTTPStatus.OK)

    def _log(self, request: HttpRequest) -> HttpResponse:
        lang = self.language(request)
        text = log_text(SessionResolver(self._registry, request, lang).editor.session.log, lang)
        return _as_file(text, "text/plain", translate(Message("page-log-file"), lang))

    def _chart(self, route: Route, name: str, request: HttpRequest) -> HttpResponse:
        flow = self._registry.flows.get(name)
        if flow is None:
            return self._index(request, notice=Finding("not-found", Message("page-no-such-chart", name=name)))
        if isinstance(flow, BrokenFlow):
            page = render(self._bare_context(request, name), BrokenFlowView(errors=flow.errors))
            return HttpResponse(page, HTTPStatus.UNPROCESSABLE_ENTITY)
        lang = language_for(request, self._lang, [flow.procedure])
        parser = UrlParser(request.parameters, lang)
        resolver = SessionResolver(self._registry, request, lang)
        controller = _ChartController(request, resolver, resolver.open_chart(flow, parser), self._odds_turn)
        if parser.findings:
            return controller.page(Refusal(parser.findings))
        return controller.respond(route)


@dataclass
class _ChartController:
    """Handles a request to one of a chart's routes, once its session and its URL state are known."""

    request: HttpRequest
    resolver: SessionResolver
    url_state: UrlState
    odds_turn: OddsTurn

    def respond(self, route: Route) -> HttpResponse:
        """Answers the request. On an error it shows the page that the request came from, with the cause."""
        try:
            match route:
                case "flow":
                    return self.page()
                case "edit":
                    return self._edit()
                case "load":
                    return self._load()
                case "save":
                    return _as_file(state_files.file_text(self.url_state), "application/yaml", "state.yaml")
        except state_files.TooLargeError as error:
            return self.page(Refusal(error.findings, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE))
        except OpenGameError as error:
            return self.page(Refusal(question=self._question_about(error), status=HTTPStatus.CONFLICT))
        except TrampelError as error:
            return self.page(Refusal(error.findings, form=self.request.parameters))

    def _question_about(self, error: OpenGameError) -> Question:
        return Question(
            Message("page-would-end-game", title=error.flow.procedure.rules.chart.title),
            Hyperlink(Message("page-go-on-playing"), self.resolver.links.game_in(error.flow.name), "refuse"),
            Button(Message("page-end-game"), error.confirmed, "agree"),
        )

    def page(self, refusal: Refusal = NO_REFUSAL) -> HttpResponse:
        return FlowPage(self.resolver, self.url_state, self.odds_turn, self.request.watch, refusal).respond()

    def _next_page(self) -> HttpResponse:
        """Gives the script the next page. Without scripts it redirects, so that a reload repeats nothing."""
        if self.request.kept is not None:
            return self.page()
        return HttpResponse("", HTTPStatus.SEE_OTHER, headers={"Location": self._url()})

    def _url(self) -> str:
        return replace(self.url_state, carried=self.resolver.links.carried).url()

    def _edit(self) -> HttpResponse:
        form = self.request.parameters
        if self.request.is_a_tap:
            self.url_state = submit(self.resolver, self.url_state, commands_in(form), form.get("typed", ""))
        return self._next_page()

    def _load(self) -> HttpResponse:
        # There is no upload if the browser has come back to the page that refused a file.
        if self.request.upload:
            loaded = state_files.load(self.resolver.editor.registry, self.url_state, self.request.upload)
            if loaded.objections:
                question = Question(
                    Message("page-file-not-loaded"),
                    Hyperlink(Message("page-keep-field"), self._url(), "refuse"),
                    Button(Message("page-load-anyway"), loaded.command, "agree"),
                )
                return self.page(Refusal(loaded.objections, question))
            self.url_state = submit(self.resolver, self.url_state, [loaded.command])
        return self._next_page()


def _as_file(text: str, media_type: str, name: str) -> HttpResponse:
    return HttpResponse(
        text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def _static_file(name: str) -> HttpResponse | None:
    for path in _STATIC.iterdir():
        if path.name == name and path.suffix in _MEDIA_TYPES:
            return HttpResponse(path.read_text(encoding="utf-8"), media_type=_MEDIA_TYPES[path.suffix])
    return None
