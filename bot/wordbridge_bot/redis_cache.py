"""A cache that processes share. Redis may hang, die or hold rubbish without changing an answer."""

import hashlib
import logging
import time
from collections.abc import Callable
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from wordbridge.cache import EXPIRY_SECONDS, MemoryCache

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.1
_SEAL_BYTES = 16


def connect(url: str, timeout: float = TIMEOUT_SECONDS) -> redis.Redis:
    return redis.Redis.from_url(
        url, socket_timeout=timeout, socket_connect_timeout=timeout, retry=Retry(NoBackoff(), 0)
    )


class RedisCache:
    def __init__(self, url: str, rest_seconds: float = 5.0) -> None:
        """After a failure Redis is left alone for `rest_seconds`, so that one timeout is all that is paid."""
        self._redis = connect(url)
        self._local = MemoryCache()
        self._rest_seconds = rest_seconds
        self._resting_until = 0.0

    def get(self, key: str) -> bytes | None:
        if (value := self._local.get(key)) is not None:
            return value
        stored: bytes = self._attempt(lambda: self._redis.get(f"wordbridge:{key}")) or b""
        seal, value = stored[:_SEAL_BYTES], stored[_SEAL_BYTES:]
        if seal != _seal(key, value):
            return None
        self._local.set(key, value)
        return value

    def set(self, key: str, value: bytes) -> None:
        self._local.set(key, value)
        self._attempt(
            lambda: self._redis.set(f"wordbridge:{key}", _seal(key, value) + value, ex=EXPIRY_SECONDS)
        )

    def _attempt(self, call: Callable[[], Any]) -> Any:
        if time.monotonic() < self._resting_until:
            return None
        try:
            return call()
        except redis.ResponseError as error:
            # Redis is up, but this key holds another type, or it takes no writes just now.
            log.debug("Redis refused a command: %s", error)
        except (redis.RedisError, OSError, ValueError) as error:
            log.warning("Redis is not answering (%s); going on without it for now", type(error).__name__)
            self._resting_until = time.monotonic() + self._rest_seconds
        return None


def _seal(key: str, value: bytes) -> bytes:
    """A checksum that also binds the value to its key."""
    return hashlib.blake2b(key.encode() + b"\0" + value, digest_size=_SEAL_BYTES).digest()
