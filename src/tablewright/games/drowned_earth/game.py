"""The Drowned Earth, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from random import Random
from typing import Any

from tablewright.content import read_data
from tablewright.engine.game import Game, Rule, Start
from tablewright.engine.log import Seat
from tablewright.engine.odds import OddsRoll
from tablewright.engine.offers import Move, Offer
from tablewright.engine.prelude import play_until
from tablewright.engine.questions import Form
from tablewright.games.drowned_earth import activation, bot, corrections, deployment, hidden, muster, turns
from tablewright.games.drowned_earth.odds import ODDS
from tablewright.games.drowned_earth.state import SEATS, Battle, Chore, Scenario


@cache
def _explanations() -> dict[str, Rule]:
    return read_data(__name__, "rules.toml", dict[str, Rule])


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

    def begin(self, start: Start[Battle]) -> Battle:
        battle = muster.begin(start)
        if start.demo:
            play_until(self, battle, lambda: battle.turn, start.rng)
        return battle

    def seats(self, state: Battle) -> Sequence[Seat]:
        return SEATS

    def seat_name(self, state: Battle, seat: Seat) -> str:
        return state.sides[seat].name

    def actions(self, state: Battle, seat: Seat) -> Sequence[Offer]:
        offers = deployment.offers(state, seat) if state.agenda else activation.offers(state, seat)
        for offer in offers:
            offer.run = partial(turns.step, state, offer.run)
        return offers

    def any_action(self, state: Battle, seat: Seat, rng: Random) -> Offer | None:
        if state.agenda or seat != state.mover:
            return None
        offer = activation.any_offer(state, seat, rng)
        offer.run = partial(turns.step, state, offer.run)
        return offer

    def waiting(self, state: Battle) -> Sequence[Seat]:
        if not state.agenda:
            return [state.mover]
        if state.agenda[0].chore is Chore.GRUDGE:
            return [seat for seat in SEATS if not state.sides[seat].sworn]
        return [state.agenda[0].seat]

    def owing(self, state: Battle) -> Sequence[Seat]:
        return ()

    def edits(self, state: Battle, seat: Seat) -> Sequence[Offer]:
        return corrections.offers(state, seat)

    def seen_by(self, state: Battle, seat: Seat | None) -> Battle:
        return hidden.seen_by(state, seat)

    def conceals(self, state: Battle) -> bool:
        return state.scenario in (Scenario.GRUDGE_MATCH, Scenario.SCAVENGER_HUNT)

    def redraw(self, state: Battle, seat: Seat | None, rng: Random) -> None:
        hidden.redraw(state, seat, rng)

    def advise(self, state: Battle, seat: Seat, offers: Sequence[Offer], rng: Random) -> Move:
        return bot.advise(state, seat, offers, rng)

    def options(self) -> Form[Any]:
        return muster.options_form()

    def rules(self) -> Mapping[str, Rule]:
        return _explanations()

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
