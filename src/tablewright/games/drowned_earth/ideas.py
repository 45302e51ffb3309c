"""The moves that the `search` bot tries."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import cos, dist, sin, tau
from random import Random

from tablewright.engine.log import Seat
from tablewright.engine.offers import Move, Offer
from tablewright.engine.places import Path, Point
from tablewright.engine.questions import Form, OneOf
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import movement, prospects
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.state import INCH, Battle, Spot

_DIRECTIONS, _WALKS, _MOST_OPTIONS = 12, 3, 4
_ACTIONS = ("interact", "shoot", "fight", "charge", "reveal", "blast", "leave")


def _walks(battle: Battle, seat: Seat, offer: Offer, rng: Random) -> Iterator[Move]:
    """Places that it can get to, starting with those where it would most like to stand."""
    model, ruler = battle.models[battle.active], Ruler(battle)
    (x, y, z), (sure, furthest), turn = model.at, movement.speed(battle, model), rng.random()
    places = [m.at for m in battle.markers.values() if m.at is not None and dist(m.at, model.at) <= furthest]
    for n in range(2 * _DIRECTIONS):
        angle, reach = tau * (n / 2 + turn) / _DIRECTIONS, (furthest, sure)[n % 2] * 0.97
        u, v = round(x + cos(angle) * reach), round(y + sin(angle) * reach)
        if INCH < u < battle.table.width - INCH and INCH < v < battle.table.depth - INCH:
            places += ruler.surfaces(u, v, z)[:1]

    def worth(at: Spot) -> float:
        model.at = at
        try:
            return sum(prospects.standing(battle, seat).values())
        finally:
            model.at = x, y, z

    taken: list[Spot] = []
    for at in sorted(places, key=worth, reverse=True)[:10]:
        if all(dist(at, earlier) > INCH * 1.5 for earlier in taken):
            try:
                offer.question.parse([list(at)])
            except Illegal:
                continue
            taken.append(at)
            yield Move(offer.id, [list(at)])


def _answers(offer: Offer, rng: Random) -> list[Move]:
    question = offer.question
    if isinstance(question, OneOf):
        return [Move(offer.id, option.id) for option in question.options]
    if isinstance(question, Form) and isinstance(choice := question.fields.get("choice"), OneOf):
        return [Move(offer.id, {"choice": option.id}) for option in choice.options]
    tries = 2 if isinstance(question, Point | Path) else 1
    return [Move(offer.id, question.sample(rng)) for _ in range(tries)]


def ideas(battle: Battle, seat: Seat, offers: Sequence[Offer], rng: Random) -> Iterator[Move]:
    """Setting up, and the order of activation, are left to the `rules` bot: their fruit is too far off to see."""
    ids = [offer.id for offer in offers]
    if battle.agenda or battle.options.companion or "activate" in ids or "take_initiative" in ids:
        return
    for offer in offers:
        if ("end" not in ids and offer.id != "move") or offer.id == "end" or offer.id.startswith(_ACTIONS):
            answers = _answers(offer, rng)
            yield from answers if len(answers) <= _MOST_OPTIONS else rng.sample(answers, _MOST_OPTIONS)
        elif offer.id == "move":
            yield from islice(_walks(battle, seat, offer, rng), _WALKS)
        elif offer.id == "dodge" and "move" not in ids:
            yield Move(offer.id)
