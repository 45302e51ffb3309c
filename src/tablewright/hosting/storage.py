"""Stored tables. A table is its steps; each holds a snapshot, compressed against the one before."""

import os
import secrets
import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
import zstandard

from tablewright.engine.log import Seat
from tablewright.engine.refusals import Unreadable
from tablewright.hosting import upgrades
from tablewright.hosting.database import Database, cause
from tablewright.hosting.errors import Missing, Unavailable
from tablewright.hosting.room import Happening, Row
from tablewright.hosting.schema import BELONGINGS, SHELVED, devices, pictures, settings, steps, tables
from tablewright.hosting.table import TAIL

# Every so many steps a snapshot stands alone, so that opening a table reads no more than this many.
WHOLE_EVERY = 50
FILE_NAME = "tablewright.sqlite"
CHANNEL = "tablewright"

_INSERT_SETTING = "INSERT INTO settings (name, value) VALUES (:name, :value) ON CONFLICT (name)"
SET_IF_UNSET = sa.text(f"{_INSERT_SETTING} DO NOTHING")
_SET = sa.text(f"{_INSERT_SETTING} DO UPDATE SET value = excluded.value")
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_MOST_SNAPSHOT_BYTES = 64 * 1024**2
_ROW = (steps.c.n, steps.c.at, steps.c.happening, steps.c.chapter, steps.c.undone)
_decode_happening = msgspec.json.Decoder(Happening).decode


class Notice(msgspec.Struct, array_like=True):
    """Between servers: that a table has changed or, with `present`, which members have it open at `sender`."""

    sender: str
    table_id: str
    present: list[str] | None = None


class Listed(NamedTuple):
    id: str
    game: str
    created: int
    last_played: int
    steps: int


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


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))


def unpack(n: int, packed: bytes, previous: bytes) -> bytes:
    try:
        if zstandard.frame_content_size(packed) > _MOST_SNAPSHOT_BYTES:
            raise Unreadable(f"This table is damaged near step {n}: its snapshot is impossibly large.")
        return zstandard.ZstdDecompressor(_dictionary(previous if n % WHOLE_EVERY else b"")).decompress(packed)
    except zstandard.ZstdError as error:
        raise Unreadable(f"This table is damaged near step {n}: {error}") from error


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
            "snapshot": zstandard.ZstdCompressor(1, against, write_checksum=True).compress(snapshot),
        }
        previous = snapshot


def read_rows(found: Iterable[Any]) -> list[Row]:
    try:
        return [Row(n, at, _decode_happening(text), chapter, undone) for n, at, text, chapter, undone in found]
    except msgspec.DecodeError as error:
        raise Unreadable(f"This table's log cannot be read: {error}") from error


def _last(column: sa.Column[Any], table_id: sa.Column[Any]) -> sa.ScalarSelect[Any]:
    return sa.select(column).where(steps.c.table_id == table_id).order_by(steps.c.n.desc()).limit(1).scalar_subquery()


class Storage(Database):
    """Opening it upgrades its schema, after a backup into the folder `backups`: by default, beside an SQLite file."""

    def __init__(self, url: str | sa.URL, backups: Path | None = None) -> None:
        super().__init__(url)
        self._glancer: sqlite3.Connection | None = None
        self._name = secrets.token_hex(6)
        if self.file is not None:
            backups = backups or self.file.parent / "backups"
        try:
            self.backed_up = upgrades.upgrade(self, backups)
        except BaseException:
            self.close()
            raise

    @classmethod
    def in_folder(cls, folder: Path) -> "Storage":
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            return cls(upgrades.sqlite_url(folder / FILE_NAME))
        except (OSError, Unavailable) as error:
            why = error.strerror if isinstance(error, OSError) else cause(error.__cause__ or error)
            raise Unavailable(f"The data folder {folder} cannot be written: {why}.") from error

    def close(self) -> None:
        """It connects again if it is used afterwards, as it may be on both sides of a fork."""
        if self._glancer is not None:
            self._glancer.close()
            self._glancer = None
        super().close()

    @property
    def sender(self) -> str:
        """Signs this process's notices."""
        return f"{self._name}-{os.getpid()}"

    def glance(self, table_id: str) -> int | None:
        """The table's last step, if that can be learned without waiting, as with SQLite. For one thread only."""
        if self.file is None:
            return None
        try:
            self._glancer = self._glancer or sqlite3.connect(self.file, timeout=0, check_same_thread=False)
            ((last,),) = self._glancer.execute("SELECT max(n) FROM steps WHERE table_id = ?", [table_id])
        except sqlite3.Error:
            return None
        return None if last is None else int(last)

    def ping(self) -> None:
        self._all(sa.select(tables.c.id).limit(1))

    def probe(self) -> None:
        """Raise unless the database takes a write."""
        with self.transaction(writes=True) as connection:
            connection.execute(_SET, {"name": "probed", "value": str(time.time())})

    def shelved(self, name: str) -> str | None:
        found = self._all(sa.select(settings.c.value).where(settings.c.name == SHELVED + name))
        return str(found[0][0]) if found else None

    def shelve(self, name: str, text: str) -> None:
        """Keep something that belongs to no table, in place of what had that `name`, of up to 30 characters."""
        with self.transaction(writes=True) as connection:
            connection.execute(_SET, {"name": SHELVED + name, "value": text})

    def setting(self, name: str, otherwise: str) -> str:
        """The first server to ask sets it for all."""
        with self.transaction(writes=True) as connection:
            connection.execute(SET_IF_UNSET, {"name": name, "value": otherwise})
            return str(connection.execute(sa.select(settings.c.value).where(settings.c.name == name)).scalar_one())

    def commit(self, writes: Sequence[Write]) -> None:
        """All or nothing, and on the disk when this returns."""
        with self.transaction(writes=True) as connection:
            self._lock(connection, [write.table_id for write in writes])
            self.write(connection, writes)

    @contextmanager
    def holding(self, table_id: str) -> Iterator[sa.Connection]:
        """A transaction during which nobody else can add to the table."""
        with self.transaction(writes=True) as connection:
            self._lock(connection, [table_id])
            yield connection

    def _lock(self, connection: sa.Connection, table_ids: Collection[str]) -> None:
        if self.shared:
            # Always in the same order, or two servers' batches could wait for each other.
            rows = sa.select(tables.c.id).where(tables.c.id.in_(table_ids)).order_by(tables.c.id)
            connection.execute(rows.with_for_update())

    def write(self, connection: sa.Connection, writes: Sequence[Write]) -> None:
        for write in writes:
            if write.new_game:
                made = {"id": write.table_id, "game": write.new_game, "created": write.rows[0][0].at}
                connection.execute(tables.insert(), made)
            if write.device:
                known = (devices.c.device == write.device, devices.c.table_id == write.table_id)
                connection.execute(devices.delete().where(*known))
                connection.execute(devices.insert(), {"device": write.device, "table_id": write.table_id})
        connection.execute(steps.insert(), [value for write in writes for value in _values(write)])
        for write in writes:
            for row, _ in write.rows:
                if (back_to := row.happening.back_to) is not None:
                    taken_back = (steps.c.n > back_to, steps.c.n < row.n, steps.c.chapter.is_not(None))
                    mine = steps.c.table_id == write.table_id
                    connection.execute(steps.update().where(mine, *taken_back).values(undone=True))
        self._notify(connection, [Notice(self.sender, write.table_id) for write in writes])

    def _notify(self, connection: sa.Connection, notices: Sequence[Notice]) -> None:
        if self.shared:
            notify = sa.text("SELECT pg_notify(:channel, notice) FROM unnest(CAST(:notices AS text[])) AS notice")
            texts = [msgspec.json.encode(notice).decode() for notice in notices]
            connection.execute(notify, {"channel": CHANNEL, "notices": texts})

    def announce(self, notices: Sequence[Notice]) -> None:
        with self.transaction() as connection:
            self._notify(connection, notices)

    def delete(self, table_id: str) -> None:
        self.require(table_id)
        with self.holding(table_id) as connection:
            for belonging in BELONGINGS:
                connection.execute(belonging.delete().where(belonging.c.table_id == table_id))
            connection.execute(tables.delete().where(tables.c.id == table_id))
            self._notify(connection, [Notice(self.sender, table_id)])

    def _select(self, table_id: str, *columns: Any) -> sa.Select[Any]:
        return sa.select(*columns).where(steps.c.table_id == table_id)

    def _all(self, query: sa.Select[Any]) -> Sequence[Any]:
        with self.transaction() as connection:
            return connection.execute(query).all()

    def count(self) -> int:
        return int(self._all(sa.select(sa.func.count()).select_from(tables))[0][0])

    def listing(self) -> list[Listed]:
        """Every table, the latest played first."""
        at = sa.func.coalesce(_last(steps.c.at, tables.c.id), tables.c.created).label("at")
        query = sa.select(tables, at, sa.func.coalesce(_last(steps.c.n, tables.c.id), 0))
        return [Listed(*row) for row in self._all(query.order_by(at.desc(), tables.c.id))]

    def require(self, table_id: str) -> None:
        if not table_id.isprintable() or not self._all(sa.select(tables.c.id).where(tables.c.id == table_id)):
            raise Missing("There is no such table.")

    def last_steps(self, table_ids: Collection[str]) -> dict[str, int]:
        query = sa.select(tables.c.id, _last(steps.c.n, tables.c.id)).where(tables.c.id.in_(table_ids))
        return dict(self._all(query))

    def last_step(self, table_id: str) -> int:
        query = self._select(table_id, steps.c.n).order_by(steps.c.n.desc()).limit(1)
        if not table_id.isprintable() or not (found := self._all(query)):
            raise Missing("There is no such table.")
        return int(found[0][0])

    def snapshot(self, table_id: str, n: int) -> bytes:
        chain = self._select(table_id, steps.c.n, steps.c.snapshot).where(steps.c.n.between(n - n % WHOLE_EVERY, n))
        data = b""
        for number, packed in self._all(chain.order_by(steps.c.n)):
            data = unpack(number, packed, data)
        return data

    def since(self, table_id: str, n: int, data: bytes) -> tuple[list[Row], bytes] | None:
        """The steps after `n`, whose snapshot is `data`, and the latest snapshot. None if it is best opened afresh."""
        query = self._select(table_id, steps.c.snapshot, *_ROW).where(steps.c.n >= n)
        found = self._all(query.order_by(steps.c.n).limit(WHOLE_EVERY))
        if not 0 < len(found) < WHOLE_EVERY:
            return None
        for packed, number, *_ in found[1:]:
            data = unpack(number, packed, data)
        return read_rows(row[1:] for row in found[1:]), data

    def tail(self, table_id: str, last: int) -> list[Row]:
        query = self._select(table_id, *_ROW).where(steps.c.n <= last)
        found = self._all(query.order_by(steps.c.n.desc()).limit(2 * TAIL))
        return [row for row in read_rows(reversed(found)) if row.happening.entries]

    def rows(self, table_id: str, start: int = 0, limit: int | None = None, mentioning: str = "") -> list[Row]:
        query = self._select(table_id, *_ROW).where(steps.c.n >= start)
        if mentioning:
            needle = '{"id":' + msgspec.json.encode(mentioning).decode()
            query = query.where(steps.c.happening.contains(needle, autoescape=True))
        return read_rows(self._all(query.order_by(steps.c.n).limit(limit)))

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
        return (found[0][0], read_rows([found[0][1:]])[0]) if found else None

    def add_picture(self, table_id: str, picture_id: str, data: bytes, most: int) -> bool:
        """False if the table already has the `most` pictures."""
        with self.holding(table_id) as connection:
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
        last = _last(steps.c.at, devices.c.table_id).label("last")
        query = sa.select(devices.c.table_id, last).where(devices.c.device == device).order_by(last.desc())
        return [(table_id, at) for table_id, at in self._all(query.limit(limit))]
