"""Edits a state that somebody is still putting together, as the web page's form does."""
