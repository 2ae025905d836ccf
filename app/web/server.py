"""Hands Flask's requests to the page."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from http import HTTPStatus

import flask
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from ..i18n import translate
from ..page import SESSION_BYTES, UPLOAD_KILOBYTES, HttpRequest, HttpResponse, Router, Upload, via_named
from .catalog import Catalog
from .guards import SAFETY_HEADERS, HostGuard, cause_of_refusal

#: A form needs this much room around a file.
_KILOBYTES_OF_A_FORM = 4
#: Odds share the interpreter with all other requests, so only a few may run at once.
_ODDS_AT_ONCE = 2


def create_app(
    catalog: Catalog, *, host: str | None = None, lang: str | None = None, names: Sequence[str] = ()
) -> flask.Flask:
    """Makes the Flask app.

    `host` is where it listens, unless that is the loopback, and `names` are further host names to answer
    under. `lang` overrides the browser's choice of language.
    """
    app = flask.Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = (UPLOAD_KILOBYTES + _KILOBYTES_OF_A_FORM) * 1024 + SESSION_BYTES
    server = _Server(catalog, HostGuard(host, names), lang)
    app.before_request(server.check_host)
    app.register_error_handler(HTTPException, server.refuse)
    # The page's script posts the kept evening with each request.
    app.add_url_rule("/", "index", server.respond, methods=["GET", "POST"])
    app.add_url_rule("/<path:path>", "page", server.respond, methods=["GET", "POST"])
    return app


class _Server:
    """Holds the handlers that the Flask app calls."""

    def __init__(self, catalog: Catalog, guard: HostGuard, lang: str | None) -> None:
        self._catalog = catalog
        self._guard = guard
        self._lang = lang
        self._odds_turns = threading.BoundedSemaphore(_ODDS_AT_ONCE)

    def _router(self) -> Router:
        return Router(self._catalog.registry(), self._lang, self._odds_turn)

    @contextmanager
    def _odds_turn(self) -> Iterator[bool]:
        has_turn = self._odds_turns.acquire(blocking=False)
        try:
            yield has_turn
        finally:
            if has_turn:
                self._odds_turns.release()

    def check_host(self) -> flask.Response | None:
        objection = self._guard.objection_to(flask.request.headers.get("Host", ""))
        if objection is None:
            return None
        text = translate(objection, self._router().language(_request()))
        return _for_flask(HttpResponse(text, HTTPStatus.BAD_REQUEST, "text/plain"))

    def respond(self, path: str = "") -> flask.Response:
        request = _with_posted_files(_request()) if flask.request.method == "POST" else _request()
        return _for_flask(self._router().respond(request))

    def refuse(self, error: HTTPException) -> flask.Response:
        status = error.code or HTTPStatus.BAD_REQUEST
        return _for_flask(self._router().refuse(_request(), status, cause_of_refusal(status)))


def _request() -> HttpRequest:
    return HttpRequest(
        path=flask.request.path,
        parameters=flask.request.args.to_dict(),
        languages=flask.request.headers.get("Accept-Language", ""),
        via=via_named(flask.request.headers.get("Trampel-Via", "")),
    )


def _with_posted_files(request: HttpRequest) -> HttpRequest:
    try:
        files = flask.request.files
    except RequestEntityTooLarge:
        return replace(request, upload=Upload("", None))
    kept = files["kept"].read().decode(errors="replace") if "kept" in files else None
    if file := files.get("file"):
        return replace(request, kept=kept, upload=Upload(file.filename or "", file.read()))
    return replace(request, kept=kept, upload=Upload("", b"") if kept is None else None)


def _for_flask(response: HttpResponse) -> flask.Response:
    headers = {**SAFETY_HEADERS, **response.headers}
    return flask.Response(response.text, response.status, headers, mimetype=response.media_type)
