"""What a plot shows, already in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias

from .scales import Scale


class Bar(NamedTuple):
    label: str
    #: From 0 to 1.
    length: float
    text: str


class Curve(NamedTuple):
    label: str
    #: None leaves a gap.
    values: Sequence[float | None]


@dataclass(frozen=True)
class BarChart:
    heading: str
    bars: Sequence[Bar]


@dataclass(frozen=True, kw_only=True)
class Histogram:
    """A column for each label, and a line over them."""

    heading: str
    labels: Sequence[str]
    columns: Curve
    line: Curve
    scale: Scale


@dataclass(frozen=True, kw_only=True)
class LineChart:
    #: More could not be told apart.
    MOST_CURVES: ClassVar[int] = 6

    heading: str
    axis: str
    labels: Sequence[str]
    #: Where each label stands along the axis.
    places: Sequence[int]
    curves: Sequence[Curve]
    scale: Scale


@dataclass(frozen=True, kw_only=True)
class HeatMap:
    heading: str
    #: What goes down, and what across.
    axes: str
    row_labels: Sequence[str]
    column_labels: Sequence[str]
    #: Row by row. None is a cell without a value.
    values: Sequence[float | None]
    texts: Sequence[str]
    scale: Scale


Panel: TypeAlias = BarChart | Histogram | LineChart | HeatMap


@dataclass(frozen=True)
class Plot:
    title: str
    lang: str
    panels: Sequence[Panel]
    #: In small print at the foot.
    notes: Sequence[str]
