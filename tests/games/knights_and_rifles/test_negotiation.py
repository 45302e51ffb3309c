"""Assessing, persuading, indoctrinating and interrogating."""

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, Table, person


def assessed(*dice, **more):
    return Table(**more).task("assess-situation", *(dice or QUAL), on="foe")


@pytest.mark.parametrize(
    ("foe", "words"),
    [
        (person(3, 1), "Hero speaks before Foe does, and after Foe acts."),
        (person(1, 2), "Hero speaks as Foe does, and before Foe acts."),
    ],
)
def test_who_speaks_first(foe, words):
    assert words in forecast(Table(foe=foe).attempt("assess-situation", "foe")).working


def test_a_group_is_read_by_its_least_cautious_and_swayed_by_its_most_resolute():
    table = Table(foe=person(2, 1, 1))
    table.add("other", person(2, 3, 3))
    table.task("assess-situation", 3, 3, on=["foe", "other"]).follow("persuade", *DEC)
    assert ("8 against 8" in table.story, "11 against 11" in table.story) == (True, True)
    assert (table.timer("complies", "foe"), table.timer("complies", "other")) == (5, 5)


def test_the_table_waits_for_a_follow_up():
    table = Table().play("gm", "pass").task("assess-situation", *QUAL, on="foe")
    assert list(table.match.waiting) == ["p1"]
    assert list(table.play("p1", "pass").match.waiting) == ["gm"]


def test_a_failed_assessment_bars_another_for_an_hour():
    table = assessed(*FAIL)
    with pytest.raises(Illegal, match="an hour"):
        table.wait(59, "minute").task("assess-situation", on="foe")
    assert "follow:persuade" in table.wait(2, "minute").task("assess-situation", *QUAL, on="foe").offers()


def test_both_effect_dice_lengthen_compliance_but_clothes_do_not():
    table = assessed(6, 2, hero=person(wears="clothing/fine")).follow("persuade", *DEC)
    assert ("15 against 9" in table.story, table.timer("complies", "foe")) == (True, 2 + 2 + 3)
    assert "no longer feels bound" in table.wait(7, "minute").story


def test_the_modifiers_of_a_plea():
    table = assessed(hero=person(holds="melee/rapier")).play("p1", "follow:persuade")
    answer = {"bribe": 5, "claims": ["the-wrong-clothes"], "haste": "1 minute", "boldness": "boldness/somewhat-risky"}
    assert table.offers()["roll"].foresee(answer).working[:2] == (
        "Bonus -1: 2 Impression + 2 bribe + 1 a fine weapon − 4 the wrong clothes − 2 haste",
        "Target number 11: 9 Resolve + 2 somewhat risky",
    )
    assert table.check("persuade", "foe", bribe=1).bonus == 3


def test_a_failed_bribe_means_trouble():
    table = assessed().follow("persuade", *FAIL, *DEC, bribe=1)
    assert (table.hero.lost, "Avoid Legal Trouble" in table.story) == (1, True)


def test_a_player_may_refuse_even_a_decisive_plea():
    table = Table(foe=person(4, 3)).task("assess-situation", 6, 1, by="foe", on="p1").follow("persuade", *DEC, by="foe")
    assert table.answer("refuse").hero.lost == 4 + 1


def test_the_witless_are_easily_led():
    assert Table(foe=person(wits=0)).check("persuade", "foe").perfect


def test_indoctrination_lasts_days_and_crowds_are_harder():
    assert assessed().follow("indoctrinate", *DEC).timer("complies", "foe") == 5 * 24 * 60
    assert [Table().check("indoctrinate", listeners=n).target - 9 for n in (1, 2, 4, 5, 9)] == [0, 1, 1, 2, 2]


def test_interrogation():
    assert "tells what they know" in assessed().follow("interrogate", *DEC).story
    assert assessed().follow("interrogate", *QUAL).answer("refuse").foe.lost == 2


def test_asking_the_locals():
    table = Table()
    table.state.levels["settlement"] = "settlement/city"
    assert "finds what" in table.task("ask-the-locals", 5, 5, obscurity="obscurity/most-people-know").story
    assert "12 against 12" in table.story
