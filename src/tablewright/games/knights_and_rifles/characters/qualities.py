"""Strengths and restrictions. Each is data, made of effects of nine kinds."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache

import msgspec
from msgspec import field

from tablewright.engine.log import Fixed
from tablewright.games.knights_and_rifles.caching import kept
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.tasks.records import Amount, Effect, data_files


class Value(Fixed, frozen=True):
    """Changes a derived value, or a weapon's `precision`, `impact`, `damage`, `auto` or `reload`.

    `use` allows another trait in its formula. `becomes` is a formula of the `value` so far, and comes last. A change
    that stands `apart` does not flow on into Weave, Shadow or Sentry.
    """

    of: str
    add: Amount = 0
    use: str = ""
    doubles: bool = False
    becomes: str = ""
    when: str = ""
    apart: bool = False


class Bonus(Fixed, frozen=True):
    """A line for some tasks, another trait to `use` for them, or a shorter `time`.

    An `incoming` one is for those who target its holder. People switch on one with a `claim`, which says when it
    applies, as often in a session as it has `uses`. `subjects` limits it to treating those restrictions.
    """

    tasks: tuple[str, ...]
    add: Amount = 0
    use: str = ""
    time: str = ""
    when: str = ""
    claim: str = ""
    uses: Amount = 0
    incoming: bool = False
    subjects: tuple[str, ...] = ()


class Turn(StrEnum):
    UP = "up"  # a qualified success becomes decisive
    DOWN = "down"
    FAILURE = "failure"
    DECISIVE = "decisive"


class Shift(Fixed, frozen=True):
    """Turns the outcome of some tasks, or adds effects to a success."""

    tasks: tuple[str, ...]
    to: Turn | None = None
    when: str = ""
    incoming: bool = False
    success: tuple[Effect, ...] = ()


class Duty(Fixed, frozen=True, dict=True):
    """An obligation, felt as an urge or risked as a breakdown.

    It falls due at the events in `begins`, where `cue` is people saying that the `cue` has happened. The events in
    `ends` meet it, and so does its holder's word that they did what it `asks`. Unmet, it brings a breakdown at the
    event `breaks`, which may be "now". With `urge_when` the urge follows that condition instead.
    """

    asks: str = ""
    begins: tuple[str, ...] = ("day_begins",)
    ends: tuple[str, ...] = ()
    breaks: str = "day_ends"
    cue: str = ""
    spares: tuple[str, ...] = ()
    urge_when: str = ""
    takes: Amount = 0  # hours
    when: str = ""
    met: tuple[Effect, ...] = ()

    @kept
    def events(self) -> frozenset[str]:
        return frozenset((*self.begins, *self.ends, self.breaks))


class Trigger(Fixed, frozen=True):
    """Effects that follow an event. With a `cue`, people say when it has happened."""

    effects: tuple[Effect, ...]
    on: tuple[str, ...] = ()
    when: str = ""
    cue: str = ""
    mode: str = ""  # "urge" or "breakdown": only for a holder who chose that


class Ability(Fixed, frozen=True):
    """As a block it forbids a task or wards off a state; as a grant it gives `amount` of something that rules read."""

    what: str
    amount: Amount = "level"
    when: str = ""


class Need(Fixed, frozen=True):
    """A condition for picking it."""

    holds: str
    says: str


class Quality(Fixed, frozen=True, dict=True):
    """`cost` is in picks for each level. `foci` are the choices of `focus`, or with `any_focus` only ideas.

    A temporary restriction is diagnosed against its `caution` and removed against its `defense`.
    """

    id: str
    name: str
    restriction: bool = False
    group: str = "homebrew"
    text: str = ""
    cost: int = 1
    levels: int = 1
    focus: str = ""
    foci: tuple[str, ...] = ()
    any_focus: bool = False
    focus_costs: dict[str, int] = field(default_factory=dict)
    caution: Amount = 7
    defense: Amount = 13
    cancels: str = ""
    replaces: tuple[str, ...] = ()
    values: tuple[Value, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    shifts: tuple[Shift, ...] = ()
    duty: Duty | None = None
    triggers: tuple[Trigger, ...] = ()
    blocks: tuple[Ability, ...] = ()
    grants: tuple[Ability, ...] = ()
    needs: tuple[Need, ...] = ()
    narrative: str = ""

    @property
    def kind(self) -> str:
        return "restriction" if self.restriction else "strength"

    @kept
    def has(self) -> str:
        """The name of its levels in formulas."""
        return f"has.{self.id.replace('-', '_')}"

    @kept
    def abilities(self) -> list[tuple[str, Ability]]:
        """Each under the name that formulas know it by."""
        return [(f"immune.{it.what}", it) for it in self.blocks] + [(f"can.{it.what}", it) for it in self.grants]

    @kept
    def quickens(self) -> bool:
        return any(bonus.time for bonus in self.bonuses)

    @kept
    def tasks(self) -> frozenset[str]:
        """All that its bonuses and shifts name."""
        return frozenset().union(*(each.tasks for each in self.bonuses), *(each.tasks for each in self.shifts))

    @kept
    def reads(self) -> frozenset[str]:
        """The names in the formulas of its `values`."""
        sources = (source for change in self.values for source in (change.add, change.when, change.becomes))
        return frozenset().union(*(formula(source).names for source in sources if source))


@cache
def book_qualities() -> Mapping[str, Quality]:
    """Files are named `restrictions-<group>` and `strengths-<group>`."""
    found = {}
    for name, records in data_files("qualities"):
        kind, _, group = name.partition("-")
        for key, record in records.items():
            whole = {"id": key, "group": group, "restriction": kind == "restrictions", **record}
            found[key] = msgspec.convert(whole, Quality)
    return found
