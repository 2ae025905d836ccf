"""Reads Mermaid's flowcharts. It starts in `reader`."""
