"""From the model to something that runs: Python functions for expressions, and ops for charts."""
