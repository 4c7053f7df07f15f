"""The game's clock."""

from cogs.time.time import Time

COGS = [Time]
