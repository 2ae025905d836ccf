"""The referee's page: what it shows and what a tap does. It knows no server and no threads.

A `Request` brings the address and the evening that the browser keeps. A `Site` turns it into one `Response`,
and remembers nothing.
"""

from .http_messages import UPLOAD_KILOBYTES, HttpRequest, HttpResponse, Upload, via_named
from .registry import BrokenFlow, FlowRegistry, ServedFlow
from .router import Router
from .state.serialization import MOST_BYTES as SESSION_BYTES

__all__ = [
    "SESSION_BYTES",
    "UPLOAD_KILOBYTES",
    "BrokenFlow",
    "FlowRegistry",
    "HttpRequest",
    "HttpResponse",
    "Router",
    "ServedFlow",
    "Upload",
    "via_named",
]
