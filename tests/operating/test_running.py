"""The program as an operator runs it."""

import asyncio
import json
import logging
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.servers.discord import MANAGE_SERVER
from tests.servers.local import eventually
from tests.servers.process import Process
from tests.servers.slack import buttons_of, text_of
from wordbridge_adapters.discord import service as discord_service
from wordbridge_adapters.discord.settings import DiscordSettings
from wordbridge_adapters.logs import JsonFormatter
from wordbridge_bot.community import archive
from wordbridge_bot.store.store import Store
from wordbridge_bot.store.tables import votes


async def test_monitoring_logs_and_a_clean_stop(slack, discord, tmp_path):
    async with Process(slack, discord, tmp_path, engines="pun", log_level="debug") as bot:
        assert await bot.get("/healthz") == (200, '{"ok": true}')
        await slack.command("/pun", "My secret diary lost interest.")
        assert 'wordbridge_commands_total{command="pun",outcome="ok"} 1.0' in (await bot.get("/metrics"))[1]

        texts = [f"The secret baker kneaded rest number {n}. " * 3 for n in range(6)]
        numbers = [await slack.send("slash_commands", *slack.command_payload("/pun", text)) for text in texts]
        option = {"name": "text", "type": 3, "value": texts[0]}
        token = await discord.interact(
            {"type": 2, "data": {"id": "5", "name": "pun", "type": 1, "options": [option]}}
        )
        await discord.answers(token, 1)
        bot.process.terminate()
        assert await bot.process.wait() == 0
    assert all("pun" in text_of(*slack.responses[number]).lower() for number in numbers)
    assert "pun" in discord.made(token)[1].text.lower()
    log = bot.log.read_text()
    assert {"Serving Slack", "Stopping"} <= {json.loads(row)["message"] for row in log.splitlines()}
    assert "secret" not in log and "xoxb" not in log


@pytest.mark.parametrize("logger", ["wordbridge_bot.bot", "slack_bolt.AsyncApp"])
def test_a_log_entry_holds_no_token_or_text(logger):
    try:
        int("my diary")
    except ValueError:
        words = ("xoxb-12-ab", "https://hooks.slack.com/actions/T1/2/abc")
        entry = JsonFormatter().format(
            logging.LogRecord(logger, 40, "", 1, "%s at %s", words, sys.exc_info())
        )
    assert json.loads(entry)["error"] == "ValueError"
    assert not any(word in entry for word in ("diary", "xoxb", "abc"))


async def test_two_processes_post_once_and_lose_no_vote(slack, discord, tmp_path, postgres, redis_server):
    url = postgres.new_database()
    settings = {"engines": "metaphor", "database_url": url, "redis_url": redis_server.url}
    async with Process(slack, discord, tmp_path, **settings), Process(slack, discord, tmp_path, **settings):
        await asyncio.gather(*(slack.command("/wordbridge", "daily now") for _ in range(4)))
        await discord.command("daily now", permissions=MANAGE_SERVER)
        assert len(slack.messages) == len(discord.messages) == 1
        slack.messages.clear(), discord.messages.clear()

        await asyncio.gather(*(slack.command("/suggest", "a deadline is a kazoo", f"A{n}") for n in range(2)))
        await discord.command("suggest metaphor", text="a deadline is a kazoo")
        [slack_card], [discord_card] = slack.messages.values(), discord.messages.values()
        down = next(button for label, button in buttons_of(slack_card).items() if "👎" in label)
        await asyncio.gather(
            *(slack.click(down, f"V{n}") for n in range(60)),
            *(discord.click(discord_card, "👍 0", member=100 + n) for n in range(60)),
        )
        await eventually(lambda: "60 down" in text_of(*slack.messages.values()))
        await eventually(lambda: "60 up" in next(iter(discord.messages.values())).text)
    with closing(Store(url)) as store:
        assert sum(row.member[0] != "A" for row in store.database.survey(votes.select())) == 120


async def test_discord_chooses_the_shards(discord, workers, monkeypatch):
    async def at_once(*_, **__):
        """Discord's five seconds between logins."""

    monkeypatch.setattr("discord.Client.before_identify_hook", at_once)
    discord.shards = 3
    async with discord_service.serving(workers, discord.settings()):
        await eventually(lambda: len(discord.identified) == 3)
    assert discord.identified == [[0, 3], [1, 3], [2, 3]]


async def test_a_process_keeps_to_its_own_shards(discord, workers, bot):
    theirs, ours = f"discord:{1 << 22}", f"discord:{2 << 22}"
    for community in (theirs, ours):
        with bot.store.database.writing(community):
            pass

    def erase_at(community):
        with bot.store.database.reading(community) as scope:
            return scope.community.erase_at

    settings = DiscordSettings(**discord.settings().model_dump() | {"shard_count": 2, "shard_ids": "0"})
    async with discord_service.serving(workers, settings):
        await eventually(lambda: erase_at(ours))  # it has left
        assert not erase_at(theirs) and bot.place(theirs) is None


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_the_manuals_backup_restores_whole(kind, request, bot, ask, tmp_path, database_url):
    if kind == "postgresql":
        postgres = request.getfixturevalue("postgres")
        bot.store = Store(database_url := postgres.new_database())
    ask("suggest a deadline is a kazoo")
    before, backup = archive.export_json(bot.place("test:one")), tmp_path / "backup"
    if kind == "postgresql":
        restored = postgres.new_database()
        subprocess.run([postgres.programs / "pg_dump", "-Fc", "-f", backup, database_url], check=True)
        subprocess.run([postgres.programs / "pg_restore", "--no-owner", "-d", restored, backup], check=True)
    else:
        statement = f"VACUUM INTO '{backup}'"
        subprocess.run([sys.executable, "-m", "sqlite3", tmp_path / "wordbridge.db", statement], check=True)
        restored = f"sqlite:///{backup}"
        with closing(sqlite3.connect(backup)) as copy:
            assert copy.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    bot.store.close()
    with closing(Store(restored)) as bot.store:
        assert "kazoo" in before and archive.export_json(bot.place("test:one")) == before
