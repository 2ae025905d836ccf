"""The part of the API that works on rules as a whole. It is imported when it is first asked for."""

from ..analysis.coverage import Edge
from ..analysis.diff.search import DifferenceKind
from ..analysis.parallel import SearchOptions, cores
from ..changes import Change, ChangeKind
from ..playing.screens import Screen, screens_of
from ..reports.difference import Difference, Divergence, Side, diff
from ..reports.examples import TestResults, run_examples
from ..reports.exploration import Exploration, Hole, explore
from ..reports.sweep import Cell, Effort, Sweep, sweep
from ..reports.sweep_axes import Axis, Values
from ..validation import Validation, validate

__all__ = [
    "Axis",
    "Cell",
    "Change",
    "ChangeKind",
    "Difference",
    "DifferenceKind",
    "Divergence",
    "Edge",
    "Effort",
    "Exploration",
    "Hole",
    "Screen",
    "SearchOptions",
    "Side",
    "Sweep",
    "TestResults",
    "Validation",
    "Values",
    "cores",
    "diff",
    "explore",
    "run_examples",
    "screens_of",
    "sweep",
    "validate",
]
