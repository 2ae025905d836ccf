"""Serves the page with Flask. The server keeps nothing but the loaded rules."""

from .catalog import Catalog
from .server import create_app

__all__ = ["Catalog", "create_app"]
