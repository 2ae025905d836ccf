"""Plots of odds. They are made of the same shapes as charts, and painted in the same way."""

from .figure import draw_plot
from .panels import Bar, Bars, Columns, Curve, HeatMap, Lines, Panel, Plot
from .scales import Scale

__all__ = ["Bar", "Bars", "Columns", "Curve", "HeatMap", "Lines", "Panel", "Plot", "Scale", "draw_plot"]
