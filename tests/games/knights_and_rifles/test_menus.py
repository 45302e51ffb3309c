"""Random play draws an offer without building the others. It must pick as if it had built them all."""

from collections import Counter
from random import Random

import pytest

import tablewright
from tablewright.engine.offers import Offer
from tablewright.games.knights_and_rifles import floor
from tablewright.games.knights_and_rifles.menus import Later, drawn, listed


def offer(name, weight):
    return Offer(name, name, print, weight=weight)


def test_offers_are_drawn_by_their_own_weights_however_much_was_allowed_for_them():
    menu = [
        Later(9, lambda *_: []),
        offer("a", 1),
        Later(8, lambda *_: [offer("b", 2), offer("c", 3)]),
        Later(4, lambda *_: [offer("d", 4)]),
    ]
    assert [each.id for each in listed(menu, None, "p1", None)] == ["a", "b", "c", "d"]
    rng = Random(1)
    counts = Counter(drawn(list(menu), None, "p1", None, rng).id for _ in range(10_000))
    assert counts == pytest.approx({"a": 1000, "b": 2000, "c": 3000, "d": 4000}, abs=150)


def test_nothing_is_drawn_where_nothing_is_on_offer():
    assert drawn([Later(1, lambda *_: [])], None, "p1", None, Random(1)) is None


@pytest.mark.parametrize("seed", range(4))
def test_no_offers_outweigh_what_is_allowed_for_them(seed):
    match, rng, tried = tablewright.new("knights-and-rifles", seed=seed, demo=True), Random(seed), 0
    for _ in range(300):
        match.rush(rng, 3)
        for seat in () if match.suspended else match.seats:
            menu, who = floor.menu_of(match.state, seat)
            for entry in menu:
                offers = listed([entry], match.state, seat, who)
                assert sum(each.weight for each in offers) <= entry.weight + 1e-9, offers
                tried += len(offers)
    assert tried > 1000
