"""A probabilistic model checker for flows. It answers `odds`, `explore` and `diff`.

For odds, `mdp/` builds the Markov decision process of one starting state, `solve/` solves it exactly, and
`odds.py` joins the two. `explore.py` and `diff/` search every starting state that `bounds/` enumerates.
"""
