"""Holds what the page remembers, and changes it.

A `UrlState` is one chart as a URL describes it. A `Session`, which players know as their evening, is all that
a device stores. The `SessionResolver` decides which session a request works on, and the `SessionEditor`
changes it.
"""
