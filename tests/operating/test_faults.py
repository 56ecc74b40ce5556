"""Members vote while things break. Every vote that was confirmed is kept, and the bot recovers unaided."""

import asyncio
import contextlib
import itertools
import resource

import pytest

from tests.servers.local import eventually
from tests.servers.postgres import PostgresServer
from tests.servers.process import Process
from tests.servers.slack import buttons_of, text_of
from wordbridge_bot.store.store import Store
from wordbridge_bot.store.tables import votes


class Voters:
    def __init__(self, slack, discord):
        self._slack, self._discord = slack, discord
        self._members, self._sent = itertools.count(100), {}

    async def open_cards(self):
        await self._slack.command("/suggest", "a deadline is a kazoo")
        await self._discord.command("suggest metaphor", text="a deadline is a kazoo")
        self._button = buttons_of(*self._slack.messages.values())["👍 0"]
        self._click = self._discord.click_event(*self._discord.messages.values(), "👍 0")

    async def vote(self, count=5):
        slack, discord = self._slack, self._discord
        for member in itertools.islice(self._members, count):
            number, payload = slack.click_payload(self._button, str(member))
            await slack.push("interactive", number, payload)
            token = await discord.interact(self._click, member)
            self._sent["slack:T1", str(member)] = lambda n=number: list(
                map(text_of, slack.responses.get(n, ()))
            )
            self._sent["discord:10", str(member)] = lambda t=token: [
                call.text for call in discord.made(t)[1:]
            ]
            await asyncio.sleep(0.02)

    async def vote_and_be_counted(self):
        before = set(self._sent)
        await self.vote()
        await eventually(lambda: set(self._sent) - before <= self.confirmed(), pause=0.05)

    async def answers(self):
        await eventually(lambda: all(texts() for texts in self._sent.values()), pause=0.05)
        return [text for texts in self._sent.values() for text in texts()]

    def confirmed(self):
        return {voter for voter, texts in self._sent.items() if any("counted" in text for text in texts())}

    async def check(self, url):
        with contextlib.closing(Store(url)) as store:
            stored = {(row.community, row.member) for row in store.database.survey(votes.select())}
        assert self.confirmed() <= stored <= set(self._sent)
        for where, card in (
            ("slack:T1", lambda: text_of(*self._slack.messages.values())),
            ("discord:10", lambda: next(iter(self._discord.messages.values())).text),
        ):
            tally = f"{sum(community == where for community, _ in stored)} up"
            await eventually(lambda: tally in card(), seconds=90, pause=0.05)  # noqa: B023


@pytest.fixture
def voters(slack, discord):
    return Voters(slack, discord)


async def test_the_stores_die_and_freeze(slack, discord, voters, tmp_path, redis_server):
    with PostgresServer() as postgres:
        url = postgres.new_database()
        settings = {"engines": "connect,metaphor", "database_url": url, "redis_url": redis_server.url}
        async with Process(slack, discord, tmp_path, **settings) as bot:
            await voters.open_cards()
            for words, (harm, mend) in zip(
                ("sun moon", "rain glass"), (("freeze", "thaw"), ("kill", "start")), strict=True
            ):
                getattr(redis_server, harm)()
                assert "–" in text_of(await slack.command("/connect", words))
                getattr(redis_server, mend)()

                voting = asyncio.create_task(voters.vote(20))
                await asyncio.sleep(0.2)
                await asyncio.to_thread(getattr(postgres, harm))
                try:
                    await voting
                    await bot.until_ready(False)
                    await slack.send(
                        "slash_commands", *slack.command_payload("/connect", words)
                    )  # still acknowledged
                finally:
                    await asyncio.to_thread(getattr(postgres, mend))
                await bot.until_ready()
                await voters.vote_and_be_counted()
            assert all("counted" in text or "try again" in text for text in await voters.answers())
            await voters.check(url)


async def test_the_platforms_fail_and_the_disk_fills(slack, discord, voters, tmp_path, database_url):
    async with Process(slack, discord, tmp_path, engines="metaphor", database_url=database_url) as bot:
        await voters.open_cards()
        slack.response_faults, discord.faults = [429, 500, 429], [429, 502, 500]
        slack.failing["chat.update"] = 429
        await voters.vote_and_be_counted()
        slack.failing["chat.update"] = 503

        for server in (slack, discord):
            server.thawed.clear()
        await voters.vote()
        await asyncio.sleep(2)
        for server in (slack, discord):
            server.thawed.set()
        await voters.vote_and_be_counted()
        slack.failing.clear()

        for server in (slack, discord):
            server.cut_connections()
        await eventually(lambda: slack.sockets and discord.sockets, seconds=90)
        await voters.vote_and_be_counted()

        # No file can grow, which is how a full disk looks from inside.
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        assert "may not have been saved" in text_of(await slack.command("/suggest", "time is a kazoo"))
        assert "kazoo" in text_of(
            await slack.command("/metaphor", f"a deadline is a {'very ' * 20}loud kazoo")
        )
        await voters.vote()
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        await voters.vote_and_be_counted()
        await voters.check(database_url)
