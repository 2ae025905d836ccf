"""The web page's phrases."""

from pathlib import Path

import yaml

from trampel.engine.api import Status, status_label
from trampel.engine.messages import pick_language

from .catalogue import Message, translate
from .formatting import odds_tables, percent, picks_line, state_text

__all__ = ["odds_tables", "percent", "picks_line", "say", "state_text", "tell"]

_PHRASES: dict[str, dict[str, str]] = yaml.load(
    Path(__file__).with_name("phrases.yaml").read_bytes(), yaml.BaseLoader
)
_STATUSES: tuple[Status, ...] = ("printed", "inferred", "assumed")
_OF_THE_ENGINE: dict[str, Message] = {
    "yes": Message("yes"),
    "no": Message("no"),
    "outcome": Message("outcome"),
    "losses": Message("losses"),
    "afterwards": Message("afterwards"),
    "assumptions": Message("assumptions"),
    **{str(status): status_label(status) for status in _STATUSES},
}


def tell(key: str, lang: str, /, **values: object) -> str:
    return pick_language(_PHRASES[key], lang, "").format(**values)


def say(key: str, lang: str) -> str:
    return translate(_OF_THE_ENGINE[key], lang)
