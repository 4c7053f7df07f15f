"""The exalted-bot command."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import aiohttp
import discord

from bot import config
from bot.app import create_bot
from bot.config import ConfigError, Settings
from bot.store.database import StoreError


def main(arguments: Sequence[str] | None = None) -> None:
    asked = _parser().parse_args(arguments)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging(level=logging.WARNING)
    try:
        with suppress(KeyboardInterrupt):
            asked.command(asked)
    except (ConfigError, StoreError) as error:
        sys.exit(f"exalted-bot: {error}")


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--config", type=Path, default=argparse.SUPPRESS, help="settings file (default: config.toml)")
    parser = argparse.ArgumentParser("exalted-bot", description="A Discord bot for Exalted.", parents=[shared])
    parser.add_argument("--version", action="version", version=version("exalted-bot"))
    parser.set_defaults(command=_run)
    commands = parser.add_subparsers(title="commands")
    commands.add_parser("run", parents=[shared], help="connect to Discord (the default)")
    practice = commands.add_parser("practice", help="try the bot in your browser, with no token")
    practice.add_argument("--no-browser", action="store_true", help="only print the address")
    practice.set_defaults(command=_practice)
    return parser


def _settings(asked: argparse.Namespace) -> Settings:
    return config.load(getattr(asked, "config", None))


def _run(asked: argparse.Namespace) -> None:
    settings = _settings(asked)
    if not settings.token:
        raise ConfigError("No token. Set DISCORD_TOKEN, or token in config.toml; or try “exalted-bot practice”.")
    asyncio.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    async with create_bot(settings) as bot:
        await bot.table.open()  # a bad database is reported before Discord is troubled
        print(f"Database: {bot.table.store.path}", flush=True)
        if sys.platform != "win32":  # which has only Ctrl+C
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, lambda: asyncio.ensure_future(bot.close()))
        try:
            await bot.login(settings.token)
        except discord.LoginFailure:
            raise ConfigError("Discord rejected the token. Copy a new one from your application's Bot page.") from None
        except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
            raise ConfigError(f"Could not log in to Discord: {error}") from None
        print(f"Logged in as {bot.user}. Invite link: {bot.invite}", flush=True)
        await bot.connect()


def _practice(asked: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise ConfigError('The practice table is an extra. In the project\'s folder, run: pip install ".[practice]"')
    from bot.practice import serve

    asyncio.run(serve(browser=not asked.no_browser))
