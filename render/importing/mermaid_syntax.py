"""The words of Mermaid's flowcharts: keywords, outlines, links and texts."""

from __future__ import annotations

import re
from typing import NamedTuple

from trampel.engine.messages import Message

from .markup import text_of_html
from .scanning import Scanner
from .sketch import Shape

_FRONT_MATTER = r"\s*---[ \t]*\n(.*?)\n[ \t]*---[ \t]*(?:\n|$)"
_GAP = r"(?:[\s;]|%%\{.*?\}%%|%%[^\n]*)*+"
_HEADER = r"(?:flowchart(?:-elk|-v2)?|graph)\b(?:[ \t]+(?:TB|TD|BT|RL|LR|[<>^v])(?!\w))?"

FRONT_MATTER = re.compile(_FRONT_MATTER, re.S)
GAP = re.compile(_GAP, re.S)
HEADER = re.compile(_HEADER, re.I)
FLOWCHART = re.compile(f"(?:{_FRONT_MATTER})?{_GAP}{_HEADER}", re.S | re.I)
SPACES = re.compile(r"[^\S\n]*")
END_OF_STATEMENT = re.compile(r"(?:;|%%|$)(?!\s*(?:--|==|-\.))|;|\Z", re.M)
SUBGRAPH = re.compile(r'subgraph\b((?:"[^"]*"|\[[^\]\n]*\]|[^\n;])*)')
GROUP_HEADING = re.compile(r"(\S+?)\s*\[(.*)\]", re.S)
END = re.compile(r"end[^\S\n]*(?=;|%%|$)", re.M)
DIRECTION = re.compile(r"direction[ \t]+\w+")
DESCRIPTION = re.compile(r"acc(?:Title|Descr)[ \t]*(?::([^\n]+)|\{([^}]+)\})")
STYLE = re.compile(r'(?:style|classDef|class|linkStyle|click)[ \t]+\w(?:"[^"]*"|[^\n;])*')
NAME = re.compile(r"(?:[\w!#$'*+/?\\]|[^\x00-\x7f\s]|\.(?!-)|-(?=\w)|:(?!::))+")
CLASS = re.compile(r":::\w+(?:-\w+)*")
AMPERSAND = re.compile(r"&\s*")
LINK_SETTINGS = re.compile(r"@\{\s*(?:animate|animation|curve)\b[^}]*\}")

#: The longer openings come first.
_OUTLINES: list[tuple[str, str, Shape]] = [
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
#: A text in quotes may hold anything. One without may hold a pair of brackets, or go over a few lines.
_TEXT = r'\s*"[^"]*"\s*|(?:\([^()\n]*\)|\[[^\[\]\n]*\]|(?!-->)[^\[\]{}()]){0,2000}?|[^\n]{0,2000}?'
_OUTLINE_PATTERNS = [
    (re.compile(rf"[ \t]*{opening}({_TEXT}){closing}"), shape) for opening, closing, shape in _OUTLINES
]
_OPENING = re.compile(r"[ \t]*[\[({]")
_SETTINGS = re.compile(r'@\{((?:"[^"]*"|[^}"])*)\}')
_SETTING = re.compile(r"""(\w+)\s*:\s*("[^"]*"|'[^']*'|[^,\n]*)""")
_NAMED_SHAPES: dict[str, Shape] = {
    **dict.fromkeys(("diam", "diamond", "decision", "question", "hex", "hexagon"), "decision"),
    **dict.fromkeys(("stadium", "pill", "terminal", "dbl-circ", "double-circle", "stop"), "terminal"),
    **dict.fromkeys(("f-circ", "filled-circle", "junction", "fork", "join"), "dot"),
}

_LINK_START = r"\s*(?:\w+@)?(?P<tail>[<ox])?"
_HEAD = r"(?P<head>[>ox])"
_PLAIN_LINK = re.compile(
    rf"{_LINK_START}(?P<line>-{{2,}}(?=[>ox])|={{2,}}(?=[>ox])|-{{3,}}|={{3,}}|-?\.+-|~{{3,}}){_HEAD}?"
)
_LINK_AROUND_TEXT = re.compile(
    rf'{_LINK_START}(?P<line>--|==|-\.)(?P<text>\s*"[^"]*"\s*|[^\n]{{1,2000}}?)(?:-{{2,}}(?=[>ox])|={{2,}}(?=[>ox])|-{{3,}}|={{3,}}|\.+-){_HEAD}?'
)
_LABEL = re.compile(r'\s*\|(\s*"[^"]*"\s*|[^|]{0,2000})\|')
_ANY_SPACE = re.compile(r"\s*")
_CODE = re.compile(r"(?<!&)#(\w{1,32});")
_ICON = re.compile(r"\bfa[bklrs]?:fa-[\w-]+ *(?=\S)")


class Outline(NamedTuple):
    shape: Shape
    text: str | None


class Link(NamedTuple):
    label: str
    forward: bool
    backward: bool
    is_visible: bool
    is_styled: bool


def take_outline(scanner: Scanner) -> Outline | None:
    if found := scanner.take(_SETTINGS):
        settings = {key: value.strip().strip("'") for key, value in _SETTING.findall(found[1])}
        shape = _NAMED_SHAPES.get(settings.get("shape", "").strip('"'), "plain")
        text = plain_text(settings["label"]) if "label" in settings else None
        return Outline(shape, "" if shape == "dot" and text is None else text)
    for pattern, shape in _OUTLINE_PATTERNS:
        if found := scanner.take(pattern):
            return Outline(shape, plain_text(found[1]))
    if scanner.sees(_OPENING):
        raise scanner.refusal(Message("import-unclosed"))
    return None


def take_link(scanner: Scanner) -> Link:
    found = scanner.take(_PLAIN_LINK) or scanner.take(_LINK_AROUND_TEXT)
    if found is None:
        raise scanner.surprise(Message("import-an-arrow"))
    label = found.groupdict().get("text", "")
    if between_bars := scanner.take(_LABEL):
        label = between_bars[1]
    scanner.take(_ANY_SPACE)
    return Link(
        plain_text(label),
        forward=bool(found["head"]),
        backward=bool(found["tail"]),
        is_visible="~" not in found["line"],
        is_styled=not found["line"].startswith(("--", "~")) or found["head"] in ("o", "x"),
    )


def plain_text(written: str) -> str:
    text = written.strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1]
    if len(text) > 1 and text[0] == text[-1] == "`":
        text = re.sub(r"(\*\*|\*|\b_)(\S.*?)\1", r"\2", text[1:-1])
    text = _ICON.sub("", text).replace("\\n", "\n")
    return text_of_html(_CODE.sub(_as_entity, text))


def _as_entity(code: re.Match[str]) -> str:
    """Mermaid writes `#35;` and `#quot;` for what HTML writes `&#35;` and `&quot;`."""
    if code[1].isdigit():
        return f"&{code[0]}"
    return f"&{code[1]};"
