"""What the engines ask of a cache, and the in-process one that serves by default."""

import threading
from typing import Protocol

from cachetools import TTLCache

EXPIRY_SECONDS = 7 * 24 * 3600


class Cache(Protocol):
    """May forget anything, but never raises and never returns what was not set under that key."""

    def get(self, key: str) -> bytes | None: ...

    def set(self, key: str, value: bytes) -> None: ...


class MemoryCache:
    def __init__(self, max_bytes: int = 16_000_000) -> None:
        self._values: TTLCache[str, bytes] = TTLCache(max_bytes, EXPIRY_SECONDS, getsizeof=_footprint)
        self._lock = threading.Lock()

    def get(self, key: str) -> bytes | None:
        with self._lock:
            return self._values.get(key)

    def set(self, key: str, value: bytes) -> None:
        if _footprint(value) <= self._values.maxsize:
            with self._lock:
                self._values[key] = value


def _footprint(value: bytes) -> int:
    return len(value) + 400  # the key and the bookkeeping
