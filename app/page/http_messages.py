"""What the page is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Literal, get_args

UPLOAD_KILOBYTES = 256
#: How the script came to an address: from outside, by a tap on the page, by loading again a page that showed
#: this device's evening, by going back or forward to such a page, or by following a change from another tab.
Via = Literal["link", "tap", "reload", "history", "sync"]


def via_named(name: str) -> Via:
    ways: tuple[Via, ...] = get_args(Via)
    return next((way for way in ways if way == name), "link")


@dataclass(frozen=True)
class Upload:
    name: str
    #: None if it was too large to take in.
    content: bytes | None


@dataclass(frozen=True, kw_only=True)
class HttpRequest:
    path: str
    parameters: Mapping[str, str] = field(default_factory=dict)
    #: As in the header `Accept-Language`.
    languages: str = ""
    #: None unless a form with a file was sent.
    upload: Upload | None = None
    #: The evening that the browser keeps, which may be empty. It is None if the page's script is not running.
    kept: str | None = None
    via: Via = "link"
    #: Is called again and again during long work, which it may end by raising an exception.
    watch: Callable[[], object] | None = None

    @property
    def is_a_tap(self) -> bool:
        """Whether a command may be carried out. A link from outside never changes the kept evening."""
        return self.kept is None or self.via == "tap"


@dataclass(frozen=True)
class HttpResponse:
    text: str
    status: int = HTTPStatus.OK
    media_type: str = "text/html"
    headers: Mapping[str, str] = field(default_factory=dict)
