"""The Drowned Earth, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import partial

from tablewright.content import read_rules
from tablewright.engine.game import Game, Start
from tablewright.engine.log import Seat
from tablewright.engine.odds import OddsRoll
from tablewright.engine.prelude import play_until
from tablewright.games.drowned_earth import (
    bot,
    corrections,
    floor,
    founding,
    hidden,
)
from tablewright.games.drowned_earth.odds import ODDS
from tablewright.games.drowned_earth.options import options_form
from tablewright.games.drowned_earth.state import SEATS, Battle, Scenario


class DrownedEarth(Game[Battle]):
    id = "drowned-earth"
    title = "The Drowned Earth"
    blurb = "Two small crews run, leap and shoot through a flooded city. Every move can be answered."
    credit = "James Baldwin, Olmech Games"
    state_type = Battle
    seat_range = (2, 2)
    usual_seats = 2
    pages = "tablewright.games.drowned_earth.pages:DrownedEarthPages"
    study = "tablewright.games.drowned_earth.study:BattleStudy"

    options = staticmethod(options_form)
    actions = staticmethod(floor.actions)
    any_action = staticmethod(floor.any_action)
    waiting = staticmethod(floor.waiting)
    edits = staticmethod(corrections.offers)
    seen_by = staticmethod(hidden.seen_by)
    redraw = staticmethod(hidden.redraw)
    advise = staticmethod(bot.advise)
    rules = staticmethod(partial(read_rules, __name__))

    def begin(self, start: Start[Battle]) -> Battle:
        battle = founding.begin(start)
        if start.demo:
            play_until(self, battle, lambda: battle.turn, start.rng)
        return battle

    def seats(self, state: Battle) -> Sequence[Seat]:
        return SEATS

    def seat_name(self, state: Battle, seat: Seat) -> str:
        return state.sides[seat].name

    def owing(self, state: Battle) -> Sequence[Seat]:
        return ()

    def conceals(self, state: Battle) -> bool:
        return state.scenario in (Scenario.GRUDGE_MATCH, Scenario.SCAVENGER_HUNT)

    def odds(self) -> Mapping[str, OddsRoll]:
        return ODDS

    def chapter(self, state: Battle) -> int:
        return state.turn

    def winners(self, state: Battle) -> Sequence[Seat] | None:
        return state.winners

    def abandon(self, state: Battle) -> None:
        state.busy, state.action, state.said = False, None, {}
        if state.active and state.models[state.active].seat != state.mover:
            state.active = ""
        state.mover = state.mover or state.initiative
