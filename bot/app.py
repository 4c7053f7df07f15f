"""Puts the bot together."""

import pkgutil
import secrets

import discord

import cogs
from bot.config import Settings
from bot.rules.play import RollDie
from bot.store.store import Store
from bot.table.table import Table
from bot.ui.client import ExaltedBot


def create_bot(settings: Settings, roll_die: RollDie | None = None) -> ExaltedBot:
    """The bot, not yet started. `roll_die(sides)` is its only source of chance."""
    modules = [module.name for module in pkgutil.iter_modules(cogs.__path__, "cogs.")]
    if not modules:
        raise RuntimeError("No cogs were found, so the bot would have no commands. Reinstall it.")
    table = Table(Store(settings.database), roll_die or _fair_die, lambda: discord.utils.utcnow().timestamp())
    return ExaltedBot(table, modules, settings.rate_limit)


def _fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1
