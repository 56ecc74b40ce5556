"""Opens the database on first use, so that a plain look-up need not load SQLAlchemy."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wordbridge_bot.store.database import Database


class Store:
    def __init__(self, url: str) -> None:
        self._url = url
        self._database: Database | None = None
        self._lock = threading.Lock()

    @property
    def is_empty(self) -> bool:
        """Whether it is an SQLite file that nothing has made yet."""
        return (
            self._url.startswith("sqlite:///")
            and not Path(self._url.removeprefix("sqlite:///").split("?")[0]).exists()
        )

    @property
    def database(self) -> Database:
        from wordbridge_bot.store.database import Database

        with self._lock:
            self._database = self._database or Database(self._url)
            return self._database

    def close(self) -> None:
        if self._database:
            self._database.close()
