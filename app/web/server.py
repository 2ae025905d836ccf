"""The routes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from urllib.parse import quote

from flask import Flask, abort, redirect, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from trampel.engine.api import Finding, InputError, Procedure, TrampelError, read_data
from trampel.engine.messages import LANGUAGES

from ..catalogue import Message, translate
from ..formatting import state_text
from .address import Address, AddressReader, Route
from .catalog import BrokenFlow, Catalog, ServedFlow
from .contexts import BrokenContent, Content, Frame, IndexContent, IndexItem
from .guards import SAFETY_HEADERS, UPLOAD_KILOBYTES, is_own_host, refusal, refusal_title
from .pages import FlowPage
from .restoring import blank_state_of, with_state
from .submission import address_after
from .templating import render, set_up_templates

FlowHandler = Callable[[ServedFlow, Address], Response]

_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})?")


def create_app(catalog: Catalog, *, host: str | None = None, lang: str | None = None) -> Flask:
    """`host` is where it listens, unless that is the loopback. `lang` goes before the browser's choice."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = UPLOAD_KILOBYTES * 1024
    set_up_templates(app)
    app.context_processor(lambda: {"stamp": catalog.stamp()})

    site = _Site(catalog, host, lang)
    app.before_request(site.check_host)
    app.after_request(_add_safety_headers)
    app.register_error_handler(HTTPException, site.refuse)
    app.add_url_rule("/", "index", site.index)
    app.add_url_rule("/stamp", "stamp", site.stamp)

    def add_flow_route(route: Route, handler: FlowHandler, method: str) -> None:
        app.add_url_rule(f"/{route}/<path:name>", route, partial(site.serve_flow, handler), methods=[method])

    add_flow_route("flow", site.show, "GET")
    add_flow_route("edit", _edit, "GET")
    add_flow_route("load", _load, "POST")
    add_flow_route("save", _save, "GET")
    return app


class _Site:
    def __init__(self, catalog: Catalog, public_host: str | None, lang: str | None) -> None:
        self._catalog = catalog
        self._public_host = public_host
        self._lang = lang

    def _language(self, procedures: Iterable[Procedure] = ()) -> str:
        """The one that is asked for, if trampel speaks it or one of these flows is written in it."""
        wanted = request.args.get("lang", "")
        if not _LANGUAGE_CODE.fullmatch(wanted):
            wanted = self._lang or request.accept_languages.best_match(LANGUAGES, LANGUAGES[0])
        spoken = set(LANGUAGES)
        for procedure in procedures:
            spoken.update(procedure.rules.chart.title.versions)
        if wanted in spoken or wanted.partition("-")[0] in spoken:
            return wanted
        return LANGUAGES[0]

    def check_host(self) -> Response | None:
        if is_own_host(request.headers.get("Host", ""), self._public_host):
            return None
        text = translate(Message("page-wrong-host"), self._language())
        return Response(text, HTTPStatus.BAD_REQUEST, mimetype="text/plain")

    def refuse(self, error: HTTPException) -> Response:
        status = _status_of(error)
        frame = Frame(lang=self._language(), title=refusal_title(status), findings=[refusal(status)])
        return Response(render(frame, Content()), status, mimetype="text/html")

    def stamp(self) -> Response:
        return Response(self._catalog.stamp(), mimetype="text/plain")

    def index(self) -> str:
        lang = self._language(self._catalog.procedures())
        items = [_index_item(flow, lang) for flow in self._catalog.flows().values()]
        items.sort(key=lambda item: item.is_sub_flow)
        return render(Frame(lang=lang, title="trampel"), IndexContent(items=items))

    def serve_flow(self, handler: FlowHandler, name: str) -> Response:
        """Hands the address to the handler. On a fault it shows that address's page, with the cause."""
        flow = self._catalog.flows().get(name)
        if flow is None:
            abort(HTTPStatus.NOT_FOUND)
        if isinstance(flow, BrokenFlow):
            page = render(Frame(lang=self._language(), title=name), BrokenContent(errors=flow.errors))
            return Response(page, HTTPStatus.UNPROCESSABLE_ENTITY, mimetype="text/html")
        reader = AddressReader(request.args)
        address = reader.read(name, self._language([flow.procedure]))
        if reader.findings:
            return FlowPage(flow, address, reader.findings).respond()
        try:
            return handler(flow, address)
        except TrampelError as error:
            return FlowPage(flow, address, error.findings).respond()
        except HTTPException as error:
            response = FlowPage(flow, address, [refusal(_status_of(error))]).respond()
            response.status_code = _status_of(error)
            return response

    def show(self, flow: ServedFlow, address: Address) -> Response:
        is_first_visit = request.args.keys() <= {"lang"}
        if not is_first_visit:
            return FlowPage(flow, address).respond()
        first_page = replace(
            address,
            view="field" if flow.procedure.rules.state else "play",
            state=blank_state_of(flow.procedure, address.lang),
            settings=self._catalog.settings_for(flow.procedure),
            fingerprint=flow.fingerprint,
        )
        return _go_to(first_page)


def _index_item(flow: ServedFlow | BrokenFlow, lang: str) -> IndexItem:
    url = f"/flow/{quote(flow.name)}?lang={lang}"
    if isinstance(flow, BrokenFlow):
        return IndexItem(url=url, title=flow.name)
    if flow.is_sub_flow:
        url = Address(flow.name, lang, view="ask", fingerprint=flow.fingerprint).url()
    rules = flow.procedure.rules
    return IndexItem(
        url=url, title=rules.chart.title, pack=rules.pack or flow.name, is_sub_flow=flow.is_sub_flow
    )


def _edit(flow: ServedFlow, address: Address) -> Response:
    return _go_to(address_after(flow, address, request.args))


def _load(flow: ServedFlow, address: Address) -> Response:
    upload = request.files.get("file")
    if not upload:
        raise InputError(Finding("not-found", Message("page-no-file")))
    # Only the last part of the name, which is shown in messages and never opened.
    name = re.split(r"[/\\]", upload.filename or "")[-1]
    return _go_to(with_state(flow.procedure, address, read_data(upload.read(), name)))


def _save(flow: ServedFlow, address: Address) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="state.yaml"'}
    return Response(state_text(address.state), mimetype="application/yaml", headers=headers)


def _go_to(address: Address) -> Response:
    return redirect(address.url(), HTTPStatus.SEE_OTHER)


def _status_of(error: HTTPException) -> int:
    return error.code or HTTPStatus.BAD_REQUEST


def _add_safety_headers(response: Response) -> Response:
    response.headers.update(SAFETY_HEADERS)
    return response
