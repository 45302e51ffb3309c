"""Dodge moves, and other short hops that follow no declared path."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from tablewright.engine.log import Kind, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.places import Position
from tablewright.engine.prompts import choose, decide
from tablewright.engine.questions import Option
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import skills
from tablewright.games.drowned_earth.abilities import Knack
from tablewright.games.drowned_earth.damage import put
from tablewright.games.drowned_earth.placing import Somewhere, bearing, spot, where
from tablewright.games.drowned_earth.ruler import Ruler, legal
from tablewright.games.drowned_earth.state import INCH, Model, Spot, inches
from tablewright.games.drowned_earth.terrain import PRONE, STANDING, Figure, Stance, Ways
from tablewright.games.drowned_earth.terrain.footing import COMPASS
from tablewright.games.drowned_earth.witness import enquire


def round_about(ruler: Ruler, model: Model, *reaches: int) -> Iterator[tuple[str, Spot]]:
    """Those that `bearing` is enough to name come without a name."""
    x, y, z = model.at
    for reach in reaches:
        for i, j in COMPASS:
            for at in ruler.surfaces(round(x + i * (reach - 2)), round(y + j * (reach - 2)), z)[:1]:
                yield f"{bearing(model.at, at)}, {inches(reach)}" if len(reaches) > 1 else "", at
    yield "Here", model.at


def jump_to(ruler: Ruler, model: Model, most: int) -> Callable[[Spot], tuple[Spot, Stance]]:
    """The check for a jump that goes through anything."""

    def check(at: Spot) -> tuple[Spot, Stance]:
        if (straight := ruler.range_to(Figure("", model.at, 0), at)) > most:
            raise Illegal(f"That is {inches(straight)} away, and the limit is {inches(most)}.", "dodge")
        return at, ruler.check_rest(model, at)

    return check


async def _by_hand(ruler: Ruler, model: Model, words: str) -> bool:
    tell(Kind.EVENT, model.ref, f" may move {words}.", by=model.seat, rule="dodge")
    if ruler.engaged(model) or model.id in getattr(ruler, "meets", ()):
        options = [Option("away", "It breaks contact", True), Option("stay", "It stays in the fight", False)]
        if not await choose(model.seat, f"{model.name} may move {words}", options, offer="break_off"):
            return False
        ruler.note_contact(model, [])
    return True


async def _hop(
    ruler: Ruler, model: Model, label: str, rule: str, reaches: list[int], check: Callable[[Spot], tuple[Spot, Stance]]
) -> bool:
    ends: dict[Spot, tuple[Spot, Stance]] = {}

    def end(at: Spot) -> tuple[Spot, Stance]:
        if at not in ends:
            found = check(at)
            ends.clear()  # the place that is taken is the last to have been checked
            ends[at] = found
        return ends[at]

    def question() -> Somewhere:
        return where(ruler, label, partial(round_about, ruler, model, *reaches), end, rule, partial(bearing, model.at))

    def go(position: Position) -> bool:
        model.at, stance = end(spot(position))
        put(model, PRONE if model.stance is PRONE and stance is STANDING else stance)
        tell(Kind.DETAIL, model.ref, " slips aside.", by=model.seat, rule="dodge")
        return True

    offers = [
        Offer("dodge_move", f"Move {model.name}", go, question, rule="dodge"),
        Offer("pass", "Stay put", lambda: False, role=Role.PASS),
    ]
    # Most often it may stay where it is, which is the quickest place to check.
    possible = any(legal(iter([("", model.at)]), check)) or offers[0].question.possible
    return possible and bool(await decide(model.seat, lambda: offers))


async def blink(ruler: Ruler, model: Model, most: int) -> bool:
    if ruler.battle.options.companion:
        return await _by_hand(ruler, model, f"{inches(most)}, through anything")
    label = f"Where does {model.name} jump to, within {inches(most)}?"
    return await _hop(ruler, model, label, "skills", [most], jump_to(ruler, model, most))


async def dodge_move(ruler: Ruler, model: Model, nailed: bool, foe: Model | None = None) -> bool:
    """Up to 1″, or on Nailed It 2″ or else 1″ of leaping or climbing. Says whether the model moved."""
    battle, prone = ruler.battle, model.stance is PRONE
    if prone and model.beast:
        tell(Kind.DETAIL, model.ref, " stays where it is, since a Beast cannot crawl.", rule="dodge")
        return False
    knacks = Knack.LONGER_DODGE, Knack.DODGE_TO_COVER
    extra, hugging = await enquire(battle, model.seat, lambda: [skills.amount(battle, model, k) * INCH for k in knacks])
    most, hugging = (2 * INCH if nailed else INCH) + extra, hugging if foe and foe.present else 0
    if battle.options.companion:
        ways = [inches(most), *[f"{inches(INCH + extra)} by leap or climb"] * nailed]
        return await _by_hand(
            ruler, model, ", or ".join([*ways, *[f"{inches(most + hugging)} into cover"] * bool(hugging)])
        )

    def check(at: Spot) -> tuple[Spot, Stance]:
        stance, limit = ruler.check_rest(model, at), most
        if at == ruler.figure(model).at:
            return at, stance
        if hugging and foe:
            sight = ruler.sight(ruler.figure(foe), ruler.figure(model).moved(at, stance))
            limit += hugging * bool(sight.hard or sight.soft or not sight.seen)
        if (straight := ruler.range_to(Figure("", model.at, 0), at)) > limit:
            raise Illegal(f"That is {inches(straight)} away, and this Dodge allows {inches(limit)}.", "dodge")
        route = ruler.route(model, [at], (limit, limit), prone, ways=Ways.ROLLED if nailed else Ways.PLAIN)
        if route.dynamic and not nailed:
            raise Illegal(f"That takes a {route.dynamic}, and only Nailed It allows one in a Dodge.", "dodge")
        if route.length > (limit := limit - INCH if route.dynamic else limit):
            raise Illegal(f"That path is {inches(route.length)} long, and this Dodge allows {inches(limit)}.", "dodge")
        return route.end, stance if route.end == at else ruler.check_rest(model, route.end)

    reaches = [most + hugging, most] if hugging else [most]
    label = f"Where does {model.name} Dodge to, within {inches(most)}?"
    return await _hop(ruler, model, label, "dodge", reaches, check)
