"""Serves an aiohttp application for as long as a block lasts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from wordbridge.errors import Unavailable


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int, remedy: str) -> AsyncIterator[int]:
    """Gives the port, which is chosen for it if it is 0. `remedy` says how to name another."""
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, OverflowError) as error:
            cause = getattr(error, "strerror", None) or error
            raise Unavailable(f"Cannot listen on {host}:{port} ({cause}). {remedy}") from error
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
