"""Serves the editor to this computer alone. Only a page that knows the server's key is answered."""

from __future__ import annotations

import hmac
import threading
from http import HTTPStatus
from pathlib import Path

import flask

from ..lsp.channel import Channel
from ..web.guards import HostGuard
from .assets import index_page, static_files
from .desk import Desk

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def create_editor(root: Path, key: str) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    server = _Server(root, key)
    app.before_request(server.check_sender)
    app.after_request(_with_headers)
    app.add_url_rule("/", "index", lambda: index_page("static"))
    app.add_url_rule("/static/<name>", "static", server.static)
    app.add_url_rule("/lsp", "lsp", server.lsp, methods=["POST"])
    app.add_url_rule("/desk", "desk", server.desk, methods=["POST"])
    app.add_url_rule("/cancel", "cancel", server.cancel, methods=["POST"])
    return app


class _Server:
    """Holds the handlers that the Flask app calls. A page names itself and each of its jobs by an id."""

    def __init__(self, root: Path, key: str) -> None:
        self._key = key
        self._guard = HostGuard(None, ())
        self._static = static_files()
        self._desk = Desk(root)
        self._desk.folder.names()
        #: One page at a time has the language server.
        self._page = ""
        self._channel = Channel()
        self._turn = threading.Lock()
        self._cancelled = ""

    def check_sender(self) -> None:
        request = flask.request
        if self._guard.objection_to(request.headers.get("Host", "")):
            flask.abort(HTTPStatus.BAD_REQUEST)
        is_own_page = request.origin == request.host_url.rstrip("/")
        has_key = hmac.compare_digest(request.headers.get("Trampel-Key", "").encode(), self._key.encode())
        if request.method == "POST" and not (is_own_page and has_key):
            flask.abort(HTTPStatus.FORBIDDEN)

    def static(self, name: str) -> flask.Response:
        if name not in self._static:
            flask.abort(HTTPStatus.NOT_FOUND)
        return flask.Response(self._static[name], mimetype=_MEDIA_TYPES[Path(name).suffix])

    def lsp(self) -> flask.Response:
        """Passes messages on. A page that the server does not know is told to begin anew."""
        page = flask.request.args["id"]
        with self._turn:
            if "anew" in flask.request.args:
                self._page = page
                self._channel = Channel()
            if page != self._page:
                flask.abort(HTTPStatus.CONFLICT)
            return _json(self._channel.exchange(flask.request.get_data(as_text=True)))

    def desk(self) -> flask.Response:
        """Does a job once any check under way is over. Findings come first, and a job can use its loads."""
        job = flask.request.args["id"]
        with self._turn:
            request = flask.request.get_data(as_text=True)
        return _json(self._desk.answer(request, lambda: self._cancelled == job))

    def cancel(self) -> flask.Response:
        self._cancelled = flask.request.args["id"]
        return _json("{}")


def _json(text: str) -> flask.Response:
    return flask.Response(text, mimetype="application/json")


def _with_headers(response: flask.Response) -> flask.Response:
    response.headers.update(_HEADERS)
    return response
