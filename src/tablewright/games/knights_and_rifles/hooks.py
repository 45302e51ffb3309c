"""Where each topic of the rules adds to the words that task records may use, and to what seats are offered."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from tablewright.engine.log import Seat, Term
from tablewright.engine.menus import Menu
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Option
from tablewright.games.knights_and_rifles.characters.sheets import Sheet
from tablewright.games.knights_and_rifles.state import Campaign, Character, Go
from tablewright.games.knights_and_rifles.tasks.records import Effect

if TYPE_CHECKING:
    from tablewright.games.knights_and_rifles.tasks.attempts import Attempt

T = TypeVar("T")
Offering: TypeAlias = Callable[[Campaign, Seat], Sequence[Offer]]
Listener: TypeAlias = Callable[["Attempt"], Awaitable[None] | None]
Concern: TypeAlias = Callable[[Campaign, Character], object]


class Registry(dict[str, T], Generic[T]):
    def add(self, name: str) -> Callable[[T], T]:
        def register(value: T) -> T:
            self[name] = value
            return value

        return register


# A step of an outcome, done to one character.
EFFECTS: Registry[Callable[["Attempt", Effect, Character], Awaitable[None] | None]] = Registry()
# Names in formulas: about an attempt, and about a character. The latter also work after `target.` and `cause.`.
FACTS: Registry[Callable[["Attempt"], int]] = Registry()
CHARACTER_FACTS: Registry[Callable[[Campaign, Character], int]] = Registry()
# The facts that are 0 unless an attempt is given them.
NOUGHTS: set[str] = set()
# What a task can be done with or to.
SUBJECTS: Registry[Callable[["Attempt"], Sequence[Option[str]]]] = Registry()
# Circumstances that are worked out. Any other name in a task is a table, whose level people choose.
CIRCUMSTANCES: Registry[Callable[["Attempt"], Term | None]] = Registry()
# Forecasts that go beyond one roll, by task.
FORECASTS: Registry[Callable[["Attempt"], Forecast]] = Registry()
# Run as a task begins, by task.
BEGINNINGS: Registry[Callable[["Attempt"], None]] = Registry()
# General rules that follow an event, before any strength or restriction does. It has befallen the actor.
LISTENERS: dict[str, list[tuple[Concern | None, Listener]]] = {}
# Who takes a hit in the place of its target, given the attempt that scored it: a vehicle, or a force field.
STAND_INS: list[Callable[["Attempt", Character], Character]] = []
# Run on each hit before it is reckoned, to change its figures.
HITTING: list[Callable[["Attempt"], None]] = []
# Further things that a character can do, in free play or on their turn.
PERSONAL: list[Callable[[Campaign, Character, Sheet, Go | None], Menu]] = []
# Run when the clock has moved on from the time given.
TIME_PASSED: list[Callable[[Campaign, int], Awaitable[None] | None]] = []
# Run when an action is over.
AFTERWARDS: list[Callable[[Campaign], Awaitable[None] | None]] = []
# Further actions of the GM's, and further edits.
OF_THE_GM: list[Callable[[Campaign], Menu]] = []
EDITS: list[Offering] = []


def noughts(*names: str) -> None:
    NOUGHTS.update(names)
    FACTS.update(dict.fromkeys(names, lambda attempt: 0))


def listener(event: str, when: Concern | None = None) -> Callable[[Listener], None]:
    """It hears only of those of whom `when` holds."""
    return lambda listen: LISTENERS.setdefault(event, []).append((when, listen))


def refined(registry: Registry[Any], name: str) -> Callable[[Callable[..., int]], None]:
    """Replace a fact by a function that gets the usual one as its first argument."""
    return lambda refine: registry.__setitem__(name, partial(refine, registry[name]))
