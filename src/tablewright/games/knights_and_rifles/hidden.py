"""What the GM keeps from the players."""

from random import Random
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.adventuring import known_world
from tablewright.games.knights_and_rifles.state import GM, Campaign, Go, Screen
from tablewright.props import notebook


def _known(state: Campaign) -> dict[str, Any]:
    """The parts of the state that differ for the players, as they know them."""
    cast = {key: who for key, who in state.cast.items() if who.seat or not whereabouts.unseen(state, who)}
    battle = state.battle
    if battle is not None:
        head = battle.queue[:1]
        hidden = bool(head) and head[0] not in cast
        queue = ([""] if hidden else head) + [key for key in battle.queue[1:] if key in cast]
        battle = replace(battle, queue=queue, go=Go() if hidden else battle.go)
    return {
        "cast": cast,
        "battle": battle,
        "plans": {seat: plan for seat, plan in state.plans.items() if seat != GM},
        "map": None if state.map is None else maps.known(state.map, state.fog),
        "world": known_world(state, cast),
        "screen": Screen(),
        "tally": {},
    }


def seen_by(state: Campaign, seat: Seat | None) -> Campaign:
    book = notebook.seen_by(state.notebook, seat)
    if seat == GM:
        return replace(state, notebook=book)
    known = _known(state)
    known["cast"] = {key: replace(who, notes="") if who.notes else who for key, who in known["cast"].items()}
    return replace(state, notebook=book, **known)


def sees_as_spectator(state: Campaign, seat: Seat) -> bool:
    return seat != GM and not notebook.has_secrets(state.notebook, seat)


def redraw(state: Campaign, seat: Seat | None, rng: Random) -> None:
    notebook.redraw(state.notebook, seat)
    if seat != GM:
        for name, value in _known(state).items():
            setattr(state, name, value)
        for who in state.cast.values():
            who.notes = ""
