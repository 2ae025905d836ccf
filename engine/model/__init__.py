"""The checked, frozen model of a set of rules. Running, drawing and analysis all start from it."""
