"""Finds the visible text of a label that may hold HTML."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from trampel.engine.api import limits

from ..sketch import Sketch
from . import css
from .plain_text import unescaped

#: Such a function returns the style that an element gets from its name and its attributes.
_StyleReader = Callable[[str, dict[str, str]], css.Style]

#: Editors wrap a text in a further element each time that it is pasted.
_DEEPEST = 8 * limits.NESTING
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)|<(?P<closes>/?)(?P<name>[a-z][\w:-]*+)(?P<rest>(?:="[^"]*"|='[^']*'|[^<>])*+)>""",
    re.I | re.S,
)
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_BLOCKS = re.compile("br|hr|div|p|li|ul|ol|d[ltd]|tr|table|h[1-6]|pre|blockquote|center|section")
#: These elements have no closing tag.
_VOID = ("br", "hr", "vr", "wbr", "img", "col", "input", "meta")
#: People forget to close these.
_OFTEN_UNCLOSED = ("b", "i", "u", "p", "li", "em", "strong", "big", "small", "center", "div", "span", "code")
#: These elements change what a text means, so they leave signs before and after it.
_SIGNS = {
    "sup": ("^", ""),
    "sub": ("_", ""),
    **dict.fromkeys(("s", "strike", "del"), ("~", "~")),
    **dict.fromkeys(("td", "th"), (" ", " ")),
}


class _Element(NamedTuple):
    """An `_Element` is an HTML element that is open."""

    name: str
    #: The style includes what the element inherits.
    style: css.Style
    closing_sign: str = ""

    @property
    def is_hidden(self) -> bool:
        return css.hides_element(self.style) or css.hides_words(self.style)


def text_of_html(label: str, line: int, sketch: Sketch, *, is_dot: bool = False) -> str:
    """Returns the words that a browser or dot shows. The sketch is told of tooltips and of hidden words."""
    reader = _Reader(line, sketch, _dot_style if is_dot else _browser_style)
    closed = {found["name"].lower() for found in _MARKUP.finditer(label) if found["closes"]}
    offset = 0
    for tag in _MARKUP.finditer(label):
        name = (tag["name"] or "").lower()
        if name and not _is_a_tag(name, tag["rest"], closed):
            continue
        reader.add_text(label[offset : tag.start()])
        offset = tag.end()
        if tag["closes"]:
            reader.close(name)
        elif name:
            reader.open(name, tag["rest"])
    reader.add_text(label[offset:])
    sketch.warn_hidden(unescaped(" ".join(reader.hidden)), line)
    return unescaped("".join(reader.shown))


class _Reader:
    """A `_Reader` follows the tags of a label, and sorts its text into what is shown and what is hidden."""

    def __init__(self, line: int, sketch: Sketch, own_style: _StyleReader) -> None:
        self._line = line
        self._sketch = sketch
        self._own_style = own_style
        #: These elements are open, the outermost first.
        self._path = [_Element("", {})]
        self.shown: list[str] = []
        self.hidden: list[str] = []

    def add_text(self, text: str) -> None:
        (self.hidden if self._path[-1].is_hidden else self.shown).append(text)

    def open(self, name: str, rest: str) -> None:
        self._sketch.check_depth(len(self._path), self._line, _DEEPEST)
        attributes = {key.lower(): "".join(value) for key, *value in _ATTRIBUTE.findall(rest)}
        is_struck = "line-through" in attributes.get("style", "")
        sign, closing_sign = _SIGNS.get("s" if is_struck else name, ("", ""))
        style = self._path[-1].style
        if not css.hides_everything(style):
            style = style | self._own_style(name, attributes)
        element = _Element(name, style, closing_sign)
        if name not in _VOID and not rest.endswith("/"):
            self._path.append(element)
        self._add_sign(element, sign)
        if not element.is_hidden:
            tooltip = attributes.get("tooltip") or attributes.get("title", "")
            self._sketch.add_tooltip("", unescaped(tooltip), self._line)

    def close(self, name: str) -> None:
        """Closes the innermost element of that name, with all that is still open in it."""
        element = _Element(name, self._path[-1].style)
        while any(outer.name == name for outer in self._path):
            element = self._path.pop()
            if element.name == name:
                break
        self._add_sign(element, element.closing_sign)

    def _add_sign(self, element: _Element, sign: str) -> None:
        if not element.is_hidden:
            self.shown.append("\n" if _BLOCKS.fullmatch(element.name) else sign)


def _is_a_tag(name: str, rest: str, closed: set[str]) -> bool:
    """Returns whether something in angle brackets is a tag, and not text as in `x <limit or y> 2`."""
    if name in closed or name in _VOID:
        return True
    return bool(re.search("=[\"']", rest)) or (name in _OFTEN_UNCLOSED and not rest.strip(" /"))


def _browser_style(name: str, attributes: dict[str, str]) -> css.Style:
    """Returns an element's own style in a browser, where `font` attributes never hide a text."""
    style = {}
    if (name == "font" and "color" in attributes) or (name == "a" and "href" in attributes):
        style["color"] = "black"
    if name == "font" and "size" in attributes:
        style["font-size"] = "medium"
    if "hidden" in attributes or name in ("script", "style"):
        style["display"] = "none"
    written = css.parse_style(attributes.get("style", ""))
    return style | {key: value for key, value in written.items() if value != "inherit"}


def _dot_style(name: str, attributes: dict[str, str]) -> css.Style:
    if "invis" in attributes.get("style", "").lower():
        return {"display": "none"}
    if name == "font" and "color" in attributes:
        return {"color": "transparent" if css.leaves_no_ink(attributes["color"]) else "black"}
    return {}
