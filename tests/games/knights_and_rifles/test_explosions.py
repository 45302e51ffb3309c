import pytest

from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.shelves import WEAPONS
from tablewright.games.knights_and_rifles.explosions import effective_impact
from tablewright.games.knights_and_rifles.state import GM, Condition
from tests.games.knights_and_rifles.expeditions import BEST, HIGH, Expedition
from tests.games.knights_and_rifles.situations import FAIL, QUAL, person


def modern(hero=None, **more):
    return Expedition(hero, period=Period.MID_INFORMATION, **more)


@pytest.mark.parametrize(
    ("impact", "metres", "effective"),
    [
        (25, 3, 25),
        (25, 4, 15),
        (25, 15, 15),
        (25, 16, 10),
        (25, 30, 10),
        (25, 60, 5),
        (25, 61, 0),
        (7, 0, 7),
        (4, 31, 0),
    ],
)
def test_effective_impact_within_a_radius_of_thirty(impact, metres, effective):
    assert effective_impact(impact, 30, metres) == effective


def test_an_explosion_attacks_everybody_within_twice_its_radius_and_then_slams():
    bomb = WEAPONS["grenades/grenade-1st"]
    table = modern(apart=2 * bomb.blast_radius)
    table.play(GM, "explode", {"what": bomb.id, "on": "foe"}, (*QUAL, *QUAL, *FAIL))
    assert table.rolled("Explosive Attack") == [(8 + 5, 9), (2 + bomb.blast_impact, 9)]
    assert table.hero.lost == 5


def test_a_wall_shelters_from_a_blast():
    table = modern().outdoors((1, 1), (2, 1))
    table.state.map = maps.Map("Yard", 20, 20, table.state.map.ground, walls=(maps.Wall((200, 0, 200, 900)),))
    table.begun(GM, "explode", {"what": "grenades/grenade-1st", "square": "c2"})
    assert [line for line in table.story.splitlines() if "Explosive Attack on Hero" in line] == []
    assert len(table.rolled("Explosive Attack")) == 1


def test_a_thrown_grenade_is_gone_and_reaches_twenty_metres_for_each_valor():
    table = modern(person(holds="grenades/grenade-1st"), apart=41)
    assert "attack:g1" not in table.offers()
    table.foe.along = 40
    table.begun("p1", "attack:g1", {"target": "foe"}, (*BEST, *FAIL))
    assert (table.gear, len(table.rolled("Explosive Attack")), table.rolled("Weapon Hit")) == ([], 1, [])


def test_a_charge_goes_off_on_the_clock_and_somebody_can_smother_it():
    table = modern(person(packs="grenades/grenade-1st"), apart=3).play("p1", "charge", {"what": "g1", "turns": 1})
    table.task("drop-down", *QUAL, smother=True).begun(GM, "time", {"amount": 1, "unit": "turn"})
    assert [against for _, against in table.rolled("Explosive Attack")] == [7]
    assert (table.foe.lost, table.state.world.hazards) == (0, [])


def test_a_nuclear_blast_irradiates_ten_times_as_far_as_its_radiation():
    bomb = WEAPONS["nuclear/neutron-warhead-1-kt"]
    table = modern(apart=10 * bomb.radiation).begun(GM, "explode", {"what": bomb.id, "on": "foe"}, HIGH)
    assert table.rolled("Resist Radiation")[0] == (12, 7 + 1)


@pytest.mark.parametrize(("light", "rolls"), [("bright", 1), ("weak", 2)])
def test_a_flash_stuns_further_in_the_dark_and_the_forewarned_resist_better(light, rolls):
    table = modern(person(holds="tactical/flash-grenade"), apart=10)
    table.state.levels["illumination"] = f"illumination/{light}"
    table.attack(*BEST, *HIGH * rolls)
    assert table.rolled("Resist Stun") == [(14, 9), (12, 9)][-rolls:]


def test_smoke_is_darkness_for_a_die_of_turns():
    table = modern(person(holds="tactical/smoke-grenade"), apart=10)
    clear = table.check("locate", "foe").target
    table.attack(*BEST, 3)
    assert table.check("locate", "foe").target > clear
    assert table.wait(3, "turn").check("locate", "foe").target == clear


def test_pepper_spray_stuns_and_is_used_up():
    table = modern(person(holds="tactical/pepper-spray")).attack(*HIGH, *FAIL)
    assert table.rolled("Ranged Attack") == [(10 + 2 + 1, 9 + 3)]
    assert (Condition.STUNNED in table.foe.conditions, table.gear) == (True, [])
