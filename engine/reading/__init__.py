"""Reads files into trees that know their places, and merges house rules into them."""
