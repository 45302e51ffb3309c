"""Each outcome of the avoid and resist tasks. The hero has rank 2 in everything, and has lost 5 of 13 Stamina."""

import pytest

from tablewright.games.knights_and_rifles.state import Condition
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, Table, person


def worn(**more):
    table = Table(**more)
    table.hero.lost = 5
    return table


@pytest.mark.parametrize(
    ("task", "dice", "given", "lost", "outcome"),
    [
        ("resist-unconsciousness", DEC, {}, -2, ""),
        ("resist-unconsciousness", QUAL, {}, 0, ""),
        ("resist-unconsciousness", (*FAIL, 2, *QUAL, 1), {}, 0, "unconscious prone"),
        ("resist-fatigue", (6, 5), {}, -3, ""),
        ("resist-fatigue", QUAL, {}, 0, ""),
        ("resist-fatigue", (*QUAL, 4), {"claims": ["thin-air"]}, 4, ""),
        ("resist-coma", (*FAIL, 1), {}, 0, "unconscious prone comatose"),
        ("resist-death", FAIL, {}, 0, "dead"),
        ("resist-breakdown", DEC, {}, 0, ""),
        ("resist-breakdown", (*QUAL, 3), {}, 3, ""),
        ("resist-fear", DEC, {}, 0, ""),
        ("resist-fear", QUAL, {"horror": 7}, 2, ""),
        ("resist-going-on-a-rampage", DEC, {}, 0, ""),
        ("resist-going-on-a-rampage", FAIL, {}, 0, "rampaging"),
        ("resist-stun", FAIL, {}, 0, "stunned"),
        ("resist-hunger", (*QUAL, 3), {"weeks": 3}, 2, ""),
        ("resist-hunger", (*QUAL, 3, 4), {"weeks": 4}, 7, ""),
        ("resist-sleep", (*QUAL, 3), {"days": 3}, 3, ""),
        ("resist-sleep", (*QUAL, 3), {"days": 4}, 0, "unconscious prone"),
        ("resist-thirst", (*QUAL, 3), {"days": 3}, 3, ""),
        ("resist-thirst", (*QUAL, 4, 4, 1, 1, 1), {"days": 4}, 8, "~immanent-organ-failure"),
        ("resist-radiation", DEC, {"sievert": 3}, 0, ""),
        ("resist-radiation", QUAL, {"sievert": 3}, 0, "~radiation-sickness"),
        ("resist-radiation", (*QUAL, 1, 2, 3), {"sievert": 4}, 6, "radiation-sickness"),
        ("resist-suffocation", QUAL, {}, 1, ""),
        ("resist-suffocation", (*QUAL, 5), {"vacuum": True}, 5, ""),
        ("resist-suffocation", (2, 3), {"calm": True}, 1, ""),
        ("avoid-amputation", DEC, {}, 0, ""),
        ("avoid-amputation", QUAL, {}, 2, ""),
        ("avoid-amputation", (*FAIL, 4), {"limb": 2}, 4, "crippled-leg"),
        ("avoid-amputation", FAIL, {"limb": 3}, 0, "dead"),
        ("avoid-falling", DEC, {"drop": 5}, 0, ""),
        ("avoid-falling", (2, 1), {"drop": 5, "claims": ["roped-or-belted"]}, 0, "hanging"),
        ("resist-aging", (*QUAL, 2, 3), {}, 0, ""),
        ("resist-aging", (*FAIL, 2), {}, 0, "unattractive"),
        ("resist-aging", (*FAIL, 4), {}, 0, ""),
    ],
)
def test_outcomes(task, dice, given, lost, outcome):
    table = worn().call(task, *dice, **given)
    assert (table.hero.lost - 5, {*table.hero.conditions, *table.has()}) == (lost, set(outcome.split()))


def test_which_trait_resists_what():
    table = Table(person(1, 2, 3))
    ranks = {
        1: "resist-fatigue resist-coma resist-death resist-aging resist-hunger resist-thirst resist-radiation"
        " resist-suffocation resist-structural-failure avoid-falling avoid-amputation avoid-charge avoid-entanglement",
        2: "avoid-legal-trouble avoid-illusion",
        3: "resist-unconsciousness resist-apathy resist-breakdown resist-fear resist-going-on-a-rampage resist-stun"
        " resist-sleep avoid-getting-lost",
    }
    assert {rank: {table.check(key, "foe").bonus for key in keys.split()} for rank, keys in ranks.items()} == {
        rank: {rank} for rank in ranks
    }


def test_a_stated_time_ends_unconsciousness_but_not_a_coma():
    assert not worn().call("resist-unconsciousness", *FAIL, 2, *QUAL, 1).wait(2, "minute").hero.out
    table = worn().call("resist-unconsciousness", *FAIL, 2, *FAIL, 3).wait(29, "minute")
    assert table.hero.out
    assert (table.wait(1, "minute", *DEC).hero.out, table.hero.lost) == (False, 3)


def test_a_breakdown():
    assert worn().call("resist-breakdown", *FAIL).answer("Loose Cannon").has() == {"~loose-cannon"}
    assert Table().hurt(13, what="fatigue").call("resist-breakdown", *QUAL).answer("Gloom").has() == {"~gloominess"}


def test_apathy_hinders_the_next_task():
    assert worn().call("resist-apathy", *QUAL).check("free-form").bonus == 0


@pytest.mark.parametrize(
    ("dice", "condition"),
    [((2,), "fleeing"), ((3,), "stunned"), ((5, *FAIL), "rampaging"), ((6, 1, *QUAL, 1), "unconscious")],
)
def test_failing_to_resist_fear(dice, condition):
    table = Table().call("resist-fear", *FAIL, 2).answer("Let a die", *dice)
    assert (table.hero.lost, condition in table.hero.conditions) == (6, True)


def test_the_fleeing_only_run_for_a_turn():
    table = Table(person(3)).battle()
    table.hero.become(Condition.FLEEING)
    table.end_turn().end_turn()
    assert {"attack:unarmed", "task"}.isdisjoint(table.offers())
    assert table.play("p1", "move", {"towards": "away"}).end_turn().hero.conditions == [Condition.RUNNING]


@pytest.mark.parametrize(("dice", "acting", "stunned"), [(DEC, "p1", False), (QUAL, "foe", False), (FAIL, "foe", True)])
def test_stun_is_resisted_when_the_turn_comes(dice, acting, stunned):
    table = Table(person(3))
    table.hero.become(Condition.STUNNED)
    assert (table.battle(*dice).state.acting().id, Condition.STUNNED in table.hero.conditions) == (acting, stunned)


@pytest.mark.parametrize(("dice", "free"), [(QUAL, True), (FAIL, False)])
def test_a_rampage_is_resisted_each_turn_and_spares_no_friend(dice, free):
    table = Table(person(3), friend=person(1))
    table.hero.become(Condition.RAMPAGING)
    offers = table.battle(*dice).offers()
    assert ("end_turn" in offers) == free
    assert {each.id for each in offers["attack:unarmed"].question.fields["target"].options} == {"p1", "p2", "foe"}


def test_aging():
    tables = [worn(), worn(slow_aging=True)]
    for table in tables:
        table.hero.age = 65
    assert [table.check("resist-aging").target for table in tables] == [10, 9]
    assert tables[0].call("resist-aging", *QUAL, 2, 2).values()["defense"] == 8
    assert tables[0].call("resist-aging", *FAIL, 1, 6).values()["spirit"] == 1
    assert tables[0].call("resist-aging", *FAIL, 3).answer("Old Fool").has() == {"old-fool"}
    assert Table(person(wits=0)).call("resist-aging", *FAIL, 1, 5).hero.dead


@pytest.mark.parametrize(
    ("task", "dice", "words"),
    [
        ("avoid-getting-lost", DEC, "30 km today"),
        ("avoid-getting-lost", QUAL, "knows where"),
        ("avoid-getting-lost", (*FAIL, 4), "30 km to the left"),
        ("avoid-illusion", DEC, "dispels"),
        ("avoid-illusion", QUAL, "can ignore"),
        ("avoid-illusion", FAIL, "for real"),
        ("avoid-legal-trouble", DEC, "is cleared"),
    ],
)
def test_outcomes_that_are_told(task, dice, words):
    assert words in Table().call(task, *dice, on="foe" if "illusion" in task else None).story


def test_an_illusion_is_as_good_as_its_casters_shadow():
    assert Table(foe=person(4, 1, ward=3)).check("avoid-illusion", "foe").target == 11


def test_legal_trouble():
    table = Table().call("avoid-legal-trouble", 5, 5, offense="offense/robbery").answer("Pay it")
    assert ("12 against 12" in table.story, "Expense" in table.story or "Wealth 2" in table.story) == (True, True)
    assert "must indoctrinate the court" in Table().call("avoid-legal-trouble", *FAIL).answer("Go quietly").story


def test_entanglement_can_be_turned_round():
    table = Table(foe=person(3)).call("avoid-entanglement", *DEC, *FAIL, on="foe")
    assert ("11 against 10" in table.story, table.foe.conditions, table.foe.held_by) == (True, ["restrained"], "p1")


def test_the_stunned_fail_to_avoid_unless_the_gm_allows_a_roll():
    table = Table(person(3))
    table.foe.become(Condition.STUNNED)
    assert Condition.RESTRAINED not in table.call("avoid-entanglement", *QUAL, by="foe", on="p1").foe.conditions
    assert Condition.RESTRAINED in table.task("grapple", *QUAL, 1, on="foe").foe.conditions


@pytest.mark.parametrize(
    ("dice", "along", "held"), [(DEC, (-7, 2), False), (QUAL, (-7, -5), True), ((*FAIL, 2), (0, 2), True)]
)
def test_moving_while_held(dice, along, held):
    table = Table(person(3))
    table.hero.conditions, table.hero.held_by = [Condition.RESTRAINED], "foe"
    table.battle().play("p1", "move", {"towards": "away"}, dice)
    assert ((table.hero.along, table.foe.along), Condition.RESTRAINED in table.hero.conditions) == (along, held)


def test_size_counts_six_times_in_a_hold():
    check = Table(foe=person(adjusted={"size": 1})).check("avoid-restrainment", "foe", sprinting=1)
    assert (check.bonus, check.target) == (-2, 15)
