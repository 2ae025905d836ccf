"""Runs an analysis for a command, and returns its result with labels: odds, holes, differences, examples."""
