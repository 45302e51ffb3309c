import pytest
from msgspec.structs import replace

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.characters import legality
from tablewright.games.knights_and_rifles.state import GM, Condition, Place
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


def laden(load, **more):
    """Valor 2 has Max Lift 5 and Max Load 8. The bastard sword, of Load 2, lies on the ground."""
    table = Table(person(packs="melee/bastard-sword", adjusted={"load": load}), encumbrance=True, **more)
    return table.play("p1", "place:p1", {"item": "g1", "place": "elsewhere"})


def test_no_gear_is_taken_up_past_max_load():
    assert laden(6).play("p1", "place:p1", {"item": "g1", "place": "wielded"}).values()["load"] == 8
    assert laden(6).task("pick-something-up", subject="g1").values()["load"] == 8
    with pytest.raises(Illegal, match="Load 9 would be more than Max Load 8"):
        laden(7).play("p1", "place:p1", {"item": "g1", "place": "wielded"})
    with pytest.raises(Illegal, match="Max Load"):
        laden(7).task("pick-something-up", subject="g1")


def test_nothing_is_handed_to_somebody_who_cannot_carry_it():
    table = Table(person(packs="melee/bastard-sword"), friend=person(adjusted={"load": 7}), encumbrance=True)
    with pytest.raises(Illegal, match="Max Load"):
        table.task("hand-something-over", on="p2")
    assert table.change("p2", adjusted={"load": 6}).task("hand-something-over", on="p2").values("p2")["load"] == 8


@pytest.mark.parametrize(
    ("item", "load", "encumbrance", "place"),
    [
        ("melee/bastard-sword", 6, True, Place.WIELDED),
        ("melee/bastard-sword", 7, True, Place.ELSEWHERE),
        ("melee/bastard-sword", 7, False, Place.WIELDED),
        ("support/light-catapult", 0, True, Place.ELSEWHERE),  # Load 6
        ("armour/battle-3rd", 0, True, Place.WORN),  # Load 6, but its power adds 2 to Max Lift
    ],
)
def test_new_gear_that_is_too_heavy_is_owned_but_not_carried(item, load, encumbrance, place):
    table = Table(person(adjusted={"load": load}), encumbrance=encumbrance)
    table.state.screen.chosen = "p1"
    assert table.play(GM, "take", {"order": item}).hero.build.gear[0].place is place
    assert ("has to leave" in table.story) == (place is Place.ELSEWHERE)


def test_a_suit_on_the_ground_is_not_put_on_past_max_load():
    table = Table(person(packs="armour/plate-4th", adjusted={"load": 6}), encumbrance=True)
    with pytest.raises(Illegal, match="Max Load"):
        table.play("p1", "place:p1", {"item": "g1", "place": "elsewhere"}).task("put-something-on-or-take-it-off")


def test_one_thing_past_max_lift_is_a_fault_of_the_build():
    table = Table(person(packs="support/light-catapult"), encumbrance=True)
    assert "heavier than Max Lift 5" in " ".join(each.text for each in legality.problems(table.state, table.hero))


def test_who_lifts_a_person_is_not_asked_which_thing():
    table = Table(person(4, packs="lights/torches"), friend=person(1))
    table.hero.build = replace(table.hero.build, gear=(replace(table.hero.build.gear[0], place=Place.ELSEWHERE),))
    table.play("p1", "task", {"task": "pick-something-up", "targets": ["p2"]})
    assert "subject" not in table.offers()["roll"].question.fields


def test_a_person_who_is_lifted_is_not_called_it():
    assert "Hero can carry them for 3 turns." in lifted(6, 2).story
