"""Reads the Mermaid and DOT charts in a Markdown file, as one flow with a start for each."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt

from trampel.engine.messages import Message

from .dot.reader import read_dot
from .mermaid.reader import is_a_flowchart, read_mermaid
from .sketch import Sketch

_LANGUAGE = r" *\{?\.?(mermaid|dot|graphviz|gv)\b"
#: This matches the line that opens a chart.
FENCE = re.compile(rf"^[ \t>]*(?:```+|~~~+|:::+){_LANGUAGE}", re.I | re.M)
#: Azure DevOps has fences of colons.
_COLON_FENCE = re.compile(r"^([ \t>]*):::+( *mermaid *| *)$", re.M)
#: A `-->` in the middle of a line is more likely one of Mermaid's arrows than the end of the comment.
_COMMENT = re.compile(r"^[ \t]*<!--(?:[^\n]*-->|.*?(?:-->$|\Z))", re.S | re.M)


def read_markdown(text: str, sketch: Sketch) -> None:
    # Many wikis show a fence as a chart also where it is indented, or stands inside HTML.
    parser = MarkdownIt().disable(["code", "html_block", "inline"])
    tokens = parser.parse(_with_plain_fences(_without_comments(text, sketch)))
    heading = ""
    charts = 0
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[place + 1].content
        language = re.match(_LANGUAGE, token.info.lower())
        if token.type != "fence" or token.map is None or language is None:
            continue
        first_line = token.map[0] + 2
        is_mermaid = language[1] == "mermaid"
        if is_mermaid and not is_a_flowchart(token.content):
            sketch.warn(first_line, Message("import-other-diagram"))
            continue
        charts += 1
        if charts > 1:
            sketch.warn(first_line, Message("import-another-chart"))
        read = read_mermaid if is_mermaid else read_dot
        read(token.content, sketch, first_line)
        sketch.title = sketch.title or heading
    if not charts:
        raise sketch.error(1, Message("import-no-flowchart-in-markdown"))


def _without_comments(text: str, sketch: Sketch) -> str:
    def blank(comment: re.Match[str]) -> str:
        if FENCE.search(comment[0]):
            sketch.warn_hidden(comment[0], line=text.count("\n", 0, comment.start()) + 1)
        return "\n" * comment[0].count("\n")

    return _COMMENT.sub(blank, text)


def _with_plain_fences(text: str) -> str:
    if any("mermaid" in fence[2] for fence in _COLON_FENCE.finditer(text)):
        return _COLON_FENCE.sub(r"\1```\2", text)
    return text
