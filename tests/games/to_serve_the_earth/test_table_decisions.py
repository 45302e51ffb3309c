"""What the group decides together, and what the GM may add to rolls that have fixed dice."""

import pytest

import tablewright
from tablewright.games.to_serve_the_earth.pages import EarthPages
from tablewright.games.to_serve_the_earth.sheets import Asset, Part, Upgrade
from tablewright.games.to_serve_the_earth.state import Phase
from tests.games.to_serve_the_earth.situations import GAME, mission, refused, robot, sizes, turn, unit, wave_on


def test_the_group_decides_the_map_the_budgets_and_the_options():
    unanimous = {offer.id for offer in tablewright.new(GAME, seed=1).offers("p1") if offer.unanimous}
    assert unanimous == {"capital", "grow_map", "budget", "options"}


def test_the_map_grows_only_once_everybody_agrees_with_the_gm(server):
    _, seats = server.demo(game=GAME)
    seats[3].do("grow_map", {"pages": "around"})
    for seat in seats[:3]:
        look = seat.look()
        assert len(look["view"].get("pages", [0])) == 1
        seat.do(next(offer["id"] for offer in look["offers"] if offer["id"].startswith("table.agree")))
    assert len(seats[0].look()["view"]["pages"]) == 9


def test_moving_zero_prime_is_prominent_only_on_a_blank_map():
    def shown(match):
        return {offer.id for offer in match.offers("p1")} & set(EarthPages.prominent)

    assert "capital" in shown(tablewright.new(GAME, seed=1)) - shown(turn())


def test_automatic_results_and_a_wild_plan_count_in_an_attack():
    match = turn(*[1] * 12, first="p2")
    (picket := unit(match, "Third Picket")).at = "A63"
    match.play("p2", "attack", {"clash": f"{picket.id}>{unit(match, 'Docents').id}"})
    match.play("p4", "rule", {"first_victories": 2, "second_problems": 1, "wild": ["p2"]})
    for seat in ("p2", "p3"):
        match.play(seat, "round", {})
    wave_on(match)
    assert [sizes(cast) for cast in match.state.casts] == [(3, 3), (1, 1)]
    assert [(side.consequence, side.carried) for side in match.state.sides] == [(0, 0), (1, 3)]


def test_automatic_victories_count_between_robots():
    match = mission(*[1] * 12)
    match.play("p1", "oppose", {"rival": robot(match, "p2").id, "aim": "Who leads"})
    match.play("p4", "rule", {"second_victories": 1})
    for seat in ("p1", "p2"):
        match.play(seat, "round", {"stat": "Will"})
    wave_on(match)
    assert [side.carried for side in match.state.sides] == [1, 0]


@pytest.mark.parametrize(("need", "arrives"), [(1, True), (2, False)])
def test_a_long_move_can_be_given_victories_and_need_more(need, arrives):
    match = turn(1, 1, 1, 1)
    match.play("p4", "roll_terms", {"seat": "p1", "which": "march", "victories": 1, "need": need})
    match.play("p1", "march", {"unit": unit(match, "Trowel Crew").id, "to": "A24"})
    wave_on(match)
    assert (unit(match, "Trowel Crew").at == "A24", match.state.faction("p1").edges) == (arrives, {})


def test_automatic_victories_serve_one_growth_roll():
    match = turn(1, phase=Phase.GROWTH)
    refused(match, "p4", "roll_terms", {"seat": "p1", "which": "growth", "need": 2}, "judging")
    match.play("p4", "roll_terms", {"seat": "p1", "which": "growth", "victories": 2})
    match.play("p1", "grow", {"stat": "Power"})
    wave_on(match)
    assert (match.state.faction("p1").stats[Asset.POWER], match.state.faction("p1").edges) == (2, {})


def test_the_next_seat_sets_automatic_problems_for_the_gms_own_consequences():
    match, terms = turn(*[1] * 20, phase=Phase.RECKONING), {"seat": "p4", "which": "reckoning", "problems": 2}
    with pytest.raises(tablewright.Illegal):
        match.play("p4", "roll_terms", terms)
    match.play("p1", "roll_terms", terms)
    match.play("p4", "reckon", {})
    wave_on(match)
    assert (match.state.casts[0].net, match.state.faction("p4").edges) == (-2, {})


@pytest.mark.parametrize(("vote", "phase"), [("hold_turn", Phase.ACTIONS), ("skip_turn", Phase.COUNCIL)])
def test_standing_answers_agree_to_a_faction_turn_but_one_voice_still_stops_it(vote, phase):
    match = turn(phase=Phase.AGENDA)
    for seat in ("p2", "p3", "p4"):
        match.play(seat, "habits", {"habit": "ask", "willing": True})
    assert list(match.waiting) == ["p1"]
    match.play("p1", vote)
    assert match.state.phase is phase


def test_a_unit_can_lose_a_part_in_the_story():
    match = turn()
    unit(match, "Docents").parts = [Part("pike", "Pike", "", [Upgrade.ENHANCES])]
    match.play("p4", "lose_part", {"lost": "pike"})
    assert unit(match, "Docents").parts == []
