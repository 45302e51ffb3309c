"""Locating, sneaking, surprise, locks and what the map hides."""

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.maps.fog import revealed
from tablewright.games.knights_and_rifles.state import GM, Condition
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, Table, person

LINE = (100, 0, 100, 100)
DOOR = maps.Door(LINE).id


def watched(hero=None, apart=2, **more):
    table = Table(hero or person(wits=3), apart=apart, **more)
    table.foe.become(Condition.OBLIVIOUS)
    return table


def behind_a_door(**door):
    """A corridor of six squares, with a door east of the hero and a guard at its far end."""
    table = watched(person(wits=3, packs="toolkits/basic-kit"))
    table.state.map = maps.Map("Corridor", 6, 1, maps.Ground.FLOOR * 6, doors=(maps.Door(LINE, **door),))
    table.hero.at, table.foe.at = (0, 0), (5, 0)
    whereabouts.look_around(table.state)
    return table


def known(table):
    return set(table.match.seen_by("p1")["cast"])


def test_locating():
    table = Table(apart=30)
    table.state.levels |= {"illumination": "illumination/weak", "terrain": "terrain/light-woods"}
    check = table.check("locate", "foe", claims=["in plain sight"])
    assert (check.bonus, check.target) == (6, 9 + 2 + 4 + 2)


def test_the_higher_wits_looks_first():
    assert "follow:surprise" in watched().play(GM, "first_sight", None, QUAL).offers()
    table = watched().play(GM, "first_sight", None, (*FAIL, *QUAL))
    assert (table.foe.conditions, table.foe.opening.tasks) == ([], ("surprise", "sneak"))


def test_surprise_stuns_and_starts_turns():
    table = watched(person(3)).task("locate", *QUAL, on="foe").follow("surprise", 1)
    assert (table.foe.conditions, table.state.acting().id) == ([Condition.STUNNED], "p1")


def test_sneaking_carries_both_effect_dice():
    table = watched(apart=200)
    table.hero.along = 198
    table.task("locate", 6, 2, on="foe").hero.along = 0
    table.follow("sneak", *DEC)
    assert (table.hero.along, "follow:surprise" in table.offers()) == ((6 + 2 + 3) * 10, True)


def test_a_failed_sneak_lets_them_look():
    table = watched(apart=20).task("sneak", *FAIL, 6, 6, on="foe")
    assert (table.foe.conditions, table.hero.lost) == ([], 1)


@pytest.mark.parametrize(
    ("dice", "through", "heard"), [(DEC, True, False), ((*QUAL, *FAIL), True, True), ((*FAIL, *FAIL), False, True)]
)
def test_breaking_in(dice, through, heard):
    table = behind_a_door(state=maps.DoorState.LOCKED, security=11)
    assert "Security 11" in table.play("p1", "door", DOOR).story
    table.follow("break-in-or-out", *dice)
    assert ("against 11" in table.story, "foe" in known(table), "Foe: Locate" in table.story) == (True, through, heard)


def test_hacking():
    assert "for 90 turns" in watched().task("hack", 6, 6).story
    assert "Foe: Locate" in watched().task("hack", *FAIL, *FAIL).story


def test_a_shut_door_hides_and_blocks():
    table = behind_a_door()
    assert (known(table), "move" in table.offers()) == ({"p1"}, False)
    with pytest.raises(Illegal):
        table.task("locate", on="foe")
    assert ("Foe comes into sight" in table.play("p1", "door", DOOR).story, known(table)) == (True, {"p1", "foe"})
    assert known(table.play("p1", "door", DOOR)) == {"p1"}


def round_a_corner():
    """A passage runs three squares east and then turns south, where a guard stands. Squares are 2 m."""
    table = watched()
    table.state.map = maps.Map("Passage", 4, 3, "....###.###.".replace(".", maps.Ground.FLOOR))
    table.hero.at, table.foe.at = (0, 0), (3, 2)
    whereabouts.look_around(table.state)
    return table


def test_a_look_past_a_door_or_a_corner_cannot_be_undone_freely():
    assert behind_a_door().match.play("p1", "door", DOOR).exposes == "secret"
    table = round_a_corner()
    table.foe.secret = True
    steps = [table.match.play("p1", "move", {"to": square}) for square in ([3, 0], [0, 0])]
    assert [step.exposes for step in steps] == ["secret", ""]


def test_a_walk_that_a_stranger_cuts_short_counts_only_the_way_gone():
    table = round_a_corner()
    table.state.fog = revealed(table.state.map, table.state.fog, [(3, 0), (3, 1)])
    step = table.match.play("p1", "move", {"to": [3, 1]})
    assert [entry.text() for entry in step.entries] == ["Foe comes into sight.", "Hero moves 6 m."]
    assert (table.hero.at, step.exposes) == ((3, 0), "secret")


def test_a_search_finds_a_secret_door():
    table = behind_a_door(secret=True)
    assert "door" not in table.offers()
    assert "door" in table.task("investigate-the-area", *QUAL).offers()


def test_an_ambush_hides_until_one_moves():
    table = watched().task("ambush", *DEC)
    assert table.check("locate", "p1", by="foe").target == 10 + 3
    assert table.play("p1", "move", {"towards": "away", "metres": 1}).check("locate", "p1", by="foe").target == 10 + 1


@pytest.mark.parametrize("task", ["hide", "blend-in-with-the-crowd"])
def test_vanishing_sets_up_a_blow(task):
    table = watched(apart=10).task(task, 6, 5, on="foe")
    assert ("follow:sneak" in table.offers(), table.check("unarmed-attack", "foe").bonus) == (True, 2 + 5)


def test_a_bungled_theft_is_noticed():
    assert watched().task("pick-pocket", *FAIL, on="foe").foe.conditions == []
