"""Awaiting people: one seat, several in secret, or several in the open.

A question may be given as a function. It is then asked afresh after every edit, and should be wherever
an edit could change its choices.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Generator, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from random import Random
from types import CoroutineType, coroutine
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from tablewright.engine.log import Seat
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Json, OneOf, Option, Question

T = TypeVar("T")
_PASS = Role.PASS
Asking: TypeAlias = Question[T] | Callable[[], Question[T]]
OffersOf: TypeAlias = Callable[[Seat], Sequence[Offer]]


class Reply(Struct):
    seat: Seat
    offer: Offer
    value: Any


class Prompt:
    """What a suspended action waits at. It is over when it waits for nobody. `title` is public.

    One that `conceals` answers shows them when it closes, which ends free undo. At an `optional` one, passing is the
    usual answer. A standing pass does not answer for the seats that are asked in `person`.
    """

    title = ""
    takes_standing_passes = False
    conceals = False
    optional = False
    person: Collection[Seat] = ()
    opened = -1

    def offers(self, seat: Seat) -> Sequence[Offer]:
        raise NotImplementedError

    def waiting(self, offers_of: OffersOf) -> list[Seat]:
        raise NotImplementedError

    def forget(self, seat: Seat, rng: Random) -> None:
        """Redraw the answers that `seat` has not seen."""

    def passes_for(self, seat: Seat) -> bool:
        """Whether a standing pass answers for `seat`."""
        return self.takes_standing_passes and seat not in self.person


@coroutine
def _wait(prompt: Prompt) -> Generator[Prompt, Reply | None, Reply | None]:
    return (yield prompt)


def _question(asking: Asking[T]) -> Question[T]:
    return asking if isinstance(asking, Question) else asking()


def _same(value: T) -> T:
    return value


def _none() -> None:
    return None


@lru_cache(maxsize=256)
def _pass(label: str) -> Offer:
    return Offer("pass", label, _none, role=Role.PASS)


class _Single(Prompt):
    def __init__(self, seat: Seat, offers: Callable[[], Sequence[Offer]]) -> None:
        self.seat, self.build = seat, offers

    def offers(self, seat: Seat) -> Sequence[Offer]:
        return self.build() if seat == self.seat else ()

    def waiting(self, offers_of: OffersOf) -> list[Seat]:
        return [self.seat]


async def decide(seat: Seat, offers: Callable[[], Sequence[Offer]]) -> Any:
    """One seat takes one of several offers; give what its `run` returns."""
    reply = await _wait(_Single(seat, offers))
    assert reply is not None
    result = reply.offer.call(reply.value)
    return await result if isinstance(result, CoroutineType) else result


async def ask(
    seat: Seat,
    offer: str,
    asking: Asking[T],
    *,
    verb: str = "",
    forecast: Callable[[T], Forecast | None] | None = None,
) -> T:
    def offers() -> list[Offer]:
        question = _question(asking)
        return [Offer(offer, question.label, _same, lambda: question, verb=verb, rule=question.rule, forecast=forecast)]

    value: T = await decide(seat, offers)
    return value


async def choose(seat: Seat, label: str, options: Sequence[Option[T]], *, offer: str = "choose") -> T:
    """Nobody is asked a question that has one answer. Use `ask` where skipping it would betray a secret."""
    return options[0].value if len(options) == 1 else await ask(seat, offer, OneOf(label, options))


class _Sealed(Prompt):
    takes_standing_passes = True
    forecast: Callable[[Seat, Any], Forecast | None] | None = None

    def __init__(self, title: str, offer: str, asking: Mapping[Seat, Asking[Any]], abstain: str) -> None:
        self.title, self.offer, self.asking, self.abstain = title, offer, asking, abstain
        self.answers: dict[Seat, Any] = {}
        self.conceals = len(asking) > 1

    def offers(self, seat: Seat) -> Sequence[Offer]:
        if seat not in self.asking or seat in self.answers:
            return ()
        question = _question(self.asking[seat])
        forecast = self.forecast and partial(self.forecast, seat)
        offers = [Offer(self.offer, question.label, _same, lambda: question, rule=question.rule, forecast=forecast)]
        return [*offers, Offer("pass", self.abstain, _none, role=Role.PASS)] if self.abstain else offers

    def waiting(self, offers_of: OffersOf) -> list[Seat]:
        return [seat for seat in self.asking if seat not in self.answers]

    def forget(self, seat: Seat, rng: Random) -> None:
        for other in self.asking:
            if other != seat and other in self.answers:
                question = _question(self.asking[other])
                answer: Json = question.sample(rng)
                self.answers[other] = question.parse(answer)


async def sealed(
    title: str,
    offer: str,
    asking: Mapping[Seat, Asking[T]],
    *,
    abstain: str = "",
    person: Collection[Seat] = (),
    forecast: Callable[[Seat, T], Forecast | None] | None = None,
) -> dict[Seat, T]:
    """Answers stay hidden until all are in. `abstain` labels a pass; seats that take it are left out of the result."""
    prompt = _Sealed(title, offer, asking, abstain)
    prompt.person, prompt.forecast = person, forecast
    while (reply := await _wait(prompt)) is not None:
        prompt.answers[reply.seat] = reply.offer.call(reply.value)
    return {seat: prompt.answers[seat] for seat in asking if not abstain or prompt.answers[seat] is not None}


class _Window(Prompt):
    def __init__(
        self,
        title: str,
        seats: Callable[[], Iterable[Seat]],
        moves: OffersOf,
        passing: Callable[[Seat], str],
        discreet: bool,
    ) -> None:
        self.title, self.seats, self.moves, self.passing, self.discreet = title, seats, moves, passing, discreet
        self.passed: set[Seat] = set()

    def offers(self, seat: Seat) -> Sequence[Offer]:
        if seat not in self.seats():
            return ()
        moves = self.moves(seat)
        if seat in self.passed or not (moves or self.discreet):
            return moves
        return [*moves, _pass(self.passing(seat))]

    def waiting(self, offers_of: OffersOf) -> list[Seat]:
        found, passed = [], self.passed
        for seat in self.seats():
            if seat not in passed and offers_of(seat):
                found.append(seat)
        return found


async def window(
    title: str,
    seats: Callable[[], Iterable[Seat]],
    moves: OffersOf,
    *,
    passed: Iterable[Seat] = (),
    passing: Callable[[Seat], str] = lambda seat: "Pass",
    discreet: bool = False,
    standing: bool = True,
    person: Collection[Seat] = (),
) -> None:
    """Seats act openly, in any order, until all have passed. One that has passed may act while others still think.

    A move may await anything, another window too. It returns the seats to wait for again, or None for all.
    Seats with no moves are passed for, unless `discreet`: then having none stays their secret.
    `standing` lets a standing pass answer, except for the seats asked in `person`.
    """
    prompt = _Window(title, seats, moves, passing, discreet)
    prompt.passed.update(passed)
    prompt.takes_standing_passes = prompt.optional = standing
    prompt.person = person
    while (reply := await _wait(prompt)) is not None:
        prompt.passed.add(reply.seat)
        if reply.offer.role is not _PASS:
            if isinstance(again := reply.offer.call(reply.value), CoroutineType):
                again = await again
            prompt.passed = set() if again is None else prompt.passed.difference(again)
