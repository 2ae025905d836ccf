"""The engine reads, checks, runs and analyses flows. docs/architecture.md describes its stages."""
