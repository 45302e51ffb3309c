import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.state import Condition, Side
from tests.games.knights_and_rifles.expeditions import BEST, HIGH, Expedition
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, person


def mage(**more):
    return person(might=3, flow=3, ward=3, **more)


def focused(*dice, on=None, apart=2, foe=None, **more):
    return Expedition(mage(**more), foe, apart=apart).task("focus", *(dice or QUAL), on=on)


@pytest.mark.parametrize(("dice", "fatigue", "opens"), [(DEC, 1, True), (QUAL, 2, True), (FAIL, 1, False)])
def test_focus_tires_and_opens_the_powers(dice, fatigue, opens):
    table = focused(*dice)
    assert (table.hero.lost, "follow:heal" in table.offers()) == (fatigue, opens)


def test_nobody_without_an_extraordinary_rank_can_focus():
    with pytest.raises(Illegal, match="needs a rank"):
        Expedition().task("focus")


def test_blast_is_might_and_the_focus_die_less_the_distance_and_the_die_goes_no_further():
    table = focused(*DEC, on="foe", apart=10).follow("blast", *FAIL)
    assert "Impact 3," in table.story
    assert (table.rolled("Explosive Attack"), table.hero.lost) == ([(5, 9)], 1 + 2)


def test_explosion_fire_and_a_portent_add_to_a_blast():
    table = focused(on="foe", apart=30, has="explosion elemental-fire", holds="portents/portent-1st")
    table.play("p1", "follow:blast").begun("p1", "roll", {"surge": 1}, FAIL)
    assert "Impact 5," in table.story  # Might 3 + Grade 1 + 2 + 3, less 4 for 30 m
    assert table.hero.lost == 2 + 2 + 3


def test_a_blessing_lasts_ten_minutes_for_each_rank_of_might():
    table = focused().follow("bless", *QUAL, subject="fearless")
    assert "~fearless" in table.wait(29, "minute").has()
    assert table.wait(1, "minute").has() == set()


def test_rank_and_riches_cannot_be_blessed():
    fields = focused().play("p1", "follow:bless").offers()["roll"].question.fields
    assert {"rank", "reputation", "rich", "status"}.isdisjoint(each.id for each in fields["subject"].options)


def test_a_restricted_blesser_has_only_their_own_and_reliable_choices_and_a_reliable_one_is_easier():
    table = focused(has="restricted-bless:fearless reliable-bless:fearless reliable-bless:no-pain")
    fields = table.play("p1", "follow:bless").offers()["roll"].question.fields
    assert {each.id for each in fields["subject"].options} == {"fearless", "no-pain"}
    table.play("p1", "roll", {"subject": "no-pain"}, QUAL)
    assert (table.rolled("Bless"), "~no-pain" in table.has()) == ([(8 + 3 + 2, 9)], True)


def test_boost_raises_a_trait_for_one_task():
    table = focused().follow("boost", *DEC, subject="valor")
    assert (table.check("long-jump").bonus, table.check("hack").bonus) == (2 + 3 + 3, 2)


def test_a_bubble_has_its_figures_takes_hits_and_makes_an_easier_target():
    table = focused(*DEC, has="strong-fields").follow("bubble", radius=3)
    bubble = table.hero.force_field
    assert (bubble.critical, bubble.armor, bubble.stamina) == (12 + 3, 15 + 5 + 3, 12 * 3 + 3)
    table.attack(*HIGH, *FAIL, arm="unarmed", on="p1", by="foe")
    assert table.rolled("Slam Hit") == [(4, 23)]
    assert table.attempt("ranged-attack", "p1", by="foe")["target.defense"] == 9 - 2
    assert table.wait(4, "minute").attempt("ranged-attack", "p1", by="foe")["target.defense"] == 9


def test_a_qualified_change_is_brief_and_bars_another_for_days():
    table = focused(on="foe").follow("change", *HIGH, 3, subject="other-into-animal").answer("Wolf")
    assert (table.rolled("Change"), table.foe.build.legs) == ([(10 + 3 - 4, 9)], 4)
    assert table.wait(1, "minute").foe.build.legs == 2
    assert "follow:change" not in table.task("focus", *QUAL, on="foe").offers()


def test_two_decisive_changes_running_are_for_good():
    table = Expedition(mage())
    for _ in range(2):
        table.task("focus", *QUAL, on="foe").follow("change", *BEST, subject="other-into-animal").answer("Wolf")
    assert table.wait(1, "hour").foe.build.legs == 4


def test_a_restricted_changer_has_only_that_kind_of_change():
    assert "follow:change" not in focused(on="foe", has="restricted-transformation:self-into-animal").offers()


def test_a_qualified_command_can_be_shrugged_off_for_stamina():
    table = focused(on="foe").follow("command", *QUAL).answer("resist")
    assert (table.rolled("Command"), table.foe.lost) == ([(11, 9)], 3)


def test_a_decisive_command_is_obeyed_for_presence_and_the_die_in_minutes():
    assert focused(on="foe").follow("command", *DEC).timer("complies", "foe") == 2 + 3


def test_communicate_pays_half_the_penalty_for_distance():
    table = focused().follow("communicate", *DEC, journey_metres=100)
    assert table.rolled("Communicate") == [(12, 7 + 3)]
    assert "for 6 turns" in table.story


def test_a_curse_is_rolled_against_weave_and_lays_a_restriction():
    table = focused(on="foe", foe=person(ward=2)).follow("curse", *QUAL, subject="unattractive")
    assert (table.rolled("Curse"), table.has("foe")) == ([(11, 11)], {"~unattractive"})


def test_heal_restores_spirit_and_both_dice_and_a_beacon_helps():
    table = focused(*DEC, on="foe", packs="beacons/beacon-1st")
    table.foe.lost = 12
    table.follow("heal", *DEC)
    assert (table.rolled("Heal"), table.foe.lost) == ([(9 + 3 + 3 + 1, 11)], 12 - (2 + 3 + 3))


def test_raise_dead_is_harder_for_each_day():
    table = focused(on="foe", has="raise-dead")
    table.foe.conditions = [Condition.DEAD]
    table.follow("heal", *DEC, *BEST, days_dead=1)
    assert (table.rolled("Raise the Dead"), table.foe.dead) == ([(14, 14)], False)


def test_kill_is_a_slam_of_might():
    table = focused(on="foe").follow("kill", *QUAL, *QUAL)
    assert (table.rolled("Slam Hit"), table.foe.lost) == ([(8 + 3 + 2, 9)], 3)


@pytest.mark.parametrize(
    ("element", "details", "dice", "gets"),
    [
        ("water", {"slow": True}, (), "Slow"),
        ("earth", {}, FAIL, "restrained"),
        ("fire", {"burn": True}, (1,), "Burning"),
    ],
)
def test_an_element_rides_on_a_kill(element, details, dice, gets):
    table = focused(on="foe", has=f"elemental-{element}").follow("kill", *QUAL, *QUAL, *dice, **details)
    assert gets in table.story


def test_probe_is_rolled_against_shadow_and_weighs_their_powers():
    table = focused(on="foe", foe=person(ward=1)).follow("probe", *DEC)
    assert table.rolled("Probe") == [(12, 10)]
    assert "power less than their own" in table.story


def test_protect_raises_a_passive_trait_for_a_minute():
    table = focused().follow("protect", *QUAL, subject="armor")
    assert table.values()["armor"] == 9 + 3
    assert table.wait(1, "minute").values()["armor"] == 9


@pytest.mark.parametrize(("has", "metres"), [("", 5), ("elemental-water", 9)])
def test_shove_throws_flow_and_two_metres(has, metres):
    assert focused(on="foe", has=has).follow("shove", *HIGH).foe.along == 2 + metres


def test_teleport_goes_flow_and_the_die_in_metres():
    table = focused().follow("teleport", *DEC)
    with pytest.raises(Illegal):
        table.play("p1", "teleport", 7)
    assert table.play("p1", "teleport", -6).hero.along == -6


def test_more_targets_are_harder_and_a_failed_power_tires():
    table = Expedition(mage())
    table.add("other", side=Side.BYSTANDERS)
    table.task("focus", *QUAL, on=["foe", "other"]).follow("heal", *FAIL)
    assert table.rolled("Heal")[0][1] > 11
    assert table.hero.lost == 2 + 2


def test_a_restricted_curser_has_only_their_own_and_reliable_choices():
    table = focused(on="foe", has="restricted-curse:slow reliable-curse:slow reliable-curse:feeble")
    fields = table.play("p1", "follow:curse").offers()["roll"].question.fields
    assert {each.id for each in fields["subject"].options} == {"slow", "feeble"}


def test_the_protection_of_earth_lasts_two_minutes_longer():
    table = focused(has="elemental-earth").follow("protect", *QUAL, subject="armor")
    assert table.wait(2, "minute").values()["armor"] == 9 + 3
    assert table.wait(1, "minute").values()["armor"] == 9
