"""Serves the page. It keeps nothing but the loaded rules."""

from .catalog import Catalog
from .server import create_app

#: Another name for `Catalog`, kept for programs that import it.
Shelf = Catalog

__all__ = ["Catalog", "Shelf", "create_app"]
