"""Keeps one member from using up the bot."""

import math
import threading
from collections.abc import Callable, Hashable

from cachetools import LRUCache

from wordbridge.errors import WordbridgeError


class RateLimited(WordbridgeError):
    code = "rate_limited"


class RateLimit:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._paid_until: LRUCache[Hashable, float] = LRUCache(50_000)
        self._lock = threading.Lock()

    def spend(self, who: Hashable, per_minute: int) -> None:
        """Allows a burst of a minute's worth, and then that pace."""
        now = self._clock()
        with self._lock:
            paid_until = max(self._paid_until.get(who, now), now) + 60 / per_minute
            if (wait := paid_until - now - 60) > 0.001:
                raise RateLimited(
                    f"You're quicker than I am! Give me {math.ceil(wait)} s to catch my breath."
                )
            self._paid_until[who] = paid_until
