"""The facade of all that an editor asks about a folder of rules."""

from ..assistance.appending import appended
from ..assistance.completion import completions, key_at
from ..assistance.earlier_version import EarlierVersion, Renamings
from ..assistance.fixes import place_of, quick_fixes
from ..assistance.hover import hover
from ..assistance.outline import OutlineEntry, outline
from ..assistance.places import Place, TextEdit
from ..assistance.renaming import renamable_symbol, rename
from ..assistance.symbols import SymbolIndex
from ..assistance.workspace import FindingsByFile, Workspace, games_in
from ..playing.example_files import flow_of_examples, states_of_examples
from ..reading.decoding import LINE_END, normalised, read_bytes, text_in
from ..validation.load_cache import just_checked

__all__ = [
    "LINE_END",
    "EarlierVersion",
    "FindingsByFile",
    "OutlineEntry",
    "Place",
    "Renamings",
    "SymbolIndex",
    "TextEdit",
    "Workspace",
    "appended",
    "completions",
    "flow_of_examples",
    "games_in",
    "hover",
    "just_checked",
    "key_at",
    "normalised",
    "outline",
    "place_of",
    "quick_fixes",
    "read_bytes",
    "renamable_symbol",
    "rename",
    "states_of_examples",
    "text_in",
]
