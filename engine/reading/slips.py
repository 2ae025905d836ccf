"""Says in an editor's terms why YAML could not read a line."""

from __future__ import annotations

import re

import yaml

from ..errors import Report
from ..findings import Finding
from ..source import Source, Span
from .source import CONTROL

#: Stands in for a value that has been reported, so that the rest of the file can be read.
PATCH = "\ue000"
_ENTRY = re.compile(r"""(\s*(?:- +)*[^\s"'{\[#:][^:#]*: +|\s*(?:- +)*(?=[{\[]))(\S.*)""")
_BLOCK = "write it on lines of its own, without the braces"


def check_characters(source: Source, report: Report) -> bool:
    """Reports characters that cannot be seen and would be misread. True if there are none."""
    before = report.error_count
    is_json = "".join(source.lines[:50]).lstrip().startswith(("{", "["))
    for number, line in enumerate(source.lines, 1):
        if found := CONTROL.search(line):
            message = f"the control character U+{ord(found[0]):04X} cannot be shown or drawn; delete it"
            report.add("control-character", Span.at(source, number, found.end()), message)
        elif found := re.match(r" *(\xa0)|[^:#]*?[:-](\xa0)" if is_json else _SPACING, line):
            name = "tab" if "\t" in found.groups() else "no-break space"
            message = f"YAML needs ordinary spaces here, not a {name}; type them again"
            report.add("indentation", Span.at(source, number, found.end()), message)
    return report.error_count == before


_SPACING = r" *([\t\xa0])(?!\s*#)| *(?:-|(?:- +)?\w+:)(\xa0)"


def diagnose(error: yaml.MarkedYAMLError, source: Source, lines: list[str]) -> tuple[Finding, bool]:
    """The finding for a parser error, and whether `lines` could be patched to read on."""
    for number, text in enumerate(lines[: error.problem_mark.line + 1 if error.problem_mark else 0], 1):
        if found := re.match(r"\s*(```|//)", text):
            fix = "delete this line" if found[1] == "```" else "a comment starts with #"
            span = Span.at(source, number, found.start(1) + 1, len(found[1]))
            return Finding.at("yaml-syntax", span, f"YAML does not know {found[1]}; {fix}"), False
    marks = [mark for mark in (error.context_mark, error.problem_mark) if mark]
    unclosed = "quoted" in (error.context or "") or "flow" in (error.context or "")
    for mark in marks if unclosed else marks[-1:]:
        entry = _ENTRY.fullmatch(lines[mark.line]) if mark.line < len(lines) else None
        if entry and mark.column >= entry.end(1) and (cause := _cause(entry[2])):
            lines[mark.line] = entry[1] + PATCH
            span = Span.at(source, mark.line + 1, entry.end(1) + 1, len(entry[2]))
            return Finding.at("yaml-syntax", span, cause), True
    mark = marks[0] if unclosed or "simple key" in (error.context or "") else marks[-1]
    line = min(mark.line + 1, len(lines))
    span = Span.at(source, line, mark.column + 1 if line > mark.line else 1)
    depths = [
        (len(text) - len(text.lstrip()), number)
        for number, text in enumerate(lines[:line], 1)
        if text.strip()
    ]
    outer = next((number for depth, number in reversed(depths) if depth < depths[-1][0]), None)
    return Finding.at(
        "yaml-syntax", span, _general(error, f", or that of line {outer}" if outer else "")
    ), False


def _cause(value: str) -> str | None:
    """What is wrong with a value that YAML cannot read even on its own."""
    try:
        for _ in yaml.parse(f"key: {value}", yaml.CBaseLoader):
            pass
    except yaml.YAMLError:
        pass
    else:
        return None
    quoted = '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    fix = f"put all of it in quotes: {quoted}" if len(value) < 70 else "put all of it in double quotes"
    if value[0] in "{[" and value.count(value[0]) > value.count("}" if value[0] == "{" else "]"):
        return None
    if value[0] == "{" and value[-1] == "}":
        return f"inside {{…}} YAML cuts a value at a comma, colon or bracket; {_BLOCK}"
    if value[0] == '"' and value[-1] == '"' and "\\" in value:
        return "inside double quotes a backslash starts an escape; double it, or use single quotes"
    if value[0] in "\"'":
        if value.count(value[0]) == 1:
            return None
        return f"YAML takes the opening quote for its own and expects nothing after the closing one; {fix}"
    if re.search(r":( |$)", value):
        return f"YAML reads a colon and a space as the start of another key; {fix}"
    return f"YAML gives the leading '{value[0]}' a meaning of its own; {fix}"


def _general(error: yaml.MarkedYAMLError, or_other: str) -> str:
    context, problem = error.context or "", error.problem or ""
    if "quoted" in context and "escape" not in problem:
        return "this quote is never closed; add the closing quote"
    if "flow" in context:
        return f"this bracket is not closed, or a comma is missing inside; close it, or {_BLOCK}"
    if "simple key" in context:
        return (
            "this line is not `key: value`; "
            "add the colon and a space, or indent it to continue the line above"
        )
    if "mapping values" in problem:
        return (
            f"a key cannot start here; mend this line's indentation{or_other}, or the `: ` on the line above"
        )
    if "block" in context:
        return f"this line fits under none of the lines above; mend its indentation{or_other}"
    return f"YAML cannot read this: {problem}"
