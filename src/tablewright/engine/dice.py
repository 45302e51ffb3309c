"""Rolls. Each names the summary of the faces that it needs, and a pure function from that to the outcome."""

from collections import Counter
from collections.abc import Callable, Generator, Hashable
from fractions import Fraction
from functools import lru_cache
from types import ModuleType, coroutine
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tablewright.engine.log import Seat, Unread, pending
from tablewright.engine.odds import Odds

S = TypeVar("S", bound=Hashable)
T = TypeVar("T", bound=Hashable)
# How many throws, or prompts that wait for nobody, make an action count as endless.
MOST_UNASKED = 10_000
ENDLESS = "An endless action: it keeps rolling and asks nobody."


class Summary(Struct, Generic[S], frozen=True):
    """`count` dice of `sides` sides, and what matters about them."""

    count: int
    sides: int

    def of(self, faces: tuple[int, ...]) -> S:
        raise NotImplementedError

    def die(self, icepool: ModuleType) -> Any:
        """The same summary as an icepool die."""
        raise NotImplementedError


class Total(Summary[int], frozen=True):
    def of(self, faces: tuple[int, ...]) -> int:
        return sum(faces)

    def die(self, icepool: ModuleType) -> Any:
        return self.count @ icepool.d(self.sides)


class Hits(Summary[int], frozen=True):
    """How many dice show from `least` to `most`."""

    least: int
    most: int

    def of(self, faces: tuple[int, ...]) -> int:
        return sum(self.least <= face <= self.most for face in faces)

    def die(self, icepool: ModuleType) -> Any:
        return self.count @ icepool.d(self.sides).map(lambda face: self.of((face,)))


class MostAlike(Summary[int], frozen=True):
    """The size of the largest set of matching faces."""

    def of(self, faces: tuple[int, ...]) -> int:
        return max(Counter(faces).values(), default=0)

    def die(self, icepool: ModuleType) -> Any:
        return icepool.d(self.sides).pool(self.count).largest_count()


class Faces(Summary[tuple[int, ...]], frozen=True):
    """Every face, in order. Its odds go through every combination, so ask for them only with a few dice."""

    def of(self, faces: tuple[int, ...]) -> tuple[int, ...]:
        return faces

    def die(self, icepool: ModuleType) -> Any:
        return icepool.tupleize(*[icepool.d(self.sides)] * self.count)


@lru_cache(maxsize=1024)
def _odds_of(summary: Summary[Any]) -> Odds[Any]:
    if summary.count == 0:
        return Odds.certain(summary.of(()))
    import icepool

    die = summary.die(icepool)
    return Odds({outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()})


class Roll(Struct, Generic[S, T]):
    summary: Summary[S]
    outcome: Callable[[S], T]

    def read(self, faces: tuple[int, ...]) -> T:
        return self.outcome(self.summary.of(faces))

    def odds(self) -> Odds[T]:
        return _odds_of(self.summary).map(self.outcome)


class Throw(Struct, gc=False):
    """A request for dice. `seat` may type in real ones, unless it is None. A `quiet` throw is not logged."""

    seat: Seat | None
    label: str
    sides: tuple[int, ...]
    to: tuple[Seat, ...] | None = None
    rule: str = ""
    quiet: bool = False
    # What each die is called, where their order matters.
    names: tuple[str, ...] = ()


def fallen(sides: tuple[int, ...]) -> tuple[int, ...]:
    """The faces of dice that fall at once, because nobody is looking. Otherwise there are none: `throw` them."""
    faces: tuple[int, ...] = ()
    if type(log := pending.get()) is Unread:
        log.throws += 1
        if log.throws > MOST_UNASKED:
            raise RuntimeError(ENDLESS)
        for each in sides:
            faces += (next(log.numbers) % each + 1,)
    return faces


@coroutine
def throw(request: Throw) -> Generator[Throw, tuple[int, ...], tuple[int, ...]]:
    return request.sides and (fallen(request.sides) or (yield request))


async def roll(
    seat: Seat | None, label: str, dice: Roll[S, T], *, to: tuple[Seat, ...] | None = None, rule: str = ""
) -> tuple[T, tuple[int, ...]]:
    """Roll and log the dice; give the outcome and the faces. `to` hides them from every other seat."""
    faces = await throw(Throw(seat, label, (dice.summary.sides,) * dice.summary.count, to, rule))
    return dice.read(faces), faces


async def draw(count: int) -> int:
    """An unseen, unlogged number below `count`, for shuffles and lots."""
    return (await throw(Throw(None, "", (count,), to=(), quiet=True)))[0] - 1
