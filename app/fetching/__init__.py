"""Fetches the files of other projects that a site or an editor needs, and keeps them in a cache."""
