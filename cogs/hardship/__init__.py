"""What ails characters, and what they can do about it."""

from cogs.hardship.hardship import Hardship
from cogs.hardship.medicine import Medicine
from cogs.hardship.survival import Survival

COGS = [Hardship, Medicine, Survival]
