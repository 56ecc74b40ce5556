"""Keeps the bot's work off the event loop."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from wordbridge_bot.bot import Bot
from wordbridge_bot.replies import Reply, failure

log = logging.getLogger(__name__)


class Workers:
    def __init__(self, bot: Bot, threads: int = 2, most_waiting: int = 100) -> None:
        self.bot = bot
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="wordbridge")
        self._free_places = most_waiting
        self._closed = threading.Event()

    async def run(self, work: Callable[[Bot], Reply]) -> Reply:
        if self._free_places == 0:
            return failure("unavailable", "I'm busy just now. Please try again in a moment.")
        self._free_places -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, self.bot)
        finally:
            self._free_places += 1

    def start_upkeep(self, retry_seconds: float = 60) -> None:
        """Prepares the engines in the background, until which their commands say "still setting up"."""
        engines = [command.engine for command in self.bot.commands.values() if command.engine]
        self.bot.setting_up.update(engines)
        # A daemon, so that stopping the bot never waits for a download.
        threading.Thread(target=self._upkeep, args=(engines, retry_seconds), daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _upkeep(self, engines: list[str], retry_seconds: float) -> None:
        while True:
            for engine in engines:
                if engine in self.bot.setting_up:
                    self._prepare(engine)
            self.bot.state.sweep()
            if self._closed.wait(retry_seconds):
                return

    def _prepare(self, engine: str) -> None:
        try:
            self.bot.engines.prepare(engine)
        except Exception:
            log.exception("Could not prepare %s; will try again", engine)
        else:
            self.bot.setting_up.discard(engine)
            log.info("%s is ready", engine)
