import pytest

from tests.servers.discord import LocalDiscord
from tests.servers.slack import LocalSlack


@pytest.fixture
async def slack():
    async with LocalSlack() as server:
        server.users["U1"] = {"is_admin": True}
        yield server


@pytest.fixture
async def discord():
    async with LocalDiscord() as server:
        yield server
