import base64
from contextlib import asynccontextmanager

import aiohttp
import pytest
import yarl

from tests.servers.local import eventually, free_port
from tests.servers.slack import text_of
from wordbridge.errors import BadInput, Unavailable
from wordbridge_adapters.slack import service
from wordbridge_bot.community import archive
from wordbridge_bot.store.tables import credentials

OLD_KEY, NEW_KEY = (base64.b64encode(bytes([byte]) * 32).decode() for byte in (251, 255))


@pytest.fixture
def serving(slack, workers, bot):
    @asynccontextmanager
    async def start(key=OLD_KEY):
        bot.platforms.clear()
        settings = slack.settings(
            bot_token=None, client_id="1.2", client_secret="s", token_key=key, port=free_port()
        )
        async with service.serving(workers, settings):
            yield f"http://127.0.0.1:{settings.port}/slack"

    return start


async def install(address, state=None):
    async with aiohttp.request("GET", f"{address}/install", allow_redirects=False) as sent:
        state = state or yarl.URL(sent.headers["Location"]).query["state"]
        [name] = sent.cookies
    query = {"code": "c", "state": state}
    async with aiohttp.request(
        "GET", f"{address}/oauth_redirect", params=query, headers={"Cookie": f"{name}={state}"}
    ) as done:
        return done.status


async def test_each_workspace_has_its_own_sealed_token_and_data(serving, slack, bot, tmp_path):
    async with serving() as address:
        for slack.team in ("T1", "T2"):
            assert await install(address) == 200
        for slack.team in ("T1", "T2"):
            assert "kazoo" not in text_of(await slack.command("/wordbridge", "top"))
            await slack.command("/suggest", "a deadline is a kazoo")
        assert [token for method, token in slack.tokens if method == "chat.postMessage"] == [
            "xoxb-of-T1",
            "xoxb-of-T2",
        ]
        assert b"xoxb" not in (tmp_path / "wordbridge.db").read_bytes()
        assert "sealed" not in archive.export_json(bot.place("slack:T1"))

        await slack.event({"type": "app_uninstalled"})
        await eventually(
            lambda: [row.community for row in bot.store.database.survey(credentials.select())] == ["slack:T1"]
        )


async def test_a_state_that_we_did_not_issue_installs_nothing(serving, slack):
    async with serving() as address:
        assert await install(address, state="abcd") == 401
    assert "oauth.v2.access" not in dict(slack.calls)


async def test_the_key_can_be_changed(serving, slack):
    async with serving() as address:
        await install(address)
    with pytest.raises(Unavailable, match="not the key"):
        await serving(NEW_KEY).__aenter__()
    async with serving(f"{NEW_KEY},{OLD_KEY}"):
        pass
    async with serving(NEW_KEY):
        await slack.command("/wordbridge", "daily now")
    assert ("chat.postMessage", "xoxb-of-T1") in slack.tokens


async def test_oauth_needs_a_key(serving):
    with pytest.raises(BadInput, match="TOKEN_KEY"):
        await serving(None).__aenter__()
