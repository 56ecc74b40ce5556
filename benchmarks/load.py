"""Loads `wordbridge run` through the real SDKs: python -m benchmarks.load rates|memory

The local servers share the machine with the bot. Half the requests come from a Slack workspace, and half from
twenty Discord servers.
"""

import argparse
import asyncio
import itertools
import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.inputs import Kind, discord_event, kinds
from benchmarks.timing import heading, row
from tests.servers.discord import LocalDiscord
from tests.servers.local import eventually
from tests.servers.process import Process
from tests.servers.slack import LocalSlack, text_of
from wordbridge import Wordbridge
from wordbridge.engines import ENGINES
from wordbridge_bot.commands import command_table

_SECONDS_A_STEP = 20
_LONGEST_TYPICAL_WAIT = 2


@dataclass(frozen=True)
class Outcome:
    acknowledged: float
    answered: float
    text: str


Pending = Callable[[], Outcome | None]


class Traffic:
    def __init__(self, slack: LocalSlack, discord: LocalDiscord) -> None:
        self._slack, self._discord, self._rng = slack, discord, random.Random(0)
        self._commands, self._members = command_table(ENGINES), itertools.cycle(range(100, 5100))
        self.kinds = kinds(Wordbridge())

    def draw(self, weight: Callable[[Kind], float] = lambda kind: kind.share) -> Kind:
        return self._rng.choices(self.kinds, [weight(kind) for kind in self.kinds])[0]

    async def send(self, kind: Kind, guild: int | None = None) -> Pending:
        slack, discord, start, member = self._slack, self._discord, time.monotonic(), next(self._members)
        if guild is None and self._rng.random() < 0.5:
            number, payload = slack.command_payload(
                "/wordbridge", f"{kind.command} {kind.draw()}", str(member)
            )
            await slack.push("slash_commands", number, payload)
            return lambda: (
                Outcome(
                    slack.acks[number] - start,
                    slack.answered_at[number] - start,
                    text_of(slack.responses[number][0]),
                )
                if number in slack.answered_at and number in slack.acks
                else None
            )
        command = self._commands[kind.command]
        event = discord_event(command.name, command.argument, list(command.subcommands), kind.draw())
        token = await discord.interact(event, member, guild=str(guild or self._rng.randrange(10, 30)))
        return lambda: (
            Outcome(calls[0].at - start, calls[1].at - start, calls[1].text)
            if (calls := discord.made(token))[1:]
            else None
        )

    async def at_rate(self, rate: float, guild: int | None = None) -> list[Outcome]:
        """Arrivals are random, and do not wait for answers."""
        pending, due = [], time.monotonic()
        for _ in range(int(rate * _SECONDS_A_STEP)):
            due += self._rng.expovariate(rate)
            await asyncio.sleep(due - time.monotonic())
            pending.append(await self.send(self.draw(), guild))
        return [await eventually(outcome, seconds=120, pause=0.05) for outcome in pending]


def report(name: str, outcomes: list[Outcome]) -> bool:
    """Whether that rate was sustained: none turned away, and 95% answered soon."""
    served = [outcome.answered for outcome in outcomes if "busy just now" not in outcome.text]
    typical, slow = np.percentile(served, [50, 95])
    row(
        name,
        str(len(outcomes)),
        max(o.acknowledged for o in outcomes),
        typical,
        slow,
        f"{1 - len(served) / len(outcomes):.0%}",
    )
    return len(served) == len(outcomes) and slow < _LONGEST_TYPICAL_WAIT


async def rates(traffic: Traffic, discord: LocalDiscord) -> None:
    heading("Requests a second", "Sent", "Slowest acknowledgement, s", "Median answer, s", "95%, s", "Busy")
    sustained = 0
    for rate in (5, 10, 15, 20, 25, 30, 40, 50, 70, 100):
        if not report(str(rate), await traffic.at_rate(rate)):
            break
        sustained = rate
    discord.heartbeats.clear()
    report(f"{5 * sustained}: five times the sustained rate", await traffic.at_rate(5 * sustained))
    noisy, quiet = await asyncio.gather(
        traffic.at_rate(5 * sustained, guild=10), traffic.at_rate(2, guild=11)
    )
    report(f"{5 * sustained} from one noisy server", noisy)
    report("2 from a quiet one meanwhile", quiet)
    late = np.diff(discord.heartbeats).max() - discord.heartbeat_ms / 1000
    print(
        f"\nOf {len(discord.heartbeats)} heartbeats in those last runs, the latest was {late:.2f} s behind its time."
    )


async def memory(traffic: Traffic, bot: Process, count: int) -> None:
    """The context model's commands are a twentieth as common as in the usual mix, or this would take hours."""
    is_heavy = {kind: kind.command in ("pun", "spark") or "sentence" in kind.size for kind in traffic.kinds}

    async def member(commands: int) -> None:
        for _ in range(commands):
            kind = traffic.draw(lambda kind: kind.share / (20 if is_heavy[kind] else 1))
            await eventually(await traffic.send(kind), seconds=120, pause=0.02)

    heading("Commands", "Resident MB")
    row("0", bot.megabytes())
    for tenth in range(1, 11):
        await asyncio.gather(*(member(count // 200) for _ in range(20)))
        row(f"{tenth * count // 10:,}", bot.megabytes())


async def main(folder: Path, options: argparse.Namespace) -> None:
    async with LocalSlack() as slack, LocalDiscord() as discord:
        discord.heartbeat_ms = 2000
        async with Process(slack, discord, folder, database_url=f"sqlite:///{folder}/load.db") as bot:
            traffic = Traffic(slack, discord)
            await (
                rates(traffic, discord) if options.test == "rates" else memory(traffic, bot, options.count)
            )
            errors = [entry for entry in bot.log.read_text().splitlines() if '"level": "error"' in entry]
            print(f"\n{len(errors)} errors were logged.", *errors[:3], sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", choices=("rates", "memory"))
    parser.add_argument("--count", type=int, default=100_000)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), parser.parse_args()))
