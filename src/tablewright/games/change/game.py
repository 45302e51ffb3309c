"""CHANGE, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import partial

from tablewright.content import read_rules
from tablewright.engine.game import Game
from tablewright.engine.log import Seat
from tablewright.engine.odds import OddsRoll
from tablewright.engine.offers import Offer
from tablewright.games.change import bot, floor, founding, naming
from tablewright.games.change.corrections import corrections
from tablewright.games.change.edits import world_edits
from tablewright.games.change.odds import ODDS
from tablewright.games.change.options import options_form
from tablewright.games.change.state import World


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

    begin = staticmethod(founding.begin)
    options = staticmethod(options_form)
    actions = staticmethod(floor.actions)
    owed = staticmethod(floor.owed)
    owing = staticmethod(floor.owing)
    waiting = staticmethod(floor.waiting)
    advise = staticmethod(bot.advise)
    rules = staticmethod(partial(read_rules, __name__))

    def seats(self, state: World) -> Sequence[Seat]:
        return tuple(state.groups)

    def seat_name(self, state: World, seat: Seat) -> str:
        return state.groups[seat].name or f"Group {seat[1:]}"

    def add_seat(self, state: World) -> None:
        founding.add_seat(state)

    def edits(self, state: World, seat: Seat) -> Sequence[Offer]:
        return [*self.edits_in_view(state, seat), *world_edits(state, seat), *corrections(state, seat)]

    def edits_in_view(self, state: World, seat: Seat) -> Sequence[Offer]:
        return [*founding.early_start(state, seat), *naming.suggestions(state, seat)]

    def seen_by(self, state: World, seat: Seat | None) -> World:
        return state

    def odds(self) -> Mapping[str, OddsRoll]:
        return ODDS

    def chapter(self, state: World) -> int:
        return state.turn

    def abandon(self, state: World) -> None:
        state.busy, state.contest = False, None
