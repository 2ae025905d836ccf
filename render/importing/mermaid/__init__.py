"""This package reads Mermaid's flowcharts. It starts in `reader`."""
