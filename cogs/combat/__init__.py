"""Fights."""

from cogs.combat.fight import Combat

COGS = [Combat]
