"""Turns the errors of a command into messages, so that no user sees a traceback."""

from __future__ import annotations

from collections.abc import Callable

from trampel.engine.api import Finding, InputError, TrampelError
from trampel.engine.messages import cause_of, language

from ..i18n import Message
from .exit_codes import ExitCode
from .options import Options
from .terminal.console import Console


def reporting_failures(work: Callable[[], ExitCode], options: Options) -> ExitCode:
    try:
        return work()
    except TrampelError as error:
        _report(error, options)
    except OSError as error:
        _report(InputError(Finding("system", _refusal_by_system(error))), options)
    return ExitCode.FAILED


def _refusal_by_system(error: OSError) -> Message:
    if error.filename:
        return Message("cannot-use-path", path=str(error.filename), cause=cause_of(error))
    return Message("system-refuses", cause=cause_of(error))


def _report(error: TrampelError, options: Options) -> None:
    console = Console(language(options.lang))
    if options.as_json:
        error.findings = tuple(map(console.for_user, error.findings))
        console.print_json(error.as_dict())
    else:
        console.print_findings_aside(error.findings)
