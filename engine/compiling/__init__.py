"""Compiles the checked model: expressions to Python functions, and charts to a program of ops."""
