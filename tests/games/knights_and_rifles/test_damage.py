"""Stamina, thresholds, states, hit locations and Determination."""

import pytest
from msgspec.structs import replace

from tablewright.games.knights_and_rifles.damage.locations import by_die
from tablewright.games.knights_and_rifles.state import Condition, Side
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, Table, person

SWORD, REVOLVER = "melee/sword-3rd", "small-arms/revolver"
# A mortal wound rolls its Caution, its Defense and its time; a qualified roll against coma rolls when it repeats.
MORTAL, LINGERS = (1, 1, 6), (*QUAL, 1)
STURDY = {"stamina": 99, "critical_wound": 50}


def duel(weapon=REVOLVER, foe=None, **options):
    """The hero has Valor 3 and goes first."""
    return Table(person(3, holds=weapon), foe or person(printed=STURDY), **options).battle()


@pytest.mark.parametrize("kind", ["harm", "trauma", "fatigue"])
def test_only_damage_at_stamina_0_threatens_unconsciousness(kind):
    table = Table().hurt(7, what=kind).hurt(7, what=kind)
    assert (table.stamina(), table.has(), table.check("resist-stun").bonus) == (0, set(), 1)
    table.hurt(1, *QUAL, what=kind)
    assert ("9 against 9" in table.story, table.hero.out) == (True, False)
    assert (table.hurt(1, what="heal").check("resist-stun").bonus, table.hurt(99, what="heal").stamina()) == (2, 13)


def test_fatigue_has_no_thresholds():
    table = Table().hurt(12, what="fatigue")
    assert (table.has(), table.hero.conditions) == (set(), [])


def test_weakness_lasts_until_stamina_is_full_and_adds_to_exhaustion():
    table = Table(person(has="oversensitive")).hurt(7).hurt(6)
    assert table.check("resist-coma").bonus == 0
    assert table.hurt(12, what="heal").hero.conditions == [Condition.WEAKENED]
    assert table.hurt(1, what="heal").hero.conditions == []


def test_harm_that_is_no_hit_fails_an_organ():
    table = Table().hurt(8, *MORTAL)
    assert (table.has(), table.hero.conditions) == ({"~immanent-organ-failure"}, [])


def test_serious_trauma_is_the_victims_choice():
    assert Table().hurt(8, what="trauma").answer("Gloominess").has() == {"~gloominess"}


def test_critical_damage_knocks_out_until_stamina_is_full():
    table = Table().hurt(12, what="trauma").answer("Loner", *LINGERS)
    assert (table.hero.out, table.timer("resist-coma"), table.timer("wake")) == (True, 60, None)
    assert table.hurt(12, 3, what="heal").wait(2, "minute").hero.out
    assert not table.wait(1, "minute").hero.out


def test_critical_damage_at_stamina_0_skips_the_roll_to_stay_awake():
    table = Table().hurt(13, what="fatigue").hurt(12, *MORTAL, *LINGERS)
    assert ("Resist Unconsciousness" in table.story, "9 against 9" in table.story) == (False, True)


def test_a_mortal_wound_leaves_no_respite():
    assert Table().hurt(12, *MORTAL, *FAIL, *FAIL).hero.dead
    table = Table().hurt(12, what="trauma").answer("Loner", *FAIL, 4)
    assert (table.hero.dead, table.timer("resist-death")) == (False, 40)


@pytest.mark.parametrize(
    ("face", "bonus", "gives"),
    [
        (1, 0, "crippled-leg"),
        (2, 0, "crippled-arm"),
        (3, 0, "serious-injury"),
        (4, 0, "serious-injury"),
        (5, 2, "inner-bleeding serious-injury"),
        (6, 4, "dazed serious-injury"),
    ],
)
def test_hit_locations(face, bonus, gives):
    table = duel(hit_locations=True).attack(6, 2, face, *QUAL, *(MORTAL if "serious" in gives else (1,)))
    assert (table.foe.lost, table.has("foe")) == (8 + bonus, {f"~{key}" for key in gives.split()})


def test_a_light_hit_cripples_nothing_but_the_bonus_can_make_it_serious():
    assert duel(hit_locations=True).attack(*QUAL, 1, *QUAL).has("foe") == set()
    assert "~inner-bleeding" in duel(hit_locations=True).attack(*QUAL, 5, *QUAL, *MORTAL).has("foe")


@pytest.mark.parametrize(
    ("aim", "weapon", "target", "harm", "gives"),
    [
        ("face", REVOLVER, 13, 8, "dazed serious-injury"),
        ("neck", REVOLVER, 14, 8, "serious-injury"),
        ("neck", "melee/crowbar", 14, 8, "dazed"),
        ("eyes", REVOLVER, 15, 10, "crippled-eye dazed serious-injury"),
    ],
)
def test_aimed_hits(aim, weapon, target, harm, gives):
    table = duel(weapon, hit_locations=True).change(qualities=person(has="master:ranged-attack").qualities)
    table.attack(5, 5, *QUAL, *MORTAL * ("serious" in gives), aim=aim)
    assert f"against {target}" in table.story
    assert (table.foe.lost, table.has("foe")) == (harm, {f"~{key}" for key in gives.split()})


def test_a_critical_hit_takes_the_eye_for_good():
    table = duel(foe=person(printed={"stamina": 99}), hit_locations=True)
    assert "crippled-eye" in table.attack(6, 6, *QUAL, *MORTAL, 5, 5, 1, aim="eyes").has("foe")


@pytest.mark.parametrize(
    ("body", "places"),
    [
        ({"arms": 0, "wings": True}, "leg wing wing torso"),
        ({"wings": True}, "leg arm wing torso"),
        ({"arms": 0}, "leg leg torso torso"),
        ({"legs": 0}, "torso arm torso torso"),
    ],
)
def test_other_bodies(body, places):
    assert [place.name for place in by_die(person(**body))] == [*places.split(), "vitals", "head"]


@pytest.mark.parametrize(
    ("suit", "aim", "armor"),
    [
        ("armour/plate-3rd", "torso", 14),
        ("armour/plate-3rd", "face", 9),
        ("armour/plate-4th", "face", 15),
        ("armour/plate-4th", "eyes", 9),
        ("armour/tactical-7th", "eyes", 28),
    ],
)
def test_what_armour_leaves_bare(suit, aim, armor):
    forecast = (
        duel(foe=person(wears=suit), hit_locations=True).offers()["attack:g1"].foresee({"target": "foe", "aim": aim})
    )
    assert f"against {armor} Armor" in forecast.working[2]


def test_partial_armour_leaves_the_limbs_bare():
    table = duel(foe=person(wears="armour/plate-3rd"), hit_locations=True)
    suit = table.foe.build.gear[0]
    table.change("foe", gear=(replace(suit, own=replace(suit.item, keywords=("partial",))),))
    offer = table.offers()["attack:g1"]
    armors = [offer.foresee({"target": "foe", "aim": aim}).working[2] for aim in ("leg", "arm", "torso")]
    assert [line.rpartition("against ")[2] for line in armors] == ["9 Armor", "9 Armor", "14 Armor"]


def test_aiming_low():
    assert duel(hit_locations=True, aim_low=True).attack(6, 2, 2, aim="low").foe.lost == 0
    assert duel(hit_locations=True, aim_low=True).attack(6, 2, 3, *QUAL, 1, aim="low").has("foe") == {"~crippled-leg"}


def test_a_dirty_wound_festers_without_first_aid():
    def wounded():
        table = Table(foe=person(1))
        table.state.dirty = True
        table.attack(*QUAL, *QUAL, 1, arm="unarmed", by="foe", on="p1").play("gm", "end_battle")
        return table

    assert "Resist Contagion" in wounded().wait(29, "minute").wait(1, "minute", *DEC).story
    assert wounded().call("first-aid", *QUAL, on="p1").wait(1, "hour").timer("dirty_wound") is None


def test_a_decisive_serious_cut_can_sever():
    table = duel(SWORD, hit_locations=True).attack(*QUAL, 2, *DEC, 1, *FAIL, 1)
    assert ("against 6: failure" in table.story, table.has("foe")) == (True, {"~crippled-arm", "crippled-arm"})
    assert "Amputation" not in duel(SWORD, hit_locations=True).attack(*DEC, 1, *QUAL, 1).story
    assert "Amputation" in duel(SWORD, hit_locations=True, easy_amputation=True).attack(*DEC, 1, *QUAL, 1, 6, 6).story


def test_a_strong_beam_sets_alight():
    assert "~burning" in duel("small-arms/beam-pistol").attack(*QUAL, *DEC, *MORTAL, 1).has("foe")
    assert "~burning" not in duel("small-arms/beam-pistol").attack(*QUAL, *QUAL, *MORTAL).has("foe")


def test_a_destroyer_erases_at_a_critical_wound():
    assert "is erased" in duel("small-arms/destroyer-pistol", person()).attack(*QUAL, *QUAL).story


def test_overkill():
    assert Table(overkill=True).hurt(18).hero.dead
    assert (
        not Table(overkill=True)
        .hurt(
            17,
            *MORTAL,
            *LINGERS,
        )
        .hero.dead
    )
    assert Table(person(has="oversensitive"), overkill=True).hurt(2).hurt(2, what="trauma").hero.conditions == []
    assert [Table(overkill=True).hurt(amount).hero.lost for amount in (2, 3)] == [0, 3]


def test_each_point_of_determination_buys_one_thing_and_never_stamina():
    table = Table(person(has="oversensitive"), determination=4, overkill=True).hurt(18)
    for _ in ("death", "organ failure", "weakness", "unconsciousness"):
        table.play("p1", "determination")
    assert (table.hero.determination, table.hero.conditions, table.stamina()) == (0, [], 0)
    assert table.has() == {"oversensitive"}


def test_a_standing_pass_answers_for_rerolls_but_never_for_a_wound():
    assert Table(determination=1).task("free-form", *FAIL).match.prompt.passes_for("p1")
    assert not Table(determination=1).hurt(8).match.prompt.passes_for("p1")


def test_objects():
    table = Table()
    table.add("door", person(2, 0, 0, thing=True), Side.BYSTANDERS)
    door = table.hurt(9, what="trauma", whom="door").gain("dazed", whom="door").state.cast["door"]
    assert (door.lost, table.has("door")) == (0, set())
    assert table.hurt(8, 6, whom="door").has("door") == {"~immanent-structural-failure"}
    assert table.hurt(1, whom="door").hurt(1, *FAIL, whom="door").state.cast["door"].dead


@pytest.mark.parametrize(("place", "side", "limb"), [(1, 3, "left leg"), (2, 4, "right arm")])
def test_the_side_of_a_crippled_limb_is_rolled(place, side, limb):
    assert limb in duel(hit_locations=True).attack(6, 2, place, *QUAL, side).story
