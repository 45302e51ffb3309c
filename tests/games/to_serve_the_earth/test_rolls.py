from fractions import Fraction

import pytest

from tablewright import Illegal
from tablewright.games.to_serve_the_earth import rolls
from tablewright.games.to_serve_the_earth.odds import ODDS
from tablewright.games.to_serve_the_earth.sheets import Stat
from tablewright.games.to_serve_the_earth.tray import Pool, Reading
from tests.games.to_serve_the_earth.situations import attempt, mission, points, refused, robot, sizes, wave_on


def odds(roll, **keys):
    return {name: str(chance) for name, chance in ODDS[roll].form.parse(keys).chances.items()}


@pytest.mark.parametrize(
    ("victories", "problems", "name"),
    [
        (10, 0, "Stunning+1"), (5, 0, "Stunning success"), (4, 0, "Success"), (0, 0, "Failure"), (5, 1, "Success"),
        (4, 1, "Failure"), (0, 1, "Catastrophe"), (1, 5, "Catastrophe"), (0, 5, "Double catastrophe"),
        (15, 0, "Stunning+2"), (0, 10, "Catastrophe ×3"),
    ],
)  # fmt: skip
def test_problems_lower_the_level_and_do_not_cancel_victories(victories, problems, name):
    assert rolls.verdict(Pool(Reading.LEVEL), victories, problems) == name


def test_too_few_victories_start_from_failure_and_a_no_fail_roll_from_success():
    hard, sure = Pool(Reading.LEVEL, need=3), Pool(Reading.NO_FAIL)
    assert [rolls.result(hard, *tally) for tally in ((2, 0), (2, 1), (3, 0))] == [0, -1, 1]
    assert [rolls.result(sure, *tally) for tally in ((0, 6), (5, 1))] == [1, 2]


def test_the_published_odds():
    assert odds("action_roll", action=3, trouble=1, risk=2) == {
        "catastrophic": "608/6561", "failure": "4246/6561", "success": "1699/6561", "stunning": "8/6561",
    }  # fmt: skip
    assert odds("net_roll", action=5, trouble=3) == {
        "troubled": "416/2187",
        "no_gain": "1736/6561",
        "gain": "3577/6561",
    }
    fight = dict.fromkeys(ODDS["attack"].form.fields, 1) | {"att_power": 2}
    assert odds("attack", **fight) == {
        "attacker_wins": "45491798404/91917033697",
        "defender_wins": "32814109504/91917033697",
        "both_break": "13611125789/91917033697",
    }


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, {"failure": "1"}),
        ({"action": 1, "one_time": 1}, {"success": "2/3", "failure": "1/3"}),
        ({"reckless": 3}, {"catastrophic": "1"}),
        ({"reckless": 3, "buy_off": 6}, {"success": "1"}),
        ({"risk": 1, "reduce": 6, "auto_problems": 1}, {"failure": "1/3", "catastrophic": "2/3"}),
        ({"action": 1, "auto_victories": 1, "need": 2}, {"success": "1/3", "failure": "2/3"}),
    ],
)
def test_odds_by_hand(keys, expected):
    assert odds("action_roll", **keys) == expected


@pytest.mark.parametrize(("roll", "keys"), [("action_roll", {"risk": 10}), ("net_roll", {"x": 1}), ("attack", {})])
def test_odds_refuse_bad_keys(roll, keys):
    with pytest.raises(Illegal):
        odds(roll, **keys)


def test_the_builder_shows_every_step_of_risk():
    match = mission()
    match.play("p1", "attempt", {"aim": "Fix it", "stat": "Adapt"})
    match.play("p4", "usual")
    bars = match.moves("p1")[0].foresee({"risk": 2}).chances
    assert [bar.label for bar in bars[:4]] == ["Risk 0", "Risk 1", "▸ Risk 2", "Risk 3"]
    assert (bars[0].chance, bars[2].chance) == (Fraction(19, 27) * Fraction(2, 3), Fraction(1699 + 8, 6561))
    refused(match, "p1", "roll", {"risk": 4}, "risk")


def test_pools_add_stat_parts_risk_circumstances_and_permanent_trouble():
    match = mission()
    (dibble := robot(match)).trouble[Stat.ADAPT] = 1
    cast = attempt(match, terms={"trouble": 2, "bonus": 1}, risk=2, parts=[dibble.parts[0].id])
    assert sizes(cast) == (3 + 1 + 2 + 1, 2 + 1 + 2)


def test_a_wild_plan_is_a_die_of_each_kind_and_a_victory_beyond_the_players_risk():
    cast = attempt(mission(*[1] * 12), terms={"wild": True, "victories": 2, "problems": 1}, risk=3)
    assert (sizes(cast), cast.victories, cast.rolled) == ((7, 5), 3, 1)


def test_a_reckless_chance_adds_no_dice_and_needs_the_option():
    cast = attempt(mission(1, 1, 1, 1, reckless=True), reckless=2)
    assert (sizes(cast), cast.victories, cast.rolled) == ((3, 1), 2, 4)
    with pytest.raises(Illegal, match="reckless"):
        attempt(mission(), reckless=1)


@pytest.mark.parametrize(("quirk", "most"), [(False, 6), (True, 9)])
def test_pure_risk_is_the_whole_of_both_pools(quirk, most):
    terms = {"kind": "pure_risk", "quirk": quirk}
    assert sizes(attempt(mission(), terms=terms, risk=most)) == (most, most)
    with pytest.raises(Illegal):
        attempt(mission(), terms=terms, risk=most + 1)


def test_a_quirk_allows_one_greater_risk_in_a_scene():
    match = mission(*[1] * 16)
    assert sizes(attempt(match, terms={"quirk": True}, risk=6)) == (9, 7)
    with pytest.raises(Illegal, match="0 to 3"):
        attempt(match, terms={"quirk": True}, risk=4)


@pytest.mark.parametrize(
    ("at", "options", "least"),
    [
        ("A32", {}, 1),
        ("A63", {}, 2),
        ("A63", {"no_threat": True}, 1),
        ("A32", {"no_minimum": True}, 1),
        ("A32", {"no_minimum": True, "no_threat": True}, 0),
    ],
)
def test_the_highest_threat_is_the_least_trouble(at, options, least):
    assert sizes(attempt(mission(at=at, **options))) == (3, least)
    with pytest.raises(Illegal):
        attempt(mission(at=at, **options), terms={"trouble": least - 1})


@pytest.mark.parametrize(
    ("upgrades", "options", "dice", "victories"),
    [
        (["Enhances", "Powerful"], {}, (6, 2), 0),
        (["Enhances", "Powerful", "Extreme"], {}, (7, 2), 0),
        (["Enhances", "Powerful", "Never Fails"], {}, (4, 2), 1),
        (["Enhances", "Powerful", "Extreme", "Never Fails"], {}, (5, 2), 1),
        (["Reliable"], {}, (4, 1), 0),
        (["Reliable", "Sturdy", "Hardened"], {}, (4, 0), 0),
        (["Reliable", "Sturdy"], {"firm_minimum": True}, (4, 1), 0),
    ],
)
def test_what_upgrades_do(upgrades, options, dice, victories):
    match = mission(*[1] * 12, **options)
    cast = attempt(match, risk=1, parts=[robot(match, upgrades=upgrades).parts[0].id])
    assert (sizes(cast), cast.victories) == (dice, victories)


@pytest.mark.parametrize(("wide", "victories"), [(False, 2), (True, 3)])
def test_a_one_time_part_helps_action_dice_only_and_is_gone(wide, victories):
    match = mission(2, 3, 4, 4, wide_one_time=wide)
    cast = attempt(match, parts=[robot(match, upgrades=["One-time"]).parts[0].id])
    assert (cast.victories, cast.rolled, robot(match).parts) == (victories, 0, [])


def test_the_gm_can_rule_a_part_out():
    match = mission()
    part = robot(match).parts[0].id
    with pytest.raises(Illegal, match="parts"):
        attempt(match, terms={"barred": [part]}, parts=[part])


def test_spare_victories_buy_details_or_set_up_the_next_roll():
    match = mission(5, 5, 5, 1, 5, 5, 1, 1)
    attempt(match)
    assert match.state.mission.scene.spare == {"p1": 2}
    match.play("p1", "embellish", "A ladder")
    attempt(match, set_up=True)
    assert (match.state.mission.scene.spare, sizes(attempt(match)), robot(match).set_up) == ({"p1": 1}, (5, 1), 0)


def test_the_gm_rewards_a_stunning_success_and_a_challenge_overcome():
    match = mission(5, 5, 5, 5, 5, 1)
    attempt(match, terms={"bonus": 2})
    match.play("p4", "reward:p1")
    match.play("p4", "commend")
    assert [points(match, seat) for seat in ("p1", "p2", "p4")] == [(7, 1, 0), (7, 0, 0), (6, 0, 0)]


def test_kept_problems_on_a_no_fail_roll_become_bad_details():
    match = mission(1, 1, 1, 6)
    attempt(match, terms={"kind": "no_fail"})
    wave_on(match)
    assert (match.state.mission.successes, match.state.mission.scene.complications) == (1, 1)
