"""Reads draw.io's files and pictures. It starts in `reader`."""
