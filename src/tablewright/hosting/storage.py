"""The database. A table is its steps; each holds a snapshot, compressed against the one before."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
import zstandard
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from tablewright.engine.log import Seat
from tablewright.engine.refusals import Unreadable
from tablewright.hosting.errors import Missing, Unavailable
from tablewright.hosting.room import Happening, Row
from tablewright.hosting.table import TAIL

# Every so many steps a snapshot stands alone, so that opening a table reads no more than this many.
WHOLE_EVERY = 50
FILE_NAME = "tablewright.sqlite"

metadata = sa.MetaData()
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("game", sa.String(64), nullable=False),
    sa.Column("created", sa.BigInteger, nullable=False),
)
steps = sa.Table(
    "steps",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("n", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("chapter", sa.Integer),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("command_key", sa.String(32)),
    sa.Column("command", sa.Text),
    sa.Column("happening", sa.Text, nullable=False),
    sa.Column("snapshot", sa.LargeBinary, nullable=False),
    sa.Index("steps_by_key", "table_id", "command_key", unique=True),
)
devices = sa.Table(
    "devices",
    metadata,
    sa.Column("device", sa.String(32), primary_key=True),
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
)
pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
_ROW = (steps.c.n, steps.c.at, steps.c.happening, steps.c.chapter, steps.c.undone)
_decode_happening = msgspec.json.Decoder(Happening).decode


class Clash(Exception):
    """That step, or that command's key, is already stored."""


class Write(NamedTuple):
    """One command's rows, each with its snapshot. `before` is the snapshot that they follow."""

    table_id: str
    before: bytes
    rows: Sequence[tuple[Row, bytes]]
    key: str | None = None
    command: str | None = None
    new_game: str = ""
    device: str = ""


def _dictionary(previous: bytes) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(previous, zstandard.DICT_TYPE_RAWCONTENT) if previous else None


def _values(write: Write) -> Iterator[dict[str, Any]]:
    previous = write.before
    for row, snapshot in write.rows:
        against = _dictionary(previous if row.n % WHOLE_EVERY else b"")
        last = row is write.rows[-1][0]
        yield {
            "table_id": write.table_id,
            "n": row.n,
            "at": row.at,
            "chapter": row.chapter,
            "undone": False,
            "command_key": write.key if last else None,
            "command": write.command if last else None,
            "happening": msgspec.json.encode(row.happening).decode(),
            "snapshot": zstandard.ZstdCompressor(3, against, write_checksum=True).compress(snapshot),
        }
        previous = snapshot


def _rows(found: Iterable[Any]) -> list[Row]:
    try:
        return [Row(n, at, _decode_happening(text), chapter, undone) for n, at, text, chapter, undone in found]
    except msgspec.DecodeError as error:
        raise Unreadable(f"This table's log cannot be read: {error}") from error


def _prepare_sqlite(engine: sa.Engine) -> None:
    @sa.event.listens_for(engine, "connect")
    def connect(connection: Any, _: Any) -> None:
        # The driver's own transactions would leave schema changes outside them.
        connection.isolation_level = None
        for pragma in ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", None) or error).strip().splitlines()[0]


class Storage:
    """Blocking calls, safe from any thread."""

    def __init__(self, url: str | sa.URL) -> None:
        try:
            self._engine = sa.create_engine(url, hide_parameters=True)
        except (SQLAlchemyError, ImportError, ValueError) as error:
            raise Unavailable(f"The database URL cannot be used: {_cause(error)}") from error
        if self._engine.dialect.name == "sqlite":
            if self._engine.url.database in (None, "", ":memory:"):
                raise Unavailable("A database in memory would lose every table; give a file.")
            _prepare_sqlite(self._engine)
        self._writer = self._engine.execution_options(writes=True)
        self._migrate()

    @classmethod
    def in_folder(cls, folder: Path) -> "Storage":
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            return cls(sa.URL.create("sqlite", database=str(folder / FILE_NAME)))
        except (OSError, Unavailable) as error:
            cause = error.strerror if isinstance(error, OSError) else _cause(error.__cause__ or error)  # type: ignore[arg-type]
            raise Unavailable(f"The data folder {folder} cannot be written: {cause}.") from error

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _connection(self, writes: bool = False) -> Iterator[sa.Connection]:
        try:
            with (self._writer if writes else self._engine).begin() as connection:
                yield connection
        except IntegrityError as error:
            raise Clash from error
        except SQLAlchemyError as error:
            raise Unavailable(f"The database is not answering: {_cause(error)}.") from error

    def _migrate(self) -> None:
        from alembic import command, util
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        with self._connection(writes=True) as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except util.CommandError as error:
                raise Unreadable("This database was made by a newer Tablewright. Upgrade to open it.") from error

    def ping(self) -> None:
        with self._connection() as connection:
            connection.execute(sa.select(tables.c.id).limit(1))

    def commit(self, writes: Sequence[Write]) -> None:
        """All or nothing, and on the disk when this returns."""
        values = [value for write in writes for value in _values(write)]
        with self._connection(writes=True) as connection:
            for write in writes:
                if write.new_game:
                    made = {"id": write.table_id, "game": write.new_game, "created": write.rows[0][0].at}
                    connection.execute(tables.insert(), made)
                if write.device:
                    known = (devices.c.device == write.device, devices.c.table_id == write.table_id)
                    connection.execute(devices.delete().where(*known))
                    connection.execute(devices.insert(), {"device": write.device, "table_id": write.table_id})
            connection.execute(steps.insert(), values)
            for write in writes:
                for row, _ in write.rows:
                    if (back_to := row.happening.back_to) is not None:
                        taken_back = (steps.c.n > back_to, steps.c.n < row.n, steps.c.chapter.is_not(None))
                        mine = steps.c.table_id == write.table_id
                        connection.execute(steps.update().where(mine, *taken_back).values(undone=True))

    def _select(self, table_id: str, *columns: Any) -> sa.Select[Any]:
        return sa.select(*columns).where(steps.c.table_id == table_id)

    def _all(self, query: sa.Select[Any]) -> Sequence[Any]:
        with self._connection() as connection:
            return connection.execute(query).all()

    def last_step(self, table_id: str) -> int:
        query = self._select(table_id, steps.c.n).order_by(steps.c.n.desc()).limit(1)
        if not table_id.isprintable() or not (found := self._all(query)):
            raise Missing("There is no such table.")
        return int(found[0][0])

    def snapshot(self, table_id: str, n: int) -> bytes:
        chain = self._select(table_id, steps.c.snapshot).where(steps.c.n.between(n - n % WHOLE_EVERY, n))
        data = b""
        try:
            for (packed,) in self._all(chain.order_by(steps.c.n)):
                data = zstandard.ZstdDecompressor(_dictionary(data)).decompress(packed)
        except zstandard.ZstdError as error:
            raise Unreadable(f"This table is damaged near step {n}: {error}") from error
        return data

    def tail(self, table_id: str) -> list[Row]:
        found = self._all(self._select(table_id, *_ROW).order_by(steps.c.n.desc()).limit(2 * TAIL))
        return [row for row in _rows(reversed(found)) if row.happening.entries]

    def rows(self, table_id: str, start: int = 0, limit: int | None = None, mentioning: str = "") -> list[Row]:
        query = self._select(table_id, *_ROW).where(steps.c.n >= start)
        if mentioning:
            needle = '{"id":' + msgspec.json.encode(mentioning).decode()
            query = query.where(steps.c.happening.contains(needle, autoescape=True))
        return _rows(self._all(query.order_by(steps.c.n).limit(limit)))

    def first_after(self, table_id: str, seat: Seat, version: int, last: int) -> int:
        """The first step that took `seat` past `version`. Versions never fall, so this bisects."""
        low, high = 0, last + 1
        while low < high:
            middle = (low + high) // 2
            if self.rows(table_id, middle, 1)[0].happening.version(seat) > version:
                high = middle
            else:
                low = middle + 1
        return low

    def chapter_start(self, table_id: str, chapter: int) -> int | None:
        query = self._select(table_id, steps.c.n).where(steps.c.chapter >= chapter, steps.c.undone.is_(False))
        found = self._all(query.order_by(steps.c.n).limit(1))
        return int(found[0][0]) if found else None

    def command(self, table_id: str, key: str) -> tuple[str, Row] | None:
        found = self._all(self._select(table_id, steps.c.command, *_ROW).where(steps.c.command_key == key))
        return (found[0][0], _rows([found[0][1:]])[0]) if found else None

    def add_picture(self, table_id: str, picture_id: str, data: bytes, most: int) -> bool:
        """False if the table already has the `most` pictures."""
        with self._connection(writes=True) as connection:
            held = sa.select(sa.func.count()).where(pictures.c.table_id == table_id)
            if room := connection.execute(held).scalar_one() < most:
                connection.execute(pictures.insert(), {"table_id": table_id, "id": picture_id, "data": data})
        return room

    def picture(self, table_id: str, picture_id: str) -> bytes | None:
        found = self._all(
            sa.select(pictures.c.data).where(pictures.c.table_id == table_id, pictures.c.id == picture_id)
        )
        return bytes(found[0][0]) if found else None

    def tables_on(self, device: str, limit: int) -> list[tuple[str, int]]:
        """Each table's id and the time of its last step, newest first."""
        mine = steps.c.table_id == devices.c.table_id
        last = sa.select(steps.c.at).where(mine).order_by(steps.c.n.desc()).limit(1).scalar_subquery().label("last")
        query = sa.select(devices.c.table_id, last).where(devices.c.device == device).order_by(last.desc())
        return [(table_id, at) for table_id, at in self._all(query.limit(limit))]
