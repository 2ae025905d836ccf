"""Builds a view model for each screen, which the screen's template then prints."""
