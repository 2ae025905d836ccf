"""Reads Graphviz's DOT: `parser` builds a graph, and `reader` fills the sketch from it."""
