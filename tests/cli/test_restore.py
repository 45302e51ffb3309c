"""`export`, `backup` and `restore`, between installs and between kinds of database."""

import json
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

from tablewright.hosting import archive, transfer
from tablewright.hosting.errors import Unavailable
from tablewright.hosting.storage import Storage
from tablewright.registry import registered
from tests.hosting.tables import EASY, accept, here, inside, waiting
from tests.props.salon import Salon
from tests.saved.make import FOLDER
from tests.servers import Player, play_suggestions
from tests.web.test_notebook import file

SAVED = FOLDER / "format-1" / "change.json"
pytestmark = pytest.mark.filterwarnings("ignore:The base_url")


def listed(run, *where):
    return [table["id"] for table in run("tables", "--json", *where).json()]


@pytest.mark.parametrize("path", sorted(FOLDER.glob(f"format-{archive.FORMAT}/*.json")), ids=lambda path: path.stem)
def test_table_of_each_game_comes_out_of_a_database_as_it_went_in(run, database, tmp_path, path):
    table = run("restore", path, "--database", database, "--json").json()["id"]
    run("export", table, "--out", tmp_path / "again", "--database", database, "--json").json()
    assert json.loads((tmp_path / "again").read_bytes()) == json.loads(path.read_bytes())
    assert stat.S_IMODE((tmp_path / "again").stat().st_mode) == 0o600


@pytest.mark.parametrize("way", ["export", "backup"])
def test_evening_goes_on_elsewhere_with_its_browsers_pictures_keys_and_undo(run, database, tmp_path, way):
    def carry(source, target):
        command = ("export", ann.table) if way == "export" else ("backup",)
        run(*command, "--out", tmp_path / "carried", *source, "--json").json()
        run("restore", tmp_path / "carried", *target, "--json").json()

    with registered(Salon()), inside(tmp_path / "old") as old:
        _, (ann, bob) = old.demo(game="salon")
        page = here(old.http.get(ann.url))
        picture = old.http.post(f"{page}/pictures", content=file()).json()["id"]
        ann.do("notebook.add_secret", {"sort": "handout", "title": "A letter", "picture": picture})
        first = bob.send("table.chat", "Hello", 1, "k").json()
        before, pixels = [ann.look(), bob.look()], old.http.get(f"{page}/pictures/{picture}").content
        carry(("--data", tmp_path / "old"), ("--database", database))
        carry(("--database", database), ("--data", tmp_path / "new"))
        with inside(tmp_path / "new") as new:
            ann.server, bob.server, new.http.cookies = new, new, old.http.cookies
            assert bob.send("table.chat", "Hello", 1, "k").json() == first
            assert [ann.look(), bob.look()] == before
            assert page in new.http.get("/").text
            assert new.http.get(f"{page}/pictures/{picture}").raise_for_status().content == pixels
            ann.do("table.undo")
            assert not ann.look()["view"].get("notebook", {}).get("notes")


def test_restoring_beside_the_original_makes_a_copy_while_the_server_runs(run, server, tmp_path):
    _, (ann, *_) = server.demo()
    ann.do("challenge", EASY)
    run("export", ann.table, "--out", tmp_path / "out", "--data", server.data)
    copy = Player(server, run("restore", tmp_path / "out", "--data", server.data, "--json").json()["id"], ann.token)
    assert copy.table != ann.table and copy.look() == ann.look()
    copy.do("table.undo")
    assert (waiting(copy), waiting(ann)) == (["p1"], ["p2", "p3"])


def test_simulated_game_becomes_a_table_with_a_link_for_its_host(run, server, tmp_path):
    run("simulate", "change", "--games", 1, "--seed", 1, "--max-steps", 30, "--save", tmp_path)
    (saved,) = tmp_path.glob("*.json")
    made = run("restore", saved, "--data", server.data, "--public-url", server.url, "--json").json()
    host = Player(server, made["id"], "")
    host.token = accept(host, {"token": made["host_url"].rpartition("/")[2]}).json()["token"]
    host.do("table.seat", {"seat": waiting(host)[0], "to": "me"})
    play_suggestions([host], 1)


def test_backup_taken_during_play_holds_whole_tables(run, server, tmp_path):
    _, seats = server.demo()
    play_suggestions(seats, 5)
    done = threading.Event()

    def play():
        while not done.is_set():
            play_suggestions(seats, 1)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            for n in range(3):
                run("backup", "--out", tmp_path / str(n), "--data", server.data, "--json").json()
        finally:
            done.set()
        playing.result()
    for n in range(3):
        with transfer.opened_backup(tmp_path / str(n)) as backup:
            record = transfer.export(backup, seats[0].table)
        archive.verify(record)
        assert len(record.steps) >= 5


def test_backup_carries_shelved_things_but_no_key_and_overwrites_nothing(run, database, tmp_path):
    table = run("restore", SAVED, "--database", database, "--json").json()["id"]
    with closing(Storage(database)) as storage:
        storage.shelve("models", "old")
        storage.shelve("models", "mine")
        storage.setting("server-key", "secret")
    assert run("backup", "--out", tmp_path / "backup", "--database", database, "--json").json()["tables"] == 1
    restore = ("restore", tmp_path / "backup", "--data", tmp_path / "new", "--json")
    assert run(*restore).json() == {"restored": [table], "already_here": []}
    with closing(Storage.in_folder(tmp_path / "new")) as storage:
        assert (storage.shelved("models"), storage.setting("server-key", "own")) == ("mine", "own")
        storage.shelve("models", "newer")
        assert run(*restore).json() == {"restored": [], "already_here": [table]}
        assert (storage.shelved("models"), storage.shelved("other")) == ("newer", None)


def altered(change):
    record = json.loads(SAVED.read_bytes())
    change(record)
    return json.dumps(record).encode()


BAD_ARCHIVES = {
    "cut off": (lambda: SAVED.read_bytes()[:-200], "not a whole"),
    "empty": (lambda: b"", "not a whole"),
    "newer": (lambda: altered(lambda a: a.update(tablewright=2, novelty=1)), "format 2"),
    "newer state": (lambda: altered(lambda a: a["end"].update(format=99)), "format 99"),
    "other game": (lambda: altered(lambda a: a.update(game="chess")), "chess"),
    "step missing": (lambda: altered(lambda a: a["table"]["steps"].pop(5)), "damaged"),
    "last steps missing": (lambda: altered(lambda a: a["table"].update(steps=a["table"]["steps"][:9])), "altered"),
    "key twice": (lambda: altered(lambda a: [s.__setitem__(3, "0" * 32) for s in a["table"]["steps"]]), "twice"),
    "no versions": (lambda: altered(lambda a: a["table"]["steps"][4][5].update(versions={})), "altered"),
    "undo to nowhere": (lambda: altered(lambda a: a["table"]["steps"][4][5].update(back_to=99)), "altered"),
    "odd id": (lambda: altered(lambda a: a["table"].update(id="../x")), "table.id"),
}


@pytest.mark.parametrize(("make", "cause"), BAD_ARCHIVES.values(), ids=BAD_ARCHIVES)
def test_bad_archive_is_refused_with_its_cause_and_leaves_nothing(run, tmp_path, make, cause):
    Storage.in_folder(tmp_path).close()
    (tmp_path / "bad").write_bytes(make())
    assert cause in run("restore", tmp_path / "bad", "--data", tmp_path).complaint()
    assert listed(run, "--data", tmp_path) == []


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        *((length, "cut off") for length in (50, -1, -4096, -8192)),
        ("UPDATE alembic_version SET version_num = '99'", "newer"),
        ("DROP TABLE alembic_version", "not Tablewright's"),
    ],
)
def test_bad_backup_is_refused_with_its_cause_and_makes_nothing(run, tmp_path, harm, cause):
    run("restore", SAVED, "--data", tmp_path / "old")
    run("backup", "--out", (backup := tmp_path / "backup"), "--data", tmp_path / "old")
    if isinstance(harm, int):
        backup.write_bytes(backup.read_bytes()[:harm])
    else:
        with closing(sqlite3.connect(backup)) as database, database:
            database.execute(harm)
    assert cause in run("restore", backup, "--data", tmp_path / "new").complaint()
    assert not (tmp_path / "new").exists()


def test_restore_that_fails_half_way_leaves_nothing(run, database, tmp_path):
    def full(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO steps"):
            raise sa.exc.OperationalError(statement, None, OSError("no room"))

    run("restore", SAVED, "--data", tmp_path / "old")
    with closing(Storage(database)) as storage, closing(Storage.in_folder(tmp_path / "old")) as backup:
        sa.event.listen(storage.engine, "after_cursor_execute", full)
        with pytest.raises(Unavailable, match="no room"):
            transfer.restore(storage, archive.read(SAVED))
        with pytest.raises(Unavailable, match="no room"):
            transfer.restore_backup(storage, backup)
    assert listed(run, "--database", database) == []


def test_backup_never_takes_the_place_of_the_database(run, tmp_path):
    table = run("restore", SAVED, "--data", tmp_path, "--json").json()["id"]
    for command in (["backup"], ["export", table]):
        assert "itself" in run(*command, "--out", tmp_path / "tablewright.sqlite", "--data", tmp_path).complaint()
    assert listed(run, "--data", tmp_path) == [table]


def test_database_that_cannot_be_opened_is_explained_without_its_password(run, postgres):
    url = postgres.database().replace("club@", "club:hunter2@") + "typo"
    line = run("tables", "--database", url).complaint()
    assert "does not exist" in line and "hunter2" not in line
