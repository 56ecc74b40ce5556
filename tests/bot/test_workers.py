import asyncio
import threading
from dataclasses import replace

from tests.servers.local import eventually
from wordbridge_bot.commands import command_table
from wordbridge_bot.lane import Lane
from wordbridge_bot.workers import Workers


async def test_commands_wait_politely_for_their_engine(workers, engines, ask, monkeypatch):
    attempts, release = [], threading.Event()

    def prepare(engine):
        attempts.append(engine)
        if not release.is_set():
            raise OSError("no network")

    monkeypatch.setattr(engines, "prepare", prepare)
    workers.start_preparing(retry_seconds=0.01)
    await eventually(lambda: attempts)
    assert "still setting up" in ask("connect flame caring").text
    assert not ask("help").failed
    release.set()
    await eventually(lambda: not ask("connect flame caring").failed)


async def test_a_noisy_community_gets_busy_and_a_quiet_one_its_turn(bot, ada):
    workers, release, order = Workers(bot, model_threads=1, most_waiting=4), threading.Event(), []

    def ask(community):
        def work(bot):
            release.wait(30)
            order.append(community)
            return bot.answer("help", ada)

        return asyncio.create_task(workers.run("pun", replace(ada, community=community), work))

    noisy, quiet = [ask("noisy") for _ in range(8)], ask("quiet")
    assert not (
        await workers.run("run:vote", ada, lambda bot: bot.answer("vote", ada))
    ).failed  # its own lane
    release.set()
    assert ["busy" in reply.text for reply in await asyncio.gather(*noisy)] == [False] * 4 + [True] * 4
    assert not (await quiet).failed and order.index("quiet") <= 2
    workers.close()


def test_an_engine_that_is_off_has_no_command():
    assert {"connect", "pun", "metaphor", "suggest"} & set(command_table(["pun"])) == {"pun"}


async def test_a_refusal_does_not_cost_a_community_its_turn():
    lane, release, order = Lane(threads=1, most_waiting=4), threading.Event(), []
    asked = ["first", "noisy", "noisy", "quiet", "other", "noisy", "noisy"]
    runs = [asyncio.create_task(lane.run(c, lambda c=c: release.wait(30) and order.append(c))) for c in asked]
    await asyncio.sleep(0.01)
    release.set()
    await asyncio.gather(*runs, return_exceptions=True)
    assert order == ["first", "noisy", "quiet", "other", "noisy"]
