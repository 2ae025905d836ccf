"""Finds the cells that draw.io shows, and the text that it shows on each."""

from __future__ import annotations

import re
from collections import ChainMap, defaultdict

from trampel.engine.api import reachable

from ..labels.css import is_transparent, is_zero
from ..labels.html import text_of_html
from ..sketch import Sketch, short
from .cells import MxCell, cells_of
from .files import XmlElement

_PLACEHOLDER = re.compile(r"%([\w.-]+)%")


def visible_cells(page: XmlElement, sketch: Sketch) -> dict[str, MxCell]:
    """Returns the cells that draw.io shows, by their ids, with the text that it shows. Warns of the rest."""
    cells = cells_of(page)
    hidden = _hidden_cells(cells)
    for cell in cells.values():
        cell.text = _plain_text(cell, sketch)
    for cell in cells.values():
        if cell.is_line and (cell in hidden or cell.is_colourless):
            ends = [cells.get(cell.attributes.get(end, "")) for end in ("source", "target")]
            sketch.warn_hidden(" → ".join(short(end.text, 18) if end else "…" for end in ends), cell.line)
    for cell in cells.values():
        cell.text = _shown_text(cell, sketch, is_hidden=cell in hidden)
        if cell.parent and cell not in hidden:
            cell.parent.children.append(cell)
    return {id: cell for id, cell in cells.items() if cell not in hidden}


def _hidden_cells(cells: dict[str, MxCell]) -> set[MxCell]:
    """Returns the hidden cells. A cell is hidden with its layer or parent, and a line with its ends."""
    dependents = defaultdict(list)
    for cell in cells.values():
        for key in ("parent", "source", "target"):
            dependents[cell.attributes.get(key)].append(cell)
    switched_off = (cell for cell in cells.values() if cell.attributes.get("visible") == "0")
    return set(reachable(switched_off, lambda cell: dependents[cell.id]))


def _plain_text(cell: MxCell, sketch: Sketch) -> str:
    text = _with_placeholders_filled(cell) if cell.data.get("placeholders") == "1" else cell.text
    return text_of_html(text, cell.line, sketch).strip() if cell.style.get("html") == "1" else text


def _shown_text(cell: MxCell, sketch: Sketch, *, is_hidden: bool) -> str:
    if is_hidden or _hides_its_words(cell):
        sketch.warn_hidden(cell.text, cell.line)
        return ""
    return f"~{cell.text}~" if cell.text and cell.is_struck_out else cell.text


def _with_placeholders_filled(cell: MxCell) -> str:
    """Replaces each `%name%` by the data of the cell, or of the nearest cell around it."""
    data = ChainMap(cell.data, *(outer.data for outer in cell.ancestors))
    if "placeholder" in cell.data:
        return data.get(cell.data["placeholder"], "")
    return _PLACEHOLDER.sub(lambda found: data.get(found[1], found[0]), cell.text)


def _hides_its_words(cell: MxCell) -> bool:
    style = cell.style
    if style.get("noLabel") == "1" or is_zero(style.get("textOpacity", "")):
        return True
    return is_transparent(style.get("fontColor", "")) or is_zero(style.get("fontSize", ""))
