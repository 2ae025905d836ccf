"""The facade of the changes between two sets of rules."""

from ..changes import Change, boxes_using, chart_names
from ..presentation.change_groups import ChangeGroup, ChangeRow

__all__ = ["Change", "ChangeGroup", "ChangeRow", "boxes_using", "chart_names"]
