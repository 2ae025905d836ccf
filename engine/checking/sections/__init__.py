"""Checks the sections that stand beside its chart, such as `state` and `tables`."""
