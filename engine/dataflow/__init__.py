"""Dataflow analyses of a compiled flow: which variables are live, and which records can be told apart."""
