from collections import Counter

import pytest

from tablewright import registry
from tablewright.engine.offers import Move
from tablewright.engine.study import study_of
from tablewright.lab import bots, estimates
from tablewright.lab.results import BY_BOT, BY_SEAT, Results
from tablewright.lab.simulation import Job
from tablewright.lab.workers import Workers, run
from tablewright.registry import game_ids
from tests.lab.auction import Auction
from tests.lab.single import play_game


@pytest.fixture
def seated(monkeypatch):
    """The seats in which the bot `high` has played."""
    seats = []
    monkeypatch.setitem(registry._loaded, "auction", Auction())
    monkeypatch.setitem(bots.BOTS, "high", lambda match, seat, rng: seats.append(seat) or Move("2"))
    monkeypatch.setitem(bots.BOTS, "low", lambda match, seat, rng: Move("1"))
    return seats


def simulate(job, games):
    results = Results([job])
    run([job], games, Workers(), results.add)
    return results


def counts(results, *names):
    return [results.plain()[name] for name in names]


def test_wins_go_to_the_bot_whichever_side_it_takes(seated):
    results = simulate(Job("auction", 0, ["low", "high"]), 4)
    assert seated == ["second", "first", "second", "first"]
    assert counts(results, "games", "steps", "wins", "draws", "unfinished") == [4, 8, [0, 4], 0, 0]
    shares = {(one.topic, row.label): row.estimate.mean for one in results.findings() for row in one.rows}
    assert (shares[BY_BOT, "high"], shares[BY_BOT, "low"], shares[BY_SEAT, "first"]) == (1, 0, 0.5)


def test_draws_and_unfinished_games_are_counted_apart(seated):
    drawn, cut = (simulate(Job("auction", 0, ["low"], steps), 3) for steps in (2, 1))
    assert counts(drawn, "wins", "draws", "unfinished") == [[0], 3, 0]
    assert counts(cut, "wins", "draws", "unfinished") == [[0], 0, 3]


def test_each_game_depends_only_on_the_seed_and_its_number():
    job = Job("change", 5, max_steps=60)
    assert simulate(job, 3).settings[0].mix == play_game(job, 2).mix + play_game(job, 0).mix + play_game(job, 1).mix


@pytest.mark.parametrize("bot", ["random", "rules"])
def test_bots_play_the_game_and_keep_no_house(bot):
    mix = play_game(Job("change", 1, [bot], 400), 0).mix
    assert mix["challenge"] and mix["attack"]
    assert not [offer for offer in mix if offer in ("name", "rename", "add_trait") or offer.startswith("correct")]


def test_drowned_earth_goes_round_five_scenarios_with_like_crews():
    fixtures = study_of(registry.find_game("drowned-earth")).fixtures({}, [])
    assert len({one.scenario for one in fixtures[:5]}) == 5
    assert all(len(set(one.crews.values())) == 1 for one in fixtures)
    assert len({(one.scenario, one.crews["red"]) for one in fixtures}) == len(fixtures) == 20


def test_named_crews_meet_one_another_from_both_seats():
    study = study_of(registry.find_game("drowned-earth"))
    fixtures = study.fixtures({"scenario": "couriers"}, ["lamplighters", "mire-choir", "rust-barons"])
    assert {one.scenario for one in fixtures} == {"couriers"}
    assert len({(one.crews["red"], one.crews["blue"]) for one in fixtures}) == len(fixtures) == 6


def test_interval_of_a_mean():
    # Mean 3, standard error 0.7071, and t = 2.776 on four degrees of freedom.
    assert estimates.mean(Counter([1, 2, 3, 4, 5])) == pytest.approx((5, 3, 1.037, 4.963), abs=0.01)
    assert estimates.mean(Counter([1, 2])) == (2, 1.5, None, None)


def test_interval_of_a_share():
    assert estimates.share(Counter({1: 50, 0: 50})) == pytest.approx((100, 0.5, 0.4038, 0.5962), abs=1e-4)
    # With no wins the upper end is z² / (n + z²).
    assert estimates.share(Counter({0: 10})) == pytest.approx((10, 0, 0, 3.8415 / 13.8415), abs=1e-4)


@pytest.mark.parametrize("game", game_ids())
def test_a_game_played_without_a_record_is_the_same_game(game, tmp_path):
    quick, recorded = (play_game(Job(game, 5, max_steps=150, save=save), 1) for save in (None, tmp_path))
    assert (quick.mix, quick.measures, quick.crash) == (recorded.mix, recorded.measures, "")
