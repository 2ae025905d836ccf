"""What each command is given. A field is named as its parameter in `commands.py` is."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

#: Windows cannot wait for more processes than this.
MOST_WORKERS = 61


@dataclass(frozen=True, kw_only=True)
class Options:
    #: As typed. None leaves the choice to the locale.
    lang: str | None
    as_json: bool = False


@dataclass(frozen=True, kw_only=True)
class RuleOptions(Options):
    """For the commands that load a flow."""

    set_values: dict[str, str]
    settings_file: str | None
    game: str | Path | None


@dataclass(frozen=True, kw_only=True)
class ExhaustiveOptions(RuleOptions):
    """For the commands that try every state."""

    bounds: str | None
    max_states: int | None
    workers: int | None


@dataclass(frozen=True, kw_only=True)
class PositionOptions(RuleOptions):
    flow: str
    state: str | None
    state_values: dict[str, str]
    answers: list[str]
    all_assumptions: bool


@dataclass(frozen=True, kw_only=True)
class RunOptions(PositionOptions):
    auto: bool
    seed: int | None
    ask: bool
    diagram: Path | None


@dataclass(frozen=True, kw_only=True)
class ValidateOptions(RuleOptions):
    paths: tuple[str, ...]
    strict: bool
    flow: str | None


@dataclass(frozen=True, kw_only=True)
class RenderOptions(RuleOptions):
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
    paths: tuple[str, ...]
    game: str | None


@dataclass(frozen=True, kw_only=True)
class InitOptions(Options):
    folder: Path
    pack: str | None


@dataclass(frozen=True, kw_only=True)
class ImportOptions(Options):
    file: Path
    output: str | None


@dataclass(frozen=True, kw_only=True)
class OddsOptions(PositionOptions):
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
    flow: str


@dataclass(frozen=True, kw_only=True)
class DiffOptions(ExhaustiveOptions):
    old: str
    new: str | None
    old_set_values: dict[str, str]
    new_set_values: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class ServeOptions(RuleOptions):
    path: str | None
    port: int
    host: str
    host_names: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class PublishOptions(RuleOptions):
    path: str | None
    output: Path | None
    runtime: Path | None
