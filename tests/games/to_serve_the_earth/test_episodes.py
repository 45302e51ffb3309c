from collections import Counter
from random import Random

import msgspec
import pytest

import tablewright
from tablewright.engine.offers import random_move
from tablewright.games.to_serve_the_earth import council
from tablewright.games.to_serve_the_earth.hexes import Design, MapProblem, Stage
from tablewright.games.to_serve_the_earth.sheets import Asset
from tablewright.games.to_serve_the_earth.state import Chore, Phase
from tests.games.to_serve_the_earth.situations import (
    GAME,
    ids,
    mission,
    play_until,
    points,
    refused,
    robot,
    turn,
    wave_on,
)

ROBOT = dict.fromkeys(("name", "model", "directive", "desire", "part", "use", "quirk"), "Tin")


def choosing(*dice, stances, **options):
    match = mission(*dice, no_consequences=True, **options)
    match.play("p4", "close", {})
    for seat, stance in zip(("p1", "p2", "p3"), stances, strict=True):
        match.play(seat, stance)
    return match


def roll_off(match, **risks):
    for seat, risk in risks.items():
        match.play(seat, "roll", {"risk": risk})


def test_an_unopposed_volunteer_gets_a_detail_for_each_player_and_is_paid_at_the_close():
    match = choosing(stances=["volunteer", "leave", "sit_out"])
    wave_on(match)
    world = match.state
    assert (world.gm, world.debts[0].count, points(match, "p1"), points(match, "p4")) == ("p1", 4, (6, 0, 0), (8, 2, 0))
    assert (world.players["p3"].passed, world.players["p3"].served, world.players["p1"].times_gm) == (True, True, 1)
    refused(match, "p1", "gm_detail", {"at": "A72", "text": "Rats"}, "details")
    match.play("p1", "gm_detail", {"at": "A97", "text": "A well", "benign": True})
    assert match.state.hexes["A97"].details == ["A well"]


@pytest.mark.parametrize("pay", [False, True])
def test_the_roll_off_budget_is_the_losers_problems_less_their_victories(pay):
    x, y, z = (5, 5, 5, 1, 5, 5, 1, 1), (5, 1, 1, 1, 1, 1, 5, 5, 5, 5, 1, 1), (1, 1, 1, 1, 1, 5, 5, 5, 1, 1)
    match = choosing(*x, *y, *z, stances=["leave"] * 3, pay_every_gm=pay)
    roll_off(match, p1=4, p2=6, p3=5)
    assert (match.state.gm, match.state.debts[0].count, match.state.gm_paid) == ("p1", 6, pay)
    assert points(match, "p2") == (6, 0, 0)


def test_an_objection_brings_a_roll_off_and_tied_leaders_roll_again():
    match = choosing(5, 1, 5, 1, 1, 1, 1, 1, 6, 1, stances=["volunteer", "leave", "leave"], safer=True)
    match.play("p4", "object")
    roll_off(match, p1=1, p2=1, p3=1)
    roll_off(match, p1=1, p2=1)
    assert [(d.seat, d.chore, d.count) for d in match.state.debts] == [
        ("p2", Chore.GM_DETAIL, 4),
        ("p2", Chore.GM_PROBLEM, 4),
    ]


def test_volunteers_can_settle_it_among_themselves():
    match = choosing(stances=["volunteer", "volunteer", "leave"])
    match.play("p1", "withdraw")
    wave_on(match)
    assert (match.state.gm, match.state.gm_paid) == ("p2", True)


def test_when_all_pass_the_cycle_restarts_without_the_last_gm():
    match = choosing(stances=["sit_out"] * 3)
    assert (list(match.waiting), ids(match, "p1")) == (["p1", "p2", "p3"], ["volunteer", "leave"])
    assert ids(match, "p4") == ["fact"]


def test_a_later_faction_turn_needs_everybody():
    match = turn(phase=Phase.AGENDA)
    for seat in ("p1", "p2", "p3"):
        match.play(seat, "hold_turn")
    agreed = match.copy()
    agreed.play("p4", "hold_turn")
    match.play("p4", "skip_turn")
    assert (agreed.state.phase, match.state.phase) == (Phase.ACTIONS, Phase.COUNCIL)


def test_the_council_needs_a_cluster_outside_the_gms_land_and_only_warns_about_the_helped():
    match = turn(phase=Phase.COUNCIL)
    match.state.players["p1"].helped = True
    for answer in ({"at": "A46"}, {"at": "A01"}, {"at": "A13"}, {"at": "A32", "partial": True}):
        refused(match, "p4", "decide", answer, "council")
    match.play("p1", "vote", "A52")
    step = match.play("p4", "decide", {"at": "A32"})
    assert "Verdant Loop has been helped already" in step.entries[-1].text()
    assert (len(council.mission_problems(match.state)), list(match.waiting)) == (2, ["p1", "p2", "p3"])


def test_a_first_robot_has_five_points_and_a_later_one_its_factions_total():
    match = turn(phase=Phase.CASTING)
    match.state.faction("p1").stats[Asset.POWER] = 3
    refused(match, "p1", "new_robot", ROBOT | {"force": 4, "will": 1, "adapt": 0}, "robots")
    refused(match, "p1", "new_robot", ROBOT | {"force": 3, "will": 3, "adapt": 1}, "robots")
    match = match.copy()
    match.state.episode = 2
    match.play("p1", "new_robot", ROBOT | {"force": 7, "will": 0, "adapt": 0})
    made = match.state.robot("p1")
    assert (made.dream, made.parts[0].upgrades, made.quirks) == (
        "Plant until the ground forgets us",
        ["Enhances"],
        ["Tin"],
    )
    match.play("p2", "old_robot", {"robot": robot(match, "p2").id})
    assert sum(match.state.robot("p2").real.values()) == 5


def test_closing_clears_problems_and_writes_the_story_card():
    match = mission(no_consequences=True)
    match.play("p4", "npc", {"robot": robot(match, "p4").id, "seat": "p2"})
    match.play("p4", "close", {"synopsis": "Done", "resolved": [match.state.hexes["A32"].problems[0].id]})
    story = match.state.stories[0]
    assert (story.director, story.helped, story.cast[-1]) == ("Tide Callers", ["Verdant Loop"], "Bilge")
    assert (story.points[3], match.state.hexes["A32"].problems, match.state.episode) == (("Tide Callers", 8, 2), [], 2)


def test_no_trouble_is_resolved_for_a_player_who_passed():
    match = mission()
    match.state.players["p1"].passed = True
    refused(match, "p4", "close", {"resolved": [match.state.hexes["A32"].problems[0].id]}, "gm")


def test_a_scene_waits_once_for_each_robot_and_then_for_the_gm():
    match = mission()
    for seat in ("p2", "p3"):
        match.play(seat, "hold")
    assert (list(match.waiting), "attempt" in ids(match, "p2"), "attempt" in ids(match, "p4")) == (["p1"], True, False)
    match.play("p1", "hold")
    assert list(match.waiting) == ["p4"]


def test_an_earlier_gms_notes_stay_theirs():
    match = turn()
    match.play("p4", "notebook.add_secret", {"sort": "note", "title": "The Oracle lies"})
    play_until(match, lambda world: world.gm not in ("", "p4"))
    assert [seat for seat in (*match.seats, None) if "Oracle lies" in str(match.seen_by(seat))] == ["p4"]


def test_the_map_grows_by_a_page_or_all_round():
    match = turn()
    match.play("p4", "grow_map", {"pages": "1,0"})
    assert {"B01", "B02"} < set(match.state.atlas.beside["A91"])
    match.play("p4", "grow_map", {"pages": "around"})
    assert len(match.state.atlas.places) == 9 * 70


def test_bots_rotate_the_gm_explore_build_and_grow():
    world = play_until(tablewright.new(GAME, seed=3, demo=True), lambda world: world.episode == 9).state
    directors = [story.director for story in world.stories]
    assert len(set(directors[:4])) == len(set(directors[4:])) == 4 and directors[3] != directors[4]
    assert sum(hex_.stage > Stage.UNEXPLORED for hex_ in world.hexes.values()) > 28
    assert sum(f.design is Design.GROWTH for hex_ in world.hexes.values() for f in hex_.facilities) > 6
    assert max(world.faction(seat).strength for seat in world.order) > 5


def test_random_play_reaches_the_rules_keeps_the_ledger_and_stays_small():
    match, rng, taken = tablewright.new(GAME, seed=4, demo=True), Random(4), Counter()
    for _ in range(5000):
        move = random_move(match.moves(seat := rng.choice(match.waiting)), rng)
        match.play(seat, *move)
        taken[move.offer.partition(":")[0]] += 1
        for player in match.state.players.values():
            assert player.karma == sum(posting.karma for posting in player.ledger) >= 0
            assert player.darma == sum(posting.darma for posting in player.ledger) >= 0
    assert set(taken) >= {"attack", "build", "march", "oppose", "wear", "fit", "sell", "unrest", "fallout", "close"}
    assert len(msgspec.json.encode(match.state)) < 100_000


def test_a_robot_that_was_totaled_and_replaced_stays_in_the_cast():
    match = mission(no_consequences=True)
    wreck = robot(match, stats=(0, 0, 0))
    match.play("p1", "new_robot", ROBOT | {"force": 3, "will": 1, "adapt": 1})
    match.play("p4", "close", {})
    assert match.state.stories[0].cast[:2] == [wreck.name, "Tin"]


def test_the_council_is_warned_about_the_owners_of_the_problems_near_a_hex():
    world = turn(phase=Phase.COUNCIL).state
    world.players["p1"].passed = True
    world.hexes["A12"].problems.append(MapProblem("rats", "Rats"))
    assert "A02" not in world.hexes or not world.hexes["A02"].claims
    assert council.cautions(world, "A02") == ["Verdant Loop passed, so its trouble cannot be resolved"]


def test_the_gm_cannot_play_a_robot_and_a_totaled_one_cannot_come_back():
    match = turn(phase=Phase.COUNCIL)
    robot(match, stats=(0, 0, 0))
    match.play("p4", "decide", {"at": "A32"})
    assert [ids(match, seat) for seat in ("p1", "p2", "p4")] == [["new_robot"], ["old_robot", "new_robot"], []]
