"""The facade of the engine: all that `app` and `render` may import to load, play and draw a flow.

The modules beside this one have the parts that not every command loads. All are internal:
programs use the `trampel` package itself.
"""

from .. import limits
from ..analysis.budget import Budget, Progress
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
from ..model.rules import Rules, Status, shared_pack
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
    "AnswerError",
    "AnswersNode",
    "Assumption",
    "Budget",
    "Case",
    "CasesNode",
    "Chart",
    "CheckId",
    "Data",
    "Declaration",
    "EndNode",
    "Exit",
    "FileKind",
    "Finder",
    "Finding",
    "FolderGames",
    "InputError",
    "LimitError",
    "Lookup",
    "Loss",
    "Modifiers",
    "NextState",
    "Node",
    "PlainValue",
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
    "Source",
    "Span",
    "StateData",
    "Status",
    "Table",
    "Trace",
    "TraceStep",
    "TrampelError",
    "WordedTable",
    "all_steps",
    "apart_from_house_rules",
    "arrow_label",
    "assumption_lines",
    "assumption_summary",
    "attribute_tables",
    "box_assumptions",
    "decode",
    "exception_in_words",
    "files_under",
    "fold",
    "limits",
    "logic_lines",
    "lookups_of_node",
    "modifiers_of_node",
    "next_states",
    "open_data",
    "parse_number_key",
    "presenter_of",
    "printable",
    "printed_steps",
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
    "shared_pack",
    "source_lines_of",
    "source_of",
    "speaking",
    "status_label",
    "suggestion",
    "term_meanings",
    "trace_of",
    "types",
    "without_commas",
    "worded_modifiers",
    "worded_table",
    "yes_or_no",
]
