"""The facade of the commands that work on rules as a whole, such as `validate`, `explore` and `diff`.

It is a module of its own because a run needs none of them, and a published site lacks their libraries.
"""

from ..analysis.diff.search import DifferenceKind
from ..analysis.parallel import SearchOptions, cores
from ..changes import ChangeKind
from ..playing.interview_screens import Screen, screens_of
from ..reports.difference import Difference, DiffSide, diff
from ..reports.examples import TestResults, run_examples
from ..reports.exploration import Exploration, explore
from ..reports.sweep import Sweep, SweepCell, SweepOptions, sweep
from ..reports.sweep_axes import SweepAxis
from ..validation.validator import ValidationOptions, validate

__all__ = [
    "ChangeKind",
    "DiffSide",
    "Difference",
    "DifferenceKind",
    "Exploration",
    "Screen",
    "SearchOptions",
    "Sweep",
    "SweepAxis",
    "SweepCell",
    "SweepOptions",
    "TestResults",
    "ValidationOptions",
    "cores",
    "diff",
    "explore",
    "run_examples",
    "screens_of",
    "sweep",
    "validate",
]
