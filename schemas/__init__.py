"""Holds the JSON Schemas of trampel's file formats."""

import json
from functools import cache
from pathlib import Path
from typing import Any

__all__ = ["FOLDER", "schema"]

FOLDER = Path(__file__).parent


@cache
def schema(kind: str) -> dict[str, Any]:
    """Returns the schema of a `flow`, `game`, `examples`, `state` or `settings` file."""
    loaded: dict[str, Any] = json.loads((FOLDER / f"{kind}.schema.json").read_text(encoding="utf-8"))
    return loaded
