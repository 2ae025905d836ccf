"""Solves an MDP exactly, in fractions: strategy iteration for best play, then the absorbing Markov chain."""
