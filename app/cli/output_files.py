"""Checks on the file that a picture is to be written to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from trampel.engine.api import Finding, InputError
from trampel.engine.messages import alternatives

from ..i18n import Message


def _formats_by_suffix(with_html: bool) -> Mapping[str, str]:
    # `run` mostly draws nothing, and starts sooner without this.
    from trampel.render import SUFFIXES

    return {**SUFFIXES, ".html": "html", ".htm": "html"} if with_html else SUFFIXES


def format_of(path: Path, *, with_html: bool = False) -> str:
    formats = _formats_by_suffix(with_html)
    if path.suffix.lower() not in formats:
        suffixes = alternatives(dict.fromkeys(map(suffix_of, formats.values())))
        raise InputError(
            Finding("bad-value", Message("output-of-no-format", path=str(path), suffixes=suffixes))
        )
    return formats[path.suffix.lower()]


def suffix_of(format: str) -> str:
    return next(suffix for suffix, name in _formats_by_suffix(with_html=True).items() if name == format)


def check_is_no_input(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(map(path.samefile, inputs)):
        raise InputError(Finding("would-overwrite", Message("output-is-an-input", path=str(path))))
