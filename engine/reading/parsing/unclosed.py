"""Tells a quote or bracket that its author left open from one that is meant to span lines.

YAML closes it with the next one that comes, and stumbles only there, or not at all.
"""

from __future__ import annotations

import re

from ...source import Span

#: This matches what stands before a line's key or value: indentation, and the dashes of lists.
_LEAD = re.compile(r"\s*(?:- +)*")
_STARTS_AN_ENTRY = re.compile(r"\s*(?:- |#|[\w(), .-]+:(?: |$))")
_MAY_FOLLOW_A_QUOTE = re.compile(r"\s*(?:$|[,:#\]}])")
_BEFORE_A_VALUE = (":", ",", "[", "{")


def is_runaway_quote(span: Span, in_brackets: bool) -> bool:
    """Returns whether this quoted text was ended by a quote that belongs to something else."""
    last_line = span.source.lines[span.end_line - 1]
    ends_well = _MAY_FOLLOW_A_QUOTE.match(last_line, span.end_column - 1)
    if span.end_line > span.line:
        return not ends_well or swallows_entries(span)
    if ends_well or not in_brackets:
        return False
    # As in {de: "Halt, en: "Stop"}.
    return last_line[: span.end_column - 2].rstrip().endswith(_BEFORE_A_VALUE)


def swallows_entries(span: Span) -> bool:
    """Returns whether a later line of this text looks like an entry, too far left to continue it."""
    lines = span.source.lines
    lead = _LEAD.match(lines[span.line - 1])
    assert lead
    least_indentation = lead.end()
    has_key = lead.end() < span.column - 1
    if has_key:
        least_indentation += 1
    for line in lines[span.line : span.end_line]:
        if indentation_of(line) < least_indentation and _STARTS_AN_ENTRY.match(line):
            return True
    return False


def has_borrowed_bracket(span: Span) -> bool:
    """Returns whether the bracket that closes this collection is indented like that of an outer one."""
    lines = span.source.lines
    return indentation_of(lines[span.end_line - 1]) < indentation_of(lines[span.line - 1])


def indentation_of(line: str) -> int:
    return len(line) - len(line.lstrip())
