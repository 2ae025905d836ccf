"""`trampel validate`."""

from __future__ import annotations

from ..api import validate
from .console import DONE, FOUND, counted, echo, print_findings, print_json


def perform(paths: tuple[str, ...], strict: bool, flow: str | None, game: str | None, as_json: bool) -> int:
    findings = validate(*paths, flow=flow, game=game)
    errors = sum(finding.severity == "error" for finding in findings)
    if as_json:
        print_json([finding.as_dict() for finding in findings])
    else:
        print_findings(findings)
        echo(
            f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}."
            if findings
            else "No problems."
        )
    return FOUND if errors or (strict and findings) else DONE
