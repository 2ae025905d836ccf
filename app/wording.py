"""The web page's phrases."""

from pathlib import Path

from trampel.engine.api import Phrasebook

from .formatting import Table, decimal, exact, odds_tables, percent, picks_line, state_text

__all__ = ["Table", "decimal", "exact", "odds_tables", "percent", "picks_line", "state_text", "tell"]

tell = Phrasebook(Path(__file__).with_name("phrases.yaml"))
