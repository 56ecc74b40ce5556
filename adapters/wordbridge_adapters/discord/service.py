"""Connects to Discord's gateway, and checks the token."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
import yarl
from aiohttp import ClientError
from discord import app_commands

from wordbridge.errors import BadInput, Unavailable
from wordbridge_adapters.discord.interactions import Interactions
from wordbridge_adapters.discord.platform import DiscordPlatform
from wordbridge_adapters.discord.settings import DiscordSettings, invite_link
from wordbridge_adapters.monitor import Check
from wordbridge_bot.workers import Workers


@asynccontextmanager
async def serving(
    workers: Workers, settings: DiscordSettings
) -> AsyncIterator[tuple[Check, asyncio.Task[None]]]:
    """Gives a check of the connection, and the gateway's task, which ends only if that fails for good."""
    async with _logged_in(settings) as client:
        interactions, tree = Interactions(workers), app_commands.CommandTree(client)
        for command in interactions.commands():
            tree.add_command(command)
        workers.bot.platforms.append(platform := DiscordPlatform(client))
        for listener in (interactions.on_interaction, *platform.install_listeners(workers).values()):
            client.event(listener)  # type: ignore[type-var]
        await tree.sync()  # once a start, and not in on_ready, which can fire again

        async def is_connected() -> bool:
            return client.is_ready() and not any(shard.is_closed() for shard in client.shards.values())

        gateway = asyncio.create_task(client.connect())
        try:
            yield is_connected, gateway
        finally:
            await workers.finish()
            gateway.cancel()
            workers.bot.platforms.remove(platform)


async def check(settings: DiscordSettings) -> str:
    """Says what works, or raises an error that says what to mend."""
    async with _logged_in(settings) as client:
        if client.application and client.application.interactions_endpoint_url:
            raise BadInput("Clear the Discord app's Interactions Endpoint URL, which diverts its commands.")
        return f"logged in as {client.user}; invite it with {invite_link(client.application_id)}"


@asynccontextmanager
async def _logged_in(settings: DiscordSettings) -> AsyncIterator[discord.AutoShardedClient]:
    # discord.py has only these process-wide settings for its addresses.
    discord.http.Route.BASE = settings.api_url
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = discord.AutoShardedClient(
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
        max_ratelimit_timeout=30,
    )
    async with client:
        try:
            await client.login(settings.token.get_secret_value() if settings.token else "")
        except discord.LoginFailure as error:
            raise BadInput(
                "Discord refused WORDBRIDGE_DISCORD_TOKEN. Copy a new one from the app's Bot page."
            ) from error
        except (discord.HTTPException, ClientError, TimeoutError) as error:
            raise Unavailable(f"Cannot reach Discord at {settings.api_url}. Check the network.") from error
        yield client
