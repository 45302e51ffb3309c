"""Lists of offers in which most are not built yet. Random play builds only those that its draw falls on."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias, final

from msgspec import Struct

from tablewright.engine.offers import Offer


@final
class Later(Struct, frozen=True):
    """`build` gets the menu's context, and gives offers that weigh `weight` at most in all. It may give none."""

    weight: float
    build: Callable[..., Sequence[Offer]]


Menu: TypeAlias = list[Offer | Later]


def listed(menu: Menu, *context: object) -> list[Offer]:
    offers: list[Offer] = []
    for entry in menu:
        if type(entry) is Later:
            offers += entry.build(*context)
        else:
            offers.append(entry)
    return offers


def drawn(menu: Menu, rng: Random, *context: object) -> Offer | None:
    """Each of the offers `listed` is as likely as its weight says. It uses the menu up.

    Where the draw falls on weight that an entry turns out not to have, its offers take its place and it is made again.
    """
    whole = 0.0
    for entry in menu:
        whole += entry.weight
    while menu:
        left, place = rng.random() * whole, -1
        for entry in menu:
            place += 1
            if left < entry.weight:
                break
            left -= entry.weight
        if type(entry) is not Later:
            return entry
        offers = entry.build(*context)
        for offer in offers:
            if left < offer.weight:
                return offer
            left -= offer.weight
            whole += offer.weight
        whole -= entry.weight
        menu[place : place + 1] = offers
    return None
