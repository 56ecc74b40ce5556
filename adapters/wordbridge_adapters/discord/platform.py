"""Posts and edits in Discord's servers, and follows which of them the bot is in."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable

import discord
from aiohttp import ClientConnectorError, ClientError

from wordbridge_adapters.bridge import wait_for
from wordbridge_adapters.discord import messages
from wordbridge_bot import upkeep
from wordbridge_bot.caller import Role
from wordbridge_bot.platform import CannotPost, Gone, OutcomeUnknown, TryLater
from wordbridge_bot.replies import Reply
from wordbridge_bot.workers import Workers

_PREFIX = "discord:"
_GONE = "That channel is gone, or is not a text channel of this server. Choose another."
_GRANT = "I may not post in that channel. Give my role View Channel, Send Messages and Embed Links there."
_REMEDIES = {10003: _GONE, 10004: _GONE, 50001: _GRANT, 50013: _GRANT, 50083: "That thread is archived."}


class DiscordPlatform:
    seconds_between_edits = 1.3

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._loop = asyncio.get_running_loop()

    def serves(self, community: str) -> bool:
        """Another process may have the server's shard."""
        guild, shards = community.removeprefix(_PREFIX), getattr(self._client, "shard_ids", None)
        if guild == community or not guild.isdecimal():
            return False
        shards = shards or (None if self._client.shard_id is None else [self._client.shard_id])
        return shards is None or (int(guild) >> 22) % (self._client.shard_count or 1) in shards

    def post(self, community: str, channel: str, reply: Reply, key: str) -> str:
        async def send() -> discord.Message:
            # Discord drops a repeat of this nonce, so the SDK's own retries cannot post twice.
            nonce = hashlib.sha256(key.encode()).hexdigest()[:25]
            found = await self._channel(community, channel)
            try:
                return await found.send(nonce=nonce, **messages.outgoing(reply))
            except (discord.RateLimited, ClientConnectorError) as error:
                # This may have been the SDK's retry of an attempt that did arrive.
                raise OutcomeUnknown("Discord stopped answering.") from error

        return str(wait_for(_sorted_out(send()), self._loop).id)

    def edit(self, community: str, channel: str, message: str, reply: Reply) -> None:
        async def change() -> None:
            card = (await self._channel(community, channel)).get_partial_message(int(message))
            arguments = messages.outgoing(reply)
            await card.edit(view=arguments.pop("view", None), **arguments)

        wait_for(_sorted_out(change()), self._loop)

    def role(self, community: str, user: str) -> Role:
        """Every interaction brings its permissions, so one who must be asked about has none."""
        return Role.GUEST

    def install_listeners(self, workers: Workers) -> dict[str, Callable[..., Awaitable[None]]]:
        """By event."""

        async def on_ready() -> None:
            # A server in an outage is still listed, so it keeps its data.
            present = {f"{_PREFIX}{guild.id}" for guild in self._client.guilds}
            workers.handle(workers.call(lambda bot: upkeep.reconcile(bot, self.serves, present)))

        async def on_guild_join(guild: discord.Guild) -> None:
            workers.handle(
                workers.call(lambda bot: upkeep.set_installed(bot, f"{_PREFIX}{guild.id}", installed=True))
            )

        async def on_guild_remove(guild: discord.Guild) -> None:
            workers.handle(
                workers.call(lambda bot: upkeep.set_installed(bot, f"{_PREFIX}{guild.id}", installed=False))
            )

        return {"on_ready": on_ready, "on_guild_join": on_guild_join, "on_guild_remove": on_guild_remove}

    async def _channel(self, community: str, channel: str) -> discord.PartialMessageable:
        """One token reaches every server, and an admin can type any channel's id, so its server is checked."""
        if not channel.isdecimal():
            raise CannotPost(_GONE)
        try:
            found = self._client.get_channel(int(channel)) or await self._client.fetch_channel(int(channel))
        except (discord.DiscordServerError, ClientError, OSError) as error:
            raise TryLater("I can't reach Discord just now.") from error
        guild = getattr(found, "guild", None)
        if (
            guild is None
            or f"{_PREFIX}{guild.id}" != community
            or not isinstance(found, discord.abc.Messageable)
        ):
            raise CannotPost(_GONE)
        return self._client.get_partial_messageable(int(channel), guild_id=guild.id)


async def _sorted_out[T](call: Awaitable[T]) -> T:
    try:
        return await call
    except (discord.RateLimited, ClientConnectorError) as error:
        raise TryLater("Discord is not taking messages just now. Please try again in a minute.") from error
    except discord.HTTPException as error:
        if error.status == 429:
            raise TryLater("Discord asked me to slow down. Please try again in a minute.") from error
        if error.status >= 500:
            raise OutcomeUnknown("Discord had trouble of its own.") from error
        raise (Gone if error.code in (10003, 10008) else CannotPost)(
            _REMEDIES.get(error.code, f"Discord refused it (code {error.code}).")
        ) from error
    except (ClientError, OSError) as error:
        raise OutcomeUnknown("The connection to Discord was lost.") from error
