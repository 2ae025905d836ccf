"""The facade of the commands that work on rules as a whole, such as `test`, `explore` and `diff`.

It is a module of its own because a run needs none of them, and a published site lacks their libraries.
"""

from ..analysis.diff.search import DifferenceKind
from ..analysis.parallel import SearchOptions, cores
from ..changes import concerns
from ..playing.interview_screens import Screen, screens_of
from ..reports.change_list import FlowPair, change_groups, differences_from_print, reworded, subject_of
from ..reports.difference import Difference, DiffSide, diff, diff_from_small_bounds
from ..reports.examples import TestResults, run_examples
from ..reports.exploration import Exploration, explore
from ..reports.sweep import Sweep, SweepCell, SweepOptions, sweep
from ..reports.sweep_axes import SweepAxis

__all__ = [
    "DiffSide",
    "Difference",
    "DifferenceKind",
    "Exploration",
    "FlowPair",
    "Screen",
    "SearchOptions",
    "Sweep",
    "SweepAxis",
    "SweepCell",
    "SweepOptions",
    "TestResults",
    "change_groups",
    "concerns",
    "cores",
    "diff",
    "diff_from_small_bounds",
    "differences_from_print",
    "explore",
    "reworded",
    "run_examples",
    "screens_of",
    "subject_of",
    "sweep",
]
