"""The facade of the odds."""

from ..reports.distributions import Distribution, fraction_text
from ..reports.odds import Odds, OddsQuestion, odds

__all__ = ["Distribution", "Odds", "OddsQuestion", "fraction_text", "odds"]
