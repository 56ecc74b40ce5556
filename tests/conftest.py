"""Tests use the real data, which the first run sets up, and reach nothing beyond loopback."""

import asyncio
import contextlib
import ipaddress
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from tests.servers.channels import Channels, Clock
from tests.servers.postgres import PostgresServer
from tests.servers.redis_server import RedisServer
from wordbridge import Wordbridge
from wordbridge.engines import ENGINES
from wordbridge.lexicon import assets
from wordbridge.metaphors.concepts import PREPARED
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller
from wordbridge_bot.commands import command_table
from wordbridge_bot.store.store import Store
from wordbridge_bot.workers import Workers

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


def _only_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in (None, "localhost") and not ipaddress.ip_address(host).is_loopback:
        raise RuntimeError(f"a test tried to reach {host}")


@pytest.fixture(scope="session", autouse=True)
def engines(tmp_path_factory):
    bridge = Wordbridge(os.environ.get("WORDBRIDGE_DATA") or None)
    for engine in ENGINES:
        bridge.prepare(engine)
    for name in list(os.environ):
        if name.startswith(("SLACK_", "WORDBRIDGE_")) or name.lower().endswith("_proxy"):
            del os.environ[name]
    os.environ["WORDBRIDGE_DATA"] = str(bridge.data.root)
    os.environ["WORDBRIDGE_STATE"] = str(tmp_path_factory.mktemp("state"))
    sys.addaudithook(_only_loopback)
    return bridge


@pytest.fixture(scope="session")
def lexicon(engines):
    return engines.lexicon


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the folder of gold data and API specs, ../shared, is absent")
    return folder


@pytest.fixture
def borrowed_data(engines, tmp_path):
    """A data folder that links to the built assets, so that conversions land in a scratch folder."""
    (data := tmp_path / "data").mkdir()
    for asset in (PREPARED, assets.GRAPH, *assets.GRAPH.needs):
        (data / asset.version).symlink_to(engines.data.ensure(asset))
    return data


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'wordbridge.db'}"


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def channels():
    return Channels()


@pytest.fixture
def new_bot(engines, tmp_path, database_url, clock, channels):
    """Each call is a restart, or a second process: only files and the database are shared."""
    with contextlib.ExitStack() as stack:

        def start():
            store = stack.enter_context(contextlib.closing(Store(database_url)))
            bot = Bot(engines, command_table(ENGINES), tmp_path, store, clock)
            bot.platforms.append(channels)
            return bot

        yield start


@pytest.fixture
def bot(new_bot):
    return new_bot()


@pytest.fixture
async def workers(bot):
    pool = Workers(bot)
    yield pool
    await asyncio.to_thread(pool.close)


@pytest.fixture
def ada():
    return Caller("U1", "Ada", "test:one", channel="general")


@pytest.fixture
def ask(bot, ada):
    return lambda typed: bot.answer(typed, ada)


@pytest.fixture
def redis_server(tmp_path):
    server = RedisServer(tmp_path)
    server.start()
    yield server
    server.kill()
