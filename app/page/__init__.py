"""Makes the referee's web page, as a stateless request handler that knows no server and no threads.

An `HttpRequest` brings a URL and the session that the browser stores, and the `Router` turns it into one
`HttpResponse`. `state/` works out the session and changes it, `forms/` holds the controls and their commands,
and `views/` builds what the templates print.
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
