"""Parses YAML into trees that know their places, and explains syntax errors in plain words."""
