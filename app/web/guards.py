"""What the server refuses, and what it says then."""

from __future__ import annotations

import socket
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from trampel.engine.api import Finding

from ..catalogue import Message

UPLOAD_KILOBYTES = 256
SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def is_own_host(header: str, public_host: str | None) -> bool:
    """A foreign site can point its own name at this machine, so only addresses and our names pass."""
    try:
        name = urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return False
    if name in _own_names(public_host):
        return True
    try:
        return ip_address(name).is_loopback or public_host is not None
    except ValueError:
        return False


def _own_names(public_host: str | None) -> list[str]:
    if public_host is None:
        return ["localhost"]
    machine = socket.gethostname().lower()
    return ["localhost", public_host.lower(), machine, f"{machine}.local"]


def refusal_title(status: int) -> Message:
    if status == HTTPStatus.NOT_FOUND:
        return Message("page-title-not-found")
    return Message("page-title-error", status=status)


def refusal(status: int) -> Finding:
    """Flask's own words for an HTTP error are English."""
    match status:
        case HTTPStatus.NOT_FOUND:
            cause = Message("page-not-found")
        case HTTPStatus.METHOD_NOT_ALLOWED:
            cause = Message("page-wrong-method")
        case HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            cause = Message("page-file-too-large", limit=UPLOAD_KILOBYTES)
        case HTTPStatus.INTERNAL_SERVER_ERROR:
            cause = Message("page-internal-error")
        case _:
            cause = Message("page-bad-request")
    return Finding("bad-request", cause)
