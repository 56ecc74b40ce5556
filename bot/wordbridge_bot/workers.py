"""Keeps the bot's work off the event loop, and runs its upkeep."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from wordbridge.errors import WordbridgeError
from wordbridge_bot import upkeep
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller
from wordbridge_bot.lane import Busy, Lane
from wordbridge_bot.metrics import Metrics
from wordbridge_bot.replies import Reply, failure

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH, _SECONDS_FOR_A_CHORE = 20, 5


class Workers:
    def __init__(self, bot: Bot, model_threads: int = 2, most_waiting: int = 60) -> None:
        self.bot, self.metrics = bot, Metrics()
        # Votes and guesses have a lane of their own, so they never wait behind a model.
        self._slow, self._quick = Lane(model_threads, most_waiting), Lane(4, 20 * most_waiting)
        self.metrics.waiting.labels("model").set_function(lambda: self._slow.waiting)
        self.metrics.waiting.labels("quick").set_function(lambda: self._quick.waiting)
        # Not the loop's own threads, which a frozen database would take from name look-ups.
        self._errands = ThreadPoolExecutor(4, thread_name_prefix="wordbridge")
        self.is_open = True
        """A stopping process acknowledges nothing new, so that another may."""
        self._closed = threading.Event()
        self._loading = threading.Lock()
        self._chores: list[threading.Thread] = []
        self._in_hand: set[asyncio.Future[Any]] = set()

    async def run(self, about: str, caller: Caller, work: Callable[[Bot], Reply]) -> Reply:
        """`about` is the typed line, the command's name or the button's id."""
        lane, start = self._slow if self.bot.is_slow(about) else self._quick, time.perf_counter()
        try:
            # All direct messages share one turn, or a crowd of them would outvote every community.
            reply = await lane.run(caller.community, lambda: work(self.bot))
            outcome = reply.data["error"]["code"] if reply.failed else "ok"
        except Busy as error:
            reply, outcome = failure(error.code, str(error)), "busy"
        name, seconds = self.bot.command_named(about) or "other", time.perf_counter() - start
        self.metrics.commands.labels(name, outcome).inc()
        self.metrics.seconds.labels(name).observe(seconds)
        log.debug("Answered %s: %s in %.3f s", name, outcome, seconds)
        return reply

    async def call[T](self, work: Callable[[Bot], T]) -> T:
        """For quick work that is no member's command."""
        return await asyncio.get_running_loop().run_in_executor(self._errands, work, self.bot)

    def handle(self, request: Coroutine[Any, Any, object]) -> None:
        """Runs a request from its acknowledgement to its reply, so that a stop can wait for it."""

        async def guarded() -> None:
            try:
                await request
            except Exception:  # a host bot's error handlers are for its own errors
                log.exception("A request was not answered")

        self._in_hand.add(task := asyncio.create_task(guarded()))
        task.add_done_callback(self._in_hand.discard)

    async def finish(self) -> None:
        """Waits for the requests that are in hand."""
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_SECONDS_TO_FINISH)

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

    def stop_upkeep(self) -> None:
        """It blocks, and the work in hand may need the event loop, so call it from a thread."""
        # Python aborts if it exits while a daemon thread is inside a model's native code.
        with self._loading:
            self._closed.set()
        for chore in self._chores:
            chore.join(_SECONDS_FOR_A_CHORE)

    def close(self) -> None:
        """It blocks likewise."""
        self.stop_upkeep()
        for pool in (self._slow.pool, self._quick.pool, self._errands):
            pool.shutdown()

    def _every(self, seconds: float, work: Callable[[], object]) -> threading.Thread:
        def repeat() -> None:
            while not self._closed.is_set():
                try:
                    work()
                except Exception as error:
                    is_known = isinstance(error, WordbridgeError)
                    log.error("Upkeep failed: %s", error if is_known else "a fault", exc_info=not is_known)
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
        except WordbridgeError as error:
            log.error("%s I will try again by myself.", error)
        except Exception:
            log.exception("Could not prepare %s; will try again", engine)
        else:
            self.bot.setting_up.discard(engine)
            log.info("%s is ready", engine)
