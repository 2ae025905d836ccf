"""Serves a published site on this computer, so that its editor can try it before uploading it."""

from __future__ import annotations

from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path

import flask

from ..web.guards import HostGuard
from .site_folder import EDITOR, published_files

#: The site's service worker takes over all addresses below this one, so it must not be the root.
_PLACE = "/site/"
#: Some Windows machines register scripts as plain text, which a browser refuses to run.
_MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}


def create_preview(folder: Path, *, host: str | None, names: Sequence[str]) -> flask.Flask:
    """Returns an app that serves the files which `publish` wrote. `host` and `names` are as for the page."""
    app = flask.Flask(__name__, static_folder=None)
    guard = HostGuard(host, names)

    def send(name: str = "") -> flask.Response:
        if name == EDITOR:
            return flask.make_response(flask.redirect(f"{_PLACE}{EDITOR}/"))
        if name in ("", f"{EDITOR}/"):
            name += "index.html"
        if guard.objection_to(flask.request.headers.get("Host", "")):
            flask.abort(HTTPStatus.BAD_REQUEST)
        if name not in published_files(folder):
            flask.abort(HTTPStatus.NOT_FOUND)
        return flask.send_file(folder.absolute() / name, _MEDIA_TYPES.get(Path(name).suffix))

    app.add_url_rule("/", "root", lambda: flask.redirect(_PLACE))
    app.add_url_rule(_PLACE, "index", send)
    app.add_url_rule(f"{_PLACE}<path:name>", "file", send)
    return app
