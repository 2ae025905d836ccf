"""The referee's page: what it shows and what a tap does. It knows no server and no threads.

Its address holds everything, so a `Site` only has to turn one `Request` into one `Response`.
"""

from .exchange import UPLOAD_KILOBYTES, Request, Response, Upload
from .library import BrokenFlow, Library, ServedFlow
from .site import Site

__all__ = ["UPLOAD_KILOBYTES", "BrokenFlow", "Library", "Request", "Response", "ServedFlow", "Site", "Upload"]
