"""Derived values, load, wealth and improvement."""

import pytest

from tablewright.engine.log import total, working
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.characters.samples import sample_build, samples
from tablewright.games.knights_and_rifles.state import Condition, Pace, Tone
from tests.games.knights_and_rifles.situations import DEC, QUAL, Table, person, sheet


def figures(build, names, **options):
    return [sheet(build, **options).values[name] for name in names.split()]


def test_size_helps_the_body_and_hinders_the_guard():
    giant = person(3, 2, 1, ward=2, adjusted={"size": 2})
    assert figures(giant, "move defense caution resolve parry armor") == [9, 8, 7, 8, 10, 12]
    assert figures(giant, "weave shadow sentry serious_wound critical_wound serious_trauma") == [10, 9, 10, 12, 16, 6]


@pytest.mark.parametrize("key", samples())
def test_every_working_adds_up(key):
    made = sheet(sample_build(key), encumbrance=True)
    assert {name: total(terms) for name, terms in made.terms.items()} == {
        name: made.values[name] for name in made.terms
    }


def test_the_working_names_its_parts():
    made = sheet(sample_build("galawa"), encumbrance=True)
    assert working(made.terms["defense"]) == "7 + 4 Valor + 3 shield − 2 load"


def test_valor_4_lends_presence_whichever_trait_it_uses():
    assert [figures(person(4, 1, 3, has=has), "presence") for has in ("", "intimidating")] == [[2], [4]]


def test_only_what_is_worn_or_held_counts():
    packed = person(packs="armour/plate-4th shields/shield-3rd clothing/fine")
    used = person(wears="armour/plate-4th clothing/fine", holds="shields/shield-3rd melee/sword-3rd")
    assert [figures(each, "armor parry defense impression") for each in (packed, used)] == [
        [9, 9, 9, 2],
        [15, 13, 12, 4],
    ]


def test_muscle_adds_to_bows_but_not_to_crossbows():
    arms = sheet(person(3, packs="early-ranged/longbow-4th early-ranged/crossbow-1st")).arms.values()
    assert [(arm.facts["precision"], arm.facts["impact"], arm.facts["damage"]) for arm in arms] == [
        (5, 7, 6),
        (6, 7, 6),
        (3, 3, 3),
    ]


@pytest.mark.parametrize(("load", "penalty"), [(2, 0), (3, 1), (5, 1), (6, 2)])
def test_encumbrance_spares_parry_and_weave(load, penalty):
    build = person(adjusted={"load": load})
    assert figures(build, "defense move parry weave", encumbrance=True) == [9 - penalty, 6 - penalty, 9, 9]
    assert figures(build, "defense move") == [9, 6]
    assert figures(build, "own_load") == [6 if load >= 5 else 5]


def test_load_is_rounded_down_after_summing():
    assert figures(person(packs="melee/cutlass melee/cutlass melee/cutlass"), "load") == [1]


@pytest.mark.parametrize("condition", [Condition.OBLIVIOUS, Condition.ASLEEP, Condition.UNCONSCIOUS])
def test_the_unwary_defend_at_7_and_conditions_are_perfect(condition):
    table = Table(foe=person(4, holds="shields/shield-3rd"))
    table.foe.become(condition)
    checks = [table.check(task, "foe") for task in ("ranged-attack", "melee-attack")]
    assert [(check.target, check.perfect) for check in checks] == [(7, True)] * 2


def test_being_unwary_never_raises_defense():
    table = Table(foe=person(has="immobilized"))
    table.foe.become(Condition.OBLIVIOUS)
    assert table.check("ranged-attack", "foe").target == 3


def test_rank_0_fails_whatever_is_derived_from_it():
    table = Table(person(0, 0, 2, holds="melee/sword-3rd", wears="clothing/regal"))
    assert table.check("melee-attack", "foe", subject="g1").hopeless
    assert table.check("persuade", "foe").hopeless
    assert table.values()["caution"] == 5
    assert "cannot succeed" in table.task("long-jump").story


def test_valor_0_cannot_bear_violence():
    table = Table(person(0), friend=person(3)).hurt(1, *DEC)
    assert "Resist Stun" in table.story
    table.battle().attack(1, 1, *QUAL, arm="unarmed", by="p2")
    assert table.hero.lost == 1 + 4
    table.end_turn().end_turn().play("p1", "move", {"towards": "away"})
    assert "sprint" not in table.offers()


def test_paying():
    table = Table()
    table.hero.purse = [4]
    assert (table.hurt(2, what="pay").hero.purse, table.values()["wealth"]) == ([4], 3)
    assert (table.hurt(3, what="pay").hero.purse, table.values()["wealth"]) == ([3, 3], 3)
    assert (table.hurt(5, what="pay").hero.purse, table.values()["wealth"]) == ([3, 3], 2)
    assert "Avoid Legal Trouble" in Table(person(has="poor::3")).hurt(1, *DEC, what="pay").story


def test_cheap_things_are_to_hand_twice_a_day():
    table = Table()
    with pytest.raises(Illegal):
        table.play("p1", "get:p1", {"item": "melee/rapier"})
    table.play("p1", "get:p1", {"item": "melee/knife-3rd"}).play("p1", "get:p1", {"item": "lights/lantern"})
    assert ("get:p1" in table.offers(), "get:p1" in table.end_day().offers()) == (False, True)


@pytest.mark.parametrize(("pace", "points"), [(Pace.FAST, 4), (Pace.AVERAGE, 2), (Pace.SLOW, 1), (Pace.NEVER, 0)])
def test_four_sessions_bring_determination(pace, points):
    assert Table(pace=pace).session().session().session().session().hero.determination == points


@pytest.mark.parametrize(
    ("tone", "kept"), [(Tone.GRITTY, 3), (Tone.DANGEROUS, 6), (Tone.HEROIC, 19), (Tone.ULTRA_HEROIC, 29)]
)
def test_the_cap_comes_after_spending(tone, kept):
    table = Table(determination=30, pace=Pace.FAST, tone=tone).session().play("p1", "improve", "runner::1")
    assert (table.hero.determination, table.values()["move"]) == (29, 9)
    assert table.play("p1", "improved").hero.determination == kept


def test_an_expert_becomes_a_master_for_one_pick():
    table = Table(person(has="expert:swim"), determination=1, pace=Pace.FAST).session()
    table.play("p1", "improve", "master:swim:1")
    assert (table.has(), table.hero.determination, "improve" in table.offers()) == ({"master"}, 0, False)


def test_raising_traits():
    def choices(**options):
        table = Table(person(4, 2, 0, might=1), determination=19, pace=Pace.FAST, **options).session()
        return table, table.offers().get("raise")

    table, offer = choices(raise_traits=True)
    assert [each.label for each in offer.question.options] == ["Wits, for 20", "Might, for 10"]
    assert (table.play("p1", "raise", "wits").values()["caution"], table.hero.determination) == (10, 0)
    assert choices()[1] is None


@pytest.mark.parametrize("refund", [False, True])
def test_spent_points_can_be_given_back(refund):
    table = Table(determination=1).gain("slow").play("p1", "determination")
    assert table.session(refund=refund).hero.determination == refund
