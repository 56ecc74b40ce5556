"""`wordbridge run` in a process of its own, pointed at the local servers."""

import asyncio
import contextlib
import os
import sys
import time
from pathlib import Path

import aiohttp

from tests.servers.local import free_port


class Process:
    def __init__(self, slack, discord, folder, **settings):
        self._port = free_port()
        self.log = folder / f"log-{self._port}"
        usual = {
            "state": folder / "state",
            "monitor_port": self._port,
            "slack_bot_token": "xoxb-test",
            "slack_app_token": "xapp-test",
            "slack_api_url": slack.settings().api_url,
            "discord_token": "good",
            "discord_api_url": discord.settings().api_url,
            "discord_gateway_url": discord.settings().gateway_url,
        }
        self._variables = os.environ | {
            f"WORDBRIDGE_{k.upper()}": str(v) for k, v in (usual | settings).items()
        }

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def start(self):
        command = (sys.executable, "-m", "wordbridge_adapters.terminal.main", "run")
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(*command, env=self._variables, stderr=log)
        try:
            await self.until_ready()
        except AssertionError:
            await self.kill()
            raise

    async def until_ready(self, ready=True, seconds=120):
        deadline = time.monotonic() + seconds
        while True:
            with contextlib.suppress(aiohttp.ClientError):
                if ((await self.get("/readyz"))[0] == 200) == ready:
                    return
            assert self.process.returncode is None and time.monotonic() < deadline, self.log.read_text()
            await asyncio.sleep(0.1)

    async def get(self, path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self._port}{path}") as response:
            return response.status, await response.text()

    def megabytes(self):
        """Resident now, on Linux."""
        return (
            int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
            * os.sysconf("SC_PAGE_SIZE")
            / 2**20
        )

    async def kill(self):
        with contextlib.suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()
