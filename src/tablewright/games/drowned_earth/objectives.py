"""Markers: controlling, searching, carrying and dropping them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from tablewright.engine.log import Kind, Seat, tell
from tablewright.games.drowned_earth.deeds import Errand, Play
from tablewright.games.drowned_earth.placing import set_down
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.state import Award, Battle, Marker, Model, Place, Scenario, other
from tablewright.games.drowned_earth.witness import ruler_of


def score(battle: Battle, seat: Seat, points: int, reason: str, reveals: bool = False) -> None:
    battle.sides[seat].awards.append(Award(points, reason))
    tell(Kind.EVENT, battle.ref(seat), f" score {points} VP: {reason}.", by=seat, rule=battle.scenario, reveals=reveals)


def _take_control(battle: Battle, model: Model, marker: Marker) -> None:
    marker.control = model.seat
    tell(Kind.EVENT, model.ref, f" takes control of {marker.name}.", by=model.seat, rule=battle.scenario)


def _carry(battle: Battle, model: Model, marker: Marker) -> None:
    marker.at, marker.carrier, marker.loose = None, model.id, True
    if (side := battle.sides[model.seat]).seeking and side.sought == marker.number:
        side.seeking, side.sought = False, 0
    tell(Kind.EVENT, model.ref, f" now carries {marker.name}.", by=model.seat, rule=battle.scenario)


def _search(battle: Battle, model: Model, marker: Marker) -> None:
    seat, side = model.seat, battle.sides[model.seat]
    found = side.seeking and side.sought == marker.number
    marker.seen = sorted({*marker.seen, seat, *([other(seat)] if found else [])})
    words = f" turns over {marker.name}: it is number {marker.number}."
    tell(Kind.EVENT, model.ref, words, by=seat, to=None if found else (seat,), rule=battle.scenario, reveals=True)
    if found:
        _carry(battle, model, marker)
    else:
        tell(Kind.DETAIL, model.ref, f" puts {marker.name} back.", by=seat, rule=battle.scenario)


def errands(ruler: Ruler, model: Model) -> Iterator[Errand]:
    battle = ruler.battle

    def errand(id: str, label: str, spot: str, effect: Callable[[], None]) -> Errand:
        async def run(play: Play) -> None:
            play.effects.append(effect)

        return Errand(id, label, spot, run, battle.scenario)

    couriers = battle.scenario is Scenario.COURIERS
    laden = battle.carried(model) if couriers else []
    for marker in battle.markers.values():
        if not ruler.at_marker(model, marker):
            continue
        if battle.scenario is Scenario.ATTACK_AND_DEFEND and marker.control != model.seat:
            verb, effect = "Control", _take_control
        elif marker.loose and not (couriers and laden):
            verb, effect = "Pick up", _carry
        elif battle.scenario is Scenario.SCAVENGER_HUNT:
            verb, effect = "Search", _search
        else:
            continue
        yield errand(marker.id, f"{verb} {marker.name}", marker.id, partial(effect, battle, model, marker))
    for friend in ruler.touching(model) if couriers else ():
        if friend.seat != model.seat or not friend.wounds:
            continue
        theirs = battle.carried(friend)
        if laden and not theirs and not friend.beast:
            label = f"Hand the prize to {friend.name}"
            yield errand(f"hand:{friend.id}", label, friend.id, partial(_carry, battle, friend, laden[0]))
        elif theirs and not laden:
            label = f"Take the prize from {friend.name}"
            yield errand(f"take:{friend.id}", label, friend.id, partial(_carry, battle, model, theirs[0]))


def leave(battle: Battle, model: Model) -> None:
    model.place, model.ap = Place.LEFT, 0
    tell(Kind.EVENT, model.ref, " leaves the table.", by=model.seat, rule="couriers")
    if not (prizes := battle.carried(model)) and model.character:
        score(battle, model.seat, 1, f"{model.name} got away")
    for prize in prizes:
        prize.carrier, prize.gone = "", True
        score(battle, model.seat, 4, f"{model.name} got away with {prize.name}")


async def drop(battle: Battle, model: Model) -> None:
    """The opponent says where, touching the carrier."""
    for marker in battle.carried(model):
        ruler, label = ruler_of(battle), f"Where does {model.name} drop {marker.name}?"
        at = await set_down(ruler, other(model.seat), label, None, ruler.figure(model), battle.scenario)
        marker.at, marker.carrier = at or model.at, ""
        tell(Kind.EVENT, model.ref, f" drops {marker.name}.", rule=battle.scenario)
