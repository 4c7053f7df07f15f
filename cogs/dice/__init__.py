"""Rolling dice."""

from cogs.dice import amends  # noqa: F401 - it has only buttons
from cogs.dice.log import Log
from cogs.dice.macros import Macros
from cogs.dice.roll import Dice
from cogs.dice.together import Contests, Extended

COGS = [Dice, Contests, Extended, Macros, Log]
