"""Hands an action to the table, and tells everyone what they may know of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.events import Event, Offer
from bot.rules.play import ACTIONS, Action, Play
from bot.table.table import Outcome, Table
from bot.ui import where
from bot.ui.message import Message, pinged
from bot.ui.responder import Responder
from bot.ui.text import Sees, public
from bot.ui.where import Interaction


async def act(interaction: Interaction, action: Action, game: int | None = None) -> Outcome:
    """All that most commands need."""
    outcome = await run(interaction, action, game)
    await tell(interaction, outcome)
    return outcome


async def run(interaction: Interaction, action: Action, game: int | None = None) -> Outcome:
    outcome = await interaction.client.table.run(where.actor(interaction, game), str(interaction.id), action)
    Responder.of(interaction).saved |= outcome.saved
    return outcome


async def look(interaction: Interaction, game: int | None = None) -> Play:
    """The caller's game, to read."""
    return await interaction.client.table.view(where.actor(interaction, game))


async def whisper(interaction: Interaction, *lines: str) -> None:
    """Markdown for the caller alone. Users' text in it must have been escaped."""
    await Responder.of(interaction).send(Message(list(lines)), ephemeral=True)


async def tell(interaction: Interaction, outcome: Outcome) -> None:
    try:
        await _tell(interaction, outcome)
    finally:
        if outcome.saved:
            interaction.client.dispatch("outcome", outcome)


def everyone(play: Play) -> Sees:
    """What may be posted in the channel. A user's DMs have nobody to hide anything from."""
    return play.sees if play.actor.server == play.actor.user else public


async def _tell(interaction: Interaction, outcome: Outcome) -> None:
    play, responder, table = outcome.play, Responder.of(interaction), interaction.client.table
    game, action, clicked = play.actor.game, play.action if outcome.saved else 0, interaction.message
    alone = play.actor.server == play.actor.user
    shared = await with_wanted_pings(table, Message.of(play.events, everyone(play), game, action), play)
    if clicked and play.action != play.entry and not clicked.flags.ephemeral:
        await _continue(interaction, play, shared)
    elif (play.private and not alone) or not shared.lines:
        announce = outcome.saved and bool(shared.lines)
        # What is posted for everyone carries the buttons and pings that are for everyone.
        own = [event for event in play.events if not (announce and event.passing and event.secret is None)]
        message = replace(Message.of(own, play.sees, game, action), pings=[])
        await responder.send(replace(message, lines=message.lines or ["Done."]), ephemeral=True)
        if announce:
            await responder.send(shared)
    else:
        await responder.send(shared)


async def _continue(interaction: Interaction, play: Play, news: Message) -> None:
    """One action makes one message, so an answer to a prompt edits it."""
    responder, game = Responder.of(interaction), play.actor.game
    whole = await story(interaction.client.table, play)
    await responder.edit(replace(Message.of(whole, everyone(play), game, play.action), pings=[]))
    if play.private and everyone(play) is public:
        own = [event for event in play.events if not (event.passing and event.secret is None)]
        if (message := Message.of(own, play.sees, game)).lines:
            await responder.send(message, ephemeral=True)
    if news.pings:
        calls = [event for event in play.events if event.secret is None and pinged([event])]
        await responder.send(replace(Message.of(calls, public, game), pings=news.pings))


async def story(table: Table, play: Play) -> Sequence[Event]:
    """All that an action has reported by now, which may be more than this play if two people answered at once."""
    entries = await table.store.action(play.actor.game, play.action)
    events: list[Event] = []
    for entry in entries:
        kind = ACTIONS.get(entry.deed)
        if kind and kind.aside:
            used = kind.model_validate_json(entry.payload).offer("")
            events = [e for e in events if not (isinstance(e, Offer) and (e.name, e.ids) == (used.name, used.ids))]
        else:  # a note that was waiting for this answer goes, as do the buttons that asked for it
            events = [event for event in events if not event.passing]
        events += entry.events
    return events


async def with_wanted_pings(table: Table, message: Message, play: Play) -> Message:
    """Nobody is pinged by their own command, or against their settings."""
    others = [user for user in message.pings if user != play.actor.user]
    return replace(message, pings=[user for user in others if (await table.preferences(user)).pings])
