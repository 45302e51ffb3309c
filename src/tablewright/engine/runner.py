"""Drives actions with `send()`, one event at a time. Live play, reopening and verifying all come through here."""

from collections.abc import Coroutine, Sequence
from random import Random
from types import CoroutineType
from typing import Any, Generic

from msgspec import Raw
from msgspec.json import encode

from tablewright.engine.dice import MOST_UNASKED, Throw
from tablewright.engine.game import Game, State
from tablewright.engine.journal import Event, Played, Redrawn, Seated, Thrown
from tablewright.engine.log import Dice, Entry, Kind, Seat, pending
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import Prompt, Reply
from tablewright.engine.refusals import Illegal, shown


class Runner(Generic[State]):
    """A state and its suspended action, if any. It stops at every prompt and every throw.

    After an exception it is spoilt, and must be rebuilt from `start` and `journal`.
    """

    def __init__(self, game: Game[State], state: State, snapshots: bool = True) -> None:
        self.game, self.state, self._snapshots = game, state, snapshots
        self.start = Raw()
        self.journal: list[Event] = []
        self.request: Prompt | Throw | None = None
        self._action: Coroutine[Any, Any, Any] | None = None
        self._turn_offers: dict[Seat, Sequence[Offer]] = {}
        self._waiting: Sequence[Seat] = ()

    def turn_offers(self, seat: Seat) -> Sequence[Offer]:
        """The open prompt's offers, or else the actions that `seat` may begin."""
        offers = self._turn_offers.get(seat)
        if offers is None:
            if self.request is None:
                offers = self.game.actions(self.state, seat) if self.game.winners(self.state) is None else ()
            else:
                offers = self.request.offers(seat) if isinstance(self.request, Prompt) else ()
            self._turn_offers[seat] = offers
        return offers

    @property
    def over(self) -> bool:
        return self.request is None and self.game.winners(self.state) is not None

    @property
    def asked(self) -> Sequence[Seat]:
        """Who the suspended action waits for."""
        if isinstance(self.request, Throw):
            return () if self.request.seat is None else (self.request.seat,)
        return () if self.request is None else self._waiting

    def waiting(self) -> Sequence[Seat]:
        game, state = self.game, self.state
        if self.request is None:
            return game.waiting(state) if game.winners(state) is None else ()
        owing = game.owing(state)
        return list(dict.fromkeys((*self.asked, *owing))) if owing else self.asked

    def find(self, seat: Seat, offer_id: str) -> tuple[Offer, bool]:
        """The offer, and whether it runs alone."""
        for offer in self.turn_offers(seat):
            if offer.id == offer_id:
                return offer, False
        for source in (self.game.edits,) if self.over else (self.game.owed, self.game.edits):
            for offer in source(self.state, seat):
                if offer.id == offer_id:
                    return offer, True
        raise Illegal(f"{shown(offer_id)} is not something that this seat can do just now.")

    def apply(self, event: Event) -> None:
        match event:
            case Played(seat, offer_id, answer):
                offer, alone = self.find(seat, offer_id)
                self.play(event, offer, alone, offer.question.parse(answer))
            case Thrown():
                self._land(event)
            case Seated():
                self.game.add_seat(self.state)
                self._changed(event)
            case Redrawn(seat, seed):
                rng = Random(seed)
                self.game.redraw(self.state, seat, rng)
                if isinstance(self.request, Prompt):
                    self.request.forget(seat or "", rng)
                self._changed(event)

    def play(self, event: Played, offer: Offer, alone: bool, value: object) -> None:
        if alone:
            if isinstance(result := offer.call(value), CoroutineType):
                result.close()
                raise TypeError(f"{offer.id} runs at any time, so it cannot await")
            self._changed(event)
        elif self._action is not None:
            self.journal.append(event)
            self._resume(Reply(event.seat, offer, value))
        else:
            self.start, self.journal = Raw(encode(self.state) if self._snapshots else b""), [event]
            result = offer.call(value)
            if isinstance(result, CoroutineType):
                self._action = result
                self._resume(None)
            else:
                self._finish()

    def rush(self, seat: Seat, offer: Offer, value: object) -> None:
        """`play`, for an offer that does not run alone. It keeps nothing to rebuild from."""
        if self._action is not None:
            self._resume(Reply(seat, offer, value))
            return
        action = offer.call(value)
        # Most actions run to their end at once, and `next` finds that out more quickly than `send`.
        if type(action) is CoroutineType and (request := next(action.__await__(), None)) is not None:
            self._action = action
            if not self._stops_at(request):
                self._resume(None)
        elif self._turn_offers:
            self._turn_offers = {}

    def _land(self, event: Thrown) -> None:
        request = self.request
        if not isinstance(request, Throw) or len(event.faces) != len(request.sides):
            raise Illegal("These dice are not the ones that the rules ask for.")
        for face, sides in zip(event.faces, request.sides, strict=True):
            if not 1 <= face <= sides:
                raise Illegal(f"A d{sides} cannot show {face}.")
        self.journal.append(event)
        if not request.quiet:
            dice = Dice(request.sides, event.faces, event.typed)
            pending.get().append(Entry(Kind.ROLL, (request.label,), request.seat, request.to, request.rule, (), dice))
        self._resume(event.faces)

    def _changed(self, event: Event) -> None:
        """Something ran beside the suspended action, which may now have other offers or nobody left to wait for."""
        self._turn_offers = {}
        if self._action is None:
            return
        self.journal.append(event)
        if isinstance(self.request, Prompt):
            self._waiting = self.request.waiting(self.turn_offers)
            if not self._waiting:
                self._resume(None)

    def _resume(self, value: object) -> None:
        """On to the next throw, or the next prompt that waits for anybody."""
        assert self._action is not None
        for _ in range(MOST_UNASKED):
            try:
                request = self._action.send(value)
            except StopIteration:
                self._finish()
                return
            if self._stops_at(request):
                return
            value = None
        raise RuntimeError("An endless action: it keeps opening prompts that wait for nobody.")

    def _stops_at(self, request: Prompt | Throw) -> bool:
        self.request, self._turn_offers = request, {}
        if isinstance(request, Throw):
            return True
        if request.opened < 0:
            request.opened = len(self.journal)
        self._waiting = request.waiting(self.turn_offers)
        return bool(self._waiting)

    def _finish(self) -> None:
        self._action = self.request = None
        self.journal, self._turn_offers = [], {}
