"""The little that buttons must remember, in expiring files, so that it outlives a restart."""

import contextlib
import hashlib
import logging
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from wordbridge.errors import Unavailable

log = logging.getLogger(__name__)

EXPIRY_HOURS = 24
_EXPIRY_SECONDS = EXPIRY_HOURS * 3600
_SWEEP_SECONDS = 600


class ButtonState:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._folder = folder
        self._clock = clock
        self._next_sweep = 0.0

    def remember(self, key: str, text: str) -> None:
        with self._writing(key) as path:
            path.write_text(text, encoding="utf-8")

    def recall(self, key: str) -> str | None:
        path = self._path(key)
        try:
            return None if self._is_expired(path) else path.read_text(encoding="utf-8")
        except FileNotFoundError:
            return None

    def claim(self, key: str) -> bool:
        """True for the first caller only, across threads and processes."""
        with self._writing(key) as path, contextlib.suppress(FileExistsError):
            path.touch(exist_ok=False)
            return True
        return False

    def release(self, key: str) -> None:
        self._path(key).unlink(missing_ok=True)

    def sweep(self) -> None:
        """Deletes what has expired."""
        self._next_sweep = self._clock() + _SWEEP_SECONDS
        for path in self._folder.glob("*"):
            with contextlib.suppress(FileNotFoundError):  # another process swept it
                if self._is_expired(path):
                    path.unlink()

    @contextlib.contextmanager
    def _writing(self, key: str) -> Iterator[Path]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if self._clock() >= self._next_sweep:
                self.sweep()
            yield self._path(key)
        except OSError as error:
            log.warning("Cannot write to %s: %s", self._folder, error.strerror)
            raise Unavailable(f"I can't write to my state folder ({error.strerror}).") from error

    def _path(self, key: str) -> Path:
        # Hashed, because a key comes from a button id, which anyone can forge.
        return self._folder / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]

    def _is_expired(self, path: Path) -> bool:
        return self._clock() - path.stat().st_mtime > _EXPIRY_SECONDS
