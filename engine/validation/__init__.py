"""Finds all problems in flows, game files, examples, states and settings."""

from .validator import Validation, validate

__all__ = ["Validation", "validate"]
