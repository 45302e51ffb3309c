"""To Serve the Earth, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from types import CoroutineType
from typing import Any

from msgspec.structs import replace

from tablewright.engine.game import Game, Rule, Start
from tablewright.engine.log import Seat
from tablewright.engine.odds import OddsRoll
from tablewright.engine.offers import Move, Offer
from tablewright.engine.questions import Form
from tablewright.games.to_serve_the_earth import bot, edits, episodes, founding, ready_made, rolls
from tablewright.games.to_serve_the_earth.corrections import corrections
from tablewright.games.to_serve_the_earth.options import options_form
from tablewright.games.to_serve_the_earth.state import Options, World
from tablewright.games.to_serve_the_earth.words import explanations
from tablewright.props import notebook


async def _act(world: World, run: Callable[..., Any], *answer: object) -> None:
    world.busy = True
    if isinstance(result := run(*answer), CoroutineType):
        await result
    world.busy = False
    episodes.advance(world)


def _step(world: World, run: Callable[..., Any], *answer: object) -> None:
    run(*answer)
    episodes.advance(world)


def _advancing(world: World, offers: list[Offer], through: Callable[..., Any]) -> list[Offer]:
    """Whatever is done, the episode then moves on as far as it can."""
    for offer in offers:
        offer.run = partial(through, world, offer.run)
    return offers


class ToServeTheEarth(Game[World]):
    id = "to-serve-the-earth"
    title = "To Serve the Earth"
    blurb = "Robot factions mend a ruined world, hex by hex. Take turns as GM, and buy each other out of trouble."
    credit = "Chris Andrews"
    state_type = World
    seat_range = (founding.FEWEST_PLAYERS, founding.MOST_PLAYERS)
    usual_seats = 4
    chapter_name = "chapter"
    pages = "tablewright.games.to_serve_the_earth.pages:EarthPages"
    study = "tablewright.games.to_serve_the_earth.study:WorldStudy"

    def begin(self, start: Start[World]) -> World:
        return ready_made.begin(start)

    def seats(self, state: World) -> Sequence[Seat]:
        return tuple(state.players)

    def seat_name(self, state: World, seat: Seat) -> str:
        return state.players[seat].title

    def add_seat(self, state: World) -> None:
        founding.add_seat(state)

    def actions(self, state: World, seat: Seat) -> Sequence[Offer]:
        return _advancing(state, episodes.actions(state, seat), _act)

    def owed(self, state: World, seat: Seat) -> Sequence[Offer]:
        return _advancing(state, episodes.owed(state, seat), _step)

    def owing(self, state: World) -> Sequence[Seat]:
        return episodes.owing(state)

    def waiting(self, state: World) -> Sequence[Seat]:
        return episodes.waiting(state)

    def edits(self, state: World, seat: Seat) -> Sequence[Offer]:
        own = _advancing(state, [*edits.offers(state, seat), *corrections(state, seat)], _step)
        return own + notebook.edits(state.notebook, seat)

    def seen_by(self, state: World, seat: Seat | None) -> World:
        return replace(state, notebook=notebook.seen_by(state.notebook, seat))

    def conceals(self, state: World) -> bool:
        """Its only secrets are in the notebook, which no bot reads."""
        return False

    def redraw(self, state: World, seat: Seat | None, rng: Random) -> None:
        notebook.redraw(state.notebook, seat)

    def advise(self, state: World, seat: Seat, offers: Sequence[Offer], rng: Random) -> Move:
        return bot.advise(state, seat, offers, rng)

    def options(self) -> Form[Any]:
        return options_form(Options())

    def rules(self) -> Mapping[str, Rule]:
        return explanations()

    def odds(self) -> Mapping[str, OddsRoll]:
        return rolls.ODDS

    def gm(self, state: World) -> Seat | None:
        return state.gm or None

    def chapter(self, state: World) -> int:
        return state.chapter

    def abandon(self, state: World) -> None:
        state.busy, state.casts, state.sides = False, [], []
        episodes.advance(state)
