from functools import partial

import pytest

from tablewright import registry
from tablewright.engine.game import Game
from tablewright.engine.log import Record
from tablewright.engine.offers import Move, Offer
from tablewright.lab import bots
from tablewright.lab.simulation import Job, play_game, simulate


class Bids(Record):
    made: list[int]


class Auction(Game[Bids]):
    """Each of two seats bids once, and the higher bid wins."""

    id = title = "auction"
    state_type, seat_range, usual_seats, secrets = Bids, (2, 2), 2, False

    def begin(self, start):
        return Bids([])

    def seats(self, state):
        return ("first", "second")

    def actions(self, state, seat):
        up = seat == self.seats(state)[len(state.made)]
        return [Offer(str(bid), "Bid", partial(state.made.append, bid)) for bid in (1, 2) if up]

    def winners(self, state):
        if len(state.made) < 2:
            return None
        return [seat for seat, bid in zip(self.seats(state), state.made, strict=True) if bid > min(state.made)]


@pytest.fixture
def seated(monkeypatch):
    """The seats in which the bot `high` has played."""
    seats = []
    monkeypatch.setitem(registry._loaded, "auction", Auction())
    monkeypatch.setitem(bots.BOTS, "high", lambda match, seat, rng: seats.append(seat) or Move("2"))
    monkeypatch.setitem(bots.BOTS, "low", lambda match, seat, rng: Move("1"))
    return seats


def test_wins_go_to_the_bot_whichever_side_it_takes(seated):
    totals = simulate(Job("auction", 0, ["low", "high"]), range(4))
    assert seated == ["second", "first", "second", "first"]
    assert (totals.games, totals.steps, totals.wins, totals.draws, totals.unfinished) == (4, 8, [0, 4], 0, 0)


def test_draws_and_unfinished_games_are_counted_apart(seated):
    drawn, cut = (simulate(Job("auction", 0, ["low"], steps), range(3)) for steps in (2, 1))
    assert (drawn.wins, drawn.draws, drawn.unfinished) == ([0], 3, 0)
    assert (cut.wins, cut.draws, cut.unfinished) == ([0], 0, 3)


def test_each_game_depends_only_on_the_seed_and_its_number():
    job = Job("change", 5, max_steps=60)
    assert simulate(job, range(3)).mix == play_game(job, 2).mix + play_game(job, 0).mix + play_game(job, 1).mix


@pytest.mark.parametrize("bot", ["random", "rules"])
def test_bots_play_the_game_and_keep_no_house(bot):
    mix = play_game(Job("change", 1, [bot], 400), 0).mix
    assert mix["challenge"] and mix["attack"]
    assert not [offer for offer in mix if offer in ("name", "rename", "add_trait") or offer.startswith("correct")]
