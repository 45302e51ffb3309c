"""A faction turn goes on while the other players are away."""

import pytest

from tablewright.games.to_serve_the_earth.sheets import Part, Upgrade
from tablewright.games.to_serve_the_earth.state import Chore
from tests.games.to_serve_the_earth.situations import ids, points, sizes, turn, unit

AWAY = {"habit": "stay_out", "trusting": True, "obliging": True, "steadfast": True}


def alone(*dice, **options):
    match = turn(*dice, any_order=True, **options)
    for seat in ("p1", "p3", "p4"):
        match.play(seat, "habits", AWAY)
    return match


def attack(match):
    (picket := unit(match, "Third Picket")).at = "A63"
    match.play("p2", "attack", {"clash": f"{picket.id}>{unit(match, 'Docents').id}", "take": True})


def test_an_absent_defender_fights_on_with_lasting_parts_and_refuses_terms():
    match = alone(5, 5, 1, 1, 1, 1, 1, *(1, 1, 1, 1, 1, 1, 5, 5, 5), 1, 1, 1)
    match.state.players["p2"].karma, match.state.players["p3"].darma = 0, 1
    unit(match, "Docents").parts = [
        Part("a", "Pike", "", [Upgrade.ENHANCES]),
        Part("b", "Mine", "", [Upgrade.ONE_TIME]),
    ]
    attack(match)
    match.play("p2", "round", {})
    assert ([sizes(cast) for cast in match.state.casts], list(match.waiting)) == ([(2, 2), (2, 1)], ["p2"])
    assert len(unit(match, "Docents").parts) == 2
    match.play("p2", "round", {"course": "terms"})
    assert (match.suspended, match.state.hexes["A64"].claims, points(match, "p3")) == (False, ["p2"], (6, 2, 1))


def test_an_absent_defender_accepts_karma_that_asks_no_favour():
    match = alone(1, 1, 1, 1, 1, 5)
    match.state.players["p2"].karma = 0
    match.play("p1", "habits", AWAY | {"habit": "help"})
    attack(match)
    match.play("p2", "round", {})
    assert (points(match, "p1"), match.state.sides[1].consequence) == ((5, 0, 1), 0)


def test_an_absent_defender_takes_three_risk_when_both_break():
    match = alone(1, 1, 5, 5, 1, 5, *(1, 1, 5, 1, 1, 5), *(1, 1, 5, 1, 1, 1, 1, 1), *[1] * 5)
    match.state.players["p2"].karma = 0
    match.state.faction("p3").stats["Membership"] = 1
    attack(match)
    for offer, answer in (("round", {}), ("round", {"course": "fight"}), ("roll", {"risk": 1})):
        while "pass" in ids(match, "p2"):
            match.play("p2", "pass")
        match.play("p2", offer, answer)
    assert [sizes(cast) for cast in match.state.casts] == [(1, 1), (3, 3)]


def test_standing_approval_covers_contested_land_special_facilities_facts_and_map_problems():
    match = alone(sure_building=True)
    match.state.players["p2"].darma = 1
    (crew := unit(match, "Sappers")).at = "A73"
    match.play("p2", "cultivate", f"{crew.id}@A73")
    match.play("p2", "build", {"job": f"{crew.id}@A73", "plan": "Special", "name": "Jammer"})
    match.play("p2", "fact", "It rains")
    match.state.owe("p2", Chore.PROBLEM, 1)
    match.play("p2", "problem", {"at": "A73", "text": "Rats"})
    hex_ = match.state.hexes["A73"]
    assert (hex_.facilities[0].name, hex_.problems[-1].text, match.state.facts) == ("Jammer", "Rats", ["It rains"])


@pytest.mark.parametrize(("any_order", "may"), [(False, False), (True, True)])
def test_a_faction_acts_out_of_turn_only_with_the_option(any_order, may):
    assert ("work" in ids(turn(any_order=any_order), "p3")) is may
