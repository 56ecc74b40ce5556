import asyncio
import threading

from tests.servers.local import eventually
from wordbridge_bot.commands import command_table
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


async def test_a_full_queue_says_busy(bot, ada):
    workers, release = Workers(bot, model_threads=1, most_waiting=1), threading.Event()
    first = asyncio.create_task(workers.run("pun", lambda bot: release.wait(30) and bot.answer("help", ada)))
    await asyncio.sleep(0)
    assert "busy" in (await workers.run("pun", lambda bot: bot.answer("help", ada))).text
    assert not (
        await workers.run("run:vote", lambda bot: bot.answer("vote", ada))
    ).failed  # it has its own lane
    release.set()
    assert not (await first).failed
    workers.close()


def test_an_engine_that_is_off_has_no_command():
    assert {"connect", "pun", "metaphor", "suggest"} & set(command_table(["pun"])) == {"pun"}
