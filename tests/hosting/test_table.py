"""Real dice, and the tally of the table's own."""

from collections import Counter
from contextlib import closing

import pytest

from tablewright.hosting.storage import Storage
from tablewright.hosting.table import read_snapshot
from tests.hosting.tables import offers, refusal, roll_a_challenge, waiting


def about_to_roll(server):
    host, seats = server.demo(seats=2)
    host.do("table.allow_real_dice", True)
    seats[0].do("table.real_dice", True)
    roll_a_challenge(seats)
    return host, *seats


def rolls(player):
    return [line for line in player.look()["log"] if line["dice"]]


def tally(server, table):
    with closing(Storage.in_folder(server.data)) as storage:
        return read_snapshot(storage.snapshot(table, storage.last_step(table))).room.tally


def test_real_dice_need_the_hosts_permission(server):
    _, seats = server.demo(seats=2)
    for offer in ("table.real_dice", "table.allow_real_dice"):
        assert refusal(seats[0].send(offer, True)) == (422, "illegal")
    roll_a_challenge(seats)
    assert not rolls(seats[0])[0]["dice"].get("typed")


def test_typed_die_decides_and_is_marked(server):
    _, ann, bob = about_to_roll(server)
    assert waiting(ann) == ["p1"] and not rolls(ann)
    assert bob.send("real_dice", {"die1": 1}).status_code == 422
    ann.do("real_dice", {"die1": 9})
    (line,) = rolls(bob)
    assert line["dice"] == {"sides": [10], "faces": [9], "typed": True}
    assert "real dice" in line["text"]
    assert "prevailed, 9 against 3" in bob.look()["log"][-1]["text"]


@pytest.mark.parametrize(
    "answer", [{"die1": 0}, {"die1": 11}, {"die1": "9"}, {"die1": 2.5}, {"die1": 1, "die2": 1}, {}]
)
def test_typed_die_must_be_a_face(server, answer):
    _, ann, _ = about_to_roll(server)
    before = ann.look()
    assert refusal(ann.send("real_dice", answer)) == (422, "illegal")
    assert ann.look() == before


def test_withdrawn_permission_also_ends_a_roll_already_asked_for(server):
    host, ann, _ = about_to_roll(server)
    host.do("table.allow_real_dice", False)
    assert "real_dice" not in offers(ann)
    assert ann.send("real_dice", {"die1": 10}).status_code == 422
    ann.do("roll_for_me")
    assert [line["dice"].get("typed", False) for line in rolls(ann)] == [False, False]


def test_tally_counts_public_faces_but_not_typed_or_private_ones(server):
    _, ann, bob = about_to_roll(server)
    ann.do("real_dice", {"die1": 9})
    ann.do("roll_for_me")
    bob.do("table.roll", {"dice": "30d10"})
    ann.do("table.roll", {"dice": "5d10", "private": True})
    faces = Counter(face for line in rolls(bob)[1:] for face in line["dice"]["faces"])
    assert faces.total() == 31
    assert tally(server, ann.table) == {10: [faces[face] for face in range(1, 11)]}
