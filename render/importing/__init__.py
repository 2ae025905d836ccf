"""Makes a flow of a flowchart that was drawn with another tool.

A reader (`dot`, `mermaid` or `drawio`) fills a `Sketch` with what its tool would show. `normalising` brings
the sketch into the form of a flow, and `writing` turns it into YAML.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from trampel.engine.api import Finding, Source, read_source
from trampel.engine.messages import Message

from .dot.reader import read_dot
from .drawio.files import chart_in_picture, is_png
from .drawio.reader import read_drawio
from .markdown import FENCE, read_markdown
from .mermaid.reader import read_mermaid
from .normalising import normalise
from .normalising.own_exports import restore_own_export, take_numbers_from_texts
from .sketch import Sketch
from .writing import flow_text

__all__ = ["ImportedFlow", "import_chart"]

_DOT = re.compile(r"^\s*(?:strict\s+)?(?:digraph\b|graph\b[^\n;{]*\s*\{(?![^\n]*-->))", re.I | re.M)


@dataclass(frozen=True)
class ImportedFlow:
    """An `ImportedFlow` is the result of an import."""

    #: This is the flow, as YAML.
    text: str
    #: The warnings name what has no counterpart in a flow, each with its place in the chart's file.
    warnings: tuple[Finding, ...]


def import_chart(path: Path, lang: str) -> ImportedFlow:
    """Returns the flow for a chart's file, or raises `InputError`."""
    sketch = read_sketch(path, lang)
    restore_own_export(sketch)
    take_numbers_from_texts(sketch)
    normalise(sketch)
    if not sketch.boxes:
        raise sketch.error(1, Message("import-no-boxes"))
    text = flow_text(sketch, path)
    warnings = sorted(sketch.warnings, key=lambda warning: warning.line or 0)
    return ImportedFlow(text, tuple(warning.in_language(lang) for warning in warnings))


def read_sketch(path: Path, lang: str) -> Sketch:
    """Reads a chart as its tool draws it. What a file holds counts for more than its suffix."""
    if is_png(path):
        sketch = Sketch(Source(str(path), []), lang)
        read_drawio(chart_in_picture(path, sketch), sketch, line=1)
        return sketch
    sketch = Sketch(read_source(path), lang)
    text = "\n".join(sketch.source.lines)
    suffix = path.suffix.lower()
    if suffix in (".md", ".markdown") or FENCE.search(text):
        read_markdown(text, sketch)
    elif text.lstrip().startswith("<"):
        read_drawio(text, sketch)
    elif suffix in (".dot", ".gv") or (suffix not in (".mmd", ".mermaid") and _DOT.search(text)):
        read_dot(text, sketch)
    else:
        read_mermaid(text, sketch)
    return sketch
