"""CHANGE, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from tablewright.engine.game import Game, Rule, Start
from tablewright.engine.log import Seat
from tablewright.engine.odds import OddsRoll
from tablewright.engine.offers import Move, Offer, Role
from tablewright.engine.questions import Form
from tablewright.games.change import bot, founding, naming, rolls, turns
from tablewright.games.change.arenas import arena_offers
from tablewright.games.change.attacks import attack_offers
from tablewright.games.change.challenges import challenge_offer, purge_offers
from tablewright.games.change.corrections import corrections
from tablewright.games.change.institutions import institution_offers
from tablewright.games.change.state import Options, World
from tablewright.games.change.words import explanations
from tablewright.games.change.world_sheet import world_edits


class Change(Game[World]):
    id = "change"
    title = "CHANGE"
    blurb = "Each of you tends a people. Set them trials, turn them on each other, and see what history makes of them."
    credit = "Daumantas Lipskis"
    state_type = World
    seat_range = (1, founding.MOST_GROUPS)
    usual_seats = 3
    secrets = False
    pages = "tablewright.games.change.pages:ChangePages"
    study = "tablewright.games.change.study:WorldStudy"

    def begin(self, start: Start[World]) -> World:
        return founding.begin(start)

    def seats(self, state: World) -> Sequence[Seat]:
        return tuple(state.groups)

    def seat_name(self, state: World, seat: Seat) -> str:
        return state.groups[seat].name or f"Group {seat[1:]}"

    def add_seat(self, state: World) -> None:
        founding.add_seat(state)

    def actions(self, state: World, seat: Seat) -> Sequence[Offer]:
        if seat != state.actor:
            return ()
        group = state.groups[seat]
        return [
            challenge_offer(state, group),
            *attack_offers(state, group),
            *institution_offers(state, group),
            *arena_offers(state, group),
            *purge_offers(state, group),
            Offer("pass", "Pass the turn", partial(turns.pass_turn, state, group), role=Role.PASS, weight=0.1),
        ]

    def owed(self, state: World, seat: Seat) -> Sequence[Offer]:
        return () if seat in state.order else founding.founding_offers(state, seat)

    def owing(self, state: World) -> Sequence[Seat]:
        return () if len(state.order) == len(state.groups) else super().owing(state)

    def waiting(self, state: World) -> Sequence[Seat]:
        return [state.actor, *self.owing(state)] if state.actor else self.owing(state)

    def edits(self, state: World, seat: Seat) -> Sequence[Offer]:
        return [*self.edits_in_view(state, seat), *world_edits(state, seat), *corrections(state, seat)]

    def edits_in_view(self, state: World, seat: Seat) -> Sequence[Offer]:
        return [*founding.early_start(state, seat), *naming.suggestions(state, seat)]

    def seen_by(self, state: World, seat: Seat | None) -> World:
        return state

    def advise(self, state: World, seat: Seat, offers: Sequence[Offer], rng: Random) -> Move:
        return bot.advise(state, seat, offers, rng)

    def options(self) -> Form[Any]:
        return founding.options_form(Options())

    def rules(self) -> Mapping[str, Rule]:
        return explanations()

    def odds(self) -> Mapping[str, OddsRoll]:
        return rolls.ODDS

    def chapter(self, state: World) -> int:
        return state.turn

    def abandon(self, state: World) -> None:
        state.busy, state.contest = False, None
