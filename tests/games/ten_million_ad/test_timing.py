"""What must come before what, and what may not be put off."""

import pytest

from tablewright import Illegal
from tablewright.games.ten_million_ad.state import Debt, Insight, Unit
from tablewright.games.ten_million_ad.vocabulary import Deed, Due, Line, Stat, UnitLine
from tests.games.ten_million_ad.situations import act, hard, ids, owed, table


def test_those_who_tie_choose_who_rolls_an_assault_which_stays_open():
    match, war, _ = table(1, 1, 1, 1)
    match.play("p1", "assault", {"target": "foe", "weapon": 1, "partners": ["p2", "p3"]})
    with pytest.raises(Illegal):
        match.play("p1", "hand_over", "p2")
    match.play("p1", "hand_over", "p3")
    with pytest.raises(Illegal):
        match.play("p1", "help:p3", {"way": "hinder"})
    match.play("p1", "help:p3", {"way": "help"})
    match.play("mc", "for:p2:stay_out:p3")
    match.play("p3", "roll")
    assert (war.cast.seat, war.cast.total, owed(war, "mark_unit"), war.closed) == ("p3", 4, {"mc": 3}, [])


def test_a_move_is_not_closed_if_the_only_partner_drops_out():
    match, war, _ = table(6, 6)
    match.play("p1", "sabotage", {"partners": ["p3"]})
    match.play("p3", "stay_out:p1")
    match.play("p1", "roll")
    assert war.closed == []


def test_a_groups_roller_claims_their_own_answers():
    match, war, (kesh, *_) = table(3, 3)
    kesh.insights = [Insight("i1", Deed.SURVEY, "The culvert.")]
    match.play("p3", "danger", {"partners": ["p1"]})
    match.play("p3", "stay_out:p1")
    match.play("p1", "roll", {"survey": True})
    assert war.cast.total == 6 + 2 + 1


def test_lines_are_marked_before_a_declared_move_is_rolled():
    match, war, _ = table(3, 3)
    match.play("p3", "technology")
    hard(match, "attack", unit="foe", target="squad", how="caution")
    assert "roll" not in ids(match, "p3")
    match.play("p3", "mark", ["dazed"])
    match.play("p3", "roll")
    assert war.cast.total == 6 + 1 - 1


def test_a_roll_that_waits_for_an_ep_keeps_its_modifier():
    match, war, (*_, grond) = table(4, 4)
    grond.ep = 1
    act(match, "p3", "technology")
    hard(match, "attack", unit="foe", target="squad", how="caution")
    match.play("p3", "mark", ["dazed"])
    match.play("p3", "spend_ep")
    assert war.cast.total == 8 + 1 + 1


@pytest.mark.parametrize(("dice", "asked"), [((1, 2), False), ((2, 2), True), ((3, 3), False), ((3, 4), True)])
def test_an_ep_is_offered_only_one_short_of_a_better_result(dice, asked):
    match, _, (kesh, *_) = table(*dice)
    kesh.ep = 1
    act(match, "p1", "danger")
    assert ("spend_ep" in ids(match, "p1"), kesh.ep) == (asked, 1)


@pytest.mark.parametrize(("modifier", "asked"), [(-2, True), (-3, False)])
def test_an_ep_at_the_lower_cap(modifier, asked):
    match, war, (kesh, *_) = table(5, 6)
    kesh.ep, kesh.stats[Stat.CUNNING] = 1, -3
    match.play("p1", "danger")
    match.play("mc", "rule:p1", {"verdict": "roll", "modifier": modifier, "why": "Mud"})
    match.play("p1", "roll")
    assert (war.cast.total, "spend_ep" in ids(match, "p1")) == (6, asked)


def test_a_unit_marks_its_damage_before_it_attacks():
    match, _, _ = table(1, 1)
    act(match, "p2", "assault", target="foe", weapon=1)
    assert "attack" not in ids(match, "mc")
    match.play("mc", "mark_unit", ["shaken", "bloodied"])
    assert "attack" in ids(match, "mc")


def test_damage_is_marked_before_a_kit_counts_it():
    match, _, (kesh, *_) = table(2, 2)
    kesh.marks = [Line.DAZED, Line.SHAKEN]
    match.play("p2", "kit", {"patient": "p1", "care": "two"})
    hard(match, "narrate", move="reveal", victim="p1", harm=1)
    assert "treat" not in ids(match, "p1")
    match.play("p1", "mark", ["limping"])
    match.play("p1", "treat", ["dazed", "shaken"])
    assert kesh.marked == ["limping", "bleeding"], "4 + 3 lines is 7."


def test_a_pause_cannot_be_saved_for_later_damage():
    match, _, (kesh, *_) = table()
    kesh.marks = [Line.DAZED]
    match.play("mc", "pause")
    hard(match, "narrate", move="reveal", victim="p1", harm=1)
    match.play("p1", "mark", ["shaken"])
    with pytest.raises(Illegal):
        match.play("p1", "heal", "shaken")


def test_whoever_kept_quiet_may_still_open_up_once():
    match, _, (kesh, *_) = table()
    match.play("p1", "refresh", {"company": ["p2"]})
    match.play("mc", "safe")
    match.play("p1", "keep_quiet")
    match.play("p1", "disclose", {"words": "I deserted."})
    assert "disclose" not in ids(match, "p1") + ids(match, "p3")
    match.play("mc", "end_refreshment")
    assert kesh.ep == 1


def test_exertion_outside_a_move_costs_a_bleeding_character_a_line():
    match, war, (kesh, *_) = table()
    kesh.marks = [Line.BLEEDING]
    match.play("mc", "exertion", "p1")
    assert owed(war, "mark") == {"p1": 1}


def test_an_ally_pins_an_enemy_and_the_leader_marks_its_lines():
    match, war, _ = table()
    war.units["levy"] = Unit("Levy", id="levy", ally=True)
    hard(match, "pin", unit="levy", target="foe", manner="pinned")
    hard(match, "attack", unit="foe", target="levy", how="caution")
    assert (war.units["foe"].checked, owed(war, "mark_unit")) == ("Pinned down", {"p2": 2})


def test_redeploying_neither_resizes_a_unit_nor_rallies_the_routed():
    match, war, _ = table()
    war.units["mob"] = Unit("Mob", id="mob", marks=[UnitLine.ROUTED])
    match.play("mc", "ignored")
    for answer in ({"size": 3}, {"merge": "mob"}):
        with pytest.raises(Illegal):
            match.play("mc", "redeploy", {"unit": "foe", "distance": "far", **answer})


def test_a_squad_that_forms_up_anew_still_needs_the_hospital():
    match, war, _ = table(squad_lines="yes")
    war.squad.marks = [UnitLine.SHAKEN, UnitLine.BLOODIED, UnitLine.ROUTED]
    match.play("mc", "end_battle")
    assert war.squad.marks == ["bloodied"]


def test_between_campaigns_the_shifts_are_kept_and_the_mc_can_narrate():
    match, war, _ = table()
    war.campaign.meter = 2
    match.play("mc", "meter", {"way": 1, "effect": "They run."})
    match.play("mc", "narrate", {"move": "reveal", "words": "New stars."})
    assert ([shift.effect for shift in war.past[0].shifts], war.narration) == (["They run."], "New stars.")


def test_a_question_about_the_past_comes_after_the_move_in_hand():
    match, war, _ = table()
    war.debts.append(Debt("p1", Due.LORE, "answer", detail="Why?", items=["Because."]))
    match.play("p1", "assault", {"target": "foe", "weapon": 1})
    assert ids(match, "p1").index("roll") < ids(match, "p1").index("lore")
