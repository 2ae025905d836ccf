"""The routes, and the guards around them."""

from __future__ import annotations

import re
import socket
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, redirect, render_template, request
from werkzeug.exceptions import HTTPException

from trampel.engine.api import Finding, InputError, Procedure, TrampelError, read_data

from ..wording import percent, say, state_text, tell
from .edits import apply, blank_state, with_state
from .forms import command
from .link import Link, read_link
from .pages import Page
from .shelf import Card, Shelf

_UPLOAD_BYTES = 256 * 1024
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def is_own_host(header: str, host: str | None) -> bool:
    """A foreign site can point its own name at this machine, so only addresses and our names pass."""
    try:
        name = urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return False
    machine = socket.gethostname().lower()
    if name == "localhost" or (host is not None and name in (host.lower(), machine, f"{machine}.local")):
        return True
    try:
        return ip_address(name).is_loopback or host is not None
    except ValueError:
        return False


def create_app(shelf: Shelf, *, host: str | None = None, lang: str | None = None) -> Flask:
    """`host` is where it listens, unless that is the loopback. `lang` goes before the browser's choice."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = _UPLOAD_BYTES
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}

    def language() -> str:
        asked = request.args.get("lang", "")
        return (
            asked
            if re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})?", asked)
            else lang or request.accept_languages.best_match(["en", "de"], "en")
        )

    @app.context_processor
    def words() -> dict[str, Any]:
        code = language()
        return {
            "lang": code,
            "tell": lambda key: tell(key, code),
            "say": lambda key: say(key, code),
            "percent": lambda chance: percent(chance, code),
            "command": command,
            "stamp": shelf.stamp(),
        }

    @app.before_request
    def check_host() -> Response | None:
        if is_own_host(request.headers.get("Host", ""), host):
            return None
        return Response("This page is not served under that host name.", 400, mimetype="text/plain")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    def of_flow(route: str, handle: Callable[[Card, Procedure, Link], Any], method: str = "GET") -> None:
        """Adds a route that reads the link, and on a fault shows that link's page with the cause."""

        def view(name: str) -> Any:
            card = shelf.cards().get(name) or abort(404)
            link, findings = read_link(name, request.args, language())
            if card.procedure is None:
                return render_template("broken.html", title=name, errors=card.findings), 422
            try:
                if not findings:
                    return handle(card, card.procedure, link)
            except TrampelError as error:
                findings = list(error.findings)
            except HTTPException as error:
                return Page(
                    card, card.procedure, link, [Finding("bad-request", str(error.description))]
                ).respond()[0], error.code
            return Page(card, card.procedure, link, findings).respond()

        app.add_url_rule(f"/{route}/<path:name>", route, view, methods=[method])

    def show(card: Card, procedure: Procedure, link: Link) -> Any:
        if request.args.keys() <= {"lang"}:
            view = "field" if procedure.rules.state else "play"
            state, settings = blank_state(procedure, link.lang), shelf.settings_for(procedure)
            return redirect(
                str(link.but(view=view, state=state, settings=settings, rules=card.fingerprint)), 303
            )
        return Page(card, procedure, link).respond()

    of_flow("flow", show)
    of_flow("edit", lambda card, _, link: redirect(str(apply(card, link, request.args)), 303))
    of_flow("load", _load, "POST")
    of_flow("save", _save)

    @app.get("/")
    def index() -> str:
        return render_template("index.html", title="trampel", cards=shelf.cards().values(), Link=Link)

    @app.get("/stamp")
    def stamp() -> Response:
        return Response(shelf.stamp(), mimetype="text/plain")

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Any:
        findings = [Finding("bad-request", str(error.description))]
        return render_template("base.html", title=error.name, findings=findings), error.code

    return app


def _load(_: Card, procedure: Procedure, link: Link) -> Any:
    upload = request.files.get("file")
    if not upload:
        raise InputError(Finding("not-found", tell("no_file", link.lang)))
    # Only the last part of the name, which is shown in messages and never opened.
    name = re.split(r"[/\\]", upload.filename or "")[-1]
    return redirect(str(with_state(procedure, link, read_data(upload.read(), name))), 303)


def _save(_: Card, __: Procedure, link: Link) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="state.yaml"'}
    return Response(state_text(link.state), mimetype="application/yaml", headers=headers)
