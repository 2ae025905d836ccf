"""Has Graphviz paint scenes as PDF or PNG. It brings the fonts of this machine, for any script."""

from __future__ import annotations

import io
import json
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from trampel.engine.api import Finding, LimitError, TrampelError
from trampel.engine.messages import Message

from .geometry import Size
from .metrics import FONT_SIZE, Metrics
from .scene import Scene
from .xdot import FONT, Sheet

#: The time limit of one drawing.
SECONDS = 30

_MARGIN = 24.0
_LARGEST_PDF_SCALE = 1.15
#: PDF readers take no larger page.
_LARGEST_PAGE = Size(14_000, 14_000)
#: Pango rounds the widths of small letters, so a page is painted this much larger and then shrunk.
_PDF_ZOOM = 10
_LARGEST_PNG_SCALE = 2.5
_MOST_PIXELS = 60e6
_MOST_PIXELS_TO_A_SIDE = 32_000

_POINTS_PER_INCH = 72
_SAMPLE = "Sind dort noch 12 Figuren? Whoever has the majority decides"
_SAMPLE_FONT_SIZE = 100
#: A font up to this much wider counts as Helvetica. A wider one gets as much again to spare.
_FONT_TOLERANCE = 1.03

#: `nop2` keeps the positions that it is given.
_LayoutEngine = Literal["dot", "nop2"]
_GraphvizFormat = Literal["json", "pdf", "png"]


class DrawingError(TrampelError):
    """Graphviz is missing, or failed."""


@dataclass(frozen=True)
class Pdf:
    data: bytes
    #: The size of the boxes' text in points, which is the same on all pages.
    font_size: float


class Painter:
    """One drawing job. All its calls of Graphviz share one time limit."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + SECONDS
        self._command = _graphviz_command()

    def metrics(self) -> Metrics:
        """Where the machine has no font like Helvetica, boxes are laid out for the one that it has."""
        attributes = f'shape=plain, fontname="{FONT}", fontsize={_SAMPLE_FONT_SIZE}, label="{_SAMPLE}"'
        measured = json.loads(self._run(f"graph {{ a [{attributes}] }}", "dot", "json"))
        inches = float(measured["objects"][0]["width"])
        points = inches * (_POINTS_PER_INCH * FONT_SIZE / _SAMPLE_FONT_SIZE)
        stretch = points / Metrics().width(_SAMPLE)
        if stretch <= _FONT_TOLERANCE:
            return Metrics()
        return Metrics(stretch * _FONT_TOLERANCE)

    def png(self, scene: Scene) -> bytes:
        width = scene.width + 2 * _MARGIN
        height = scene.height + 2 * _MARGIN
        scale = min(
            _LARGEST_PNG_SCALE,
            _MOST_PIXELS_TO_A_SIDE / max(width, height),
            (_MOST_PIXELS / width / height) ** 0.5,
        )
        sheet = Sheet(scene, Size(width * scale, height * scale), scale, _MARGIN * scale)
        return self._run(sheet.source(), "nop2", "png")

    def pdf(self, scenes: list[Scene], paper: Size | None) -> Pdf:
        """A page for each scene. Without a size of paper, a page is as large as its scene."""
        from pypdf import PdfReader, PdfWriter

        scale = min(_scale_to_fit(scene, paper or _LARGEST_PAGE) for scene in scenes)
        writer = PdfWriter()
        for scene in scenes:
            size = paper or Size(scene.width * scale + 2 * _MARGIN, scene.height * scale + 2 * _MARGIN)
            zoomed = PdfReader(io.BytesIO(self._zoomed_page(scene, size, scale)))
            page = writer.add_page(zoomed.pages[0])
            page.scale_to(size.width, size.height)
        writer.add_metadata({"/Title": scenes[0].diagram.title})
        output = io.BytesIO()
        writer.write(output)
        return Pdf(output.getvalue(), font_size=scale * FONT_SIZE)

    def _zoomed_page(self, scene: Scene, size: Size, scale: float) -> bytes:
        zoomed_size = Size(size.width * _PDF_ZOOM, size.height * _PDF_ZOOM)
        sheet = Sheet(scene, zoomed_size, scale * _PDF_ZOOM, _MARGIN * _PDF_ZOOM)
        return self._run(sheet.source(), "nop2", "pdf")

    def _run(self, source: str, engine: _LayoutEngine, format: _GraphvizFormat) -> bytes:
        try:
            process = subprocess.run(
                [*self._command, f"-K{engine}", f"-T{format}"],
                input=source.encode(),
                capture_output=True,
                timeout=self._deadline - time.monotonic(),
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise LimitError(Finding("limit", Message("drawing-too-slow", seconds=SECONDS))) from None
        if process.returncode or not process.stdout:
            complaints = process.stderr.decode(errors="replace").strip().split("\n")
            message = Message("drawing-graphviz-failed", cause=complaints[-1])
            raise DrawingError(Finding("drawing-failed", message))
        return process.stdout


def _graphviz_command() -> list[str]:
    """Graphviz runs in a child process, as only that can be stopped at the time limit."""
    if find_spec("pygraphviz"):
        # With -P the script's folder stays off the import path, where its modules could hide others.
        return [sys.executable, "-P", str(Path(__file__).with_name("graphviz_child.py"))]
    if dot := shutil.which("dot"):
        return [dot]
    raise DrawingError(Finding("no-graphviz", Message("drawing-needs-graphviz")))


def _scale_to_fit(scene: Scene, paper: Size) -> float:
    return min(
        _LARGEST_PDF_SCALE,
        (paper.width - 2 * _MARGIN) / scene.width,
        (paper.height - 2 * _MARGIN) / scene.height,
    )
