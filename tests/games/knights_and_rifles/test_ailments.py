import pytest

from tablewright.games.knights_and_rifles.catalogue.shelves import AILMENTS
from tablewright.games.knights_and_rifles.state import GM, Condition
from tests.games.knights_and_rifles.expeditions import HIGH, Expedition
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL


def exposed(ailment, *dice, table=None, **more):
    return (table or Expedition()).play(GM, "expose", {"ailment": ailment, "whom": ["p1"], **more}, dice)


def test_there_are_ten_diseases_and_fourteen_poisons():
    assert (len(AILMENTS.table("diseases")), len(AILMENTS.table("poisons"))) == (10, 14)


def test_a_new_disease_is_harder_to_resist_and_a_failure_catches_it():
    table = exposed("diseases/common", *FAIL, new=True)
    assert (table.rolled("Resist Contagion"), table.has()) == ([(2, 7)], {"~disease"})


def test_a_decisive_resistance_immunizes_so_that_a_later_failure_only_tires():
    table = exposed("diseases/common", *FAIL, *QUAL, table=exposed("diseases/common", *DEC))
    assert (table.has(), len(table.rolled("Resist Fatigue"))) == (set(), 1)


@pytest.mark.parametrize(
    ("dice", "lost", "ill"), [(QUAL, 3, True), ((*FAIL, 2), 5, True), ((*DEC, 1, 2), 0, True), ((*DEC, 2, 2), 0, False)]
)
def test_a_disease_is_resisted_at_each_interval(dice, lost, ill):
    table = exposed("diseases/dangerous", *FAIL)
    table.foe.along = 50
    table.wait(47, "hour").wait(1, "hour", *dice)
    assert (table.hero.lost, "~disease" in table.has()) == (lost, ill)
    assert (Condition.WEAKENED in table.hero.conditions) == (lost == 5)


def test_those_close_to_the_sick_resist_contagion_every_hour():
    table = exposed("diseases/common", *FAIL).wait(1, "hour", *FAIL)
    assert table.has("foe") == {"~disease"}


def test_a_wound_infection_is_not_passed_on():
    assert exposed("diseases/wound-infection", *FAIL).wait(3, "hour").has("foe") == set()


@pytest.mark.parametrize(("dice", "lost", "ill"), [(DEC, 0, False), (QUAL, 3, True), ((*FAIL, 1, 2), 6, True)])
def test_a_poison_is_first_resisted_one_interval_after_the_dose(dice, lost, ill):
    table = exposed("poisons/truth-serum").wait(59, "minute").wait(1, "minute", *dice)
    assert table.hero.lost == lost
    assert table.has() == ({"~poisoned", "~honest"} if ill else set())


def test_an_antidote_adds_its_grade():
    table = exposed("poisons/deadly-animal").give("remedies/grade-2; against poisons/deadly-animal")
    assert table.wait(20, "minute", *QUAL).rolled("Resist Poison") == [(8 + 2 + 2, 11)]


def test_a_serious_wound_gives_the_restriction_of_the_poison():
    table = exposed("poisons/animal").wait(1, "day", *FAIL, 3, 3)
    assert "~immobilized" in table.has()


@pytest.mark.parametrize(("dice", "immune"), [((2, 2), False), ((2, 3), True)])
def test_a_vaccine_tires_and_usually_takes(dice, immune):
    table = Expedition().give("sundries/vaccine; disease diseases/epidemic")
    table.play("p1", "dose", {"dose": "g1", "to": "p1"}, (*HIGH, *dice))
    assert ("is immune" in table.story) == immune


def test_a_dose_of_poison_is_given_and_used_up():
    table = Expedition().give("doses/alcohol").play("p1", "dose", {"dose": "g1", "to": "foe"})
    assert (table.has("foe"), table.gear) == ({"~poisoned", "~careless"}, [])


def test_the_bite_of_a_poisonous_snake_poisons():
    table = Expedition()
    table.summon("animals/snake-poisonous", side="bystanders")
    arm = next(key for key in table.offers(GM) if key.startswith("attack:"))
    table.begun(GM, arm, {"target": "p1"}, (6, 4, 6, 1))
    assert "Poisoned" in table.story
