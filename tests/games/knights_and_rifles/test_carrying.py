import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.state import Condition
from tests.games.knights_and_rifles.situations import Table, person

AWAY = {"towards": "away"}


def lifted(*dice, valor=4, **options):
    return Table(person(valor), friend=person(1), **options).task("pick-something-up", *dice, on="p2")


def test_a_qualified_lift_lasts_one_turn_of_moving():
    table = lifted(4, 4).play("p1", "move", AWAY)
    assert (table.hero.along, table.friend.along, table.hero.grip) == (-8, -8, None)
    assert table.play("p1", "move", AWAY).friend.along == -8


def test_a_decisive_lift_lasts_a_turn_more_for_each_pip():
    assert lifted(6, 2).play("p1", "move", AWAY).friend.along == -3 * 8


def test_the_strong_carry_until_they_put_down():
    table = lifted(valor=5).play("p1", "move", AWAY).play("p1", "move", AWAY)
    assert table.friend.along == -2 * 4 * 9
    assert table.play("p1", "put_down").play("p1", "move", AWAY).friend.along == -2 * 4 * 9


def test_somebody_carried_is_load_five():
    table = lifted(4, 4, encumbrance=True)
    assert (table.values()["load"], table.values()["move"]) == (5, 7)
    assert table.play("p1", "put_down").values()["move"] == 8


def test_in_battle_they_are_carried_through_the_next_turn():
    table = Table(person(4)).battle()
    table.foe.along = 30
    body = table.add("body", conditions=[Condition.UNCONSCIOUS])
    table.task("pick-something-up", 4, 4, on="body").end_turn().end_turn().play("p1", "move", AWAY)
    assert (body.along, table.end_turn().hero.grip) == (-8, None)


def test_an_opponent_who_stands_is_not_carried_off():
    assert Table(person(4)).task("pick-something-up", 4, 4, on="foe").hero.grip is None


def test_walking_off_ends_being_carried():
    assert lifted(6, 2).play("p2", "move", AWAY).hero.grip is None


def test_no_load_stays_with_the_form_that_did_the_lifting():
    hero = (table := lifted(6, 2)).hero
    hero.build, hero.forms, hero.true_form = person(), [hero.build], hero.build
    table.play("p1", "put_down")
    assert (table.hero.forms, table.hero.true_form) == ([person(4)], person(4))


def test_somebody_carried_crosses_the_map():
    table = Table(person(5), friend=person(1))
    table.state.map = maps.Map("A hall", 30, 3, "." * 90)
    table.hero.at, table.friend.at, table.foe.at = (1, 1), (0, 1), (29, 1)
    whereabouts.look_around(table.state)
    table.task("pick-something-up", on="p2").play("p1", "move", {"to": [9, 1]})
    assert (table.hero.at, whereabouts.distance(table.state, table.hero, table.friend) <= 3) == ((9, 1), True)


def test_nobody_is_lifted_past_max_load():
    def table(load):
        return Table(person(4, adjusted={"load": load}), friend=person(), encumbrance=True)

    assert table(5).task("pick-something-up", 4, 4, on="p2").values()["load"] == 10
    with pytest.raises(Illegal, match="Max Load"):
        table(6).task("pick-something-up", on="p2")
