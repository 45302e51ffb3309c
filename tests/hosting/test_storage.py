import itertools
import sqlite3
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tablewright.engine.refusals import Unreadable
from tablewright.engine.runner import Runner
from tablewright.hosting.schema import metadata
from tablewright.hosting.storage import Storage
from tests.hosting.tables import EASY, eventually, inside, refusal, waiting
from tests.servers import play_suggestions


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / "tablewright.sqlite")) as database, database:
        return database.execute(statement, values).fetchall()


def whole_log(player):
    lines = []
    while (page := player.look(after=lines[-1]["version"] if lines else 0))["log"]:
        lines += page["log"]
    return lines


def move_to(server, *players):
    for player in players:
        player.server = server


def test_migrations_make_the_schema_that_the_code_declares(tmp_path):
    for _ in range(2):
        Storage.in_folder(tmp_path).close()
    engine = sa.create_engine(f"sqlite:///{tmp_path / 'tablewright.sqlite'}")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_database_of_a_newer_release_is_refused(tmp_path):
    Storage.in_folder(tmp_path).close()
    sql(tmp_path, "UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(Unreadable, match="newer"):
        Storage.in_folder(tmp_path)


def test_evening_stopped_in_mid_challenge_goes_on_after_a_restart(own_server):
    host, seats = own_server.demo()
    ann, bob, cat = seats
    ann.do("challenge", {"level": 2, "traits": ["t1-p1"]})
    cat.do("name", "Orb")
    first = bob.send("table.chat", "Next week?", 1, "k")
    bob.do("pass")
    before = [player.look() for player in (host, *seats)]
    own_server.stop()
    own_server.start()
    assert [player.look() for player in (host, *seats)] == before
    assert bob.send("table.chat", "Next week?", 1, "k").json() == first.json()
    assert bob.send("table.chat", "Tomorrow?", 1, "k").status_code == 422
    assert bob.look() == before[2]
    bob.do("table.undo")
    assert waiting(ann) == ["p2", "p3"]
    play_suggestions(seats, 15)


def test_kill_under_load_loses_no_acknowledged_command_and_applies_none_twice(own_server):
    players = [seat for _ in range(3) for seat in own_server.demo(seats=2)[1]]
    acknowledged, killed = [], threading.Event()

    def chatter(player):
        """Gives the command that was on its way when the server died."""
        numbers = itertools.count()
        while True:
            text = f"#{players.index(player)}.{next(numbers)}"
            try:
                player.send("table.chat", text, 1, text).raise_for_status()
                acknowledged.append(text)
                if move := player.suggestion():
                    player.send(**move)
            except httpx.TransportError:
                assert killed.is_set()
                return text

    def said():
        return Counter(line["text"] for one in players[::2] for line in whole_log(one) if line["kind"] == "chat")

    with ThreadPoolExecutor(len(players)) as pool:
        jobs = [pool.submit(chatter, player) for player in players]
        try:
            eventually(lambda: len(acknowledged) >= 150)
        finally:
            killed.set()
            own_server.kill()
        in_doubt = [job.result() for job in jobs]
    own_server.start()
    assert set(acknowledged) <= set(said())
    for player, text in zip(players, in_doubt, strict=True):
        player.send("table.chat", text, 1, text).raise_for_status()
    assert said() == Counter({*acknowledged, *in_doubt})
    for first in range(0, len(players), 2):
        play_suggestions(players[first : first + 2], 3)


def test_opening_a_table_between_actions_runs_no_rules(tmp_path, monkeypatch):
    with inside(tmp_path) as server:
        _, seats = server.demo()
        while seats[0].look()["view"]["turn"] < 3:
            play_suggestions(seats, 1)
        before = seats[0].look()
    monkeypatch.setattr(Runner, "apply", None)
    monkeypatch.setattr(Runner, "play", None)
    with inside(tmp_path) as server:
        move_to(server, *seats)
        assert seats[0].look() == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET snapshot = substr(snapshot, 1, 20) WHERE table_id = ? AND n = 2",
        "UPDATE steps SET happening = '{' WHERE table_id = ? AND n = 2",
        "DELETE FROM steps WHERE table_id = ? AND n = 2",
    ],
)
def test_damaged_table_is_reported_and_blocks_no_other(tmp_path, damage):
    with inside(tmp_path) as server:
        (_, (hurt, *_)), (_, (well, *_)) = server.demo(), server.demo()
        for player in (hurt, well):
            player.do("challenge", EASY)
            server.http.get(player.url)
        cookies = server.http.cookies
    sql(tmp_path, damage, hurt.table)
    with inside(tmp_path) as server:
        move_to(server, hurt, well)
        assert refusal(hurt.request("GET")) == (500, "unreadable")
        well.do("table.chat", "Still here")
        server.http.cookies = cookies
        home = server.http.get("/").raise_for_status().text
        assert well.table in home and "cannot be opened" in home


def test_history_is_far_smaller_than_its_snapshots(server):
    _, seats = server.demo()
    play_suggestions(seats, 60)
    table = seats[0].table
    ((stored,),) = sql(server.data, "SELECT sum(length(snapshot)) FROM steps WHERE table_id = ?", table)
    with closing(Storage.in_folder(server.data)) as storage:
        assert stored * 10 < sum(len(storage.snapshot(table, n)) for n in range(62))
