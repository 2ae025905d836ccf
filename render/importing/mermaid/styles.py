"""Collects the styles of a Mermaid chart, as they can hide a box, its text or a line."""

from __future__ import annotations

import re
from collections import defaultdict

from ..labels import css

#: Commas part the declarations, except inside brackets.
_COMMA = re.compile(r",(?![^(),]*(?:,[^(),]*){0,3}\))")


class Styles:
    """A `Styles` holds the style statements of a chart, and cascades them for each box and link."""

    def __init__(self) -> None:
        #: The styles are kept by the keyword that gave them, and by what they apply to.
        self._styles: defaultdict[tuple[str, str], css.Style] = defaultdict(dict)
        self._classes: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, keyword: str, subject: str, rest: str) -> None:
        """Takes in a statement such as `classDef red fill:#f00` or `class A red`."""
        if keyword == "class":
            self._classes[subject].append(rest.strip())
        elif keyword == "linkStyle":
            self._styles[keyword, subject] = css.parse_style(_COMMA.sub(";", rest))
        else:
            self._styles[keyword, subject] |= css.parse_style(_COMMA.sub(";", rest))

    def hides_box(self, name: str) -> bool:
        """Returns whether a class hides a box with its text. A `style` statement hides only the outline."""
        return css.hides_element(self._of_classes(["default", *self._classes[name]]))

    def of_box(self, name: str) -> css.Style:
        return self._of_classes(["default", *self._classes[name]]) | self._styles["style", name]

    def of_link(self, number: int, name: str) -> css.Style:
        own = self._styles["linkStyle", "default"] | self._styles["linkStyle", str(number)]
        return self._of_classes(self._classes[name]) | own

    def _of_classes(self, classes: list[str]) -> css.Style:
        return {key: value for name in classes for key, value in self._styles["classDef", name].items()}
