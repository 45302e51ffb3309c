"""Tasks about weapons, shields and radios in hand."""

import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.state import Place
from tests.games.knights_and_rifles.expeditions import HIGH, Expedition
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, person

AXE = "melee/great-axe-3rd"


def test_a_shield_is_disabled_by_impact_against_defense_and_its_number_but_not_with_a_light_weapon():
    bearer = person(holds="shields/shield-1st")
    table = Expedition(person(holds=AXE), bearer)
    axe, shield = table.hero.build.gear[0].item, table.foe.build.gear[0].item
    table.task("disable-shield", *HIGH, on="foe")
    assert table.rolled("Disable Shield") == [(10 + 2 + axe.impact + 2, 9 + shield.deflection + shield.has.shield)]
    assert table.foe.build.gear[0].place is Place.ELSEWHERE
    with pytest.raises(Illegal, match="too light"):
        Expedition(person(holds="melee/knife-3rd"), bearer).task("disable-shield", on="foe")


@pytest.mark.parametrize(("dice", "place"), [(QUAL, Place.WIELDED), (FAIL, Place.ELSEWHERE)])
def test_a_qualified_disarm_is_resisted_by_valor_against_nine(dice, place):
    table = Expedition(person(holds=AXE), person(holds="melee/sword-3rd")).task("disarm", *HIGH, *dice, on="foe")
    assert (table.rolled("Resist Disarm"), table.foe.build.gear[0].place) == ([(sum(dice) + 2, 9)], place)


def test_a_machine_gun_fires_only_once_it_is_set_up_and_until_it_is_moved():
    table = Expedition(person(holds="support/mmg"), apart=100)
    assert "attack:g1" not in table.offers()
    assert "attack:g1" in table.task("set-up-weapon").offers()
    assert "attack:g1" not in table.play("p1", "move", {"towards": "foe"}).offers()


def test_a_sheathed_weapon_no_longer_parries():
    table = Expedition(person(holds=AXE)).task("sheathe-weapon")
    assert (table.hero.build.gear[0].place, table.values()["parry"]) == (Place.PACKED, 9)


def test_jamming_sets_one_radio_against_another_and_silences_it_for_ten_turns():
    table = Expedition(person(packs="communication/mini-2nd"), person(packs="communication/mini-1st"))
    assert table.task("jam", *HIGH, on="foe").rolled("Jam") == [(10 + 2 + 5 - 3, 13)]
    with pytest.raises(Illegal, match="jammed"):
        table.task("open-channel", by="foe")
    assert "opens a channel" in table.wait(11, "turn").task("open-channel", *DEC, by="foe").story
