"""Times every command through each interface: python -m benchmarks.interfaces

Slack and Discord are the real SDKs against the tests' local servers, from request to reply.
"""

import asyncio
import contextlib
import itertools
import os
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median

from benchmarks.inputs import discord_event, kinds
from benchmarks.timing import PROGRAM, compare, heading, medians, process, row
from tests.servers.discord import LocalDiscord
from tests.servers.slack import LocalSlack
from wordbridge.engines import ENGINES
from wordbridge_adapters.discord import service as discord_service
from wordbridge_adapters.slack import service as slack_service
from wordbridge_adapters.terminal.room import Room
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.settings import Settings
from wordbridge_bot.workers import Workers


async def timed(ask: Callable[[str], Awaitable[object]], texts: list[str]) -> float:
    times = []
    for text in texts:
        start = time.perf_counter()
        await ask(text)
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


async def through_interfaces(bot: Bot) -> None:
    members = itertools.count(100)  # a new one each time, whom no rate limit has met
    heading("Median ms, on new input", "In process", "Slack", "Discord", "Cold: one-shot shell")
    async with contextlib.AsyncExitStack() as stack:
        workers = stack.enter_context(contextlib.closing(Workers(bot)))
        slack, discord = [
            await stack.enter_async_context(server) for server in (LocalSlack(), LocalDiscord())
        ]
        await stack.enter_async_context(slack_service.serving(workers, slack.settings()))
        await stack.enter_async_context(discord_service.serving(workers, discord.settings()))
        bot.platforms.append(Room("terminal:local"))
        for kind in kinds(bot.engines):
            command = bot.commands[kind.command]

            async def in_process(text: str, name: str = kind.command) -> None:
                await asyncio.to_thread(
                    bot.answer,
                    f"{name} {text}",
                    Caller(str(next(members)), "Ada", "terminal:local", Role.ADMIN, channel="general"),
                )

            async def on_slack(text: str, name: str = kind.command) -> None:
                await slack.command("/wordbridge", f"{name} {text}", str(next(members)))

            async def on_discord(
                text: str, about: tuple = (command.name, command.argument, list(command.subcommands))
            ) -> None:
                await discord.answers(await discord.interact(discord_event(*about, text), next(members)))

            times = [
                await timed(ask, [kind.draw() for _ in range(15)])
                for ask in (in_process, on_slack, on_discord)
            ]
            shell, _ = await asyncio.to_thread(
                process, PROGRAM, "chat", "--json", typed=f"{kind.command} {kind.draw()}\n"
            )
            row(", ".join(filter(None, [f"`{kind.command}`", kind.size])), *times, shell)


def beside_puns(bot: Bot) -> None:
    """`spark` and `senses` have no outside peer, and are held to the pun engine's times."""
    engines, draw = bot.engines, {(kind.command, kind.size): kind.draw for kind in kinds(bot.engines)}
    times = medians(
        {
            "detect": lambda _: engines.puns.probability(draw["pun", "one line"]()),
            "explain": lambda _: engines.puns.explain(draw["pun", "one line"]()),
            "rate": lambda _: engines.spark.rate(*draw["spark", "a pair"]().split()),
            "suggest": lambda _: engines.spark.suggest(draw["spark", "a word"]()),
            "read": lambda _: engines.senses.read(*draw["senses", "in a sentence"]().split(" in ", 1)),
        },
        range(60),
    )
    heading("Median, in the library", "Ours, ms", "Peer, ms", "Ratio")
    compare("Rating a pair, beside detecting a pun", times["rate"], times["detect"])
    compare("Partners for a word, beside explaining a pun", times["suggest"], times["explain"])
    compare("A sense in a sentence, beside explaining a pun", times["read"], times["explain"])
    for size in (400, 4000):
        texts = (" ".join(draw["spark", "six lines"]() for _ in range(15))[:size] for _ in range(5))
        row(f"`spark` on {size:,} characters", medians({"": engines.spark.review}, texts)[""], "", "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WORDBRIDGE_STATE"] = folder
        os.environ.pop("WORDBRIDGE_DATABASE_URL", None)
        ready = Bot.from_settings(Settings(state=Path(folder)))
        for engine in ENGINES:
            ready.engines.prepare(engine)
        beside_puns(ready)
        asyncio.run(through_interfaces(ready))
