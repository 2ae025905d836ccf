"""The referee's web page. The address holds everything; the server keeps nothing but the loaded rules."""

from .server import create_app
from .shelf import Shelf

__all__ = ["Shelf", "create_app"]
