import asyncio
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.servers.discord import MANAGE_SERVER
from tests.servers.local import eventually
from tests.servers.slack import buttons_of, text_of


@pytest.fixture
def host(tmp_path):
    @asynccontextmanager
    async def start(*arguments, **variables):
        variables |= {"WORDBRIDGE_STATE": str(tmp_path), "WORDBRIDGE_ENGINES": "connect"}
        with (log := tmp_path / "log").open("wb") as file:
            process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-m",
                *arguments,
                cwd=Path(__file__).parent / "host",
                env=os.environ | variables,
                stderr=file,
            )
        try:
            await eventually(lambda: "host: connect is ready" in log.read_text(), seconds=90, pause=0.1)
            yield
        finally:
            process.kill()
            await process.wait()

    return start


@pytest.mark.parametrize("kind", ["sync", "async"])
async def test_in_a_bolt_app(host, slack, kind):
    async with host("bot.on_slack", kind, API_URL=slack.settings().api_url):
        answer = await slack.command("/link", "flame caring")
        assert "flame + caring" in text_of(await slack.click(buttons_of(answer)["More"]))
        assert "no command “top”" in text_of(await slack.command("/wordbridge", "top"))
        await slack.command("/wordbridge", "daily now")
        assert ("chat.postMessage", "xoxb-host") in slack.tokens
        number, payload = slack.command_payload("/ping", "")
        await slack.push("slash_commands", number, payload)
        assert (await eventually(lambda: slack.responses.get(number)))[0]["text"] == "pong from the host"


@pytest.mark.parametrize(("kind", "connect"), [("all", "connect"), ("chosen", "link")])
async def test_in_a_discord_bot(host, discord, kind, connect):
    settings = discord.settings()
    async with host("bot.on_discord", kind, API_URL=settings.api_url, GATEWAY_URL=settings.gateway_url):
        names = {command["name"] for command in await eventually(lambda: discord.commands)}
        assert (
            names == {"help", "fail", "link", "daily"}
            if kind == "chosen"
            else {"help", "wordbridge-help"} <= names
        )
        for _ in range(15):  # a cog that was loaded second may still be setting up
            if (answer := (await discord.command(connect, words="flame caring"))[1]).buttons:
                break
            await asyncio.sleep(1)
        assert "flame + caring" in (await discord.click(answer, "More"))[1].text
        await discord.command("daily now", permissions=MANAGE_SERVER)
        assert len(discord.messages) == 1
        for name, said in (("help", "pong from the host"), ("fail", "the host's handler")):
            assert (await discord.command(name, calls=1))[0].body["data"]["content"] == said


def test_a_third_party_adds_a_command(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "plugin.md").read_text(encoding="utf-8")
    (tmp_path / "backwards.py").write_text(manual.split("```python\n# backwards.py\n")[1].split("```")[0])
    (installed := tmp_path / "backwards-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: backwards\nVersion: 1\n")
    (installed / "entry_points.txt").write_text(
        "[wordbridge.commands]\na = backwards:BACKWARDS\nb = missing:NONE\n"
    )
    command = [sys.executable, "-m", "wordbridge_adapters.terminal.main", "backwards", "stressed", "--json"]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(tmp_path)}
    )
    assert json.loads(done.stdout)["text"] == "desserts"
    assert "Left out the command missing:NONE" in done.stderr
