"""The expression language: syntax, types, checking and compilation."""
