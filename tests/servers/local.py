"""What the local servers share."""

import asyncio
import socket
import time
from contextlib import asynccontextmanager

from aiohttp import web


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def eventually(condition, seconds=30, pause=0.001):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        await asyncio.sleep(pause)
    return found


class LocalServer:
    def __init__(self):
        self.sockets = []
        self.thawed = asyncio.Event()
        """While it is cleared, the server answers nothing."""
        self.thawed.set()

    @asynccontextmanager
    async def websocket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        try:
            yield socket
        finally:
            self.sockets = [each for each in self.sockets if each is not socket]

    def cut_connections(self):
        for connection in self.sockets:
            connection._req.transport.abort()
        self.sockets = []

    def routes(self):
        raise NotImplementedError

    async def __aenter__(self):
        @web.middleware
        async def freezing(request, handler):
            await self.thawed.wait()
            return await handler(request)

        app = web.Application(middlewares=[freezing])
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
