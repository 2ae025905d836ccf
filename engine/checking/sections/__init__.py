"""Checks the top-level YAML sections other than the flowchart itself, such as `state` and `tables`."""
