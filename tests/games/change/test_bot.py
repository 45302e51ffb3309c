"""The rules bot."""

from collections import Counter

import pytest

import tablewright
from tests.games.change.situations import ANTS, BEES, sheet, table_of


def played_by_the_bot(match, steps):
    played = Counter()
    for _ in range(steps):
        seat = match.waiting[0]
        move = match.suggest(seat)
        assert match.play(seat, *move).role in ("move", "pass")
        played[move.offer] += 1
    return played


@pytest.mark.parametrize("seats", range(1, 9))
def test_the_bot_makes_its_group_and_plays_only_legal_moves(seats):
    match = tablewright.new("change", seed=seats, seats=seats)
    played = played_by_the_bot(match, 400)
    assert played["ready_made"] == seats
    assert played["challenge"] > 5
    assert not played["object"] + played["vote"]


@pytest.mark.parametrize("seed", range(3))
def test_a_long_game_reaches_arenas_attacks_and_purges(seed):
    played = played_by_the_bot(tablewright.new("change", seed=seed, demo=True), 2000)
    assert set(played) >= {"institution", "found_arena", "propose", "press", "against", "attack", "defend", "purge"}


def test_the_bot_can_play_a_group_with_no_traits():
    played_by_the_bot(table_of(sheet(), sheet(), seed=1).match, 50)


def test_the_bot_has_no_suggestion_for_a_seat_that_is_not_waited_for():
    assert table_of(sheet(), sheet()).match.suggest(BEES) is None


def test_the_bot_abstains_from_a_vote():
    table = table_of(sheet(regular={1: "Spears+"}), sheet())
    table.play(ANTS, "challenge", level=1, traits=["Spears"])
    table.play(BEES, "object", claim="Spears")
    assert table.match.suggest(ANTS).offer == "pass"
