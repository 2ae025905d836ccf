"""Loaded rules, ready to run."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from .errors import Report
from .model import Rules
from .reading.files import KINDS, head_of, kind_of, locate, read_tree
from .reading.tree import Tree
from .running.compiler import compile_program
from .running.constants import RunConstants
from .running.intake import Intake
from .running.run import Run
from .running.show import Presenter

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
        return self.intake.settings(open_data(settings), lang=lang) if settings else self.intake.defaults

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
    report, path = Report(), locate(given, state=True)
    tree = read_tree(path, report)
    return as_data(tree, report, tree and kind_of(tree, path))


def as_data(tree: Tree | None, report: Report, kind: object = "data") -> Any:
    if tree and kind in ("flow", "examples"):
        message = f"this looks like {KINDS[str(kind)]}, but {KINDS['data']} belongs here"
        report.add("wrong-kind", head_of(tree), message)
    report.raise_errors()
    return tree
