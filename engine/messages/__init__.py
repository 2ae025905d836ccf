"""Holds all that trampel says. A message is an id with arguments until it is translated."""

from .catalogue import (
    LANGUAGES,
    compiled_catalogue,
    ids_beginning_with,
    include_catalogue,
    pattern_for,
    take_over_catalogue,
)
from .controls import CONTROL, without_controls
from .languages import language, pick_language
from .os_errors import cause_of
from .translatable import Joined, Message, Text, Translatable, alternatives, strings_in, translate

__all__ = [
    "CONTROL",
    "LANGUAGES",
    "Joined",
    "Message",
    "Text",
    "Translatable",
    "alternatives",
    "cause_of",
    "compiled_catalogue",
    "ids_beginning_with",
    "include_catalogue",
    "language",
    "pattern_for",
    "pick_language",
    "strings_in",
    "take_over_catalogue",
    "translate",
    "without_controls",
]
