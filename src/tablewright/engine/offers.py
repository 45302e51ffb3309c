"""Things that a seat may do."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from tablewright.engine.odds import Forecast
from tablewright.engine.questions import Json, Nothing, Question, Schema

_NOTHING = Nothing("")


class Role(StrEnum):
    MOVE = "move"
    PASS = "pass"  # the move that does nothing; standing passes and stand-ins choose it
    EDIT = "edit"  # housekeeping, which bots never do
    CORRECTION = "correction"  # an edit that a hosted table lets through by consent


PLAYS = Role.MOVE, Role.PASS


class Offer(Struct):
    """`ask` builds the question only when somebody needs it. `run` gets the parsed answer, if there is a question.

    `writes` names the field that an edit overwrites, given the raw answer, so that two edits of it can clash.
    `weight` is how often random play picks this offer, against 1 for the others. `verb` labels the button
    that sends a filled-in form. A `unanimous` correction is the whole group's decision, even where there is a GM.
    `drawn` gives what `question.draw` would, with the same use of `rng`, where building the question is dear.
    """

    id: str
    label: str
    run: Callable[..., Any]
    ask: Callable[[], Question[Any]] | None = None
    role: Role = Role.MOVE
    hint: str = ""
    verb: str = ""
    rule: str = ""
    weight: float = 1.0
    forecast: Callable[..., Forecast | None] | None = None
    writes: Callable[[Json], str] | None = None
    unanimous: bool = False
    drawn: Callable[[Random], Any] | None = None
    _question: Question[Any] | None = None

    @property
    def question(self) -> Question[Any]:
        if self._question is None:
            self._question = _NOTHING if self.ask is None else self.ask()
        return self._question

    @property
    def schema(self) -> Schema:
        return self.question.schema()

    @property
    def plays(self) -> bool:
        """Whether this is the game itself, and not housekeeping."""
        return self.role in PLAYS

    def call(self, value: object) -> Any:
        return self.run() if self.ask is None else self.run(value)

    def foresee(self, answer: Json) -> Forecast | None:
        if self.forecast is None:
            return None
        return self.forecast() if self.ask is None else self.forecast(self.question.parse(answer))

    def __repr__(self) -> str:
        return f"Offer({self.id!r}, {self.label!r})"


class Move(NamedTuple):
    offer: str
    answer: Json = None


def random_offer(offers: Sequence[Offer], rng: Random) -> Offer:
    if len(offers) > 1:
        left = 0.0
        for offer in offers:
            left += offer.weight
        left *= rng.random()
        for offer in offers:
            if (left := left - offer.weight) < 0:
                return offer
    return offers[-1]


def random_move(offers: Sequence[Offer], rng: Random) -> Move:
    offer = random_offer(offers, rng)
    return Move(offer.id, offer.question.sample(rng))
