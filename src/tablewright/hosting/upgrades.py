"""Bringing a database's schema up to date, and the backup that comes first.

A backup is an SQLite database whatever it was taken from, so it can be restored to either kind or served as it is.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from tablewright.engine.refusals import Unreadable
from tablewright.hosting.database import Database, cause
from tablewright.hosting.errors import Unavailable
from tablewright.hosting.schema import REVISION, SHELVED

_UPGRADE_LOCK = 0x7461626C
_ROWS_AT_ONCE = 50


def sqlite_url(path: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(path))


def revision_of(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return found


def migrate(connection: sa.Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, revision)


def upgrade(database: Database, backups: Path | None) -> Path | None:
    """All of it happens or none. Give the backup, if one was needed and there is a folder for `backups`."""
    with database.transaction() as connection:
        if revision_of(connection) == REVISION:
            return None
    with database.transaction(writes=True, lengthy=True) as connection:
        if database.shared:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
        found, copy = revision_of(connection), None
        if found == REVISION:
            return None
        if found is not None and not (found.isdecimal() and int(found) < int(REVISION)):
            raise Unreadable("This database was made by a newer Tablewright. Upgrade to open it.")
        if found is not None and backups is not None:
            copy = backups / f"schema-{found}-{time.strftime('%Y%m%d-%H%M%S')}.sqlite"
            try:
                backups.mkdir(parents=True, exist_ok=True, mode=0o700)
                back_up(database, copy)
            except (OSError, Unavailable) as error:
                why = f"no backup could be made in {backups}: {cause(error)}"
                raise Unreadable(f"The database needs an upgrade, and is unchanged because {why}") from error
        migrate(connection, REVISION)
    return copy


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A private file to write, which takes the place of `path` only once it is whole and on the disk."""
    try:
        folder = TemporaryDirectory(prefix=".unfinished-", dir=path.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    with folder:
        draft = Path(folder.name) / "draft"
        draft.touch(mode=0o600)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    if os.name == "posix":
        parent = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(parent)
        finally:
            os.close(parent)


def copy_rows(source: sa.Connection, query: sa.Select[object], target: sa.Connection, table: sa.Table) -> None:
    for rows in source.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)).mappings().partitions():
        target.execute(table.insert(), [dict(row) for row in rows])


def back_up(database: Database, path: Path) -> int:
    """Copy the database as it is at one moment, whatever its schema, while play goes on. Give the number of tables."""
    with replacing(path) as draft:
        if database.shared:
            _copy_to_sqlite(database, draft)
        try:
            if not database.shared:
                with closing(sqlite3.connect(str(database.file), timeout=10)) as source:
                    source.execute("VACUUM INTO ?", [str(draft)])
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode=DELETE")
                return int(copy.execute("SELECT count(*) FROM tables").fetchone()[0])
        except sqlite3.Error as error:
            raise Unavailable(f"The backup could not be written: {error}.") from error


def _copy_to_sqlite(database: Database, path: Path) -> None:
    with (
        closing(Database(sqlite_url(path))) as copy,
        copy.transaction(writes=True) as target,
        database.transaction(lengthy=True) as source,
    ):
        migrate(target, revision_of(source) or REVISION)
        schema = sa.MetaData()
        schema.reflect(target, only=lambda name, _: name != "alembic_version")
        for table in schema.sorted_tables:
            wanted = table.c.name.startswith(SHELVED) if table.name == "settings" else sa.true()
            copy_rows(source, table.select().where(wanted), target, table)
