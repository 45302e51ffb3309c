"""Tables saved by earlier releases, and migrations that are cut short."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa

from tablewright.engine.refusals import Unreadable
from tablewright.hosting import archive, schema, transfer, upgrades
from tablewright.hosting.database import Database
from tablewright.hosting.storage import FILE_NAME, Storage
from tablewright.registry import find_game, game_ids
from tests.hosting.tables import inside, refusal
from tests.saved.make import FOLDER, seen
from tests.servers import Player, play_suggestions

SAVED = sorted(FOLDER.glob("format-*/*.json"))
pytestmark = pytest.mark.filterwarnings("ignore:The base_url")


def people(server, path):
    """Each with what they saw when the table was saved."""
    table, saw = json.loads(path.read_bytes())["table"]["id"], json.loads(path.with_suffix(".seen").read_bytes())
    return {Player(server, table, token): sight for token, sight in saw.items()}


def test_every_game_has_a_saved_table_of_todays_format():
    saved = {path.stem for path in SAVED if path.parent.name == f"format-{archive.FORMAT}"}
    assert saved >= set(game_ids()), "Run python -m tests.saved.make GAME"


@pytest.mark.parametrize("path", SAVED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_saved_table_opens_in_mid_action_as_it_was_and_plays_on(tmp_path, path):
    record, written = archive.read(path), json.loads(path.read_bytes())["end"]
    with inside(tmp_path) as server:
        transfer.restore(server.storage, record)
        players = people(server, path)
        assert [seen(player) for player in players] == list(players.values())
        club, table = server.http.app.state.club, record.table.id
        match = server.http.blocking_portal.call(club.read, table, lambda table: table.match.copy(), "")
        assert match.suspended and not match.disputed
        if written["format"] == find_game(record.game).format:
            assert json.loads(bytes(match.save().state)) == written["state"]
        play_suggestions(players, 5)


def test_one_odd_record_stops_no_other_table_from_opening(tmp_path):
    for hurt in SAVED:
        with inside(tmp_path / hurt.parent.name / hurt.stem) as server:
            ids = {path: transfer.restore(server.storage, archive.read(path)).id for path in SAVED}
            with server.storage.transaction(writes=True) as connection:
                odd = schema.steps.update().where(schema.steps.c.table_id == ids[hurt]).values(snapshot=b"odd")
                connection.execute(odd)
            for path in SAVED:
                response = next(iter(people(server, path))).request("GET")
                assert refusal(response) == (500, "unreadable") if path == hurt else response.is_success


def as_first_released(url, folder):
    """Fill an empty database with the saved tables, in schema 1."""
    with closing(Storage.in_folder(folder)) as today, closing(Database(url)) as old:
        for path in SAVED:
            transfer.restore(today, archive.read(path))
        with today.transaction() as source, old.transaction(writes=True) as target:
            upgrades.migrate(target, "1")
            for table in (schema.tables, schema.steps, schema.devices):
                upgrades.copy_rows(source, table.select(), target, table)


def contents(url):
    with closing(Database(url)) as database, database.transaction() as connection:
        steps = connection.execute(schema.steps.select()).all()
        return upgrades.revision_of(connection), set(sa.inspect(connection).get_table_names()), set(steps)


# Each child is killed one statement later than the last, until one gets through. Forking spares their imports.
KILL_AT_EACH_STEP = """
import itertools, os, signal, sys
from pathlib import Path
import alembic.command, psycopg, sqlalchemy as sa
from tablewright.hosting.storage import Storage

def step(connection, cursor=None, statement="COMMIT", *_):
    ours = connection.engine.url.database == sa.make_url(sys.argv[1]).database
    changes = statement.split()[0] in ("CREATE", "ALTER", "INSERT", "UPDATE")
    connection.changed = changes or getattr(connection, "changed", False)
    if ours and (changes or (statement == "COMMIT" and connection.changed)) and next(steps) == last:
        os.kill(os.getpid(), signal.SIGKILL)

sa.event.listen(sa.Engine, "before_cursor_execute", step)
sa.event.listen(sa.Engine, "commit", step)
for last in itertools.count():
    steps = itertools.count()
    if not os.fork():
        Storage(sys.argv[1], Path(sys.argv[2]) / str(last)).close()
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
    if not sys.stdin.readline():
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It kills forked processes.")
def test_migration_killed_at_each_step_rolls_back_and_its_backup_restores(database, tmp_path):
    as_first_released(database, tmp_path / "today")
    before, kills = contents(database), 0
    command = [sys.executable, "-c", KILL_AT_EACH_STEP, database, tmp_path / "backups"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as upgrader:
        while (status := int(upgrader.stdout.readline())) == -signal.SIGKILL:
            assert contents(database) == before
            kills += 1
            upgrader.stdin.write("\n")
    # Two migrations, each with a table to make and a version to note, and the commit.
    assert status == 0 and kills >= 5
    assert contents(database)[::2] == (schema.REVISION, before[2])
    backups = sorted(tmp_path.glob("backups/*/schema-1-*.sqlite"))
    assert len(backups) == kills + 1
    assert all(contents(upgrades.sqlite_url(backup)) == before for backup in backups)
    with inside(tmp_path / "fresh") as server, transfer.opened_backup(backups[0]) as backup:
        transfer.restore_backup(server.storage, backup)
        for path in SAVED:
            assert all(seen(player) == saw for player, saw in people(server, path).items())


def test_nothing_is_migrated_without_a_backup(database, tmp_path):
    as_first_released(database, tmp_path / "today")
    (tmp_path / "backups").touch()
    with pytest.raises(Unreadable, match="no backup could be made"):
        Storage(database, tmp_path / "backups")
    assert contents(database)[0] == "1"


def test_backup_can_be_served_as_it_is_and_a_current_database_needs_none(tmp_path):
    (data := tmp_path / "data").mkdir()
    as_first_released(upgrades.sqlite_url(data / FILE_NAME), tmp_path / "today")
    for _ in range(2):
        Storage.in_folder(data).close()
    (backup,) = (data / "backups").iterdir()
    (tmp_path / "back").mkdir()
    shutil.copy(backup, tmp_path / "back" / FILE_NAME)
    with inside(tmp_path / "back") as server:
        assert all(seen(player) == saw for player, saw in people(server, SAVED[0]).items())
