"""These classes say what a plot shows. All their text is already translated."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias

from .scales import Scale


class Bar(NamedTuple):
    """A bar is one row of a bar chart."""

    label: str
    #: The length goes from 0 to 1.
    length: float
    text: str


class Curve(NamedTuple):
    """A curve is a named series of values."""

    label: str
    #: A value of None leaves a gap.
    values: Sequence[float | None]


@dataclass(frozen=True)
class BarChart:
    """A bar chart has a horizontal bar for each label."""

    heading: str
    bars: Sequence[Bar]


@dataclass(frozen=True, kw_only=True)
class Histogram:
    """A histogram has a column for each label, and a line over the columns."""

    heading: str
    labels: Sequence[str]
    columns: Curve
    line: Curve
    scale: Scale


@dataclass(frozen=True, kw_only=True)
class LineChart:
    """A line chart shows curves over one axis."""

    #: More curves than this could not be told apart.
    MOST_CURVES: ClassVar[int] = 6

    heading: str
    axis: str
    labels: Sequence[str]
    #: These are the positions of the labels along the axis.
    places: Sequence[int]
    curves: Sequence[Curve]
    scale: Scale


@dataclass(frozen=True, kw_only=True)
class HeatMap:
    """A heat map shows a value over two axes, as a grid of coloured cells."""

    heading: str
    #: This text says what varies downward, and what varies across.
    axes: str
    row_labels: Sequence[str]
    column_labels: Sequence[str]
    #: The values go row by row. None is a cell without a value.
    values: Sequence[float | None]
    texts: Sequence[str]
    scale: Scale


Panel: TypeAlias = BarChart | Histogram | LineChart | HeatMap


@dataclass(frozen=True)
class Plot:
    """A plot is a title, some panels and their notes."""

    title: str
    lang: str
    panels: Sequence[Panel]
    #: The notes stand in small print at the foot.
    notes: Sequence[str]
