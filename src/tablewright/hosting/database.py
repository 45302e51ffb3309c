"""Connections to SQLite or PostgreSQL, and their failures in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from tablewright.hosting.errors import Away, Unavailable

# A database that hangs must become an error that players can be shown.
_POSTGRES_CONNECTION = {
    "connect_timeout": "3",
    "tcp_user_timeout": "10000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "client_encoding": "utf8",
    "application_name": "tablewright",
}
_DISK_FULL = ("SQLITE_FULL", "53100")


class Clash(Exception):
    """That step, or that command's key, is already stored; or its table has been deleted."""


def cause(error: BaseException) -> str:
    return next(iter(str(getattr(error, "orig", None) or error).strip().splitlines()), type(error).__name__)


def sqlite_file(url: str | sa.URL) -> Path | None:
    try:
        parts = sa.make_url(url)
    except (SQLAlchemyError, ValueError):
        return None
    return Path(parts.database) if parts.get_backend_name() == "sqlite" and parts.database else None


def _prepare_sqlite(engine: sa.Engine) -> None:
    @sa.event.listens_for(engine, "connect")
    def connect(connection: Any, _: Any) -> None:
        # The driver's own transactions would leave schema changes outside them.
        connection.isolation_level = None
        for pragma in ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")


def _prepare_postgres(engine: sa.Engine) -> None:
    @sa.event.listens_for(engine, "connect")
    def connect(connection: Any, _: Any) -> None:
        # A server that freezes while it holds a table must not keep the others from it.
        connection.execute("SET idle_in_transaction_session_timeout = '8s'; SET lock_timeout = '10s'")
        if connection.execute("SHOW synchronous_commit").fetchone()[0] == "off":
            connection.execute("SET synchronous_commit = on")
        connection.commit()


def _engine(given: str | sa.URL) -> sa.Engine:
    url = sa.make_url(given)
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        url = url.set(drivername="postgresql+psycopg", query={**_POSTGRES_CONNECTION, **url.query})
        try:
            engine = sa.create_engine(url, hide_parameters=True, pool_pre_ping=True, pool_size=10, pool_timeout=10)
        except ImportError as error:
            raise Unavailable("PostgreSQL needs an extra: pip install 'tablewright[postgres]'.") from error
        _prepare_postgres(engine)
    elif url.get_backend_name() != "sqlite":
        raise Unavailable("The database URL cannot be used: it should begin with postgresql:// or sqlite:///.")
    elif url.database in (None, "", ":memory:"):
        raise Unavailable("A database in memory would lose every table; give a file.")
    else:
        engine = sa.create_engine(url, hide_parameters=True, pool_size=10)
        _prepare_sqlite(engine)
    return engine


class Database:
    """Blocking, and safe from any thread. A `shared` one may have other servers."""

    def __init__(self, url: str | sa.URL) -> None:
        try:
            self.engine = _engine(url)
        except (SQLAlchemyError, ImportError, ValueError) as error:
            raise Unavailable(f"The database URL cannot be used: {cause(error)}") from error
        self.shared = self.engine.dialect.name == "postgresql"
        self.file = sqlite_file(url)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def transaction(self, writes: bool = False, lengthy: bool = False) -> Iterator[sa.Connection]:
        """A `lengthy` one has no time limits and, if it only reads, sees the database as at one moment."""
        try:
            connection = self.engine.connect()
        except SQLAlchemyError as error:
            # The driver's words name hosts and users, so they are for the log and the command line only.
            raise Away("The database is not answering.") from error
        try:
            with connection, connection.begin():
                if not self.shared:
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
                if lengthy and self.shared:
                    if not writes:
                        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                    for limit in ("idle_in_transaction_session_timeout", "lock_timeout"):
                        connection.exec_driver_sql(f"SET LOCAL {limit} = 0")
                yield connection
        except IntegrityError as error:
            raise Clash from error
        except SQLAlchemyError as error:
            driver = getattr(error, "orig", None)
            if getattr(driver, "sqlite_errorname", getattr(driver, "sqlstate", "")) in _DISK_FULL:
                raise Unavailable("The server's disk is full.") from error
            if getattr(error, "connection_invalidated", False):
                raise Away("The database is not answering.") from error
            raise Unavailable(f"The database failed: {cause(error)}.") from error
