"""Lists of offers in which most are not built yet. Random play builds only those that its draw falls on."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from random import Random
from typing import Any, TypeAlias

from msgspec import Struct

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.games.knights_and_rifles.state import Campaign, Character

_weight = attrgetter("weight")


class Later(Struct, frozen=True):
    """`build` gets the state, the seat and its character, and may give no offer. They weigh `weight` at most in all."""

    weight: float
    build: Callable[[Campaign, Seat, Any], Sequence[Offer]]


Menu: TypeAlias = list[Offer | Later]


def listed(menu: Menu, state: Campaign, seat: Seat, who: Character | None) -> list[Offer]:
    offers: list[Offer] = []
    for entry in menu:
        if isinstance(entry, Later):
            offers += entry.build(state, seat, who)
        else:
            offers.append(entry)
    return offers


def drawn(menu: Menu, state: Campaign, seat: Seat, who: Character | None, rng: Random) -> Offer | None:
    """Each of the offers `listed` is as likely as its weight says. It uses the menu up.

    Where the draw falls on weight that an entry turns out not to have, its offers take its place and it is made again.
    """
    while menu:
        left, place = rng.random() * sum(map(_weight, menu)), 0
        for entry in menu:
            if left < entry.weight:
                break
            left, place = left - entry.weight, place + 1
        else:
            continue
        if not isinstance(entry, Later):
            return entry
        offers = entry.build(state, seat, who)
        for offer in offers:
            if (left := left - offer.weight) < 0:
                return offer
        menu[place : place + 1] = offers
    return None
