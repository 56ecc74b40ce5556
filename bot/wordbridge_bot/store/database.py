"""Opens the database, migrates it, and hands out transactions."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy
from sqlalchemy import Connection, Executable, event, select, text
from sqlalchemy.dialects import postgresql, sqlite

from wordbridge.errors import BadInput, Unavailable
from wordbridge_bot.store.scope import Record, Scope
from wordbridge_bot.store.tables import REVISION, communities

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x776F7264


class Database:
    def __init__(self, url: str) -> None:
        self._engine = _engine(url)
        self._is_sqlite = self._engine.dialect.name == "sqlite"
        with self._transaction(writes=False) as connection:
            is_current = _revision(connection) == REVISION
        if not is_current:
            self._migrate()

    @contextmanager
    def reading(self, community: str) -> Iterator[Scope]:
        with self._transaction(writes=False) as connection:
            row = connection.execute(select(communities).where(communities.c.id == community)).first()
            yield Scope(connection, row, community)

    @contextmanager
    def writing(self, community: str) -> Iterator[Scope]:
        """A community's writers take turns, across processes. Leaving the block commits."""
        insert = sqlite.insert if self._is_sqlite else postgresql.insert
        with self._transaction(writes=True) as connection:
            connection.execute(insert(communities).values(id=community).on_conflict_do_nothing())
            row = connection.execute(
                select(communities).where(communities.c.id == community).with_for_update()
            ).one()
            yield Scope(connection, row, community)

    def survey(self, query: Executable) -> list[Record]:
        """Reads across communities. Only upkeep may, to find which of them have work due."""
        with self._transaction(writes=False) as connection:
            return list(connection.execute(query))

    def erase_due(self, now: float) -> None:
        with self._transaction(writes=True) as connection:
            connection.execute(communities.delete().where(communities.c.erase_at <= now))

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                if self._is_sqlite:
                    # A writer takes the lock at once, or it could not wait for it.
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
                elif writes:
                    connection.exec_driver_sql("SET LOCAL lock_timeout = '20s'")  # the holder may have frozen
                yield connection
        except (sqlalchemy.exc.OperationalError, sqlalchemy.exc.TimeoutError) as error:
            log.warning("The database failed: %s", getattr(error, "orig", error))
            doubt = ", so that may not have been saved" if writes else ""
            raise Unavailable(f"I can't reach my database just now{doubt}. Please try again.") from error

        except sqlalchemy.exc.DatabaseError as error:
            if type(error) is not sqlalchemy.exc.DatabaseError:
                raise
            raise Unavailable(
                "My database is damaged. The bot's operator can restore it from a backup."
            ) from error

    def _migrate(self) -> None:
        from alembic import command  # slow to import, and seldom needed
        from alembic.config import Config
        from alembic.util import CommandError

        with self._transaction(writes=True) as connection:
            if not self._is_sqlite:
                connection.execute(select(sqlalchemy.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "wordbridge_bot.store:migrations")
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise Unavailable(
                    "The database was written by a newer Wordbridge. Upgrade this one."
                ) from error


def _revision(connection: Connection) -> str | None:
    if not sqlalchemy.inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def _engine(address: str) -> sqlalchemy.Engine:
    try:
        url = sqlalchemy.make_url(address)
    except sqlalchemy.exc.ArgumentError, ValueError:
        url = sqlalchemy.URL.create("unknown")
    # Parameters hold members' text, which must stay out of logs.
    options: dict[str, Any] = {"hide_parameters": True}
    if url.get_backend_name() in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
        # So that a lost network ends in an error, and not in a wait with no end.
        patience = {
            "connect_timeout": 5,
            "tcp_user_timeout": 15_000,
            "keepalives_idle": 5,
            "keepalives_interval": 5,
        }
        return sqlalchemy.create_engine(url, pool_pre_ping=True, connect_args=patience, **options)
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise BadInput("WORDBRIDGE_DATABASE_URL must be sqlite:///FILE or postgresql://USER@HOST/DATABASE.")
    try:
        Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise Unavailable(f"I can't make my database's folder ({error.strerror}).") from error
    engine = sqlalchemy.create_engine(url, connect_args={"timeout": 20, "isolation_level": None}, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # With secure_delete, what a member erases does not linger in free pages.
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine
