"""Fights."""

from cogs.combat.attack import Attacks
from cogs.combat.fight import Combat

COGS = [Combat, Attacks]
