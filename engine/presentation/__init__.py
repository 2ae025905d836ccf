"""Puts values, requests, traces and results into words, in the players' language."""
