import pytest

from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.fields import field_of
from tablewright.games.knights_and_rifles.maps import Facing, Ground
from tablewright.games.knights_and_rifles.state import GM, Condition, Side
from tablewright.games.knights_and_rifles.vehicles import crew
from tests.games.knights_and_rifles.expeditions import BEST, HIGH, Expedition
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, person

PROPULSION, WEAPON = 4, 6


def facing(what, weapon="small-arms/pistol", manned=False, **options):
    """The hero is 20 m in front of a vehicle."""
    table = Expedition(person(holds=weapon), apart=20, period=Period.LATE_INFORMATION, **options)
    vehicle = table.summon(f"vehicles/{what}", side="bystanders")
    if manned:
        crew.embark(table.state, table.foe, vehicle)
    return table, vehicle


@pytest.mark.parametrize(("way", "armor"), [(Facing.WEST, 50), (Facing.NORTH, 45), (Facing.EAST, 40)])
def test_the_arc_of_the_attacker_selects_the_armor(way, armor):
    table, apc = facing("tracked-apc")
    apc.helm.facing = way
    assert table.attack(*QUAL, *FAIL, on=apc.id).rolled("Weapon Hit")[0][1] == armor + 1


def test_from_above_a_hit_meets_the_general_armor():
    table, apc = facing("tracked-apc")
    table.hero.height = 20
    assert table.attack(*HIGH, *FAIL, on=apc.id).rolled("Weapon Hit")[0][1] == 40 + 2


def test_defense_is_seven_less_size_at_rest_and_otherwise_that_of_the_driver_and_the_evasion():
    table, car = facing("sedan", manned=True)
    assert table.attempt("ranged-attack", car.id)["target.defense"] == 7 - 2
    car.helm.speed = 60
    assert table.check("ranged-attack", car.id, subject="g1").target == 9 - 3 + 5  # 20 m and half of 60 are 50 m


def test_a_closed_vehicle_takes_the_hits_aimed_at_those_inside():
    table, _ = facing("truck", manned=True)
    assert "Weapon Hit on Truck" in table.attack(*HIGH, *FAIL).story


@pytest.mark.parametrize(
    ("what", "claim", "armor"),
    [
        ("carriage", "through-a-window", 9),
        ("sedan", "through-a-window", 13),
        ("assault-helicopter", "through-a-window", 22),
        ("armored-car", "behind-a-vision-slit", 9),
        ("main-battle-tank", "behind-a-vision-slit", 60),
    ],
)
def test_windows_slits_and_optics(what, claim, armor):
    table, _ = facing(what, manned=True)
    table.foe.along = table.state.cast[table.foe.aboard].along = 2
    table.play("p1", "task", {"task": "ranged-attack", "targets": ["foe"]})
    assert table.begun("p1", "roll", {"claims": [claim]}, (*HIGH, *FAIL)).rolled("Weapon Hit")[0][1] == armor


def test_a_turret_hit_on_a_tank_dooms_it_and_slams_its_crew():
    table, tank = facing("main-battle-tank", "", hit_locations=True)
    table.play(GM, "brew.gear", {"name": "Gun", "impact": "70", "damage": "17", "accuracy": "9", "range": "500"})
    for number in range(4):
        crew.embark(table.state, table.add(f"crew{number}", person(wears="armour/war"), Side.BYSTANDERS), tank)
    tank.helm.speed = 1
    table.give("Gun").attack(*QUAL, 2, 6, 2, 2, 5, *(3, *FAIL) * 4, on=tank.id)
    assert (table.stamina(tank.id), tank.conditions) == (21, [Condition.WEAKENED])
    assert (table.has(tank.id), round(table.timer("collapses", tank.id))) == ({"~immanent-structural-failure"}, 60)
    assert [total for total, _ in table.rolled("Slam Hit")] == [2 + 10] * 4


def shelled(what, damage, location, *dice):
    table, vehicle = facing(what, "", manned=True, hit_locations=True)
    vehicle.helm.speed = 1
    table.play(GM, "brew.gear", {"name": "Gun", "impact": "90", "damage": str(damage), "accuracy": "9", "range": "500"})
    return table.give("Gun").attack(*QUAL, location, *QUAL, *dice, on=vehicle.id), vehicle


@pytest.mark.parametrize(
    ("location", "damage", "restriction"),
    [(3, 14, "reduced-speed"), (4, 14, "reduced-speed"), (4, 18, "immobilized"), (5, 12, "difficult-to-control")],
)
def test_a_serious_hit_breaks_the_part_that_it_lands_on(location, damage, restriction):
    table, car = shelled("armored-car", damage, location, 1)
    assert (table.has(car.id), car.out) == ({f"~{restriction}"}, False)


def test_a_destroyed_weapon_cannot_fire():
    table, _ = shelled("armored-car", 12, WEAPON, 1)
    table.state.screen.chosen = "foe"
    assert not any(key.startswith("attack:gun") for key in table.offers(GM))


def test_an_occupant_may_be_hurt_and_stunned():
    table, _ = shelled("armored-car", 14, 3, 3, 4)
    assert (table.foe.lost, table.foe.conditions) == (4, [Condition.STUNNED])


def test_critical_damage_wrecks_a_vehicle_which_explodes_on_a_one():
    table, car = facing("compact")
    table.hero.along, table.foe.along = -500, 500
    table.begun(GM, "inflict", {"whom": [car.id], "what": "harm", "amount": 18}, (3, 1, *FAIL))
    assert car.out
    assert table.rolled("Explosive Attack")[0][0] == 2 + 5 * 1 + 5


@pytest.mark.parametrize(("damage", "restrictions"), [(19, set()), (20, {"~reduced-speed"})])
def test_sails_ignore_all_but_critical_damage(damage, restrictions):
    table, brig = shelled("brig", damage, PROPULSION, *(FAIL if restrictions else ()))
    assert (table.rolled("Weapon Hit")[0][1], table.has(brig.id)) == (7 + 4 + 1, restrictions)


def test_a_gun_fires_only_in_its_arc_and_then_reloads():
    table = Expedition(person(valor=3), apart=100).outdoors((5, 5), (15, 5), Ground.WATER)
    frigate = table.ride("vehicles/frigate")

    def guns():
        return [key for key in table.offers() if key.startswith("attack:gun")]

    assert guns() == []
    frigate.helm.facing = Facing.NORTH
    table.fight()
    (broadside,) = guns()
    table.play("p1", broadside, {"target": "foe", "volley": 10}, FAIL).end_turn()
    assert table.rolled("Ranged Attack")[0][0] == 2 + 3 + 1 + 5
    assert guns() == []


def test_angling_a_field_strengthens_one_side_and_weakens_the_rest():
    table = Expedition(person(spirit=4), person(holds="small-arms/laser-rifle-2nd"), apart=5)
    ship = table.ride("vehicles/space-destroyer")
    even = ship.force_field.armor
    table.task("angle-force-field", *DEC, side=0)
    for table.foe.along in (5, -5):
        table.attack(*HIGH, *FAIL, on=ship.id, by="foe")
    assert [against - 1 for _, against in table.rolled("Weapon Hit")] == [even + 5 + 3, even - 5]


def test_the_field_of_a_vehicle_regains_a_tenth_each_hour():
    table, ship = facing("space-destroyer")
    whole = ship.force_field.stamina
    ship.force_field.lost, ship.force_field.since = whole, table.state.clock
    assert field_of(table.state, ship) is None
    assert field_of(table.wait(2, "hour").state, ship).lost == whole * 8 // 10


def test_a_depth_charge_sinks_seven_metres_a_turn():
    table = Expedition(person(valor=3), apart=900)
    submarine = table.summon("vehicles/submarine")
    table.ride("vehicles/destroyer")
    submarine.along, submarine.height = -2, -20
    table.fight()
    drop = next(key for key in table.offers() if "bomb" in key)
    table.play("p1", drop, {"target": submarine.id}, BEST)
    assert [each.flown for each in table.state.world.flights] == [7]
