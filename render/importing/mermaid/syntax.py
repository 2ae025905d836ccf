"""Holds the tokens of Mermaid's flowcharts: keywords, outlines, settings and links."""

from __future__ import annotations

import re
from typing import NamedTuple

from trampel.engine.messages import Message

from ..scanner import Scanner
from ..sketch import SketchShape
from .embedded import as_html, read_settings

_FRONT_MATTER = r"\s*---[ \t]*\n(.*?)\n[ \t]*---[ \t]*(?:\n|$)"
_GAP = r"(?:[\s;]|%%\{.*?\}%%|%%[^\n]*)*+"
_HEADER = r"(?:flowchart(?:-elk|-v2)?|graph)\b(?:[ \t]+(?:TB|TD|BT|RL|LR|[<>^v])(?!\w))?"

COMMENT_LINE = re.compile(r"^[ \t]*%%(?!\{).*", re.M)
FRONT_MATTER = re.compile(_FRONT_MATTER, re.S)
GAP = re.compile(_GAP, re.S)
HEADER = re.compile(_HEADER, re.I)
FLOWCHART = re.compile(f"(?:{_FRONT_MATTER})?{_GAP}{_HEADER}", re.S | re.I)
SPACES = re.compile(r"[^\S\n]*")
END_OF_STATEMENT = re.compile(r"(?:;|%%|$)(?!\s*(?:--|==|-\.))|;|\Z", re.M)
SUBGRAPH = re.compile(r'subgraph\b((?:"[^"]*"|\[[^\]\n"]*\]|[^\n;])*)')
GROUP_HEADING = re.compile(r"(\S+?)\s*\[(.*)\]", re.S)
END = re.compile(r"end[^\S\n]*(?=;|%%|$)", re.M)
DIRECTION = re.compile(r"direction[ \t]+\w+")
DESCRIPTION = re.compile(r"acc(?:Title|Descr)[ \t]*(?::([^\n]+)|\{([^}]+)\})")
CLICK = re.compile(r'click[ \t]+(?P<name>[^\s;]+)[ \t]+(?=["\w])(?P<action>(?:"[^"]*"|[^\n;])*)')
#: A tooltip follows a click's address or function.
TOOLTIP = re.compile(r'(?:call\s[^(]*\([^)]*\)|(?:href\s+)?"[^"]*"|(?!href\s)[^\s"]+)\s+("[^"]*")')
STYLE = re.compile(
    r"(?P<keyword>style|classDef|class|linkStyle)[ \t]+"
    r'(?P<subjects>\w[^\s;,]*(?:[ \t]*,[ \t]*[^\s;,]+)*)(?P<rest>(?:"[^"]*"|[^\n;])*)'
)
NAME = re.compile(r"(?![&,])(?:[\w!#$&,'*+/?\\]|%(?!%)|[^\x00-\x7f\s]|\.(?!-)|-(?=\w)|:(?!::))+")
CLASS = re.compile(r":::(\w+(?:-\w+)*)")
AMPERSAND = re.compile(r"&\s*")

#: The longer openings come first.
_OUTLINES: list[tuple[str, str, SketchShape]] = [
    (r"\(\(\(", r"\)\)\)", "terminal"),
    (r"\(\(", r"\)\)", "dot"),
    (r"\(\[", r"\]\)", "terminal"),
    (r"\(", r"\)", "words"),
    (r"\[\[", r"\]\]", "plain"),
    (r"\[\(", r"\)\]", "plain"),
    (r"\[[/\\]", r"[/\\]\]", "plain"),
    (r"\[", r"\]", "plain"),
    (r"\{\{", r"\}\}", "decision"),
    (r"\{", r"\}", "decision"),
    (">", r"\]", "plain"),
]
#: A text in quotes may hold anything, and further quotes inside an HTML tag.
_QUOTED = r'\s*"(?:<\w+(?:="[^"<>]*"|[^"<>])*+>|[^"])*+"\s*'
#: A text without quotes may hold a pair of brackets, or go over a few lines.
_TEXT = rf"{_QUOTED}|(?:\([^()\n]*\)|\[[^\[\]\n]*\]|(?!-->)[^\[\]{{}}()]){{0,2000}}?|[^\n]{{0,2000}}?"
_OUTLINE_PATTERNS = [
    (re.compile(rf"[ \t]*{opening}({_TEXT}){closing}"), shape) for opening, closing, shape in _OUTLINES
]
_OPENING = re.compile(r"[ \t]*[\[({]")
_SETTINGS = re.compile(r'@\{((?:"[^"]*"|[^}"])*+)\}')
_QUOTED_SETTING = re.compile(r'"[^"]*"')
_DOTS = (
    *("sm-circ", "small-circle", "start", "fr-circ", "framed-circle", "stop", "fork", "join", "anchor"),
    *("f-circ", "filled-circle", "junction", "cross-circ", "crossed-circle", "summary"),
)
#: Mermaid draws no label in these.
WORDLESS_SHAPES = (*_DOTS, "hourglass", "collate", "bolt", "com-link", "lightning-bolt", "choice")
NAMED_SHAPES: dict[str, SketchShape] = {
    **dict.fromkeys(("diam", "diamond", "decision", "question", "choice", "hex", "hexagon"), "decision"),
    **dict.fromkeys(("stadium", "pill", "terminal", "dbl-circ", "double-circle"), "terminal"),
    **dict.fromkeys((*_DOTS, "circ", "circle"), "dot"),
}

_LINK_START = r"\s*(?:(?P<name>\w[\w-]*)@)?(?P<tail>[<ox])?"
_HEAD = r"(?P<head>[>ox])"
_THIN = r"(?:-{2,}(?=[>ox])|-{3,})"
_THICK = r"(?:={2,}(?=[>ox])|={3,})"
_DOTTED = r"-?\.+-"
_PLAIN_LINK = re.compile(rf"{_LINK_START}(?P<line>{_THIN}|{_THICK}|{_DOTTED}|~{{3,}}){_HEAD}?")
_LINK_AROUND_TEXT = re.compile(
    rf"{_LINK_START}(?P<line>(?P<thin>--)|(?P<thick>==)|-\.)(?P<text>{_QUOTED}|.{{1,2000}}?)"
    rf"(?(thin){_THIN}|(?(thick){_THICK}|{_DOTTED})){_HEAD}?",
    re.S,
)
_LABEL = re.compile(rf"\s*\|({_QUOTED}|[^|]{{0,2000}})\|")
_ANY_SPACE = re.compile(r"\s*")


class Link(NamedTuple):
    """A link is an arrow as Mermaid writes it, without its two ends."""

    name: str
    #: The label is HTML.
    label: str
    forward: bool
    backward: bool
    is_visible: bool
    is_styled: bool


def take_outline(scanner: Scanner) -> tuple[SketchShape, str] | None:
    """Returns the shape of a box and its label as HTML, if brackets follow."""
    for pattern, shape in _OUTLINE_PATTERNS:
        if found := scanner.take(pattern):
            return shape, as_html(found[1])
    if scanner.sees(_OPENING):
        raise scanner.error(Message("import-unclosed"))
    return None


def take_settings(scanner: Scanner) -> dict[str, str] | None:
    """Reads `@{…}`, which is YAML: a block if it has several lines, and else a mapping between braces."""
    start = scanner.offset
    found = scanner.take(_SETTINGS)
    if found is None:
        return None
    text = _QUOTED_SETTING.sub(lambda quoted: re.sub(r"\n\s*", "<br>", quoted[0]), found[1])
    settings = read_settings(text) if "\n" in text else None
    if settings is None:
        settings = read_settings(f"{{{text}}}")
    if settings is None:
        scanner.offset = start
        raise scanner.error(Message("import-bad-settings"))
    return settings


def take_link(scanner: Scanner) -> Link:
    found = scanner.take(_PLAIN_LINK) or scanner.take(_LINK_AROUND_TEXT)
    if found is None:
        raise scanner.unexpected(Message("import-an-arrow"))
    label = found.groupdict().get("text", "")
    if between_bars := scanner.take(_LABEL):
        label = between_bars[1]
    scanner.take(_ANY_SPACE)
    # Mermaid draws a circle or a cross at the tail only if the head has the same.
    has_two_heads = found["tail"] is not None and found["tail"].replace("<", ">") == found["head"]
    return Link(
        found["name"] or "",
        as_html(label),
        forward=bool(found["head"]),
        backward=has_two_heads or (found["tail"] == "<" and not found["head"]),
        is_visible="~" not in found["line"],
        is_styled=not found["line"].startswith(("--", "~")) or found["head"] in ("o", "x"),
    )
