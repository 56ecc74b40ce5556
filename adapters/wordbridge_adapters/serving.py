"""Serves the chat platforms until it is told to stop, and then finishes what it has acknowledged."""

import asyncio
import contextlib
import logging
import signal
from typing import Any

from wordbridge.errors import Unavailable
from wordbridge_adapters.discord import service as discord_service
from wordbridge_adapters.discord.settings import DiscordSettings
from wordbridge_adapters.listening import listening
from wordbridge_adapters.monitor import Check, monitor
from wordbridge_adapters.slack import service as slack_service
from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_adapters.slack.workspaces import PREFIX
from wordbridge_bot import upkeep
from wordbridge_bot.bot import Bot
from wordbridge_bot.settings import Settings
from wordbridge_bot.workers import Workers

log = logging.getLogger(__name__)


async def serve(
    bot: Bot, settings: Settings, slack: SlackSettings | None, discord: DiscordSettings | None
) -> None:
    stop, workers = asyncio.Event(), Workers(bot)
    with contextlib.suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    endings: list[asyncio.Task[Any]] = [asyncio.create_task(stop.wait())]
    is_serving = False

    async def serving() -> bool:
        return is_serving

    checks: dict[str, Check] = {"serving": serving}
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(asyncio.to_thread, workers.close)
        workers.start_preparing()
        if settings.monitor_port is not None:
            address = settings.monitor_host, settings.monitor_port
            await stack.enter_async_context(
                listening(monitor(workers, checks), *address, "Set WORDBRIDGE_MONITOR_PORT.")
            )
        # Discord limits a day's logins, so whatever else may fail and cause a restart comes first.
        await workers.call(lambda bot: bot.store.database)
        on_slack = await stack.enter_async_context(contextlib.AsyncExitStack())
        try:
            if slack:
                checks["slack"] = await on_slack.enter_async_context(slack_service.serving(workers, slack))
                log.info("Serving Slack")
        except slack_service.Uninstalled as error:
            await workers.call(lambda bot: upkeep.uninstall_the_only(bot, PREFIX))
            if not discord:
                raise
            log.error("%s", error)
        if discord:
            checks["discord"], gateway = await stack.enter_async_context(
                discord_service.serving(workers, discord)
            )
            endings.append(gateway)
            log.info("Serving Discord")
        workers.start_upkeep()
        # On stopping: no new requests, then those in hand, and then upkeep, while Discord can still take its posts.
        stack.push_async_callback(asyncio.to_thread, workers.stop_upkeep)
        stack.push_async_callback(on_slack.aclose)
        is_serving = True
        ended, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        is_serving = workers.is_open = False
        log.info("Stopping")
        if not stop.is_set():
            cause = ended.pop().exception() or "it was closed"
            raise Unavailable(f"Discord ended the connection for good ({cause}). Run `wordbridge doctor`.")
