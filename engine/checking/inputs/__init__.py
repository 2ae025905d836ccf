"""Reads states, settings and single values as their declarations say."""
