"""Defines the page's own request and response, which a server and a browser's worker can both handle."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Literal, get_args

from trampel.engine.api import Finding

UPLOAD_KILOBYTES = 256
#: This says how the script came to a URL. `link` is from outside, and `tap` from the page itself. `reload`
#: and `history` load a page again that showed the device's session, or go back or forward to it. `sync`
#: follows a change that another tab has made.
Via = Literal["link", "tap", "reload", "history", "sync"]


def via_named(name: str) -> Via:
    ways: tuple[Via, ...] = get_args(Via)
    return next((way for way in ways if way == name), "link")


@dataclass(frozen=True)
class Upload:
    """Holds a file that a form has sent."""

    name: str
    #: The content is None if the file was too large to take in.
    content: bytes | None


@dataclass(frozen=True, kw_only=True)
class HttpRequest:
    """Holds all that the page needs to know of a request."""

    path: str
    parameters: Mapping[str, str] = field(default_factory=dict)
    #: This is the value of the header `Accept-Language`.
    languages: str = ""
    upload: Upload | None = None
    #: This is the session that the browser stores, which may be empty. It is None if no script is running.
    kept: str | None = None
    via: Via = "link"
    #: Long work calls this again and again, and it may end that work by raising an exception.
    watch: Callable[[], object] | None = None

    @property
    def is_a_tap(self) -> bool:
        """Tells whether a command may be carried out. A link from outside never changes the session."""
        return self.kept is None or self.via == "tap"


@dataclass(frozen=True)
class HttpResponse:
    """Holds the page's answer to a request."""

    text: str
    status: int = HTTPStatus.OK
    media_type: str = "text/html"
    headers: Mapping[str, str] = field(default_factory=dict)
    #: The request has met these problems in a rule file. An editor leads to their places.
    findings_in_rules: Sequence[Finding] = ()
