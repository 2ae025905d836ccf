"""What the page is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus

UPLOAD_KILOBYTES = 256


@dataclass(frozen=True)
class Upload:
    name: str
    #: None if it was too large to take in.
    content: bytes | None


@dataclass(frozen=True, kw_only=True)
class Request:
    path: str
    parameters: Mapping[str, str] = field(default_factory=dict)
    #: As in the header `Accept-Language`.
    languages: str = ""
    #: None unless a form with a file was sent.
    upload: Upload | None = None
    #: The page's own script asks. It takes the next page at once, and not a redirect to it.
    is_from_script: bool = False
    #: Is called again and again during long work, which it may end by raising an exception.
    watch: Callable[[], object] | None = None


@dataclass(frozen=True)
class Response:
    text: str
    status: int = HTTPStatus.OK
    media_type: str = "text/html"
    headers: Mapping[str, str] = field(default_factory=dict)
