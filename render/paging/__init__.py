"""Paging breaks a chart into pages, and scales each page to its paper."""
