"""The scenarios' secrets: keeping them from a seat, and imagining them afresh."""

from random import Random

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.games.drowned_earth.agenda import characters
from tablewright.games.drowned_earth.state import Battle, Marker, Place, Side, other


def seen_by(battle: Battle, seat: Seat | None) -> Battle:
    if battle.winners is not None:
        return battle

    def masked(side: Side) -> Side:
        holder, target = side.holder * side.holder_shown, side.target * side.grudge_done
        return replace(side, holder=holder, target=target, sought=side.sought * battle.options.open_hunt)

    sides = {one: side if one == seat else masked(side) for one, side in battle.sides.items()}
    markers = {id: m if _knows(m, seat) else replace(m, number=0) for id, m in battle.markers.items()}
    return replace(battle, sides=sides, markers=markers)


def _knows(marker: Marker, seat: Seat | None) -> bool:
    return not marker.number or marker.loose or seat in marker.seen


def redraw(battle: Battle, seat: Seat | None, rng: Random) -> None:
    if battle.winners is not None:
        return
    unknown = [marker for marker in battle.markers.values() if not _knows(marker, seat)]
    numbers = sorted(marker.number for marker in unknown)
    for marker, number in zip(unknown, rng.sample(numbers, len(numbers)), strict=True):
        marker.number = number
    for one, side in battle.sides.items():
        if one == seat:
            continue
        if side.sworn and not side.holder_shown:
            side.holder = rng.choice(characters(battle, one)).id
        if side.sworn and not side.grudge_done:
            foes = characters(battle, other(one))
            side.target = rng.choice([foe for foe in foes if foe.place is not Place.TAKEN_OUT] or foes).id
        if side.seeking and not battle.options.open_hunt:
            barred = [marker.number for marker in battle.held(one)]
            barred += [battle.sides[seat].sought] if seat and battle.turn == 1 else []
            side.sought = rng.choice([n for n in range(1, 7) if n not in barred] or [1])
