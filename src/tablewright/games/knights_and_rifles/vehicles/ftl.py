"""Starting and stopping an FTL drive. While it is active, `whereabouts.sees` cuts the ship off from all others."""

from __future__ import annotations

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf, Option
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.hooks import EFFECTS
from tablewright.games.knights_and_rifles.journeys.distances import ESCAPE_SPEEDS, FTL_SWITCH_TURNS
from tablewright.games.knights_and_rifles.state import Campaign, Character
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.records import TURN, Effect
from tablewright.games.knights_and_rifles.vehicles import crew
from tablewright.games.knights_and_rifles.whereabouts import say

_SWITCH = "ftl"


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    ship = crew.vehicle_of(state, who)
    if ship is None or (helm := ship.helm) is None or not crew.model(helm).ftl or ship.out:
        return []
    if crew.driver_of(state, ship) is not who or timers.pending(ship, _SWITCH):
        return []

    def switch(_: str = "") -> None:
        if (go := state.go_of(who)) is not None:
            go.moved = go.acted = True
        verb = "stop" if helm.ftl else "start"
        timers.later(state, ship, FTL_SWITCH_TURNS * TURN, _SWITCH, Effect(_SWITCH), text=f"Its FTL drive {verb}s")
        say(state, ship, f"'s FTL drive will {verb} in {FTL_SWITCH_TURNS} turns.", rule="driving")

    if helm.ftl:
        return [action(state, seat, "ftl", "Stop the FTL drive", switch, rule="driving", weight=0.5)]
    speed = Attempt(state, who)["vehicle.pace"]
    planets = [Option(size, f"A {size} planet", size) for size, least in ESCAPE_SPEEDS.items() if speed >= least]
    if not planets or not crew.surroundings(state, ship).space:
        return []

    def ask() -> OneOf[str]:
        return OneOf("What is it leaving?", planets, hint="It has escape speed for these.")

    return [action(state, seat, "ftl", "Start the FTL drive", switch, ask, rule="driving", weight=0.1)]


@EFFECTS.add(_SWITCH)
def _switch(attempt: Attempt, effect: Effect, who: Character) -> None:
    if (helm := who.helm) is not None and (helm.ftl or not who.out):
        helm.ftl = not helm.ftl
        news = "is faster than light, beyond any attack" if helm.ftl else "drops out of FTL"
        say(attempt.state, who, f" {news}.", rule="driving")
