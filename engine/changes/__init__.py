"""Finds what changed between two sets of rules, for `diff` and the marks on house rules."""

from .comparison import Change, changes
from .parts import ChangeKind, Part, PartKey, chart_names, split_into_parts
from .placeholders import Shown, show_the_same
from .respellings import Respelling, words_of_option

__all__ = [
    "Change",
    "ChangeKind",
    "Part",
    "PartKey",
    "Respelling",
    "Shown",
    "changes",
    "chart_names",
    "show_the_same",
    "split_into_parts",
    "words_of_option",
]
