"""Dice: their notation, the values that stand for them, and the exact distributions of their results."""

from .notation import DICE_IN_EXPRESSIONS, dice_in_words, parse_dice
from .pools import Dice, Die, Pool
from .throws import Result, RolledDice, Scores, SingleDice, Throw

__all__ = [
    "DICE_IN_EXPRESSIONS",
    "Dice",
    "Die",
    "Pool",
    "Result",
    "RolledDice",
    "Scores",
    "SingleDice",
    "Throw",
    "dice_in_words",
    "parse_dice",
]
