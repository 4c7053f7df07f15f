from typing import ClassVar

from discord import app_commands
from discord.ext import commands

from bot.rules.events import Button
from bot.rules.names import fold, pick, suggest
from bot.ui import reference, where
from bot.ui.buttons import handles, show_privately
from bot.ui.client import Cog, ExaltedBot
from bot.ui.message import Message
from bot.ui.options import choices, options
from bot.ui.reference import Command
from bot.ui.where import Interaction

_START = [
    "**exalted-bot** rolls the dice, keeps the characters and runs the fights, for 2e, 3e and Braincraft.",
    "1. `/roll dice:10` rolls ten dice.",
    "2. `/character create name:Anoria type:Solar traits:dex 4 melee 5` makes a character.",
    "3. `/roll dice:dex+melee stunt 2` rolls from the sheet.",
    "4. `/combat start` begins a fight, and `/undo` takes anything back.",
    "Pick a topic, or ask about one command: `/help topic:roll`.",
]


class Topic(Button):
    button: ClassVar[str] = "help"
    name: str = ""


def _topics(bot: ExaltedBot) -> dict[str, commands.Cog | list[Command]]:
    topics: dict[str, commands.Cog | list[Command]] = {}
    for cog in bot.cogs.values():
        for command in reference.commands_of(cog):
            root = (command.root_parent or command).name
            topics.setdefault(root, cog if command.parent else [command])
            topics[command.qualified_name] = [command]
    return {name.lower(): cog for name, cog in bot.cogs.items()} | topics


def _page(bot: ExaltedBot, typed: str) -> list[str]:
    topics = _topics(bot)
    name = pick(typed.strip().removeprefix("/"), topics, "topic")
    topic = topics[name]
    if isinstance(topic, commands.Cog):
        lines = [f"`{reference.usage(c)}` {c.description}" for c in reference.commands_of(topic)]
        return [f"**{topic.qualified_name}**", *reference.introduction(topic), *lines]
    (command,) = topic
    assert isinstance(command.binding, commands.Cog)
    lines = [f"`{reference.usage(command)}` {command.description}", *reference.option_lines(command)]
    return [*lines, "", *reference.introduction(command.binding)]


async def _topic_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return choices(suggest(typed, _topics(interaction.client)))


class Help(Cog):
    """`/help` lists the topics. `/help topic:combat add` explains one command and its options."""

    @app_commands.command(name="help", description="How to use the bot")
    @options(topic=("A topic or a command", _topic_names))
    async def help_(self, interaction: Interaction, topic: str = "") -> None:
        await _show(interaction, Topic(name=topic), where.actor(interaction).game)


@handles(Topic)
async def _show(interaction: Interaction, topic: Topic, game: int) -> None:
    bot = interaction.client
    if fold(topic.name):
        message = Message(_page(bot, topic.name), game, [Topic().offer("All topics")])
    else:
        message = Message(_START, game, [Topic(name=name).offer(name) for name in bot.cogs if name != "Help"])
    await show_privately(interaction, message, turning_page=True)
