import pytest

from tests.games.to_serve_the_earth.situations import (
    attempt,
    ids,
    mission,
    points,
    refused,
    robot,
    sizes,
    turn,
    wave_on,
)


def test_a_friend_buys_both_problems_and_earns_the_darma():
    match = mission(6, 5, 4, 2, 1, 5, 6, 3)
    attempt(match, stat="Force", risk=2, parts=[robot(match, stats=(2, 1, 2)).parts[0].id])
    assert "offer:1" not in ids(match, "p1")
    match.play("p2", "offer:2")
    match.play("p1", "sell:p2")
    assert (match.state.mission.successes, points(match, "p1"), points(match, "p2")) == (1, (6, 0, 0), (4, 1, 0))


def test_the_roller_picks_a_buyer_and_darma_destroys_the_problem_in_transit():
    match = mission(5, 6)
    match.state.players["p3"].darma = 1
    attempt(match, stat="Force")
    match.play("p2", "bargain", {"count": 1, "favour": "Your vote"})
    match.play("p3", "offer:1")
    assert "destroy" not in ids(match, "p3")
    match.play("p1", "sell:p2")
    match.play("p3", "intercept:p2")
    assert [points(match, seat) for seat in ("p1", "p2", "p3")] == [(6, 0, 0), (5, 0, 0), (6, 0, 0)]
    assert match.state.mission.successes == 1


def test_an_offer_that_is_refused_costs_nothing():
    match = mission(5, 6)
    attempt(match, stat="Force")
    match.play("p2", "offer:1")
    wave_on(match)
    assert (points(match, "p1"), points(match, "p2"), match.state.mission.failures) == ((6, 0, 1), (6, 0, 0), 1)


@pytest.mark.parametrize(("per_roll", "darma"), [(False, 1), (True, 0)])
def test_an_odd_problem_carries_over(per_roll, darma):
    match = mission(1, 6, 1, 6, darma_per_roll=per_roll)
    for _ in range(2):
        attempt(match, stat="Force")
        wave_on(match)
    assert points(match, "p1") == (6, darma, 0)


def test_darma_buys_dice_before_and_after_and_destroys_a_problem():
    match = mission(1, 1, 6, 5)
    match.state.players["p1"].darma = 3
    cast = attempt(match, stat="Force", darma=1)
    match.play("p1", "buy_die")
    for seat in list(match.waiting):
        match.play(seat, "pass")
    match.play("p1", "destroy")
    assert (sizes(cast), cast.victories, cast.kept, points(match, "p1")) == ((3, 1), 1, 0, (6, 0, 0))


def test_standing_answers_leave_only_the_roller_to_ask():
    match = mission(5, 6)
    for seat, habit in (("p2", "help"), ("p3", "stay_out"), ("p4", "stay_out")):
        match.play(seat, "habits", {"habit": habit, "trusting": True})
    match.play("p1", "attempt", {"aim": "Lift it", "stat": "Force"})
    match.play("p1", "roll", {})
    assert (list(match.waiting), ids(match, "p1")) == (["p1"], ["sell:p2", "pass"])


@pytest.mark.parametrize(("verdict", "facts", "darma"), [("agree", ["It rains"], 0), ("refuse", [], 1)])
def test_a_fact_costs_one_darma_unless_it_is_vetoed(verdict, facts, darma):
    match = mission()
    match.state.players["p1"].darma = 1
    match.play("p1", "fact", "It rains")
    match.play("p4", verdict)
    assert (match.state.facts, points(match, "p1")[1]) == (facts, darma)


def test_only_the_gm_awards_and_points_never_go_negative():
    match = mission()
    match.play("p4", "award", {"seat": "p1", "what": "karma", "amount": 2, "reason": "Brave"})
    assert (points(match, "p1"), match.state.players["p1"].ledger[-1].reason) == ((8, 0, 0), "Brave")
    assert "award" not in [offer.id for offer in match.offers("p1")]
    refused(match, "p4", "correct_points", {"seat": "p1", "darma": -1}, "karma")


def test_a_fact_can_be_stated_outside_a_scene_and_none_is_forgotten():
    match = turn()
    match.state.players["p3"].darma, match.state.facts = 1, ["Old"] * 100
    match.play("p3", "fact", "It rains")
    match.play("p4", "agree")
    assert (len(match.state.facts), points(match, "p3")[1], list(match.waiting)) == (101, 0, ["p1"])


def test_several_players_each_buy_some():
    match = mission(5, 6, 6)
    attempt(match, stat="Force", terms={"trouble": 2})
    for seat in ("p2", "p3"):
        match.play(seat, "offer:1")
        match.play("p1", f"sell:{seat}")
    assert [points(match, seat) for seat in ("p1", "p2", "p3")] == [(6, 0, 0), (5, 0, 1), (5, 0, 1)]


def test_the_roller_can_split_the_problems_between_competing_buyers():
    match = mission(5, 6, 6)
    attempt(match, stat="Force", terms={"trouble": 2})
    for seat in ("p2", "p3"):
        match.play(seat, "offer:2")
    match.play("p1", "split:p2")
    match.play("p1", "sell:p3")
    assert [points(match, seat) for seat in ("p1", "p2", "p3")] == [(6, 0, 0), (5, 0, 1), (5, 0, 1)]
