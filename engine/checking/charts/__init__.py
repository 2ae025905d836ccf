"""Checks a chart: its nodes, their exits and steps, and the graph that they form."""
