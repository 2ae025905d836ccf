"""Builds the controls of the page's forms, and carries out the commands that they send."""
