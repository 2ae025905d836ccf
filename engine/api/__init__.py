"""The facade of the engine: all that `app` and `render` may import to load, play and draw a flow.

The heavier commands are in `tools`. Both are internal; programs use the `trampel` package itself.
"""

from .. import limits
from ..analysis.budget import Budget, Progress
from ..changes import Change, boxes_using, chart_names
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
from ..editing.entries import EntryLayout, FormEntry, ListLayouts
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
    modifiers_of_node,
)
from ..model.declarations import Declaration, RecordList
from ..model.expressions import Lookup
from ..model.formulas import Modifiers
from ..model.rules import Rules, Status
from ..model.steps import all_steps
from ..model.tables import Table
from ..number_keys import parse_number_key
from ..playing.data_files import Data, open_data, read_data, source_lines_of, source_of
from ..playing.next_state import NextState, next_states
from ..playing.procedure import Procedure
from ..playing.run import (
    Loss,
    Run,
    presenter_of,
    random_answer,
    recap_of,
    report_of,
    roll_of,
    trace_of,
)
from ..playing.saved_settings import NOTE_PREFIX, saved_settings_in
from ..presentation.assumptions import (
    Assumption,
    apart_from_house_rules,
    assumption_lines,
    assumption_summary,
    box_assumptions,
    status_label,
)
from ..presentation.change_groups import ChangeGroup, ChangeRow
from ..presentation.modifiers import worded_modifiers
from ..presentation.narration import TraceStep
from ..presentation.node_labels import arrow_label, exception_in_words
from ..presentation.presenter import Presenter, yes_or_no
from ..presentation.printed_steps import printed_steps
from ..presentation.quick_reference import (
    ReferenceValue,
    attribute_tables,
    reference_numbers,
    roll_rules_of_chart,
    setting_values,
    term_meanings,
)
from ..presentation.recap import Recap
from ..presentation.requests import Request
from ..presentation.rolls import RollToMake
from ..presentation.tables import WordedTable, worded_table
from ..reachability import reachable
from ..reading.decoding import decode, read_source
from ..reading.files import SHEET_SUFFIXES, SUFFIXES, Finder, files_under, saved_as_text
from ..reading.folder_games import FolderGames
from ..reading.kinds import FileKind
from ..reading.text_suffix import renaming_advice
from ..reports.distributions import Distribution, fraction_text
from ..reports.odds import Odds, OddsQuestion, odds
from ..running.answers import without_commas
from ..running.state_data import PlainValue, StateData
from ..running.tracing import Trace
from ..source import Source, Span
from ..spelling import fold, suggestion

__all__ = [
    "NOTE_PREFIX",
    "SHEET_SUFFIXES",
    "SUFFIXES",
    "ActionNode",
    "AddRecord",
    "AnswerError",
    "AnswersNode",
    "Assumption",
    "Budget",
    "Case",
    "CasesNode",
    "Change",
    "ChangeCount",
    "ChangeGroup",
    "ChangeRow",
    "Chart",
    "CheckId",
    "Data",
    "Declaration",
    "Distribution",
    "Edit",
    "EndNode",
    "EntryLayout",
    "EntryPlace",
    "Exit",
    "FieldPlace",
    "FileKind",
    "Finder",
    "Finding",
    "FolderGames",
    "FormEntry",
    "InputError",
    "LimitError",
    "ListLayouts",
    "Lookup",
    "Loss",
    "Modifiers",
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
    "Recap",
    "RecordList",
    "ReferenceValue",
    "Request",
    "RollToMake",
    "Rules",
    "Run",
    "RunError",
    "SetValue",
    "Source",
    "Span",
    "StateData",
    "Status",
    "Table",
    "Trace",
    "TraceStep",
    "TrampelError",
    "ValuePlace",
    "WordedTable",
    "all_steps",
    "apart_from_house_rules",
    "arrow_label",
    "as_typed",
    "assumption_lines",
    "assumption_summary",
    "attribute_tables",
    "blank_state",
    "box_assumptions",
    "boxes_using",
    "chart_names",
    "checked_player_name",
    "decode",
    "edited",
    "exception_in_words",
    "files_under",
    "fold",
    "fraction_text",
    "limits",
    "logic_lines",
    "lookups_of_node",
    "modifiers_of_node",
    "next_states",
    "odds",
    "open_data",
    "parse_number_key",
    "players_on_offer",
    "presenter_of",
    "printable",
    "printed_steps",
    "put_typed",
    "random_answer",
    "reachable",
    "read_data",
    "read_source",
    "recap_of",
    "reference_numbers",
    "renaming_advice",
    "report_of",
    "roll_of",
    "roll_rules_of_chart",
    "saved_as_text",
    "saved_settings_in",
    "setting_values",
    "source_lines_of",
    "source_of",
    "speaking",
    "status_label",
    "suggestion",
    "term_meanings",
    "trace_of",
    "types",
    "with_player_renamed",
    "without_commas",
    "without_player",
    "worded_modifiers",
    "worded_table",
    "yes_or_no",
]
