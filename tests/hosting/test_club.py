"""Keys, and what happens when a rule or the database fails."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

import tablewright
from tablewright.games.change import challenges, edits
from tablewright.hosting.club import Club
from tablewright.hosting.errors import Missing, Unavailable
from tablewright.hosting.storage import Storage
from tests.hosting.tables import EASY, inside, refusal, story, view, waiting


@pytest.mark.parametrize(("offer", "answer"), [("challenge", EASY), ("table.chat", "Hello"), ("name", "Orb")])
def test_repeated_key_gets_its_first_reply_and_does_nothing(server, offer, answer):
    _, (ann, bob, _) = server.demo()
    seen = ann.look()["version"]
    first = ann.send(offer, answer, seen, "k")
    bob.do("table.chat", "Later")
    before = ann.look()
    again = ann.send(offer, answer, seen, "k")
    assert (again.status_code, again.json()) == (200, first.json())
    assert ann.look() == before


def test_repeated_key_with_another_body_is_refused(server):
    _, (ann, *_) = server.demo()
    ann.send("table.chat", "Hello", 1, "k")
    before = ann.look()
    for offer, answer, version in ("table.chat", "Bye", 1), ("name", "Hello", 1), ("table.chat", "Hello", 2):
        assert refusal(ann.send(offer, answer, version, "k")) == (422, "key_reused")
    assert ann.look() == before


def test_order_of_an_answers_fields_makes_no_other_body(server):
    _, (ann, *_) = server.demo()
    first = ann.send("challenge", {"level": 1, "aim": "Fly"}, 1, "k")
    assert ann.send("challenge", {"aim": "Fly", "level": 1}, 1, "k").json() == first.json()


def test_seats_have_their_own_keys_and_a_refusal_spends_none(server):
    _, (ann, bob, _) = server.demo()
    assert ann.send("table.chat", "", key="k").status_code == 422
    assert [seat.send("table.chat", "Hello", 1, "k").status_code for seat in (ann, bob)] == [200, 200]
    assert story(ann).count("Hello") == 2


def test_key_sent_many_times_at_once_has_one_effect(server):
    _, (ann, *_) = server.demo()
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: ann.send("table.roll", {"dice": "d6"}, 1, "k"), range(8)))
    assert {(reply.status_code, reply.text) for reply in replies} == {(200, replies[0].text)}
    assert sum("rolled d6" in text for text in story(ann)) == 1


def test_key_holds_when_its_command_changed_the_senders_seat(server):
    host, (ann, bob, _) = server.demo()
    ann.do("table.whisper", {"to": "p2", "text": "Bye"})
    for player, offer, answer in (host, "table.add_seat", "me"), (ann, "table.leave", None):
        seen = player.look()["version"]
        first, again = (player.send(offer, answer, seen, "k") for _ in range(2))
        assert (again.status_code, again.json()) == (200, first.json())
    assert len(view(bob)["groups"]) == 4


def test_bug_in_a_rule_rolls_the_step_back_and_leaves_the_table_playable(tmp_path, monkeypatch):
    def faulty(contest):
        contest.title = "Half changed"
        raise ZeroDivisionError("private detail")

    with inside(tmp_path) as server:
        _, (ann, bob) = server.demo(seats=2)
        ann.do("challenge", EASY)
        before = bob.look()
        with monkeypatch.context() as patch:
            patch.setattr(challenges, "score", faulty)
            response = bob.send("pass", key="k")
        assert refusal(response) == (500, "rule_failed") and "private detail" not in response.text
        assert bob.look() == before
        assert bob.send("pass", key="k").status_code == 200


def test_state_that_would_not_decode_is_never_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(edits, "setattr", lambda world, name, _: setattr(world, name, 7), raising=False)
    with inside(tmp_path) as server:
        _, (ann, *_) = server.demo()
        before = ann.look()
        assert refusal(ann.send("name", "Orb")) == (500, "rule_failed")
        assert ann.look() == before


def test_failed_commit_is_not_acknowledged_and_not_shown(tmp_path):
    def full(_):
        raise sa.exc.OperationalError("COMMIT", None, OSError("database or disk is full"))

    with inside(tmp_path) as server:
        _, (ann, bob, _) = server.demo()
        before = bob.look()
        sa.event.listen(server.storage.engine, "commit", full)
        assert refusal(ann.send("challenge", EASY, 1, "k")) == (503, "unavailable")
        assert refusal(server.http.post("/api/tables", json={"game": "change"})) == (503, "unavailable")
        sa.event.remove(server.storage.engine, "commit", full)
        assert bob.look() == before
        assert ann.send("challenge", EASY, 1, "k").status_code == 200
        assert waiting(bob) == ["p2", "p3"]


def with_club(folder, scenario):
    async def run(storage):
        club = Club(storage, 0)
        ids = [(await club.create(tablewright.new("change", demo=True), lambda table: None))[0] for _ in range(3)]
        try:
            await scenario(club, ids)
        finally:
            await club.close()

    with closing(Storage.in_folder(folder)) as storage:
        asyncio.run(run(storage))


def test_one_tables_failure_spares_the_others_in_its_transaction(tmp_path):
    async def at_once(kind, work, *arguments):
        return work(*arguments)

    async def scenario(club, ids):
        club.chores.usually_light = at_once
        commit, sizes = club.storage.commit, []

        def fussy(writes):
            sizes.append(len(writes))
            if any(write.table_id == ids[1] for write in writes):
                raise Unavailable("No.")
            commit(writes)

        club.storage.commit = fussy
        changes = [club.change(table_id, lambda table: table.say("Hello")) for table_id in ids]
        results = await asyncio.gather(*changes, return_exceptions=True)
        assert sizes[0] == 3
        assert [isinstance(result, Unavailable) for result in results] == [False, True, False]
        assert [club.storage.last_step(table_id) for table_id in ids] == [2, 1, 2]

    with_club(tmp_path, scenario)


def test_table_keeps_one_lock_while_people_queue_for_it_after_a_failure(tmp_path):
    async def scenario(club, ids):
        commit = club.storage.commit

        def fail_once(writes):
            club.storage.commit = commit
            raise Unavailable("No.")

        def say():
            return club.change(ids[0], lambda table: table.say("Hello"))

        async def fail_then_go_on():
            with pytest.raises(Unavailable):
                await say()
            club.shelf.tidy(())
            await say()

        club.storage.commit = fail_once
        await asyncio.gather(fail_then_go_on(), say())
        assert club.storage.last_step(ids[0]) == 3
        with pytest.raises(Missing):
            await club.change("another", lambda table: None)

    with_club(tmp_path, scenario)
