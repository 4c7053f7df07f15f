"""Rolling dice."""

from cogs.dice.roll import Dice

COGS = [Dice]
