"""Games, and what goes for the whole bot."""

from cogs.games.game import Games
from cogs.games.help import Help
from cogs.games.privacy import Privacy
from cogs.games.undo import Undoing

COGS = [Games, Undoing, Privacy, Help]
