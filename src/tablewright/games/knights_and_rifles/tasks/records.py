"""Task records. Every task is data in this one shape, and `interpreter` runs them all."""

import re
from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import msgspec
from msgspec import field

from tablewright.content import own_toml
from tablewright.engine.log import Fixed, counted
from tablewright.games.knights_and_rifles.caching import kept

# A whole number, or a formula over the names that `facts` knows.
Amount: TypeAlias = int | str

# In a list of tasks, beside ids and "trait:valor".
EVERY_TASK, FOCUS_TASK = "*", "$focus"
# These test the same trait as another, as far as a rank of 0 and "tasks of that trait" go.
BEHIND = {"precision": "valor", "impression": "wits", "presence": "wits"}

# The clock counts tenths of a second, so that a thousand turns make an hour.
TURN, MINUTE, HOUR, DAY = 36, 600, 36_000, 864_000
UNITS = {
    "turn": TURN,
    "second": 10,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "year": 365 * DAY,
}


@cache
def ticks(time: str) -> int:
    """The length of `now`, `1 turn` or `15 minutes`."""
    if time == "now":
        return 0
    found = re.fullmatch(r"(\d{1,6}) ([a-z]+?)s?", time)
    if found is None or found[2] not in UNITS:
        raise ValueError(f"{time!r} is not a time such as 'now', '1 turn' or '15 minutes'")
    return int(found[1]) * UNITS[found[2]]


def in_units(length: int) -> str:
    """`90 minutes`, `3 turns`: in the largest unit that does not hide much."""
    for unit in ("year", "day", "hour", "minute"):
        if length >= UNITS[unit] and (length % UNITS[unit] == 0 or length >= 3 * UNITS[unit]):
            return counted(round(length / UNITS[unit]), unit)
    return counted(round(length / MINUTE), "minute") if length >= MINUTE else counted(-(-length // TURN), "turn")


class Sort(StrEnum):
    INDEPENDENT = "independent"
    PREREQUISITE = "prerequisite"
    ESCALATION = "escalation"
    MITIGATION = "mitigation"


class Whom(StrEnum):
    NOBODY = "nobody"
    MAYBE = "maybe"  # somebody else, or else a number that is asked for
    OTHER = "other"
    ANYONE = "anyone"  # oneself too
    GROUP = "group"


class Who(StrEnum):
    SELF = "self"
    TARGET = "target"
    BOTH = "both"
    CAUSE = "cause"  # whoever set off the event


MITIGATION, NOBODY, ANYONE = Sort.MITIGATION, Whom.NOBODY, Whom.ANYONE
SELF, BOTH, CAUSE = Who.SELF, Who.BOTH, Who.CAUSE


class Effect(Fixed, frozen=True):
    """One step of an outcome. `do` names a kind in `hooks.EFFECTS`, which says what the other fields mean to it."""

    do: str
    what: str = ""
    amount: Amount = 0
    unit: str = ""
    who: Who = Who.SELF
    when: str = ""
    text: str = ""
    tasks: tuple[str, ...] = ()
    given: dict[str, Amount] = field(default_factory=dict)
    then: tuple["Effect", ...] = ()
    otherwise: tuple["Effect", ...] = ()


class Modifier(Fixed, frozen=True):
    """A named line. It joins the total, or the target number if it is a `penalty`.

    People switch on one that is a `claim`. With `gear` it adds the best Grade of that category, or `lacking`.
    """

    name: str
    add: Amount = 0
    when: str = ""
    claim: bool = False
    penalty: bool = False
    gear: str = ""
    lacking: int = 0


class Input(Fixed, frozen=True):
    """A number that people supply; from 0 to 1 it is a yes or no. It is asked only `when` that holds."""

    id: str
    label: str
    default: int = 0
    least: int = 0
    most: int = 1
    choices: dict[str, int] = field(default_factory=dict)
    when: str = ""


class Requirement(Fixed, frozen=True):
    holds: str
    says: str


class Task(Fixed, frozen=True, dict=True):
    """It tests the best of `trait` against `target`, named `versus`; with no trait there is no roll.

    `haste` gives shorter times and their modifiers. `subject` names the kind of thing that it is done to or with,
    from `hooks.SUBJECTS`. A task that is not `listed` is begun by an offer of its own, or only by other tasks.
    These are formulas: an escalation needs no prerequisite where `direct` holds; `certain` and `hopeless` settle it
    without a roll; an `irresistible` one is always decisive; `overskill` says where that option applies; `turns` gives
    a time that varies.
    """

    id: str
    name: str
    text: str = ""
    group: str = "homebrew"
    sort: Sort = Sort.INDEPENDENT
    trait: tuple[str, ...] = ()
    target: Amount = 7
    versus: str = "difficulty"
    time: str = "now"
    haste: dict[str, int] = field(default_factory=dict)
    whom: Whom = Whom.NOBODY
    subject: str = ""
    listed: bool = True
    requires: tuple[Requirement, ...] = ()
    inputs: tuple[Input, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    circumstances: tuple[str, ...] = ()
    perfect: str = ""
    direct: str = ""
    certain: str = ""
    irresistible: str = ""
    hopeless: str = ""
    overskill: str = "1"
    turns: str = ""
    decisive: tuple[Effect, ...] = ()
    qualified: tuple[Effect, ...] = ()
    success: tuple[Effect, ...] = ()
    failure: tuple[Effect, ...] = ()
    always: tuple[Effect, ...] = ()

    # What follows is worked out from the record once, and not at each attempt.

    @kept
    def names(self) -> frozenset[str]:
        """All that a strength or restriction may call it by."""
        traits = (f"trait:{BEHIND.get(trait, trait)}" for trait in self.trait)
        return frozenset((self.id, EVERY_TASK, f"group:{self.group}", *traits))

    @kept
    def immunity(self) -> str:
        """The name on the sheet of somebody who is barred from it."""
        return f"immune.{self.id.replace('-', '_')}"

    @kept
    def defaults(self) -> dict[str, int]:
        return {each.id: each.default for each in self.inputs}

    @kept
    def claims(self) -> tuple[Modifier, ...]:
        return tuple(each for each in self.modifiers if each.claim)

    @kept
    def unclaimed(self) -> tuple[tuple[Modifier, ...], tuple[str, ...]]:
        """The modifiers that nobody need claim, and when each applies, unless all always do."""
        return self.claiming(())

    def claiming(self, claims: Collection[str]) -> tuple[tuple[Modifier, ...], tuple[str, ...]]:
        chosen = tuple(each for each in self.modifiers if not each.claim or each.name in claims)
        return chosen, tuple(each.when or "1" for each in chosen) if any(each.when for each in chosen) else ()

    @kept
    def _on_trait(self) -> dict[str, "Task"]:
        return {}

    def on_trait(self, trait: str) -> "Task":
        if self.trait == (trait,):
            return self
        if trait not in self._on_trait:
            self._on_trait[trait] = msgspec.structs.replace(self, trait=(trait,))
        return self._on_trait[trait]


def data_files(folder: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each TOML file of a folder in `data/`, in order of name."""
    for path in sorted((files(__name__.rsplit(".", 2)[0]) / "data" / folder).iterdir(), key=lambda path: path.name):
        if path.name.endswith(".toml"):
            yield path.name.removesuffix(".toml"), own_toml(path.read_text(encoding="utf-8"))


@cache
def book_tasks() -> Mapping[str, Task]:
    """A file's tasks belong to the group that it is named for, unless they say otherwise."""
    return {
        key: msgspec.convert({"id": key, "group": group, **record}, Task)
        for group, records in data_files("tasks")
        for key, record in records.items()
    }
