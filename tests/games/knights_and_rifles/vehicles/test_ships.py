import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.maps import Facing
from tablewright.games.knights_and_rifles.state import GM
from tests.games.knights_and_rifles.expeditions import BEST, Expedition
from tests.games.knights_and_rifles.situations import person


def guns(table):
    return [key for key in table.offers() if key.startswith("attack:gun")]


def fire(table, word, target):
    return table.play("p1", next(key for key in guns(table) if word in key), {"target": target.id}, BEST)


def until_it_arrives(table):
    """The turns that it takes."""
    start = table.state.battle.turn
    while table.state.world.flights:
        table.begun(table.state.acting().player, "end_turn")
    return table.state.battle.turn - start


def at_sea(own, other, along):
    table = Expedition(person(valor=6), apart=9000)
    target = table.summon(f"vehicles/{other}")
    target.along = along
    return table, table.ride(f"vehicles/{own}"), target


@pytest.mark.parametrize(("facing", "clear"), [(Facing.WEST, False), (Facing.NORTH, True)])
def test_a_torpedo_misses_a_ship_that_leaves_its_course_by_half_its_turning(facing, clear):
    table, _, ship = at_sea("submarine", "destroyer", 600)
    ship.helm.speed = 15
    fire(table.fight(), "torpedo", ship)
    ship.helm.facing = facing
    until_it_arrives(table)
    assert ("is clear of the Torpedo" in table.story, "Explosive Attack" in table.story) == (clear, not clear)


def test_a_depth_charge_has_only_the_depth_to_sink():
    table, _, submarine = at_sea("destroyer", "submarine", -35)
    submarine.height = -14
    assert until_it_arrives(fire(table.fight(), "bomb", submarine)) == 1


def test_a_submarine_under_water_has_only_torpedoes_and_below_ten_metres_is_blind():
    table, submarine, ship = at_sea("submarine", "destroyer", 600)
    assert any("cannon" in key for key in guns(table))
    submarine.height = table.hero.height = -11
    assert ["torpedo" in key for key in guns(table)] == [True]
    with pytest.raises(Illegal, match="periscope"):
        table.task("locate", on=ship.id)


def test_aiming_the_weapons_of_a_vehicle_gives_two():
    table, _, _ = at_sea("submarine", "destroyer", 600)
    assert [boon.add for boon in table.task("aim").hero.boons] == [2]


def test_an_ftl_drive_needs_escape_speed_takes_a_hundred_turns_and_bars_attacks():
    table, ship, pursuer = at_sea("space-fighter", "space-shuttle", 500)
    table.state.levels["terrain"], ship.helm.speed = "terrain/space", 7999
    assert "ftl" not in table.offers()
    ship.helm.speed = 20_000
    assert [option.id for option in table.offers()["ftl"].question.options] == ["tiny", "small"]
    assert guns(table.play("p1", "ftl", "small").wait(99, "turn"))
    assert not guns(table.wait(1, "turn"))
    assert not table.attempt("ranged-attack", ship.id, by=pursuer.id)["in_sight"]
    assert guns(table.play("p1", "ftl").wait(100, "turn"))


def test_the_gm_can_set_a_ship_in_ftl():
    table, ship, _ = at_sea("space-fighter", "space-shuttle", 500)
    assert table.play(GM, f"helm:{ship.id}", {"facing": "east", "speed": 0, "ftl": True}).state.cast[ship.id].helm.ftl


@pytest.mark.parametrize(("depth", "by_ear", "found"), [(10, False, True), (11, False, False), (11, True, True)])
def test_below_periscope_depth_a_submarine_is_located_only_by_ear(depth, by_ear, found):
    table, _, submarine = at_sea("destroyer", "submarine", 5)
    submarine.height = -depth
    table.play("p1", "task", {"task": "locate", "targets": [submarine.id]}).begun(
        "p1", "roll", {"by_ear": by_ear}, BEST
    )
    assert (table.hero.opening is not None) == found
