"""What a game tells the lab. This interface is provisional, and every part of it is optional."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from random import Random
from typing import Any, ClassVar, Generic

from msgspec import Struct, field

from tablewright.engine.game import Game, State
from tablewright.engine.log import Seat
from tablewright.engine.offers import Move, Offer
from tablewright.engine.questions import Json
from tablewright.engine.refusals import Illegal


class Fixture(Struct):
    """How one simulated game begins. Reports group games by `scenario`, and count wins by each seat's crew."""

    options: Mapping[str, Json]
    setup: Json = None
    scenario: str = ""
    crews: Mapping[Seat, str] = field(default_factory=dict)


class Study(Generic[State]):
    """A game names its subclass in `Game.study`. Apart from `measures`, it is shown only redrawn states."""

    # Where `simulate` stops a game unless told otherwise.
    most_steps: ClassVar[int] = 1000

    @property
    def searches(self) -> bool:
        return type(self).standing is not Study.standing

    def fixtures(self, options: Mapping[str, Json], crews: Sequence[str]) -> Sequence[Fixture]:
        """What `simulate` goes round, given the table options and the crews that were asked for."""
        if crews:
            raise Illegal("This game has no crews to choose from.")
        return [Fixture(options)]

    def measures(self, state: State) -> Mapping[str, float]:
        """Figures for a report, from the state in which a game ended or was stopped. Always give the same names."""
        return {}

    def standing(self, state: State, seat: Seat) -> Mapping[str, float]:
        """How well `seat` stands, as parts of a sum in which 1 is about the worth of one fighter.

        Each name fits "It does most for …", which is how a hint gives its reason. Where there are no parts, as outside
        a battle, the `search` bot plays as `rules` does.
        """
        return {}

    def ideas(self, state: State, seat: Seat, offers: Sequence[Offer], rng: Random) -> Sequence[Move]:
        """Moves worth trying besides the `rules` bot's, the likeliest first."""
        possible = [offer for offer in offers if offer.question.possible]
        return [Move(offer.id, offer.question.sample(rng)) for _ in range(3) for offer in possible]

    def settled(self, start: State, state: State) -> bool:
        """Whether a move made at `start` can be judged by now. Search plays on until then, and to an action's end."""
        return True

    def observe(self, state: Any, seat: Seat) -> Sequence[float]:
        """For learning agents: numbers from -1 to 1, always as many. It is given what `seat` sees, as is `describe`."""
        return ()

    def describe(self, state: Any, seat: Seat, move: Move) -> Sequence[float]:
        """The same for an answer, such as the place that it names."""
        return ()


@cache
def study_of(game: Game[Any]) -> Study[Any]:
    if not game.study:
        return Study()
    module, _, name = game.study.partition(":")
    study: Study[Any] = getattr(import_module(module), name)()
    return study
