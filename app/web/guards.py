"""Decides which requests the server refuses, and what it says then."""

from __future__ import annotations

import socket
from collections.abc import Sequence
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from ..i18n import Message

SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
#: Home routers put the names of their machines in these domains. Nobody on the internet can own a name there.
_HOME_DOMAINS = (
    ".local",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
    ".localdomain",
    ".fritz.box",
    ".speedport.ip",
)


class HostGuard:
    """Guards against DNS rebinding, by letting only IP addresses and this machine's own names pass."""

    def __init__(self, public_host: str | None, names: Sequence[str]) -> None:
        self._is_public = public_host is not None
        self._names = {"localhost", *(name.lower().rstrip(".") for name in names)}
        if public_host is not None:
            self._names |= {public_host.lower(), socket.gethostname().lower()}

    def objection_to(self, header: str) -> Message | None:
        try:
            name = (urlsplit(f"//{header}").hostname or "").rstrip(".")
        except ValueError:
            name = ""
        if self._is_own(name):
            return None
        return Message("page-wrong-host", name=name)

    def _is_own(self, name: str) -> bool:
        if name in self._names or (self._is_public and name.endswith(_HOME_DOMAINS)):
            return True
        try:
            return ip_address(name).is_loopback or self._is_public
        except ValueError:
            return False


def cause_of_refusal(status: int) -> Message:
    """Returns the message for an HTTP error, as Flask's own words are English."""
    match status:
        case HTTPStatus.NOT_FOUND:
            return Message("page-not-found")
        case HTTPStatus.METHOD_NOT_ALLOWED:
            return Message("page-wrong-method")
        case HTTPStatus.INTERNAL_SERVER_ERROR:
            return Message("page-internal-error")
    return Message("page-bad-request")
