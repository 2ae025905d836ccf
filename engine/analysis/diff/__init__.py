"""Equivalence checking of two versions of the rules: searches for a state and answers where they differ."""
