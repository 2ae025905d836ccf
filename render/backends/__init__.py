"""Each backend writes a diagram or a picture in one file format. `render/formats.py` lists the formats."""

from dataclasses import dataclass

from trampel.engine.api import Finding, TrampelError


class DrawingError(TrampelError):
    """A `DrawingError` says that typst or Graphviz is missing, or has failed."""


@dataclass(frozen=True)
class Drawing:
    """A drawing is the content of an output file, with the warnings that arose in making it."""

    data: bytes
    warnings: tuple[Finding, ...] = ()
