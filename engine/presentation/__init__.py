"""Puts values, requests, traces and results into words."""
