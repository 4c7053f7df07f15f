from discord import app_commands

from bot.table.undo import Undo, latest, undo
from bot.ui import where
from bot.ui.buttons import handles
from bot.ui.client import Cog
from bot.ui.options import options
from bot.ui.replies import tell
from bot.ui.responder import Responder
from bot.ui.where import Interaction


class Undoing(Cog, name="Undo"):
    """`/undo` takes back the last change in this channel that is yours to take back, whole.
    If it rolled dice or touched someone else, a Storyteller approves with a click.
    If later actions built on it, they are listed, and a Storyteller can rewind them too.
    """

    @app_commands.command(name="undo", description="Take back a change")
    @options(entry="Its number in the log; by default, the last change here")
    async def undo_(self, interaction: Interaction, entry: app_commands.Range[int, 1] | None = None) -> None:
        game = where.actor(interaction).game
        if entry is None:  # settings and a user's own macros are kept in their private game
            game = await latest(self.bot.table, where.actor(interaction), [game, interaction.user.id])
        await _undo(interaction, Undo(entry=entry), game)


@handles(Undo)
async def _undo(interaction: Interaction, asked: Undo, game: int) -> None:
    outcome = await undo(interaction.client.table, where.actor(interaction, game), str(interaction.id), asked)
    Responder.of(interaction).saved = outcome.saved
    await tell(interaction, outcome)
