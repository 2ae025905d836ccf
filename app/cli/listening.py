"""Runs a Flask app with waitress, for `serve` and `edit`."""

from __future__ import annotations

import errno
import logging
import socket

import flask
import waitress

from trampel.engine.api import Finding, InputError
from trampel.engine.messages import cause_of

from ..i18n import Message

_HEADER_BYTES = 256 * 1024
#: A photo that is sent by mistake should still get the page's own message. It is kept in memory meanwhile.
_BODY_BYTES = 32 * 1024 * 1024
_HIGHEST_PORT = 65535


def serve(app: flask.Flask, listener: socket.socket) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(
        app,
        sockets=[listener],
        threads=8,
        # A browser keeps up to six open. Windows cannot watch more than 512.
        connection_limit=400,
        channel_timeout=30,
        ident="trampel",
        max_request_header_size=_HEADER_BYTES,
        max_request_body_size=_BODY_BYTES,
        inbuf_overflow=_BODY_BYTES,
        _quiet=True,
    )


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            busy = Message("serve-port-busy", port=port, other=port % _HIGHEST_PORT + 1)
            raise InputError(Finding("port-busy", busy)) from None
        cause = Message("serve-not-this-computer") if _is_wrong_address(error) else cause_of(error)
    except TypeError:
        # The name cannot even be encoded.
        cause = Message("serve-not-this-computer")
    raise InputError(Finding("system", Message("serve-cannot-listen", host=host, port=port, cause=cause)))


def _is_wrong_address(error: OSError) -> bool:
    return error.errno in (errno.EADDRNOTAVAIL, socket.EAI_NONAME, socket.EAI_AGAIN)
