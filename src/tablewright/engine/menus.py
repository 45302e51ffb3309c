"""Lists of offers in which most are not built yet. Random play builds only those that its draw falls on."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import attrgetter
from random import Random
from typing import TypeAlias

from msgspec import Struct

from tablewright.engine.offers import Offer

_weight = attrgetter("weight")


class Later(Struct, frozen=True):
    """`build` gets the menu's context, and gives offers that weigh `weight` at most in all. It may give none."""

    weight: float
    build: Callable[..., Sequence[Offer]]


Menu: TypeAlias = list[Offer | Later]


def listed(menu: Menu, *context: object) -> list[Offer]:
    offers: list[Offer] = []
    for entry in menu:
        if isinstance(entry, Later):
            offers += entry.build(*context)
        else:
            offers.append(entry)
    return offers


def drawn(menu: Menu, rng: Random, *context: object) -> Offer | None:
    """Each of the offers `listed` is as likely as its weight says. It uses the menu up.

    Where the draw falls on weight that an entry turns out not to have, its offers take its place and it is made again.
    """
    while menu:
        ends = list(accumulate(map(_weight, menu)))
        place = bisect(ends, point := rng.random() * ends[-1], 0, len(ends) - 1)
        if not isinstance(entry := menu[place], Later):
            return entry
        left = point - ends[place - 1] if place else point
        offers = entry.build(*context)
        for offer in offers:
            if (left := left - offer.weight) < 0:
                return offer
        menu[place : place + 1] = offers
    return None
