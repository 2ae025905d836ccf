"""The front end of the expression language: tokens, parser, name resolution and types."""
