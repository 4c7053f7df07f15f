"""Goods, artifacts and manses."""

from cogs.crafting.craft import Crafting

COGS = [Crafting]
