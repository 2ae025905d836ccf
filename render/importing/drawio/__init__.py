"""This package reads draw.io's files and pictures. It starts in `reader`."""
