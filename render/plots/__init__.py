"""Draws plots of odds. They are made of the same shapes as charts, and use the same backends."""

from .figure import draw_plot
from .panels import Bar, BarChart, Curve, HeatMap, Histogram, LineChart, Panel, Plot
from .scales import Scale

__all__ = [
    "Bar",
    "BarChart",
    "Curve",
    "HeatMap",
    "Histogram",
    "LineChart",
    "Panel",
    "Plot",
    "Scale",
    "draw_plot",
]
