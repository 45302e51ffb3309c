"""What a game gives the engine. This interface is provisional."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from tablewright.engine.log import Record, Seat
from tablewright.engine.odds import OddsRoll
from tablewright.engine.offers import Move, Offer, random_move
from tablewright.engine.questions import Form, Json
from tablewright.engine.reference import Index, Listing
from tablewright.engine.refusals import Illegal, Unreadable

State = TypeVar("State", bound=Record)


class Rule(Record):
    """An answer to "why?"."""

    title: str
    text: str


class Start(msgspec.Struct, Generic[State]):
    """How a match was asked for. `options` is what the game's options form made."""

    seats: int
    demo: bool
    options: Any
    setup: Json
    rng: Random


class Game(Generic[State]):
    """A typed state, the offers that each seat has, and what each seat sees.

    A state holds ids, never shared references, and nothing whose order can vary. Secrets live in the
    state, not in an action's local variables, so that `redraw` can reach them.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str] = ""
    credit: ClassVar[str] = ""
    state_type: type[State]
    seat_range: ClassVar[tuple[int, int]]
    usual_seats: ClassVar[int]
    chapter_name: ClassVar[str] = "turn"
    # False promises that every seat sees the whole state, which spares redrawing it for bots and odds.
    secrets: ClassVar[bool] = True
    # "module:class" of the game's own pages. Without it, it gets plain ones.
    pages: ClassVar[str] = ""
    # "module:class" of the game's `Study`, for search, simulation and reports.
    study: ClassVar[str] = ""
    format: ClassVar[int] = 1
    # upgrades[n] turns the JSON of a format n state into format n + 1.
    upgrades: ClassVar[Mapping[int, Callable[[Json], Json]]] = MappingProxyType({})

    def begin(self, start: Start[State]) -> State:
        raise NotImplementedError

    def seats(self, state: State) -> Sequence[Seat]:
        raise NotImplementedError

    def actions(self, state: State, seat: Seat, /) -> Sequence[Offer]:
        """What `seat` may begin while no action is suspended. These may await people and dice."""
        raise NotImplementedError

    def any_action(self, state: State, seat: Seat, rng: Random, /) -> Offer | None:
        """For random play: one of `actions`, where drawing it is cheaper than listing them. Else None."""
        return None

    def seen_by(self, state: State, seat: Seat | None, /) -> object:
        """All that `seat` may know; None is a spectator."""
        raise NotImplementedError

    def sees_as_spectator(self, state: State, seat: Seat, /) -> bool:
        """True promises that `seat` knows just what a spectator does, which spares a step making its view."""
        return False

    def owed(self, state: State, seat: Seat, /) -> Sequence[Offer]:
        """Moves of one step that `seat` may make at any time, even during somebody's action."""
        return ()

    def edits(self, state: State, seat: Seat, /) -> Sequence[Offer]:
        """Edits and corrections: one step, at any time."""
        return ()

    def edits_in_view(self, state: State, seat: Seat, /) -> Sequence[Offer]:
        """Those of `edits` that a page shows with no dialog open. They are listed at every step, for every seat."""
        return self.edits(state, seat)

    def waiting(self, state: State, /) -> Sequence[Seat]:
        """Who should move while no action is suspended."""
        return [seat for seat in self.seats(state) if self.actions(state, seat) or self.owed(state, seat)]

    def owing(self, state: State, /) -> Sequence[Seat]:
        return [seat for seat in self.seats(state) if self.owed(state, seat)]

    def conceals(self, state: State) -> bool:
        """Whether this match has secrets. False spares redrawing it for bots."""
        return self.secrets

    def redraw(self, state: State, seat: Seat | None, rng: Random, /) -> None:
        """Replace, in place, whatever `seat` cannot know. The result must not depend on what was there."""
        if self.secrets:
            raise NotImplementedError

    def advise(self, state: State, seat: Seat, offers: Sequence[Offer], rng: Random, /) -> Move:
        """The `rules` bot. The state has been redrawn for `seat`."""
        return random_move(offers, rng)

    def options(self) -> Form[Any]:
        return Form("Table options", {}, dict)

    def rules(self) -> Mapping[str, Rule]:
        return {}

    def reference(self, packs: Sequence[tuple[str, bytes]] = ()) -> Index:
        """What can be looked up. `packs` are the names and contents of files that people have added."""
        if packs:
            raise Illegal(f"{self.title} takes no homebrew files.")
        return Index(Listing(key, rule.title, "rule", {"text": rule.text}) for key, rule in self.rules().items())

    def odds(self) -> Mapping[str, OddsRoll]:
        return {}

    def seat_name(self, state: State, seat: Seat) -> str:
        return seat

    def add_seat(self, state: State, /) -> None:
        raise Illegal(f"{self.title} cannot take another seat once it has begun.")

    def gm(self, state: State) -> Seat | None:
        """Who holds the GM's role just now. They correct and undo without consent."""
        return None

    def chapter(self, state: State) -> int:
        """The public number of the turn or scene, for history."""
        return 0

    def winners(self, state: State) -> Sequence[Seat] | None:
        """None while the game goes on; nobody for a draw."""
        return None

    def abandon(self, state: State) -> None:
        """Clear what a half-played action keeps in the state, so that people can finish it by hand."""

    def decode(self, data: bytes | msgspec.Raw, format: int | None = None) -> State:
        try:
            if format is None or format == self.format:
                return msgspec.json.decode(data, type=self.state_type)
            if format > self.format or any(step not in self.upgrades for step in range(format, self.format)):
                raise Unreadable(f"This {self.title} state has format {format}; this version reads {self.format}.")
            plain = msgspec.json.decode(data)
            for step in range(format, self.format):
                try:
                    plain = self.upgrades[step](plain)
                except (LookupError, TypeError, ValueError, AttributeError) as error:
                    raise Unreadable(f"This {self.title} state cannot be upgraded from format {step}.") from error
            return msgspec.convert(plain, self.state_type, str_keys=True)
        except msgspec.DecodeError as error:
            raise Unreadable(f"This {self.title} state cannot be read: {error}") from error
