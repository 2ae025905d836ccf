"""Builds the Markov decision process (MDP) of a flow: every position that can follow from one start.

`graph.py` asks `successors.py` for what can happen at each position. The other modules are reductions,
which keep the graph small or save work, and never change a result.
"""
