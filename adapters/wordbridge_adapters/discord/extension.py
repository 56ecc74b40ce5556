"""Adds Wordbridge to an existing discord.py bot. See docs/plugin.md."""

import asyncio
import logging
from collections.abc import Collection, Mapping
from typing import Any

from discord.app_commands import CommandAlreadyRegistered, CommandLimitReached
from discord.ext import commands as ext

from wordbridge.errors import BadInput
from wordbridge_adapters.discord.interactions import Interactions
from wordbridge_adapters.discord.platform import DiscordPlatform
from wordbridge_bot.bot import Bot
from wordbridge_bot.settings import Settings, from_environment
from wordbridge_bot.workers import Workers

log = logging.getLogger(__name__)

_USUALLY_THE_HOSTS = ("help", "settings")


class WordbridgeCog(ext.Cog, name="Wordbridge"):
    def __init__(
        self, host: ext.Bot, commands: Collection[str] | None = None, names: Mapping[str, str] | None = None
    ) -> None:
        """`commands` picks those to add, and `names` renames them."""
        self._host, self._workers = host, Workers(Bot.from_settings(from_environment(Settings), commands))
        ours = self._workers.bot.commands
        if unknown := set(names or ()) - set(ours):
            raise BadInput(f"“{min(unknown)}” is renamed, but is not among the commands to add.")
        taken = (name for name in ours if name in _USUALLY_THE_HOSTS or host.tree.get_command(name))
        renamed = {name: f"wordbridge-{name}" for name in taken} | {
            old: new.strip("/") for old, new in (names or {}).items()
        }
        self._interactions = Interactions(self._workers, renamed)
        self._commands = self._interactions.commands()
        self._listeners: dict[str, Any] = {"on_interaction": self._interactions.on_interaction}

    async def cog_load(self) -> None:
        self._workers.bot.platforms.append(platform := DiscordPlatform(self._host))
        self._listeners |= platform.install_listeners(self._workers)
        for command in list(self._commands):
            try:
                self._host.tree.add_command(command)
            except CommandLimitReached, CommandAlreadyRegistered:
                log.warning("Left out “%s”, for which the host has no room", command.name)
                self._commands.remove(command)
        for event, listener in self._listeners.items():
            self._host.add_listener(listener, event)
        self._workers.start_preparing()
        self._workers.start_upkeep()

    async def cog_unload(self) -> None:
        for command in self._commands:
            kind: dict[str, Any] = {"type": command.type} if hasattr(command, "type") else {}
            self._host.tree.remove_command(command.name, **kind)
        for event, listener in self._listeners.items():
            self._host.remove_listener(listener, event)
        await self._workers.finish()
        await asyncio.to_thread(self._workers.close)


async def setup(host: ext.Bot) -> None:
    await host.add_cog(WordbridgeCog(host))
