"""A sheet: all that follows from a build and the table's options. Equal builds share one."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from msgspec.msgpack import encode
from msgspec.structs import replace

from tablewright.games.knights_and_rifles.catalogue.periods import Era
from tablewright.games.knights_and_rifles.characters.figures import BEHIND, CONSULTED, Figures, Scope, fact
from tablewright.games.knights_and_rifles.characters.kits import Kit
from tablewright.games.knights_and_rifles.characters.qualities import (
    EVERY_TASK,
    FOCUS_TASK,
    Bonus,
    Duty,
    Shift,
    Trigger,
)
from tablewright.games.knights_and_rifles.state import (
    TRAITS,
    Build,
    Campaign,
    Character,
    Held,
    Options,
)
from tablewright.games.knights_and_rifles.tasks.records import Task

T = TypeVar("T")
ALL_FOCI = "all"


class Lines(NamedTuple):
    """What a character's strengths and restrictions bring to one task, and to those who try it on them."""

    bonuses: list[tuple[Held, Bonus, str]]
    shifts: list[tuple[Held, Shift]]
    incoming: list[tuple[Held, Bonus, str]]
    incoming_shifts: list[tuple[Held, Shift]]


class _Request(bytes):
    """Arguments that cannot be hashed, known by an encoding of all that matters in them."""

    arguments: tuple[object, ...]


@lru_cache(500)
def _make(make: Callable[..., Any], request: _Request) -> Any:
    return make(*vars(request).pop("arguments"))


def _shared(make: Callable[..., T], key: object, *arguments: object) -> T:
    """`make(*arguments)`, or what that lately gave for an equal `key`."""
    request = _Request(encode(key))
    request.arguments = arguments
    made: T = _make(make, request)
    return made


_NO_LINES = Lines([], [], [], [])


class Sheet:
    """`values` holds every figure by name, and `terms` the working of the derived ones. None of it ever changes."""

    def __init__(self, build: Build, options: Options) -> None:
        # The build is to hold this sheet. With a copy of it here, the two do not wait for the garbage collector.
        self.build, self.options, era = replace(build), options, options.period.era
        kit = _shared(Kit, (build.gear, build.keywords), build.gear, build.keywords)
        self.hands, self.grades, self.suit, self.helmet = kit.hands, kit.grades, kit.suit, kit.helmet
        self.cover, self.head_cover, self.own_helmet = kit.cover, kit.head_cover, kit.own_helmet
        given: dict[str, int] = {
            **{trait: getattr(build, trait) for trait in TRAITS},
            **kit.values,
            "load": int(sum(kit.loads, build.purse_load + build.borne_load)) + build.adjusted.get("load", 0),
            "thing": build.thing,
            "legs": build.legs,
            "age_of_powers": (era >= Era.STEAM) + (era >= Era.COSMIC),
        }
        self.values, self.holdings = dict(given), [*build.qualities, *kit.granted]
        self._lines: dict[tuple[str, tuple[str, ...]], Lines] = {}
        self.notes: dict[object, Any] = {}
        self._read_qualities()
        figures = self._figures(kit, given)
        self.values |= figures.values
        self.terms, self.behind, self.arms, self.ready = figures.terms, figures.behind, figures.arms, figures.ready

    def fact(self, name: str) -> int:
        return fact(self.values, name)

    def can(self, what: str) -> int:
        return self.values.get(f"can.{what}", 0)

    def immune(self, what: str) -> bool:
        return f"immune.{what}" in self.values

    def _read_qualities(self) -> None:
        values = self.values
        self._qualities = [(held, held.quality) for held in self.holdings]
        self.triggers: dict[str, list[tuple[Held, Trigger]]] = {}
        self.cues: list[tuple[Held, int, Trigger]] = []
        self.duties: list[tuple[Held, Duty]] = []
        self.events: set[str] = set()
        for held in self.holdings:
            name = _has(held.id)
            values[name] = values.get(name, 0) + held.levels
        for held, quality in self._qualities:
            if quality.duty is not None:
                self.duties.append((held, quality.duty))
                self.events.update(quality.duty.events)
            for index, trigger in enumerate(quality.triggers):
                if trigger.cue:
                    self.cues.append((held, index, trigger))
                for event in trigger.on:
                    self.triggers.setdefault(event, []).append((held, trigger))
            for name, ability in quality.abilities:
                scope = Scope(values, held)
                if not ability.when or scope.value(ability.when):
                    values[name] = values.get(name, 0) + scope.value(ability.amount)
        self.events.update(self.triggers)
        values["sealed"] = bool((self.cover.sealed and self.head_cover.sealed) or self.can("sealed"))

    def _figures(self, kit: Kit, given: dict[str, int]) -> Figures:
        """Most restrictions change no figure. Leaving those out lets sheets that differ only in them share theirs."""
        changing, read = [], CONSULTED
        for held, quality in self._qualities:
            if quality.values:
                changing.append(Held(held.id, held.focus, held.levels, own=held.own))
                read |= quality.reads
        told = {name: self.values[name] for name in sorted(self.values.keys() & read)}
        build = replace(self.build, qualities=tuple(changing))
        return _shared(Figures, (build, told, self.options), build, self.options, kit, given | told)

    def lines(self, task: Task) -> Lines:
        if (found := self._lines.get(key := (task.id, task.trait))) is None:
            found = self._lines[key] = self._lines_for(task)
        return found

    def _lines_for(self, task: Task) -> Lines:
        names, found = _names_of(task.id, task.group, task.trait), Lines([], [], [], [])
        for held, quality in self._qualities:
            own = names | {FOCUS_TASK} if held.focus == task.id else names
            if own.isdisjoint(quality.tasks):
                continue
            for index, bonus in enumerate(quality.bonuses):
                if not own.isdisjoint(bonus.tasks):
                    claim = f"{held.key}#{index}" if bonus.claim and held.focus != ALL_FOCI else ""
                    (found.incoming if bonus.incoming else found.bonuses).append((held, bonus, claim))
            for shift in quality.shifts:
                if not own.isdisjoint(shift.tasks):
                    (found.incoming_shifts if shift.incoming else found.shifts).append((held, shift))
        return found if any(found) else _NO_LINES


@lru_cache(1024)
def _has(quality: str) -> str:
    return f"has.{quality.replace('-', '_')}"


@lru_cache(1024)
def _names_of(task: str, group: str, traits: tuple[str, ...]) -> frozenset[str]:
    """All that a strength or restriction may call a task by."""
    return frozenset((task, EVERY_TASK, f"group:{group}", *(f"trait:{BEHIND.get(trait, trait)}" for trait in traits)))


def noted(work_out: Callable[[Sheet], T]) -> Callable[[Sheet], T]:
    """For what follows from a sheet alone: it is worked out once for each."""

    def recall(sheet: Sheet) -> T:
        found: T
        try:
            found = sheet.notes[work_out]
        except KeyError:
            found = sheet.notes[work_out] = work_out(sheet)
        return found

    return recall


def sheet_for(build: Build, options: Options) -> Sheet:
    kept, sheet = build.worked_out
    if kept is not options:
        sheet = sheet if kept == options else _shared(Sheet, (build, options), build, options)
        build.__dict__["worked_out"] = options, sheet
    return sheet  # type: ignore[no-any-return]


def sheet_of(state: Campaign, character: Character) -> Sheet:
    kept, sheet = character.build.worked_out
    return sheet if kept is state.options else sheet_for(character.build, state.options)


def heeding(state: Campaign, event: str) -> list[Character]:
    """Those who have a strength or restriction that answers an event."""
    found, options = [], state.options
    for who in state.cast.values():
        kept, sheet = who.build.worked_out
        if event in (sheet if kept is options else sheet_for(who.build, options)).events:
            found.append(who)
    return found


def stamina(state: Campaign, character: Character) -> int:
    return max(0, sheet_of(state, character).values["stamina"] - character.lost)
