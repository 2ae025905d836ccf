"""The untyped core, until the stages beside it can take over."""
