"""A helmet of its own has its own Armor and keywords."""

import pytest

from tablewright.games.knights_and_rifles.battle.hits import hit_on
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.damage.locations import EYES, FACE, HEAD, TORSO
from tablewright.games.knights_and_rifles.tasks.reckoning import reckon
from tests.games.knights_and_rifles.expeditions import Expedition
from tests.games.knights_and_rifles.situations import person, sheet

PLASTIC, SEALED = "helmets/plastic", "helmets/composite; suit tactical-7th"


def hit(location, suit, helmet, weapon="early-ranged/longbow-4th"):
    """What the hit has beyond its Impact, and the Armor that it meets. Bare, that is 9."""
    table = Expedition(person(holds=weapon), person(wears=suit), period=Period.LATE_COSMIC)
    attack = table.give(helmet, to="foe").attempt("ranged-attack", "foe", subject="g1")
    arm = attack.sheet.arms["g1"]
    check = reckon(hit_on(attack, table.hero, table.foe, arm, location)).check
    return check.bonus - arm.facts["impact"], check.target


def test_an_arrow_finds_the_fabric_of_a_vest_but_not_of_the_helmet_over_it():
    assert [hit(place, "armour/ballistic-5th", PLASTIC) for place in (TORSO, HEAD)] == [(6, 19), (0, 15)]


def test_a_helmet_is_hard_on_a_bare_body():
    assert [hit(place, "", PLASTIC, "melee/crowbar") for place in (TORSO, HEAD)] == [(2, 9), (0, 15)]


@pytest.mark.parametrize(
    ("suit", "helmet", "face", "eyes"),
    [("", SEALED, 28, 9), ("armour/tactical-7th", SEALED, 28, 28), ("armour/tactical-7th", PLASTIC, 9, 9)],
)
def test_the_face_needs_a_full_helmet_and_the_eyes_both_parts_sealed(suit, helmet, face, eyes):
    assert [hit(place, suit, helmet)[1] for place in (FACE, EYES)] == [face, eyes]


def test_an_open_helmet_unseals_a_suit():
    assert [sheet(person(wears=f"armour/tactical-7th {more}")).values["sealed"] for more in ("", PLASTIC)] == [1, 0]


def test_natural_armor_does_not_add_to_a_helmet():
    assert sheet(person(has="armor::2", wears=PLASTIC)).values["head_armor"] == 9 + 6
