"""Finds characters that cannot be seen and that YAML would misread."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...findings import Finding
from ...messages import CONTROL, Message
from ...source import Source, Span

#: This matches a tab or no-break space as indentation, or a no-break space after a dash or a key.
_BAD_SPACE_IN_YAML = re.compile(r" *[\t\xa0](?!\s*#)| *(?:-|(?:- +)?\w+:)\xa0")
#: JSON may be indented with tabs.
_BAD_SPACE_IN_JSON = re.compile(r" *\xa0|[^:#]*?[:-]\xa0")
_LINES_TO_TELL_JSON = 50
_GRID = re.compile(r" +grid: +\|[-+]?(?: +#.*)?")
_EMPTY_CORNER = re.compile(r" +\t")


def invisible_character_faults(source: Source) -> list[Finding]:
    """Returns at most one finding for each line."""
    bad_space = _BAD_SPACE_IN_JSON if _is_json(source) else _BAD_SPACE_IN_YAML
    findings = []
    for number, line in enumerate(with_corners_filled(source.lines), 1):
        if found := CONTROL.search(line):
            message = Message("control-character-typed", code=code_point(found[0]))
            findings.append(Finding.at("control-character", Span.at(source, number, found.end()), message))
        elif found := bad_space.match(line):
            findings.append(wrong_space(found[0][-1], Span.at(source, number, found.end())))
    return findings


def with_corners_filled(lines: Sequence[str]) -> list[str]:
    """Fills the empty corner of a pasted table, whose tab YAML would take for indentation."""
    filled = list(lines)
    for index, line in enumerate(lines[1:], 1):
        if _EMPTY_CORNER.match(line) and _GRID.fullmatch(lines[index - 1]):
            filled[index] = line.replace("\t", '""\t', 1)
    return filled


def wrong_space(character: str, span: Span) -> Finding:
    if character == "\t":
        return Finding.at("indentation", span, Message("yaml-tab"))
    return Finding.at("indentation", span, Message("yaml-no-break-space"))


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def _is_json(source: Source) -> bool:
    beginning = "".join(source.lines[:_LINES_TO_TELL_JSON])
    return beginning.lstrip().startswith(("{", "["))
