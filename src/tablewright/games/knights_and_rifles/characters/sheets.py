"""A sheet: all that follows from a build and the table's options. Equal builds share one."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.msgpack import encode
from msgspec.structs import replace

from tablewright.games.knights_and_rifles.catalogue.periods import Era
from tablewright.games.knights_and_rifles.characters.figures import CONSULTED, Figures, Scope, fact
from tablewright.games.knights_and_rifles.characters.kits import Kit
from tablewright.games.knights_and_rifles.characters.qualities import (
    Bonus,
    Duty,
    Quality,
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
from tablewright.games.knights_and_rifles.tasks.records import FOCUS_TASK, Task

T = TypeVar("T")
ALL_FOCI = "all"


class Lines(Struct):
    """What a character's strengths and restrictions bring to one task, and to those who try it on them."""

    bonuses: list[tuple[Held, Bonus, str]]
    shifts: list[tuple[Held, Shift]]
    incoming: list[tuple[Held, Bonus, str]]
    incoming_shifts: list[tuple[Held, Shift]]


class _Request(bytes):
    """Arguments that cannot be hashed, known by an encoding of all that matters in them."""

    arguments: tuple[object, ...]


@lru_cache(1500)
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
    """`values` holds every figure by name, and `terms` the working of the derived ones. No figure ever changes."""

    __slots__ = (
        *("build", "options", "values", "holdings", "terms", "behind", "arms", "ready", "notes", "tidy_with"),
        *("hands", "grades", "suit", "helmet", "cover", "head_cover", "own_helmet"),
        *("events", "triggers", "cues", "duties", "shifts", "quickens"),
        *("_kit", "_given", "_grounds", "_figures", "_qualities", "_abilities", "_lined", "_lines"),
    )

    def __init__(self, build: Build, options: Options, like: "Sheet | None" = None) -> None:
        """`like` is the sheet of a build that differs only in its strengths and restrictions."""
        # The build is to hold this sheet. With a copy of it here, the two do not wait for the garbage collector.
        self.build, self.options = replace(build), options
        self._kit: Kit = like._kit if like else _shared(Kit, (build.gear, build.keywords), build.gear, build.keywords)
        kit = self._kit
        self.hands, self.grades, self.suit, self.helmet = kit.hands, kit.grades, kit.suit, kit.helmet
        self.cover, self.head_cover, self.own_helmet = kit.cover, kit.head_cover, kit.own_helmet
        self._given: dict[str, int] = like._given if like else _given(build, options, kit)
        self.values, self.holdings = self._given.copy(), [*build.qualities, *kit.granted]
        # The purse with which `aftermath` last found nothing to change in this build.
        self.tidy_with: list[int] | None = None
        self._read_qualities()
        self._grounds = grounds = self._grounds_for_figures()
        self._figures: Figures = like._figures if like and like._grounds == grounds else self._figures_from(*grounds)
        figures = self._figures
        self.values |= figures.values
        self.terms, self.behind, self.arms, self.ready = figures.terms, figures.behind, figures.arms, figures.ready
        self._lines: dict[frozenset[str], Lines] = like._lines if like and like._lined == self._lined else {}
        alike = like is not None and like._figures is figures and like._abilities == self._abilities
        self.notes: dict[object, Any] = like.notes if like and alike else {}

    def fact(self, name: str) -> int:
        return fact(self.values, name)

    def holding(self, key: str) -> Held | None:
        for held in self.holdings:
            if held.key == key:
                return held
        return None

    def can(self, what: str) -> int:
        return self.values.get(f"can.{what}", 0)

    def immune(self, what: str) -> bool:
        return f"immune.{what}" in self.values

    def _read_qualities(self) -> None:
        values = self.values
        self._qualities = qualities = [(held, held.quality) for held in self.holdings]
        self._lined: list[tuple[Held, Quality]] = []
        self._abilities: list[tuple[str, int]] = []
        self.triggers: dict[str, list[tuple[Held, Trigger]]] = {}
        self.cues: list[tuple[Held, int, Trigger]] = []
        self.duties: list[tuple[Held, Duty]] = []
        self.events: set[str] = set()
        # Whether any of its lines turns an outcome, and whether any saves time.
        self.shifts = self.quickens = False
        for held, quality in qualities:
            values[quality.has] = values.get(quality.has, 0) + held.levels
        for held, quality in qualities:
            if quality.bonuses or quality.shifts:
                self._lined.append((held, quality))
                self.shifts |= quality.shifts != ()
                self.quickens |= quality.quickens
            if quality.duty is not None:
                self.duties.append((held, quality.duty))
                self.events.update(quality.duty.events)
            for index, trigger in enumerate(quality.triggers) if quality.triggers else ():
                if trigger.cue:
                    self.cues.append((held, index, trigger))
                for event in trigger.on:
                    self.triggers.setdefault(event, []).append((held, trigger))
            for name, ability in quality.abilities:
                if not ability.when or Scope(values, held).value(ability.when):
                    amount = held.levels if ability.amount == "level" else Scope(values, held).value(ability.amount)
                    values[name] = values.get(name, 0) + amount
                    self._abilities.append((name, amount))
        self.events.update(self.triggers)
        values["sealed"] = bool((self.cover.sealed and self.head_cover.sealed) or values.get("can.sealed"))

    def _grounds_for_figures(self) -> tuple[list[Held], dict[str, int]]:
        """Most restrictions change no figure. Leaving those out lets sheets that differ only in them share theirs."""
        changing, read = [], CONSULTED
        for held, quality in self._qualities:
            if quality.values:
                changing.append(Held(held.id, held.focus, held.levels, own=held.own))
                read |= quality.reads
        return changing, {name: self.values[name] for name in read if name in self.values}

    def _figures_from(self, changing: list[Held], told: dict[str, int]) -> Figures:
        build = replace(self.build, qualities=tuple(changing))
        return _shared(
            Figures, (build, sorted(told.items()), self.options), build, self.options, self._kit, self._given | told
        )

    def lines(self, task: Task) -> Lines:
        if not self._lined:
            return _NO_LINES
        if (found := self._lines.get(task.names)) is None:
            found = self._lines[task.names] = self._lines_for(task)
        return found

    def _lines_for(self, task: Task) -> Lines:
        names, found = task.names, _NO_LINES
        for held, quality in self._lined:
            own = names | {FOCUS_TASK} if held.focus == task.id else names
            if own.isdisjoint(quality.tasks):
                continue
            if found is _NO_LINES:
                found = Lines([], [], [], [])
            for index, bonus in enumerate(quality.bonuses):
                if not own.isdisjoint(bonus.tasks):
                    claim = f"{held.key}#{index}" if bonus.claim and held.focus != ALL_FOCI else ""
                    (found.incoming if bonus.incoming else found.bonuses).append((held, bonus, claim))
            for shift in quality.shifts:
                if not own.isdisjoint(shift.tasks):
                    (found.incoming_shifts if shift.incoming else found.shifts).append((held, shift))
        return found


def _given(build: Build, options: Options, kit: Kit) -> dict[str, int]:
    """The values that no strength or restriction changes."""
    era = options.period.era
    return {
        **{trait: getattr(build, trait) for trait in TRAITS},
        **kit.values,
        "load": int(sum(kit.loads, build.purse_load + build.borne_load)) + build.adjusted.get("load", 0),
        "thing": build.thing,
        "legs": build.legs,
        "age_of_powers": (era >= Era.STEAM) + (era >= Era.COSMIC),
    }


def noted(work_out: Callable[[Sheet], T]) -> Callable[[Sheet], T]:
    """For what follows from a sheet's gear, figures and abilities alone: it is worked out once for each."""

    def recall(sheet: Sheet) -> T:
        found: T
        try:
            found = sheet.notes[work_out]
        except KeyError:
            found = sheet.notes[work_out] = work_out(sheet)
        return found

    return recall


def sheet_for(build: Build, options: Options) -> Sheet:
    known_for, sheet = build.worked_out
    if known_for is not options:
        if known_for is None and sheet is not None and sheet.options == options:
            sheet = Sheet(build, options, like=sheet)
        elif known_for != options:
            sheet = _shared(Sheet, (build, options), build, options)
        build.__dict__["worked_out"] = options, sheet
    return sheet  # type: ignore[no-any-return]


def with_qualities(build: Build, qualities: tuple[Held, ...]) -> Build:
    """Its sheet will be worked out from the old one, as far as that goes."""
    new = replace(build, qualities=qualities)
    new.__dict__.update(worked_out=(None, build.worked_out[1]), at_hand=build.at_hand, lights=build.lights)
    return new


def sheet_of(state: Campaign, character: Character) -> Sheet:
    known_for, sheet = character.build.worked_out
    return sheet if known_for is state.options else sheet_for(character.build, state.options)


def heeding(state: Campaign, event: str) -> list[Character]:
    """Those who have a strength or restriction that answers an event."""
    found, options = [], state.options
    for who in state.cast.values():
        known_for, sheet = who.build.worked_out
        if known_for is not options:
            sheet = sheet_for(who.build, options)
        if event in sheet.events:
            found.append(who)
    return found


def stamina(state: Campaign, character: Character) -> int:
    left = sheet_of(state, character).values["stamina"] - character.lost
    return left if left > 0 else 0
