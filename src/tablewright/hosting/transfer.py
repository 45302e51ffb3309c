"""Moving tables out of a database and into one. A restore is one transaction, and overwrites nothing."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from tablewright.engine.cup import Cup
from tablewright.engine.match import Match
from tablewright.engine.refusals import Unreadable
from tablewright.hosting import commands, seating, upgrades
from tablewright.hosting.archive import FORMAT, Archive, Hosted, Moment, StoredStep
from tablewright.hosting.database import Clash
from tablewright.hosting.errors import Unavailable
from tablewright.hosting.room import SPECTATOR
from tablewright.hosting.schema import BELONGINGS, REVISION, SHELVED, devices, pictures, settings, steps, tables
from tablewright.hosting.storage import SET_IF_UNSET, Storage, Write, new_id, read_rows, unpack
from tablewright.hosting.table import load_match, read_snapshot
from tablewright.registry import find_game

_SQLITE = b"SQLite format 3\0"


class Restored(NamedTuple):
    """`invitation` makes its holder the host, for a table that comes without people."""

    id: str
    was: str = ""
    invitation: str = ""


def _ends(hosted: Hosted) -> tuple[bytes, bytes]:
    """The first and last snapshots. Each one between is checked on the way."""
    first = last = unpack(0, hosted.steps[0].snapshot, b"")
    for n, step in enumerate(hosted.steps[1:], 1):
        last = unpack(n, step.snapshot, last)
    return first, last


def export(storage: Storage, table_id: str) -> Archive:
    """It holds every secret of the game, and no token."""
    storage.require(table_id)
    with storage.transaction(lengthy=True) as connection:
        found = connection.execute(steps.select().where(steps.c.table_id == table_id).order_by(steps.c.n)).all()
        browsers = connection.execute(sa.select(devices.c.device).where(devices.c.table_id == table_id)).scalars().all()
        shown = connection.execute(pictures.select().where(pictures.c.table_id == table_id)).all()
    if not found or found[-1].n != len(found) - 1:
        raise Unreadable("This table is damaged: some of its steps are missing.")
    rows = read_rows((row.n, row.at, row.happening, row.chapter, row.undone) for row in found)
    stored = [
        StoredStep(row.at, row.chapter, row.undone, raw.command_key, raw.command, row.happening, raw.snapshot)
        for row, raw in zip(rows, found, strict=True)
    ]
    hosted = Hosted(table_id, stored, sorted(browsers), dict(sorted((row.id, row.data) for row in shown)))
    start, end = (read_snapshot(data).match for data in _ends(hosted))
    moments: list[Moment] = []
    played = {0: 0}
    for row in rows[1:]:
        # Rows that only note a token or a browser are no steps of the game.
        if (did := row.happening).events or did.entries:
            moments.append(Moment(did.events, did.entries, did.back_to and played[did.back_to], row.undone))
        played[row.n] = len(moments)
    return Archive(FORMAT, start.game, start, rows[0].happening.entries, moments, end, hosted)


def _free_id(connection: sa.Connection, wanted: str) -> str:
    return new_id() if connection.execute(tables.select().where(tables.c.id == wanted)).first() else wanted


def check(archive: Archive) -> None:
    """Raise unless the archive's table would open."""
    if archive.table is None:
        return
    for n, step in enumerate(archive.table.steps):
        did = step.happening
        if SPECTATOR not in did.versions or not (did.back_to is None or 0 <= did.back_to < n):
            raise Unreadable(f"This archive has been altered: step {n} of its table makes no sense.")
    snapshot = read_snapshot(_ends(archive.table)[1])
    load_match(snapshot)
    stored, told = (msgspec.json.decode(msgspec.json.encode(saved)) for saved in (snapshot.match, archive.end))
    if stored != told or snapshot.match.game != archive.game:
        raise Unreadable("This archive has been altered: its table does not end where its game does.")


def restore(storage: Storage, archive: Archive) -> Restored:
    """Its people's links go on working. If its id is taken, it comes back as a copy with another."""
    if (hosted := archive.table) is None:
        return _host(storage, archive)
    try:
        with storage.transaction(writes=True, lengthy=True) as connection:
            own = {"table_id": (table_id := _free_id(connection, hosted.id))}
            connection.execute(tables.insert(), {"id": table_id, "game": archive.game, "created": hosted.steps[0].at})
            rows = [
                msgspec.structs.asdict(step) | own | {"n": n, "happening": msgspec.json.encode(step.happening).decode()}
                for n, step in enumerate(hosted.steps)
            ]
            connection.execute(steps.insert(), rows)
            for device in hosted.devices:
                connection.execute(devices.insert(), own | {"device": device})
            for picture_id, data in hosted.pictures.items():
                connection.execute(pictures.insert(), own | {"id": picture_id, "data": data})
    except Clash:
        raise Unreadable("This archive has been altered: it holds a command or a browser twice.") from None
    return Restored(table_id, hosted.id)


def _host(storage: Storage, archive: Archive) -> Restored:
    """A simulated game goes on from where it stopped, with its story so far and with dice that nobody can foresee."""
    match = Match.load(find_game(archive.game), msgspec.structs.replace(archive.end, cup=Cup()))
    table = commands.new_table(new_id(), match, lambda _: b"")
    with table.transaction("") as rows:
        table.record(list(archive.entries()))
        invitation = seating.let_back_in(table, seating.admit(table, "The host", host=True))
        table.record()
    storage.commit([Write(table.id, b"", rows, new_game=archive.game)])
    return Restored(table.id, invitation=invitation)


def recover(storage: Storage, table_id: str) -> str:
    """A new invitation to be the host. It is safe while servers run."""
    storage.require(table_id)
    with storage.holding(table_id) as connection:
        table = commands.stored_table(storage, table_id)
        before, host = table.snapshot, seating.host_of(table)
        with table.transaction("") as rows:
            invitation = seating.let_back_in(table, host)
            table.say(f"Whoever runs the server gave {host.name} a new link.")
        storage.write(connection, [Write(table_id, before, rows)])
    return invitation


def is_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


@contextmanager
def opened_backup(path: Path) -> Iterator[Storage]:
    """A checked copy with today's schema. The file itself is not touched."""
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "backup.sqlite"
        # The database of a server that was killed has its latest moves in a second file.
        for suffix in ("", "-wal") if Path(f"{path}-wal").exists() else ("",):
            shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
        try:
            with closing(sqlite3.connect(copy)) as database:
                page = database.execute("PRAGMA page_size").fetchone()[0]
                if copy.stat().st_size % page:
                    raise sqlite3.DatabaseError("it ends in the middle of a page")
                if (verdict := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(verdict)
                names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
                if not {"alembic_version", "tables", "steps"} <= names:
                    raise Unreadable(f"{path} is a database, but not Tablewright's.")
                revision = str(database.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
        except sqlite3.Error as error:
            raise Unreadable(f"{path} is cut off or damaged: {error}.") from error
        if not revision.isdecimal() or int(revision) > int(REVISION):
            raise Unreadable(f"{path} has schema {revision}, from a newer Tablewright; this one reads {REVISION}.")
        with closing(Storage(upgrades.sqlite_url(copy))) as backup:
            yield backup


def restore_backup(storage: Storage, backup: Storage) -> tuple[list[str], list[str]]:
    """Give the ids of the tables that came back, and of those left alone because they are here already."""
    try:
        with backup.transaction() as source, storage.transaction(writes=True, lengthy=True) as target:
            here = set(target.execute(sa.select(tables.c.id)).scalars())
            found = source.execute(sa.select(tables.c.id).order_by(tables.c.created, tables.c.id)).scalars().all()
            for table_id in (wanted := [table_id for table_id in found if table_id not in here]):
                upgrades.copy_rows(source, tables.select().where(tables.c.id == table_id), target, tables)
                for part in BELONGINGS:
                    upgrades.copy_rows(source, part.select().where(part.c.table_id == table_id), target, part)
            for kept in source.execute(settings.select().where(settings.c.name.startswith(SHELVED))).mappings():
                target.execute(SET_IF_UNSET, dict(kept))
    except Clash:
        raise Unavailable("Somebody else restored the same tables just then. Nothing was changed.") from None
    return wanted, [table_id for table_id in found if table_id in here]
