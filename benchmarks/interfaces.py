"""Times each command through each interface: python -m benchmarks.interfaces

Slack and Discord are the real SDKs against the tests' local servers, from request to reply.
"""

import asyncio
import contextlib
import random
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.timing import PROGRAM, heading, process, row
from tests.servers.discord import LocalDiscord
from tests.servers.slack import LocalSlack
from training.puns import corpus
from wordbridge.engines import ENGINES
from wordbridge_adapters.discord import service as discord_service
from wordbridge_adapters.slack import service as slack_service
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller
from wordbridge_bot.community.rules import Rules
from wordbridge_bot.settings import Settings
from wordbridge_bot.workers import Workers


async def timed(ask: Callable[[str], Awaitable[object]], texts: list[str]) -> float:
    times = []
    for text in texts:
        start = time.perf_counter()
        await ask(text)
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


async def main(state: Path) -> None:
    bot, rng = Bot.from_settings(Settings(state=state, database_url=None)), random.Random(0)
    for engine in ENGINES:
        bot.engines.prepare(engine)
    graph = bot.engines.lexicon.graph
    nouns = graph.terms.keys(np.flatnonzero(graph.trait("noun") > 0.8))
    puns = [family.pun.text for family in corpus.written_families() if family.is_held_out]
    inputs = (
        ("connect", "two words", lambda: " ".join(rng.sample(nouns, 2))),
        ("connect", "five words, as a map", lambda: " ".join(rng.sample(nouns, 5)) + " --map"),
        ("pun", "one line", lambda: rng.choice(puns)),
        ("pun", "six lines", lambda: " ".join(rng.sample(puns, 6))),
        ("metaphor", "a topic", lambda: rng.choice(nouns)),
        ("metaphor", "A is B", lambda: " is ".join(rng.sample(nouns, 2))),
    )
    heading("Median ms, on new input", "In process", "Slack", "Discord", "One-shot shell")
    async with contextlib.AsyncExitStack() as stack:
        workers = stack.enter_context(contextlib.closing(Workers(bot)))
        slack, discord = [
            await stack.enter_async_context(server) for server in (LocalSlack(), LocalDiscord())
        ]
        await stack.enter_async_context(slack_service.serving(workers, slack.settings()))
        await stack.enter_async_context(discord_service.serving(workers, discord.settings()))
        for community in ("slack:T1", "discord:10"):
            with bot.store.database.writing(community) as scope:
                scope.set_rules(Rules(rate=600))
        for name, size, draw in inputs:
            interfaces = (
                lambda text, name=name: asyncio.to_thread(bot.answer, f"{name} {text}", Caller("U1", "Ada")),
                lambda text, name=name: slack.command(f"/{name}", text),
                lambda text, name=name: discord.command(name, **{bot.commands[name].argument: text}),
            )
            times = [await timed(ask, [draw() for _ in range(15)]) for ask in interfaces]
            shell, _ = await asyncio.to_thread(process, PROGRAM, "chat", "--json", typed=f"{name} {draw()}\n")
            row(f"`{name}`, {size}", *times, shell)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
