from random import Random

import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.maps import Facing
from tablewright.games.knights_and_rifles.state import GM, Condition
from tests.games.knights_and_rifles.expeditions import BEST, HIGH, Expedition
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, person


def driving(what="sedan", hero=None, **helm):
    table = Expedition(hero or person(valor=3), apart=5000)
    return table, table.ride(f"vehicles/{what}", **helm)


def drive(table, *dice, **choices):
    return table.play("p1", "drive", choices, dice)


def test_getting_on_takes_the_controls_and_getting_off_leaves_them():
    table = Expedition()
    car = table.summon("vehicles/sedan", side="party")
    assert "drive" not in table.offers()
    offers = table.play("p1", "board", car.id).offers()
    assert ("drive" in offers, "move" in offers) == (True, False)
    assert "move" in table.play("p1", "alight").offers()


def test_riders_go_with_a_vehicle_that_the_gm_moves():
    table = Expedition().outdoors()
    car = table.ride("vehicles/sedan")
    assert table.play(GM, f"put:{car.id}", {"at": [7, 7]}).hero.at == (7, 7)
    assert table.play(GM, "map.ready", {"which": "toll-bridge"}).hero.at == car.at


def test_speed_changes_before_the_move_and_again_after_it():
    table, car = driving()
    drive(table, change=10)
    assert (car.along, table.hero.along, car.helm.speed) == (10, 10, 20)


def test_a_vehicle_cannot_gain_more_than_its_acceleration_except_downhill():
    table, _ = driving()
    with pytest.raises(Illegal, match="at most 10"):
        drive(table, change=11)
    assert drive(table, change=15, slope=5).hero.along == 15


def test_a_car_at_55_goes_four_squares_turns_and_goes_one_more():
    table = Expedition(person(valor=3)).outdoors()
    car = table.ride("vehicles/sedan", speed=55)
    drive(table, *DEC, turn=2, after=40)
    assert table.rolled("Turn the Vehicle") == [(9 + 3, 6 + 6)]
    assert (car.at, table.hero.at, car.helm.facing, car.helm.speed) == ((5, 11), (5, 11), Facing.SOUTH, 0)


def test_a_qualified_turn_comes_at_the_end_of_the_move_and_sheds_its_angle():
    table = Expedition(person(valor=3)).outdoors()
    car = table.ride("vehicles/sedan", speed=60)
    drive(table, *QUAL, turn=-1)
    assert (car.at, car.helm.facing, car.helm.speed) == ((7, 10), Facing.NORTH_EAST, 15)


def test_a_failed_turn_risks_control_and_then_a_spin():
    table, car = driving(speed=100)
    drive(table, *FAIL, *FAIL, 3, 6, turn=1)
    assert table.rolled("Avoid Losing Control") == [(2 + 3 - 2, 6)]
    assert (car.along, car.helm.facing, car.helm.wild) == (100, Facing.SOUTH_WEST, True)


@pytest.mark.parametrize(("speed", "modifier"), [(49, 0), (50, -1), (299, -5), (300, -5), (500, -7)])
def test_speed_makes_control_harder(speed, modifier):
    assert driving("sports-car", speed=speed)[0].check("avoid-losing-control").bonus == 3 + modifier


def test_barely_keeping_control_tires_driver_and_vehicle():
    table, car = driving(speed=20)
    table.call("avoid-losing-control", *QUAL, 4)
    assert (table.hero.lost, car.lost) == (4, 4)


def test_a_ship_must_run_straight_before_it_turns():
    with pytest.raises(Illegal, match="must run 100 m"):
        drive(driving("frigate", speed=12)[0], turn=1)


def test_in_battle_a_vehicle_covers_its_speed_though_nobody_drives():
    table, car = driving(speed=30)
    table.fight().end_turn().end_turn()
    assert (car.along, table.hero.along) == (30, 30)


def test_a_head_on_crash_adds_the_speeds_and_slams_both():
    table = Expedition(person(valor=3)).outdoors()
    truck = table.summon("vehicles/truck", side="bystanders")
    truck.at, truck.helm.speed = (3, 10), 10
    car = table.ride("vehicles/sedan", speed=40)
    table.begun("p1", "drive", {}, (*FAIL, *FAIL))
    assert "at speed 50: Impact 22" in table.story  # 3 + 50 ÷ 10, and the car's Valor 2 + 6 × Size 2
    assert [against for _, against in table.rolled("Slam Hit")][:1] == [16]
    assert "Slam Hit on Truck" in table.story
    assert (car.at, car.helm.speed) == ((2, 10), 0)


def test_a_boat_keeps_to_the_water():
    table = Expedition().outdoors(ground=maps.Ground.GRASS)
    boat = table.ride("vehicles/motorboat", speed=20)
    assert "way blocked" in drive(table, *DEC).story
    assert boat.at == (1, 10)


def test_at_rest_a_car_can_reverse_and_a_motorcycle_cannot():
    table, car = driving()
    table.play("p1", "reverse", {"metres": 15})
    assert (car.along, "reverse" in driving("motorcycle")[0].offers()) == (-15, False)


def test_a_climb_shortens_the_move_and_costs_speed():
    table, plane = driving("biplane", speed=120)
    drive(table, rise=2)
    assert (plane.height, plane.along, plane.helm.speed) == (2, 108, 110)


def test_a_steep_dive_risks_control_and_a_failure_loses_its_speed_in_height():
    table, plane = driving("biplane", speed=100)
    plane.height = table.hero.height = 500
    assert drive(table, *FAIL, rise=-11).hero.height == 400


def test_a_fixed_wing_slower_than_its_turning_sinks():
    table, plane = driving("biplane", speed=60)
    plane.height = table.hero.height = 500
    table.fight().end_turn().end_turn(*DEC)
    assert (plane.height, len(table.rolled("Avoid Losing Control"))) == (440, 1)


@pytest.mark.parametrize(("dice", "wear"), [(DEC, 0), (QUAL, 2)])
def test_landing(dice, wear):
    table, plane = driving("biplane", speed=100)
    plane.height = 500
    table.task("land-aircraft", *dice)
    assert (plane.height, plane.helm.speed, plane.lost) == (0, 0, wear)


def test_piloting_covers_two_hundred_metres_for_each_point_of_top_speed():
    assert f"covers {(4 * 35 + 3 * 3) * 200:,} m" in driving()[0].task("piloting", *DEC).story


def test_a_vehicle_that_is_difficult_to_control_turns_at_two_less():
    table, car = driving(speed=55)
    assert table.gain("difficult-to-control", whom=car.id).check("turn-the-vehicle", turn=1).bonus == 3 - 2


def test_outmaneuvering_brings_every_weapon_to_bear():
    table, _ = driving("frigate", speed=10)
    table.foe.along = -200
    assert not any(key.startswith("attack:gun") for key in table.offers())
    assert any(key.startswith("attack:gun") for key in table.task("outmaneuver", *QUAL, on="foe").offers())


def test_a_space_chase_in_long_turns():
    table = Expedition(person(valor=4), person(valor=3))
    table.state.levels["terrain"], table.state.world.long_turns = "terrain/space", True
    shuttle, freighter = table.ride("vehicles/space-shuttle"), table.summon("vehicles/space-freighter")
    freighter.along = 2_000_000
    table.play(GM, f"helm:{freighter.id}", {"facing": "west", "speed": 0, "driver": "foe"}).fight()
    seen = []
    for turn in range(3):
        drive(table, change=20_000)
        table.play(GM, "drive", {"change": 10_000, "turn": None if turn else 4}, () if turn else (4, 5))
        seen.append(
            [metres // 1000 for metres in (freighter.along - shuttle.along, shuttle.helm.speed, freighter.helm.speed)]
        )
    assert table.rolled("Turn the Vehicle") == [(20, 20)]
    assert seen == [[1990, 40, 20], [1960, 80, 40], [1910, 120, 60]]


def test_a_rider_moves_at_the_pace_of_the_mount():
    table = Expedition(apart=500)
    horse = table.ride("animals/horse-light")
    table.play("p1", "ride", {"towards": "foe"})
    assert table.hero.along == horse.along == 4 * table.values(horse.id)["move"]


def test_a_mounted_charge_runs_twice_the_move_of_the_mount_and_takes_it_along():
    table = Expedition(person(valor=4, holds="melee/sword-3rd"), apart=20)
    horse = table.ride("animals/horse-light")
    table.begun("p1", "task", {"task": "charge-attack", "targets": ["foe"]}).begun("p1", "roll", {}, (*BEST, *FAIL))
    assert table.hero.along == horse.along == 18
    assert table.rolled("Weapon Hit")[0][0] == 2 + (3 + 4) + (3 + 1)


def test_trampling_needs_a_larger_mount_and_slams():
    table = Expedition(apart=8)
    with pytest.raises(Illegal, match="not smaller"):
        table.task("trampling", on="foe")
    horse = table.ride("animals/horse-heavy")
    table.task("trampling", 6, 1, *HIGH, on="foe")
    assert table.foe.lost == table.values(horse.id)["valor"] + 1


def test_a_rider_who_loses_control_may_fall():
    table, _ = driving("motorcycle", speed=20)
    table.begun(GM, "call", {"who": "p1", "task": "avoid-losing-control", "targets": []})
    table.begun(GM, "roll", {}, (*FAIL, *FAIL))
    assert (table.hero.aboard, Condition.PRONE in table.hero.conditions or table.hero.lost > 0) == ("", True)


@pytest.mark.parametrize("what", ["space-fighter", "jet-fighter", "grav-car", "frigate", "submarine", "sedan"])
def test_random_play_finds_legal_ways_to_drive(what):
    question, rng = driving(what)[0].offers()["drive"].question, Random(0)
    assert {question.parse(question.sample(rng)).task for _ in range(20)} == {"accelerate"}
    assert not any(question.parse({}).given.values())


def test_an_unreliable_car_stalls_on_a_one_and_otherwise_runs_for_hours():
    table, car = driving()
    drive(table.gain("unreliable", whom=car.id), 1, 3, 2, change=5)
    assert ("stalls" in table.story, car.helm.speed) == (True, 0)
    drive(drive(table.wait(4, "turn"), 2, 1, 1, change=5))
    assert car.helm.speed > 0
