"""Finds all problems in flows, game files, examples, states and settings."""
