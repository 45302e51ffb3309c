"""Who is waited for, and what they may do: a task of the agenda, or else the mover's go."""

from functools import partial
from random import Random

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.games.drowned_earth import activation, agenda, turns
from tablewright.games.drowned_earth.state import SEATS, Battle, Chore


def actions(battle: Battle, seat: Seat) -> list[Offer]:
    offers = agenda.offers(battle, seat) if battle.agenda else activation.offers(battle, seat)
    for offer in offers:
        offer.run = partial(turns.step, battle, offer.run)
    return offers


def any_action(battle: Battle, seat: Seat, rng: Random) -> Offer | None:
    if battle.agenda or seat != battle.mover:
        return None
    offer = activation.any_offer(battle, seat, rng)
    offer.run = partial(turns.step, battle, offer.run)
    return offer


def waiting(battle: Battle) -> list[Seat]:
    if not battle.agenda:
        return [battle.mover]
    if battle.agenda[0].chore is Chore.GRUDGE:
        return [seat for seat in SEATS if not battle.sides[seat].sworn]
    return [battle.agenda[0].seat]
