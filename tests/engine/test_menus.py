"""Random play draws an offer without building the others. It must pick as if it had built them all."""

from collections import Counter
from random import Random

import pytest

from tablewright.engine.menus import Later, drawn, listed
from tablewright.engine.offers import Offer


def offer(name, weight):
    return Offer(name, name, print, weight=weight)


def test_offers_are_drawn_by_their_own_weights_however_much_was_allowed_for_them():
    menu = [
        Later(9, list),
        offer("a", 1),
        Later(8, lambda: [offer("b", 2), offer("c", 3)]),
        Later(4, lambda: [offer("d", 4)]),
    ]
    assert [each.id for each in listed(menu)] == ["a", "b", "c", "d"]
    rng = Random(1)
    counts = Counter(drawn(list(menu), rng).id for _ in range(10_000))
    assert counts == pytest.approx({"a": 1000, "b": 2000, "c": 3000, "d": 4000}, abs=150)


def test_nothing_is_drawn_where_nothing_is_on_offer():
    assert drawn([Later(1, list)], Random(1)) is None
