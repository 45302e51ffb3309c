from collections import Counter
from random import Random

import pytest

import tablewright
from tablewright.lab.bots import BOTS


def begin(seed):
    return tablewright.new("drowned-earth", seed=seed, demo=True, options={"red": "rust-barons"})


def play_out(match, rng):
    """Each step of a game between random bots, with its offer."""
    while waiting := match.waiting:
        seat = waiting[int(rng.random() * len(waiting))]
        move = BOTS["random"](match, seat, rng)
        yield move.offer, match.play(seat, *move)


@pytest.mark.parametrize("seed", range(3))
def test_a_game_in_a_hurry_is_the_game_that_is_checked_and_recorded(seed):
    hurried, recorded = begin(seed), begin(seed)
    assert hurried.rush(Random(seed), 4000) == [offer for offer, _ in play_out(recorded, Random(seed))]
    assert hurried.state == recorded.state


def test_random_play_does_a_bit_of_everything():
    offers, gaits = Counter(), Counter()
    for seed in range(5):
        for offer, _ in play_out(match := begin(seed), Random(seed)):
            offers[offer.partition(":")[0]] += 1
            if (action := match.state.action) and action.route:
                gaits.update(stretch.gait for stretch in action.route.stretches)
    assert {"move", "manoeuvre", "shoot", "react", "firefight", "nest", "dodge_move", "command", "end"} <= set(offers)
    assert set(gaits) == {"normal", "crawl", "swim", "leap", "climb"}
