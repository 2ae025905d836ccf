"""What the layers above the engine call. Internal: programs use the `trampel` package itself."""

from .. import limits
from ..errors import AnswerError, InputError, LimitError, Report, RunError, TrampelError, speaking
from ..findings import CheckId, Finding, printable
from ..messages import language
from ..previous.analysis.chain import Budget
from ..previous.analysis.diff import Difference, diff
from ..previous.analysis.examples import TestResults, run_examples
from ..previous.analysis.explore import Exploration, explore
from ..previous.analysis.odds import Odds, fraction_text, odds
from ..previous.analysis.workers import Progress, Recipe, Search, cores
from ..previous.building.loader import load_rules
from ..previous.drafts import Draft
from ..previous.expressions.types import Declaration
from ..previous.model import Exit, Node, Rules, logic_lines
from ..previous.phrases import Phrasebook, say
from ..previous.procedure import Data, Procedure, open_data, read_data
from ..previous.running.assumptions import assumption_lines, box_assumptions
from ..previous.running.requests import Request, random_answer
from ..previous.running.ruling import Ruling
from ..previous.running.run import Run, ruling_of_run, trace_of
from ..previous.running.show import Presenter
from ..previous.running.trace import Tracer, TraceStep
from ..previous.validation import validate
from ..previous.words import hint
from ..reading.files import BUNDLED, bundled, files_under, locate, peek_kind
from ..reading.tree import plain
from ..spelling import fold, suggestion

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
