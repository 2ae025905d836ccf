"""Reads and writes the compact JSON that stands in URLs and buttons."""

from __future__ import annotations

import hashlib
import json

from trampel.engine.api import limits


def parse_json(text: str) -> object:
    """Returns the value, or None if the text is no JSON or could not be written into a URL again."""
    try:
        value: object = json.loads(text)
        if _depth(value) > limits.NESTING:
            return None
        # JSON can spell half a surrogate pair, which UTF-8 cannot.
        json_text(value).encode()
    except (ValueError, RecursionError):
        return None
    return value


def json_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return 1 + max(map(_depth, value), default=0)
    return 1
