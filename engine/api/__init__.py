"""What the layers above the engine call. Internal: programs use the `trampel` package itself."""

from .. import limits
from ..analysis.chain import Budget
from ..analysis.diff import Difference, diff
from ..analysis.examples import TestResults, run_examples
from ..analysis.explore import Exploration, explore
from ..analysis.odds import Odds, fraction_text, odds
from ..analysis.workers import Progress, Recipe, Search, cores
from ..building.loader import load_rules
from ..drafts import Draft
from ..errors import AnswerError, InputError, LimitError, Report, RunError, TrampelError, speaking
from ..expressions.types import Declaration
from ..findings import CheckId, Finding, printable
from ..messages import language
from ..model import Exit, Node, Rules, logic_lines
from ..phrases import Phrasebook, say
from ..procedure import Data, Procedure, open_data, read_data
from ..reading.files import BUNDLED, bundled, files_under, locate, peek_kind
from ..reading.tree import plain
from ..running.assumptions import assumption_lines, box_assumptions
from ..running.requests import Request, random_answer
from ..running.ruling import Ruling
from ..running.run import Run, ruling_of_run, trace_of
from ..running.show import Presenter
from ..running.trace import Tracer, TraceStep
from ..spelling import fold, suggestion
from ..validation import validate
from ..words import hint

__all__ = [
    "BUNDLED",
    "AnswerError",
    "Budget",
    "CheckId",
    "Data",
    "Declaration",
    "Difference",
    "Draft",
    "Exit",
    "Exploration",
    "Finding",
    "InputError",
    "LimitError",
    "Node",
    "Odds",
    "Phrasebook",
    "Presenter",
    "Procedure",
    "Progress",
    "Recipe",
    "Report",
    "Request",
    "Rules",
    "Ruling",
    "Run",
    "RunError",
    "Search",
    "TestResults",
    "TraceStep",
    "Tracer",
    "TrampelError",
    "assumption_lines",
    "box_assumptions",
    "bundled",
    "cores",
    "diff",
    "explore",
    "files_under",
    "fold",
    "fraction_text",
    "hint",
    "language",
    "limits",
    "load_rules",
    "locate",
    "logic_lines",
    "odds",
    "open_data",
    "peek_kind",
    "plain",
    "printable",
    "random_answer",
    "read_data",
    "ruling_of_run",
    "run_examples",
    "say",
    "speaking",
    "suggestion",
    "trace_of",
    "validate",
]
