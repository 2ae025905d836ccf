"""The model is the checked, frozen form of a set of rules. Running, drawing and analysis start from it."""
