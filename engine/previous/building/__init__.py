"""From checked trees to the model."""
