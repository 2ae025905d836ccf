"""The facade of `validate`. It is a module of its own, so that the command starts without the analyses."""

from ..validation.validator import ValidationOptions, validate

__all__ = ["ValidationOptions", "validate"]
