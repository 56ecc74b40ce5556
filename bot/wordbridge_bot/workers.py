"""Keeps the bot's work off the event loop, and runs its upkeep."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from wordbridge.errors import WordbridgeError
from wordbridge_bot import upkeep
from wordbridge_bot.bot import Bot
from wordbridge_bot.replies import Reply, failure

log = logging.getLogger(__name__)

T = TypeVar("T")


class _Lane:
    def __init__(self, threads: int, places: int) -> None:
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix="wordbridge")
        self.free_places = places


class Workers:
    def __init__(self, bot: Bot, model_threads: int = 2, most_waiting: int = 100) -> None:
        self.bot = bot
        # Votes and guesses have a lane of their own, so they never wait behind a model.
        self._slow, self._quick = _Lane(model_threads, most_waiting), _Lane(4, 50 * most_waiting)
        self._closed = threading.Event()
        self._loading = threading.Lock()
        self._chores: list[threading.Thread] = []

    async def run(self, about: str, work: Callable[[Bot], Reply]) -> Reply:
        """`about` is the typed line, the command's name or the button's id."""
        lane = self._slow if self.bot.is_slow(about) else self._quick
        if lane.free_places == 0:
            return failure("unavailable", "I'm busy just now. Please try again in a moment.")
        lane.free_places -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(lane.pool, work, self.bot)
        finally:
            lane.free_places += 1

    async def call(self, work: Callable[[Bot], T]) -> T:
        """For quick work that is no member's command."""
        return await asyncio.get_running_loop().run_in_executor(self._quick.pool, work, self.bot)

    def start_preparing(self, retry_seconds: float = 60) -> None:
        """Prepares the engines in the background, until which their commands say "still setting up"."""
        engines = list(
            dict.fromkeys(command.engine for command in self.bot.commands.values() if command.engine)
        )
        self.bot.setting_up.update(engines)

        def prepare_the_rest() -> None:
            for engine in engines:
                if engine in self.bot.setting_up:
                    self._prepare(engine)

        # Not among the chores, so that stopping the bot never waits for a download.
        self._every(retry_seconds, prepare_the_rest)

    def start_upkeep(self, clock_seconds: float = 10, card_seconds: float = 0.3) -> None:
        self._chores += [
            self._every(clock_seconds, lambda: upkeep.keep_time(self.bot)),
            self._every(card_seconds, lambda: upkeep.refresh_cards(self.bot)),
            self._every(600, self.bot.state.sweep),
        ]

    def close(self) -> None:
        """Finishes what was begun. It blocks, and that work may need the event loop, so call it from a thread."""
        # Python aborts if it exits while a daemon thread is inside a model's native code.
        with self._loading:
            self._closed.set()
        for lane in (self._slow, self._quick):
            lane.pool.shutdown()
        for chore in self._chores:
            chore.join()

    def _every(self, seconds: float, work: Callable[[], object]) -> threading.Thread:
        def repeat() -> None:
            while not self._closed.is_set():
                try:
                    work()
                except Exception as error:
                    log.error("Upkeep failed: %s", error, exc_info=not isinstance(error, WordbridgeError))
                    self._closed.wait(5)
                self._closed.wait(seconds)

        thread = threading.Thread(target=repeat, daemon=True)
        thread.start()
        return thread

    def _prepare(self, engine: str) -> None:
        try:
            for asset in self.bot.engines.assets(engine):
                self.bot.engines.data.ensure(asset)
            with self._loading:
                if self._closed.is_set():
                    return
                self.bot.engines.prepare(engine)
        except Exception:
            log.exception("Could not prepare %s; will try again", engine)
        else:
            self.bot.setting_up.discard(engine)
            log.info("%s is ready", engine)
