"""The cells of a draw.io page: its shapes, lines and labels, with their places."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field

from trampel.engine.api import limits

from ..geometry import Frame, Point
from .drawio_files import Element
from .markup import text_of_html


@dataclass(eq=False)
class Cell:
    id: str
    text: str
    line: int
    attributes: dict[str, str]
    style: dict[str, str]
    geometry: Element | None
    tooltip: str
    parent: Cell | None = None
    children: list[Cell] = field(default_factory=list)

    @property
    def is_shape(self) -> bool:
        return self.attributes.get("vertex") == "1" and not (self.parent and self.parent.is_line)

    @property
    def is_line(self) -> bool:
        return self.attributes.get("edge") == "1"

    @property
    def ancestors(self) -> list[Cell]:
        """The nearest first."""
        found: list[Cell] = []
        cell = self.parent
        while cell and len(found) < limits.NESTING:
            found.append(cell)
            cell = cell.parent
        return found

    @property
    def frame(self) -> Frame:
        given = self.geometry.attributes if self.geometry else {}
        corner = self._on_the_page(given)
        width = _number(given, "width")
        return Frame(corner.x + width / 2, corner.y, width, _number(given, "height"))

    def loose_end(self, end: str) -> Point | None:
        """Where a line's `source` or `target` lies if it is tied to nothing."""
        for point in self.geometry.children if self.geometry else ():
            if point.attributes.get("as") == f"{end}Point":
                return self._on_the_page(point.attributes)
        return None

    def _on_the_page(self, given: dict[str, str]) -> Point:
        """Coordinates count from the corner of the parent."""
        places = [given, *(cell.geometry.attributes for cell in self.ancestors if cell.geometry)]
        return Point(
            sum(_number(place, "x") for place in places), sum(_number(place, "y") for place in places)
        )


def cells_of(page: Element) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for root in page.all("root"):
        for element in root.children:
            if cell := _cell(element, spare_id=f"cell {len(cells)}"):
                cells[cell.id] = cell
    for cell in cells.values():
        cell.parent = cells.get(cell.attributes.get("parent", ""))
        if cell.parent:
            cell.parent.children.append(cell)
    return cells


def _cell(element: Element, spare_id: str) -> Cell | None:
    """One with a link or a tooltip is wrapped in an element that has its id and its text."""
    inner = next(element.all("mxCell"), None)
    if inner is None:
        return None
    parts = (part.partition("=") for part in inner.attributes.get("style", "").split(";"))
    style = {key: value for key, _, value in parts}
    text = element.attributes.get("label") or inner.attributes.get("value", "")
    if element.attributes.get("placeholders") == "1":
        text = re.sub(r"%(\w+)%", lambda found: element.attributes.get(found[1], found[0]), text)
    if style.get("html") == "1" or style.get("whiteSpace") == "wrap":
        text = text_of_html(text)
    id = element.attributes.get("id") or spare_id
    geometry = next(inner.all("mxGeometry"), None)
    tooltip = element.attributes.get("tooltip", "")
    return Cell(id, text.strip(), element.line, inner.attributes, style, geometry, tooltip)


def _number(attributes: dict[str, str], name: str) -> float:
    try:
        number = float(attributes.get(name, 0))
    except ValueError:
        return 0
    return number if math.isfinite(number) else 0
