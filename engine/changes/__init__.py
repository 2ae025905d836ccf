"""Finds what changed between two sets of rules, for `diff` and the marks on house rules."""

from .comparison import Change, changes
from .mismatches import in_words
from .parts import ChangeKind, Part, PartKey, chart_names, split_into_parts
from .placeholders import Shown, show_the_same
from .respellings import Respelling, words_of_option
from .users import NAMED_KINDS, boxes_using, concerns, follows_from_a_term, is_only_checked

__all__ = [
    "NAMED_KINDS",
    "Change",
    "ChangeKind",
    "Part",
    "PartKey",
    "Respelling",
    "Shown",
    "boxes_using",
    "changes",
    "chart_names",
    "concerns",
    "follows_from_a_term",
    "in_words",
    "is_only_checked",
    "show_the_same",
    "split_into_parts",
    "words_of_option",
]
