"""From the text of an expression to its checked nodes: tokens, syntax, names and types."""
