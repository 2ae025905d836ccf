"""A draw.io page is a list of cells, each of which is a shape, a line, a label or a layer."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from trampel.engine.api import limits

from ...geometry import Frame, Point
from ..labels.css import is_zero, leaves_no_ink
from .files import XmlElement

#: This bit of `fontStyle` strikes a text out.
_STRUCK_OUT = 8


@dataclass(eq=False)
class MxCell:
    """An `MxCell` is one cell of a page, with its text, its style and its geometry."""

    id: str
    text: str
    line: int
    attributes: dict[str, str]
    style: dict[str, str]
    geometry: XmlElement | None
    #: These are the attributes of the element around the cell, such as its tooltip and the user's data.
    data: dict[str, str]
    parent: MxCell | None = None
    children: list[MxCell] = field(default_factory=list)

    @property
    def is_shape(self) -> bool:
        return self.attributes.get("vertex") == "1" and not (self.parent and self.parent.is_line)

    @property
    def is_line(self) -> bool:
        return self.attributes.get("edge") == "1"

    @property
    def is_bare_text(self) -> bool:
        return "text" in self.style or "edgeLabel" in self.style or self.style.get("shape") == "note"

    @property
    def is_colourless(self) -> bool:
        """Returns whether a line is drawn without colour. Its label may still show."""
        is_broad = self.style.get("shape") in ("flexArrow", "arrow")
        is_filled = is_broad and self.style.get("fillColor") != "none"
        has_no_stroke = leaves_no_ink(self.style.get("strokeColor", "")) and not is_filled
        return has_no_stroke or is_zero(self.style.get("opacity", ""))

    @property
    def is_struck_out(self) -> bool:
        return bool(int(_number(self.style, "fontStyle")) & _STRUCK_OUT)

    @property
    def ancestors(self) -> list[MxCell]:
        """Returns the cells that this one stands in, the nearest first."""
        found: list[MxCell] = []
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
        """Returns where a line's `source` or `target` lies if it is tied to nothing, or else None."""
        for point in self.geometry.children if self.geometry else ():
            if point.attributes.get("as") == f"{end}Point":
                return self._on_the_page(point.attributes)
        return None

    @property
    def waypoints(self) -> list[Point]:
        arrays = self.geometry.all("Array") if self.geometry else ()
        return [self._on_the_page(point.attributes) for array in arrays for point in array.children]

    def anchor(self, end: str, frame: Frame) -> Point:
        """Returns where a line's `source` or `target` meets a frame, or else the frame's middle."""
        prefix = "exit" if end == "source" else "entry"
        across = _number(self.style, f"{prefix}X", default=0.5)
        down = _number(self.style, f"{prefix}Y", default=0.5)
        return Point(frame.left + across * frame.width, frame.top + down * frame.height)

    def _on_the_page(self, given: dict[str, str]) -> Point:
        """Returns the position on the page for coordinates that count from the parent's corner."""
        places = [given, *(cell.geometry.attributes for cell in self.ancestors if cell.geometry)]
        return Point(
            sum(_number(place, "x") for place in places), sum(_number(place, "y") for place in places)
        )


def cells_of(page: XmlElement) -> dict[str, MxCell]:
    """Returns all the cells of a page by their ids, each linked to its parent."""
    cells: dict[str, MxCell] = {}
    for root in page.all("root"):
        for element in root.children:
            if cell := _cell(element, spare_id=f"cell {len(cells)}"):
                cells[cell.id] = cell
    for cell in cells.values():
        cell.parent = cells.get(cell.attributes.get("parent", ""))
    return cells


def _cell(element: XmlElement, spare_id: str) -> MxCell | None:
    """Returns an element's cell, or None. A cell with a tooltip has its id and text in a wrapper."""
    inner = next(element.all("mxCell"), None)
    if inner is None:
        return None
    parts = (part.partition("=") for part in inner.attributes.get("style", "").split(";"))
    style = {key: value for key, _, value in parts}
    text = element.attributes.get("label") or inner.attributes.get("value", "")
    id = element.attributes.get("id") or spare_id
    geometry = next(inner.all("mxGeometry"), None)
    return MxCell(id, text.strip(), element.line, inner.attributes, style, geometry, element.attributes)


def _number(attributes: dict[str, str], name: str, default: float = 0) -> float:
    try:
        number = float(attributes.get(name, default))
    except ValueError:
        return default
    return number if math.isfinite(number) else default
