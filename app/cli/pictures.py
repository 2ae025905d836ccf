"""Checks on the file that a picture is to be written to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from trampel.engine.api import Finding, InputError

from ..catalogue import Message


def _formats_by_suffix() -> Mapping[str, str]:
    # `run` mostly draws nothing, and starts sooner without this.
    from trampel.render import SUFFIXES

    return SUFFIXES


def format_of(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix not in _formats_by_suffix():
        raise InputError(Finding("bad-value", Message("output-of-no-format", path=str(path))))
    return _formats_by_suffix()[suffix]


def suffix_of(format: str) -> str:
    return next(suffix for suffix, name in _formats_by_suffix().items() if name == format)


def check_is_no_input(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(map(path.samefile, inputs)):
        raise InputError(Finding("would-overwrite", Message("output-is-an-input", path=str(path))))
