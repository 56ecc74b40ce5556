"""Health, readiness and metrics, for whatever watches the bot."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler
from sqlalchemy import literal, select

from wordbridge.errors import WordbridgeError
from wordbridge_bot.workers import Workers

Check = Callable[[], Awaitable[bool]]
_PATIENCE_SECONDS = 2


def monitor(workers: Workers, platforms: Mapping[str, Check]) -> web.Application:
    """Redis has no check, since answers do not depend on it."""
    probe: asyncio.Future[Any] | None = None

    async def database() -> bool:
        nonlocal probe
        # One at a time, or a frozen database would gather a thread for each check.
        if probe is None or probe.done():
            probe = asyncio.ensure_future(
                workers.call(lambda bot: bot.store.database.survey(select(literal(1))))
            )
        try:
            await asyncio.wait_for(asyncio.shield(probe), _PATIENCE_SECONDS)
        except TimeoutError, WordbridgeError:
            return False
        return True

    async def health(_: web.Request) -> web.Response:
        return web.json_response({"ok": True})

    async def readiness(_: web.Request) -> web.Response:
        checks = {"engines": not workers.bot.setting_up, "database": await database()}
        checks |= {name: await check() for name, check in platforms.items()}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    app = web.Application()
    metrics = make_aiohttp_handler(workers.metrics.registry)
    app.add_routes([web.get("/healthz", health), web.get("/readyz", readiness), web.get("/metrics", metrics)])
    return app
