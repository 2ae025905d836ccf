"""What the layers above the engine call. Internal: programs use the `trampel` package itself."""

from importlib import import_module
from typing import TYPE_CHECKING

from .. import limits
from ..analysis.budget import Budget, Progress
from ..editing.edits import (
    AddRecord,
    ChangeCount,
    Edit,
    EntryPlace,
    FieldPlace,
    NoSuchPlaceError,
    PointReference,
    SetValue,
    ValuePlace,
    edited,
)
from ..editing.entries import Entry, Line, Lines
from ..editing.partial_state import PartialState
from ..editing.players import checked_player_name, with_player_renamed, without_player
from ..editing.starting_values import blank_state, players_on_offer
from ..editing.typed_values import as_typed, put_typed
from ..errors import AnswerError, InputError, LimitError, RunError, TrampelError, speaking
from ..findings import CheckId, Finding, printable
from ..model import types
from ..model.charts import (
    ActionNode,
    AnswersNode,
    Case,
    CasesNode,
    Chart,
    EndNode,
    Exit,
    Node,
    QuestionNode,
    logic_lines,
    lookups_of_node,
)
from ..model.declarations import Declaration, RecordList
from ..model.expressions import Lookup
from ..model.rules import Rules, Status
from ..model.steps import all_steps
from ..model.tables import Table
from ..number_keys import parse_number_key
from ..playing.afterwards import NextState, next_states
from ..playing.data_files import Data, open_data, read_data, source_lines_of
from ..playing.procedure import Procedure
from ..playing.run import (
    Loss,
    Run,
    State,
    briefing_of,
    presenter_of,
    random_answer,
    report_of,
    roll_of,
    trace_of,
)
from ..playing.saved_fields import NOTE_PREFIX, saved_settings_in
from ..presentation.assumptions import (
    Assumption,
    assumption_lines,
    assumption_summary,
    box_assumptions,
    status_label,
)
from ..presentation.boxes import arrow_label, exception_in_words
from ..presentation.briefing import Briefing, News
from ..presentation.facts import (
    Fact,
    attribute_tables,
    facts_of_card,
    meanings,
    roll_rules_of_card,
    setting_facts,
)
from ..presentation.narration import TraceStep
from ..presentation.presenter import Presenter, yes_or_no
from ..presentation.requests import Request
from ..presentation.rolls import RollChoice, RollToMake
from ..presentation.run_report import RunReport
from ..presentation.tables import WordedTable, worded_table
from ..reachability import reachable
from ..reading.files import SHEET_SUFFIXES, Finder, files_under
from ..reading.folder_games import FolderGames
from ..reading.kinds import FileKind
from ..reading.source import decode, read_source
from ..reports.distributions import Distribution, fraction_text
from ..reports.odds import BestPlay, Odds, OddsQuestion, odds
from ..running.answers import without_commas
from ..running.needs import RequestKind
from ..running.state_data import PlainValue, RecordData, StateData
from ..running.tracing import Trace
from ..source import Source, Span
from ..spelling import fold, suggestion

if TYPE_CHECKING:
    from .tools import (
        Axis,
        Cell,
        Change,
        ChangeKind,
        Difference,
        DifferenceKind,
        Divergence,
        Edge,
        Effort,
        Exploration,
        Hole,
        Screen,
        SearchOptions,
        Side,
        Sweep,
        TestResults,
        Validation,
        Values,
        cores,
        diff,
        explore,
        run_examples,
        screens_of,
        sweep,
        validate,
    )
else:

    def __getattr__(name: str) -> object:
        """A ruling needs none of the tools, and starts sooner without them."""
        if name not in __all__:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return getattr(import_module(".tools", __name__), name)


__all__ = [
    "NOTE_PREFIX",
    "SHEET_SUFFIXES",
    "ActionNode",
    "AddRecord",
    "AnswerError",
    "AnswersNode",
    "Assumption",
    "Axis",
    "BestPlay",
    "Briefing",
    "Budget",
    "Case",
    "CasesNode",
    "Cell",
    "Change",
    "ChangeCount",
    "ChangeKind",
    "Chart",
    "CheckId",
    "Data",
    "Declaration",
    "Difference",
    "DifferenceKind",
    "Distribution",
    "Divergence",
    "Edge",
    "Edit",
    "Effort",
    "EndNode",
    "Entry",
    "EntryPlace",
    "Exit",
    "Exploration",
    "Fact",
    "FieldPlace",
    "FileKind",
    "Finder",
    "Finding",
    "FolderGames",
    "Hole",
    "InputError",
    "LimitError",
    "Line",
    "Lines",
    "Lookup",
    "Loss",
    "News",
    "NextState",
    "NoSuchPlaceError",
    "Node",
    "Odds",
    "OddsQuestion",
    "PartialState",
    "PlainValue",
    "PointReference",
    "Presenter",
    "Procedure",
    "Progress",
    "QuestionNode",
    "RecordData",
    "RecordList",
    "Request",
    "RequestKind",
    "RollChoice",
    "RollToMake",
    "Rules",
    "Run",
    "RunError",
    "RunReport",
    "Screen",
    "SearchOptions",
    "SetValue",
    "Side",
    "Source",
    "Span",
    "State",
    "StateData",
    "Status",
    "Sweep",
    "Table",
    "TestResults",
    "Trace",
    "TraceStep",
    "TrampelError",
    "Validation",
    "ValuePlace",
    "Values",
    "WordedTable",
    "all_steps",
    "arrow_label",
    "as_typed",
    "assumption_lines",
    "assumption_summary",
    "attribute_tables",
    "blank_state",
    "box_assumptions",
    "briefing_of",
    "checked_player_name",
    "cores",
    "decode",
    "diff",
    "edited",
    "exception_in_words",
    "explore",
    "facts_of_card",
    "files_under",
    "fold",
    "fraction_text",
    "limits",
    "logic_lines",
    "lookups_of_node",
    "meanings",
    "next_states",
    "odds",
    "open_data",
    "parse_number_key",
    "players_on_offer",
    "presenter_of",
    "printable",
    "put_typed",
    "random_answer",
    "reachable",
    "read_data",
    "read_source",
    "report_of",
    "roll_of",
    "roll_rules_of_card",
    "run_examples",
    "saved_settings_in",
    "screens_of",
    "setting_facts",
    "source_lines_of",
    "speaking",
    "status_label",
    "suggestion",
    "sweep",
    "trace_of",
    "types",
    "validate",
    "with_player_renamed",
    "without_commas",
    "without_player",
    "worded_table",
    "yes_or_no",
]
