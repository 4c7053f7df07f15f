"""Arts, Procedures and rituals."""

from cogs.thaumaturgy.thaumaturgy import Thaumaturgy

COGS = [Thaumaturgy]
