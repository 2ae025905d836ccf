"""Declares each command with its arguments and options."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import click

from ..i18n import Message, translate
from .options import (
    MOST_WORKERS,
    DiffOptions,
    EditOptions,
    ExploreOptions,
    ImportOptions,
    InitOptions,
    LspOptions,
    OddsOptions,
    Options,
    PublishOptions,
    RenderOptions,
    RunOptions,
    ServeOptions,
    TestOptions,
    ValidateOptions,
)
from .parsing.group import TranslatedGroup
from .parsing.parameters import (
    Argument,
    FinalFlag,
    Flag,
    OneOf,
    Option,
    WholeNumber,
    comma_separated,
    named_values,
    values_named_once,
)
from .terminal import streams

_FILE = Message("placeholder-file")
_FLOW = Message("placeholder-flow")
_PATH = Message("placeholder-path")
_EXPRESSION = Message("placeholder-expression")


def _format_names() -> Iterable[str]:
    from trampel.render import FORMATS

    return FORMATS


def _paper_names() -> Iterable[str]:
    from trampel.render import PAPER_SIZES

    return PAPER_SIZES


def _set_option(flag: str, name: str, description: Message) -> Option:
    placeholder = Message("placeholder-named-value")
    return Option([flag, name], placeholder, description, multiple=True, callback=named_values)


def _print_version(context: click.Context) -> None:
    from importlib.metadata import version

    line = Message("version-line", program=context.command_path, version=version("trampel"))
    streams.write(translate(line, context.obj))


FLOW = Argument("flow", _FLOW)
STATE = Argument("state", Message("placeholder-state"), required=False)
PATHS = Argument("paths", _PATH, required=False, many=True)
ANSWERS = Option(["--answers"], "A,B", Message("help-answers"), multiple=True, callback=comma_separated)
WITH = _set_option("--with", "state_values", Message("help-with"))
ASSUMPTIONS = Flag(["--assumptions", "all_assumptions"], Message("help-assumptions"))
GAME = Option(["--game"], _FILE, Message("help-game"))
LANG = Option(["--lang"], Message("placeholder-code"), Message("help-lang"))
JSON = Flag(["--json", "as_json"], Message("help-json"))
WORKERS = Option(
    ["--workers"], "N", Message("help-workers", most=MOST_WORKERS), type=WholeNumber(1, MOST_WORKERS)
)
RULES = [
    _set_option("--set", "set_values", Message("help-set")),
    Option(["--settings", "settings_file"], _FILE, Message("help-settings")),
    GAME,
    LANG,
]
SEARCH = [
    Option(["--bounds"], "NAME", Message("help-bounds")),
    Option(["--max-states"], "N", Message("help-max-states"), type=WholeNumber(1)),
    WORKERS,
]

main = TranslatedGroup(
    [Message("help-trampel"), Message("help-trampel-names"), Message("help-trampel-exit-codes")],
    [LANG, FinalFlag(["--version"], Message("help-version"), _print_version)],
)

main.declare("list", [Message("help-list")], Options, [LANG, JSON])

main.declare(
    "edit",
    [Message("help-edit")],
    EditOptions,
    [
        Argument("path", _PATH, required=False),
        Option(["--port"], "N", Message("help-edit-port"), type=WholeNumber(0, 65535)),
        Flag(["--no-browser"], Message("help-no-browser")),
        LANG,
    ],
)

main.declare(
    "run",
    [Message("help-run")],
    RunOptions,
    [
        FLOW,
        STATE,
        WITH,
        ANSWERS,
        Flag(["--auto"], Message("help-auto")),
        Option(["--seed"], "N", Message("help-seed"), type=WholeNumber()),
        Flag(["--ask"], Message("help-ask")),
        Flag(["--why"], Message("help-why")),
        Option(["--diagram"], _FILE, Message("help-diagram"), type=Path),
        ASSUMPTIONS,
        *RULES,
        JSON,
    ],
)

main.declare(
    "validate",
    [Message("help-validate")],
    ValidateOptions,
    [
        PATHS,
        Flag(["--strict"], Message("help-strict")),
        Option(["--flow"], _FLOW, Message("help-flow")),
        *RULES,
        JSON,
    ],
)

main.declare(
    "render",
    [Message("help-render")],
    RenderOptions,
    [
        Argument("flows", _FLOW, many=True),
        Option(["-o", "--output"], Message("placeholder-file-or-folder"), Message("help-output")),
        Option(["--format"], OneOf(_format_names), Message("help-format")),
        Option(["--layout"], OneOf(lambda: ["dot"]), Message("help-layout")),
        Option(["--page"], OneOf(_paper_names, case_sensitive=False), Message("help-page")),
        Flag(["--landscape"], Message("help-landscape")),
        Flag(["--portrait"], Message("help-portrait")),
        Flag(["--conditions"], Message("help-conditions")),
        *RULES,
        JSON,
    ],
)

main.declare("test", [Message("help-test")], TestOptions, [PATHS, GAME, LANG, JSON])

main.declare(
    "init",
    [Message("help-init")],
    InitOptions,
    [
        Argument("folder", Message("placeholder-folder"), type=Path),
        Option(["--from", "pack"], Message("placeholder-pack"), Message("help-from")),
        Option(["--extends"], Message("placeholder-game"), Message("help-extends")),
        LANG,
    ],
)

main.declare(
    "import",
    [Message("help-import")],
    ImportOptions,
    [
        Argument("file", _FILE, type=Path),
        Option(["-o", "--output"], _FLOW, Message("help-import-output")),
        LANG,
        JSON,
    ],
    module="import_chart",
)

main.declare(
    "odds",
    [Message("help-odds")],
    OddsOptions,
    [
        FLOW,
        STATE,
        WITH,
        ANSWERS,
        Option(["--measure", "measures"], _EXPRESSION, Message("help-measure"), multiple=True),
        Option(["--best"], _EXPRESSION, Message("help-best"), multiple=True),
        Option(["--for", "player"], Message("placeholder-player"), Message("help-for")),
        Option(["--vary"], "NAME=1..6", Message("help-vary"), multiple=True, callback=values_named_once),
        Option(["-o", "--output"], _FILE, Message("help-odds-output"), type=Path),
        Option(["--max-states"], "N", Message("help-max-positions"), type=WholeNumber(1)),
        Option(["--max-seconds"], "N", Message("help-max-seconds"), type=WholeNumber(1)),
        WORKERS,
        ASSUMPTIONS,
        *RULES,
        JSON,
    ],
)

main.declare("explore", [Message("help-explore")], ExploreOptions, [FLOW, *SEARCH, *RULES, JSON])

main.declare(
    "diff",
    [Message("help-diff"), Message("help-diff-sides")],
    DiffOptions,
    [
        Argument("old", Message("placeholder-old")),
        Argument("new", Message("placeholder-new"), required=False),
        _set_option("--old-set", "old_set_values", Message("help-old-set")),
        _set_option("--new-set", "new_set_values", Message("help-new-set")),
        Option(["--odds"], Message("placeholder-state"), Message("help-diff-odds"), multiple=True),
        Option(["-o", "--output"], _FILE, Message("help-diff-output"), type=Path),
        *SEARCH,
        *RULES,
        JSON,
    ],
)

main.declare(
    "serve",
    [Message("help-serve")],
    ServeOptions,
    [
        Argument("path", _PATH, required=False),
        Option(["--port"], "N", Message("help-port"), type=WholeNumber(0, 65535), default=8000),
        Option(["--host"], Message("placeholder-address"), Message("help-host"), default="127.0.0.1"),
        Option(["--allow-host", "host_names"], "NAME", Message("help-allow-host"), multiple=True),
        *RULES,
    ],
)

main.declare(
    "publish",
    [Message("help-publish")],
    PublishOptions,
    [
        Argument("path", _PATH, required=False),
        Option(["-o", "--output"], Message("placeholder-folder"), Message("help-publish-output"), type=Path),
        Option(["--runtime"], Message("placeholder-folder"), Message("help-runtime"), type=Path),
        Flag(["--editor"], Message("help-editor")),
        *RULES,
        JSON,
    ],
)

main.declare("lsp", [Message("help-lsp")], LspOptions, [Flag(["--stdio"], Message("help-stdio")), LANG])
