"""`wordbridge run` and `wordbridge manifest`: whichever chat platforms have tokens."""

import argparse
import asyncio
import contextlib
import json
import logging
import signal
from typing import Any

from wordbridge.errors import BadInput, Unavailable
from wordbridge_adapters.discord.settings import DiscordSettings, invite_link
from wordbridge_adapters.slack.manifest import manifest
from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_adapters.terminal.shell import Shell
from wordbridge_bot.bot import Bot
from wordbridge_bot.replies import Reply, line
from wordbridge_bot.settings import from_environment
from wordbridge_bot.workers import Workers

log = logging.getLogger(__name__)

NO_TOKENS = (
    "No chat platform has a token. Set WORDBRIDGE_SLACK_BOT_TOKEN and WORDBRIDGE_SLACK_APP_TOKEN, or "
    "WORDBRIDGE_DISCORD_TOKEN. `wordbridge chat` needs none."
)


def configured() -> tuple[SlackSettings | None, DiscordSettings | None]:
    slack, discord = from_environment(SlackSettings), from_environment(DiscordSettings)
    return slack if slack.bot_token or slack.app_token else None, discord if discord.token else None


def describe_apps(parser: argparse.ArgumentParser, shell: Shell) -> Reply:
    parser.add_argument("platform", nargs="?", choices=("slack", "discord"))
    parser.add_argument("--url", help="the public address of /slack/events, to use signed HTTP")
    options = parser.parse_args(shell.words)
    platform = options.platform
    slack = manifest(shell.bot.commands, from_environment(SlackSettings), options.url)
    link = invite_link(from_environment(DiscordSettings).application_id)
    texts = {"slack": json.dumps(slack, indent=2), "discord": link}
    both = f"Slack app manifest:\n{texts['slack']}\n\nDiscord invite link:\n{link}"
    return Reply((line(texts[platform] if platform else both),), {"slack": slack, "discord_invite": link})


def run(parser: argparse.ArgumentParser, shell: Shell) -> None:
    parser.parse_args(shell.words)
    shell.bot.platforms.remove(shell.room)
    asyncio.run(serve(shell.bot))


async def serve(bot: Bot) -> None:
    from wordbridge_adapters.discord import service as discord_service  # the SDKs are slow to import
    from wordbridge_adapters.slack import service as slack_service

    slack, discord = configured()
    if not slack and not discord:
        raise BadInput(NO_TOKENS)
    stop = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with contextlib.AsyncExitStack() as stack:
        workers = Workers(bot)
        stack.push_async_callback(asyncio.to_thread, workers.close)
        workers.start_preparing()
        endings: list[asyncio.Task[Any]] = [asyncio.create_task(stop.wait())]
        if slack:
            await stack.enter_async_context(slack_service.serving(workers, slack))
            log.info("Serving Slack")
        if discord:
            endings.append(await stack.enter_async_context(discord_service.serving(workers, discord)))
            log.info("Serving Discord")
        workers.start_upkeep()
        # Again, so that work in hand ends while the platforms can still take its posts.
        stack.push_async_callback(asyncio.to_thread, workers.close)
        for ended in (await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED))[0]:
            if error := ended.exception():
                raise Unavailable(
                    f"Discord ended the connection for good ({error}). Run `wordbridge doctor`."
                )
