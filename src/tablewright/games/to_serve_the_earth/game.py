"""To Serve the Earth, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from tablewright.content import read_rules
from tablewright.engine.game import Game
from tablewright.engine.log import Seat
from tablewright.engine.odds import OddsRoll
from tablewright.games.to_serve_the_earth import bot, episodes, factions, floor, founding
from tablewright.games.to_serve_the_earth.odds import ODDS
from tablewright.games.to_serve_the_earth.options import options_form
from tablewright.games.to_serve_the_earth.state import World
from tablewright.props import notebook


class ToServeTheEarth(Game[World]):
    id = "to-serve-the-earth"
    title = "To Serve the Earth"
    blurb = "Robot factions mend a ruined world, hex by hex. Take turns as GM, and buy each other out of trouble."
    credit = "Chris Andrews"
    state_type = World
    seat_range = (factions.FEWEST_PLAYERS, factions.MOST_PLAYERS)
    usual_seats = 4
    chapter_name = "chapter"
    pages = "tablewright.games.to_serve_the_earth.pages:EarthPages"
    study = "tablewright.games.to_serve_the_earth.study:WorldStudy"

    begin = staticmethod(founding.begin)
    options = staticmethod(options_form)
    add_seat = staticmethod(factions.add_seat)
    actions = staticmethod(floor.actions)
    owed = staticmethod(floor.owed)
    owing = staticmethod(floor.owing)
    waiting = staticmethod(floor.waiting)
    edits = staticmethod(floor.housekeeping)
    advise = staticmethod(bot.advise)
    rules = staticmethod(partial(read_rules, __name__))

    def seats(self, state: World) -> Sequence[Seat]:
        return tuple(state.players)

    def seat_name(self, state: World, seat: Seat) -> str:
        return state.players[seat].title

    def seen_by(self, state: World, seat: Seat | None) -> World:
        return replace(state, notebook=notebook.seen_by(state.notebook, seat))

    def conceals(self, state: World) -> bool:
        """Its only secrets are in the notebook, which no bot reads."""
        return False

    def redraw(self, state: World, seat: Seat | None, rng: Random) -> None:
        notebook.redraw(state.notebook, seat)

    def odds(self) -> Mapping[str, OddsRoll]:
        return ODDS

    def gm(self, state: World) -> Seat | None:
        return state.gm or None

    def chapter(self, state: World) -> int:
        return state.chapter

    def abandon(self, state: World) -> None:
        state.busy, state.casts, state.sides = False, [], []
        episodes.advance(state)
