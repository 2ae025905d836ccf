"""`trampel validate` prints all errors and warnings in rule files and states."""

from __future__ import annotations

from trampel.engine.api import Finding
from trampel.engine.api.validation import ValidationOptions, validate
from trampel.engine.messages import language

from ...i18n import Message
from ...packs import FINDER, locate_all
from ..exit_codes import ExitCode
from ..options import ValidateOptions
from ..terminal.console import Console


def perform(options: ValidateOptions) -> ExitCode:
    console = Console(language(options.lang))
    flow = FINDER.locate(options.flow) if options.flow else None
    game = FINDER.locate(options.game) if options.game else None
    settings = (options.settings_file, options.set_values)
    validation = ValidationOptions(finder=FINDER, lang=console.lang, flow=flow, game=game, settings=settings)
    findings = validate(locate_all(options.paths), validation)
    problems = [finding for finding in findings if finding.id != "not-checked"]
    if options.as_json:
        console.print_json([console.for_user(finding).as_dict() for finding in findings])
    else:
        console.print_findings(problems)
        if skipped := [console.for_user(found).file or "" for found in findings if found.id == "not-checked"]:
            console.print(Message("validate-not-checked", files=", ".join(skipped)))
        console.print(_tally(problems))
    if _error_count(problems) or (options.strict and problems):
        return ExitCode.FAILED
    return ExitCode.DONE


def _error_count(findings: list[Finding]) -> int:
    return sum(finding.severity == "error" for finding in findings)


def _tally(findings: list[Finding]) -> Message:
    if not findings:
        return Message("validate-no-problems")
    errors = _error_count(findings)
    return Message(
        "validate-tally",
        errors=Message("validate-errors", count=errors),
        warnings=Message("validate-warnings", count=len(findings) - errors),
    )
