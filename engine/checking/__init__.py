"""From the trees of rule files to the model. It goes on past errors, to find them all."""
