"""Has Graphviz paint scenes as PDF or PNG. It brings the fonts of this machine, for any script."""

from __future__ import annotations

import io
import json
import shutil
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

from trampel.engine.api import Finding, LimitError, TrampelError

from .metrics import Metrics
from .scene import PAPER, Scene, Shape, Words

#: In points.
PAGES = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
SECONDS = 30
_PAGE_MARGIN, _LARGEST_SCALE = 24.0, 1.15
#: The longest side that PDF readers take, in points; a PNG's most pixels, in all and to a side.
_LONGEST_PAGE, _MOST_PIXELS, _LONGEST_IMAGE = 14_000, 60e6, 32_000
_FONT = "Liberation Sans,Arial,Helvetica,Sans"
_SAMPLE = "Sind dort noch 12 Figuren? Whoever has the majority decides"


class DrawingError(TrampelError):
    """Graphviz is missing, or failed."""


class Painter:
    """One drawing job. All its calls of Graphviz share one time limit."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + SECONDS
        if find_spec("pygraphviz"):
            self._command = [sys.executable, "-P", str(Path(__file__).with_name("graphviz_child.py"))]
        elif dot := shutil.which("dot"):
            self._command = [dot]
        else:
            message = (
                "PDF and PNG need Graphviz: run `pip install pygraphviz`, or install Graphviz so that `dot` "
                "is on the PATH. SVG, DOT and Mermaid work without it"
            )
            raise DrawingError(Finding("no-graphviz", message))

    def _run(self, source: str, layout: str, format: str) -> bytes:
        command, seconds = [*self._command, f"-K{layout}", f"-T{format}"], self._deadline - time.monotonic()
        try:
            done = subprocess.run(
                command, input=source.encode(), capture_output=True, timeout=seconds, check=False
            )
        except subprocess.TimeoutExpired:
            raise LimitError(
                Finding("limit", f"drawing takes over {SECONDS} s; draw SVG, or split the flow")
            ) from None
        if done.returncode or not done.stdout:
            cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            message = (
                f"Graphviz could not draw this ({cause}); "
                "try `pip install --force-reinstall pygraphviz`, or SVG"
            )
            raise DrawingError(Finding("drawing-failed", message))
        return done.stdout

    def metrics(self) -> Metrics:
        """Where the machine has no font like Helvetica, boxes are laid out for the one that it has."""
        source = f'graph {{ a [shape=plain, fontname="{_FONT}", fontsize=100, label="{_SAMPLE}"] }}'
        inches = float(json.loads(self._run(source, "dot", "json"))["objects"][0]["width"])
        stretch = inches * 7.2 / Metrics().width(_SAMPLE)
        return Metrics(stretch * 1.03 if stretch > 1.03 else 1.0)

    def png(self, scene: Scene) -> bytes:
        width, height = scene.width + 2 * _PAGE_MARGIN, scene.height + 2 * _PAGE_MARGIN
        scale = min(2.5, _LONGEST_IMAGE / max(width, height), (_MOST_PIXELS / width / height) ** 0.5)
        return self._run(
            _source(scene, (width * scale, height * scale), scale, _PAGE_MARGIN * scale), "nop2", "png"
        )

    def pdf(self, scenes: list[Scene], page: str | None) -> tuple[bytes, float]:
        """The file, and the scale of its most reduced page."""
        from pypdf import PdfReader, PdfWriter

        writer, scale = PdfWriter(), min(_scale(scene, page) for scene in scenes)
        for scene in scenes:
            size = (
                PAGES[page]
                if page
                else (scene.width * scale + 2 * _PAGE_MARGIN, scene.height * scale + 2 * _PAGE_MARGIN)
            )
            # Text is set at ten times its size and the page shrunk, as Pango rounds small letters' widths.
            source = _source(scene, (size[0] * 10, size[1] * 10), scale * 10, _PAGE_MARGIN * 10)
            writer.add_page(PdfReader(io.BytesIO(self._run(source, "nop2", "pdf"))).pages[0]).scale_to(*size)
        writer.add_metadata({"/Title": scenes[0].diagram.title})
        writer.write(output := io.BytesIO())
        return output.getvalue(), scale


def _scale(scene: Scene, page: str | None) -> float:
    width, height = PAGES[page] if page else (_LONGEST_PAGE, _LONGEST_PAGE)
    return min(
        _LARGEST_SCALE, (width - 2 * _PAGE_MARGIN) / scene.width, (height - 2 * _PAGE_MARGIN) / scene.height
    )


def _source(scene: Scene, size: tuple[float, float], scale: float, margin: float) -> str:
    """A graph of nothing but its corners, with the scene as its background in Graphviz's drawing language."""
    width, height = size

    def at(x: float, y: float) -> str:
        return (
            f"{(x - scene.left - scene.width / 2) * scale + width / 2:.2f} "
            f"{height - margin - (y - scene.top) * scale:.2f}"
        )

    def counted(text: str) -> str:
        # DOT cannot spell a backslash before a quote, so an invisible joiner goes between them.
        text = text.replace('\\"', '\\\u2060"')
        return f"{len(text.encode())} -" + text.replace('"', '\\"')

    def draw(part: Shape | Words) -> str:
        if isinstance(part, Shape):
            pen = f"S {counted(f'setlinewidth({part.weight * scale:.2f})')} c 7 -{part.stroke}"
            points = f"{len(part.points)} {' '.join(at(*point) for point in part.points)}"
            return f"{pen} C 7 -{part.fill} P {points}" if part.fill else f"{pen} L {points}"
        runs = (
            (part.x, f"{_FONT} Bold", part.bold),
            (part.x + part.widths(scene.metrics)[0], _FONT, part.regular),
        )
        return " ".join(
            f"c 7 -{part.colour} F {part.size * scale:.2f} {counted(font)} T {at(x, part.y)} -1 0 "
            f"{counted(text)}"
            for x, font, text in runs
            if text
        )

    # Graphviz reads a string only up to some length, but joins any number of them.
    drawing = " +\n".join(f'"{draw(part)} "' for group in scene.groups for part in group.parts)
    return (
        f'graph {{ graph [dpi=72, pad=0, margin=0, notranslate=true, bgcolor="{PAPER}"]\n'
        f"graph [_background={drawing}]\n"
        "node [shape=point, style=invis, width=0, "
        f'height=0] a [pos="0,0"] b [pos="{width:.0f},{height:.0f}"] }}'
    )
