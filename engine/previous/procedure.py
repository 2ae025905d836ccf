"""Loaded rules, ready to run."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import Report
from ..reading.files import KINDS, head_of, kind_of, locate
from ..reading.parser import parse
from ..reading.source import decode, read_source
from ..source import Source
from .model import Rules
from .running.compiler import compile_program
from .running.constants import RunConstants
from .running.intake import Intake
from .running.run import Run
from .running.show import Presenter
from .values import as_data

#: A mapping, or the path or bundled name of a file.
Data = Mapping[str, Any] | str | os.PathLike[str] | None


class Procedure:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @cached_property
    def intake(self) -> Intake:
        return Intake(compile_program(self.rules))

    @cached_property
    def interview(self) -> Intake:
        return Intake(compile_program(self.rules, interview=True))

    @cached_property
    def lenient(self) -> Intake:
        return Intake(self.intake.program, lenient=True)

    def constants(self, settings: Data, lang: str = "en") -> Mapping[int, Any]:
        values = self.intake.settings(open_data(settings), lang)
        return self.intake.defaults | {self.rules.settings[name].key: value for name, value in values.items()}

    def tidy_settings(self, *layers: Data, lang: str = "en") -> dict[str, Any]:
        """The settings that differ from their defaults, as plain data. A later layer wins."""
        values = {
            name: v for layer in layers for name, v in self.intake.settings(open_data(layer), lang).items()
        }
        return {n: as_data(v) for n, v in values.items() if v != self.rules.settings[n].declaration.default}

    def start(self, state: Data = None, settings: Data = None, lang: str = "en", ask: bool = False) -> Run:
        intake = self.interview if ask else self.intake
        given = state if type(state) is dict else open_data(state)
        start, k = intake.begin(given, self.constants(settings, lang) if settings else intake.defaults, lang)
        return Run(start, k, lang)

    def presenter(self, settings: Data, lang: str) -> Presenter:
        """For texts that depend on the settings alone, such as those of boxes."""
        k = RunConstants(self.constants(settings, lang))
        k.program, k.given_ids, k.spellings = self.intake.program, (), {}
        return Presenter(self.rules, k, lang)


def open_data(given: Data) -> Any:
    """A state or settings as a mapping, read from its file if it is named."""
    if not isinstance(given, str | os.PathLike) or hasattr(given, "span"):
        return {} if given is None else given
    return read_data(read_source(locate(given, state=True)))


def read_data(source: Source | bytes, name: str = "") -> Any:
    """A state or settings from a source, or from the bytes of a file with that name."""
    source, report = decode(source, name) if isinstance(source, bytes) else source, Report()
    tree = parse(source, report)
    if tree and (kind := kind_of(tree, Path(source.name))) in ("flow", "examples"):
        report.add(
            "wrong-kind", head_of(tree), f"this looks like {KINDS[kind]}, but {KINDS['data']} belongs here"
        )
    report.raise_errors()
    return tree
