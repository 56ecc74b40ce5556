"""A few threads, and a fair queue for them."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

from wordbridge.errors import WordbridgeError


class Busy(WordbridgeError):
    code = "unavailable"


class Lane:
    """Communities take turns. When the queue is full, the one with most waiting loses its newest request."""

    def __init__(self, threads: int, most_waiting: int) -> None:
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix="wordbridge")
        self._idle, self._most_waiting = threads, most_waiting
        self._queues: dict[Hashable, deque[asyncio.Future[bool]]] = {}

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues.values()))

    async def run[T](self, community: Hashable, work: Callable[[], T]) -> T:
        if self._idle:
            self._idle -= 1
        elif not await self._wait(community):
            raise Busy("I'm busy just now. Please try again in a moment.")
        try:
            return await asyncio.get_running_loop().run_in_executor(self.pool, work)
        finally:
            self._pass_on()

    async def _wait(self, community: Hashable) -> bool:
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(community, deque()).append(turn)
        if self.waiting > self._most_waiting:
            longest = max(reversed(self._queues), key=lambda each: len(self._queues[each]))
            self._queues[longest].pop().set_result(False)
            if not self._queues[longest]:
                del self._queues[longest]
        try:
            return await asyncio.shield(turn)
        except asyncio.CancelledError:
            turn.add_done_callback(lambda _: self._pass_on() if turn.result() else None)
            raise

    def _pass_on(self) -> None:
        if not self._queues:
            self._idle += 1
            return
        queue = self._queues.pop(community := next(iter(self._queues)))
        queue.popleft().set_result(True)
        if queue:
            self._queues[community] = queue  # at the back
