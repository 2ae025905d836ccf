"""`trampel validate`."""

from __future__ import annotations

from trampel.engine.api import language, locate, validate

from ..packs import locate_all
from .console import DONE, FOUND, counted, echo, print_findings, print_json


def perform(
    paths: tuple[str, ...],
    strict: bool,
    flow: str | None,
    pairs: dict[str, str],
    settings: str | None,
    game: str | None,
    lang: str | None,
    as_json: bool,
) -> int:
    flow_path, game_path = (locate(name) if name else None for name in (flow, game))
    findings = validate(locate_all(paths), flow_path, game_path, [settings, pairs], language(lang))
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
