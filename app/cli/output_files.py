"""Checks the name of a file that a drawing or a table is to be written to."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from pathlib import Path

from trampel.engine.api import Finding, InputError
from trampel.engine.messages import alternatives

from ..i18n import Message


def format_of(path: Path, names: Collection[str] = ()) -> str:
    """Returns the name of the format that a file's suffix stands for, among `names` or those of a chart."""
    # `run` mostly draws nothing, and starts sooner without this.
    from trampel.render import CHART_FORMATS, FORMATS

    names = names or CHART_FORMATS
    for name in names:
        if path.suffix.lower() in FORMATS[name].suffixes:
            return name
    suffixes = alternatives([FORMATS[name].suffixes[0] for name in names])
    raise InputError(Finding("bad-value", Message("output-of-no-format", path=str(path), suffixes=suffixes)))


def check_is_no_input(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(map(path.samefile, inputs)):
        raise InputError(Finding("would-overwrite", Message("output-is-an-input", path=str(path))))
