"""Holds the parsed options of each command. Each attribute is named as its parameter in `declarations.py`."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

#: Windows cannot wait for more processes than this.
MOST_WORKERS = 61


@dataclass(frozen=True, kw_only=True)
class Options:
    """Holds the options that all commands have."""

    #: The language is as it was typed. None leaves the choice to the locale.
    lang: str | None
    as_json: bool = False


@dataclass(frozen=True, kw_only=True)
class RuleOptions(Options):
    """Holds the options of the commands that load a flow."""

    set_values: dict[str, str]
    settings_file: str | None
    game: str | Path | None


@dataclass(frozen=True, kw_only=True)
class ExhaustiveOptions(RuleOptions):
    """Holds the options of the commands that try every state within bounds."""

    bounds: str | None
    max_states: int | None
    workers: int | None


@dataclass(frozen=True, kw_only=True)
class PositionOptions(RuleOptions):
    """Holds the options of the commands that begin at one state, after some answers."""

    flow: str
    state: str | None
    state_values: dict[str, str]
    answers: list[str]
    all_assumptions: bool


@dataclass(frozen=True, kw_only=True)
class RunOptions(PositionOptions):
    """Holds the options of `run`."""

    auto: bool
    seed: int | None
    ask: bool
    why: bool
    diagram: Path | None


@dataclass(frozen=True, kw_only=True)
class ValidateOptions(RuleOptions):
    """Holds the options of `validate`."""

    paths: tuple[str, ...]
    strict: bool
    flow: str | None


@dataclass(frozen=True, kw_only=True)
class RenderOptions(RuleOptions):
    """Holds the options of `render`."""

    flows: tuple[str, ...]
    output: str | None
    format: str | None
    layout: str | None
    page: str | None
    landscape: bool
    portrait: bool
    conditions: bool


@dataclass(frozen=True, kw_only=True)
class TestOptions(Options):
    """Holds the options of `test`."""

    paths: tuple[str, ...]
    game: str | None


@dataclass(frozen=True, kw_only=True)
class InitOptions(Options):
    """Holds the options of `init`."""

    folder: Path
    pack: str | None
    extends: str | None


@dataclass(frozen=True, kw_only=True)
class ImportOptions(Options):
    """Holds the options of `import`."""

    file: Path
    output: str | None


@dataclass(frozen=True, kw_only=True)
class OddsOptions(PositionOptions):
    """Holds the options of `odds`."""

    measures: tuple[str, ...]
    best: tuple[str, ...]
    player: str | None
    max_states: int | None
    max_seconds: int | None
    vary: dict[str, str]
    output: Path | None
    workers: int | None


@dataclass(frozen=True, kw_only=True)
class ExploreOptions(ExhaustiveOptions):
    """Holds the options of `explore`."""

    flow: str


@dataclass(frozen=True, kw_only=True)
class DiffOptions(ExhaustiveOptions):
    """Holds the options of `diff`."""

    old: str
    new: str | None
    old_set_values: dict[str, str]
    new_set_values: dict[str, str]
    #: These name the states for which the odds are compared.
    odds: tuple[str, ...]
    output: Path | None


@dataclass(frozen=True, kw_only=True)
class ServeOptions(RuleOptions):
    """Holds the options of `serve`."""

    path: str | None
    port: int
    host: str
    host_names: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class PublishOptions(RuleOptions):
    """Holds the options of `publish`."""

    path: str | None
    output: Path | None
    runtime: Path | None
    editor: bool


@dataclass(frozen=True, kw_only=True)
class LspOptions(Options):
    """Holds the options of `lsp`."""

    #: Many editors pass `--stdio` unasked. The server knows no other way.
    stdio: bool


@dataclass(frozen=True, kw_only=True)
class EditOptions(Options):
    """Holds the options of `edit`."""

    path: str | None
    port: int | None
    no_browser: bool
