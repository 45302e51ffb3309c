"""A task in the doing, and the facts about it that formulas can read."""

import sys
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import TypeAlias

from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.caching import bounded_cache
from tablewright.games.knights_and_rifles.catalogue.formulas import compiled_with, formula
from tablewright.games.knights_and_rifles.characters.figures import FROM_QUALITIES, Arm
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, sheet_of
from tablewright.games.knights_and_rifles.hooks import CHARACTER_FACTS, FACTS, NOUGHTS, noughts
from tablewright.games.knights_and_rifles.state import OBLIVIOUS, Campaign, Character, Condition, Held, Options, Plan
from tablewright.games.knights_and_rifles.tasks.records import Amount, Task

# The task of an attempt that only answers an event.
NO_TASK, _NO_PLAN = Task("", ""), Plan("", "")
_CONDITIONS = frozenset(Condition)
_Value: TypeAlias = Callable[["Attempt"], int] | int


class Attempt(dict[str, int]):
    """As a mapping it holds the inputs and effect dice, and works out any other fact when a formula asks.

    `held` is the strength or restriction whose formula is being read. `cause` is the attempt that led to this one.
    """

    __slots__ = ("actor", "arm", "cause", "held", "plan", "sheet", "state", "stopped", "target", "targets", "task")

    def __init__(
        self,
        state: Campaign,
        actor: Character,
        task: Task = NO_TASK,
        targets: Sequence[Character] = (),
        plan: Plan | None = None,
        cause: "Attempt | None" = None,
    ) -> None:
        self.state, self.actor, self.task = state, actor, task
        self.targets, self.cause, self.stopped = targets, cause, False
        self.target = targets[0] if targets else None
        known_for, sheet = actor.build.worked_out
        self.sheet: Sheet = sheet if known_for is state.options else sheet_of(state, actor)
        self.held: Held | None = None
        self.arm: Arm | None = None
        if plan is None:
            plan = _NO_PLAN if task is NO_TASK else Plan(actor.id, task.id)
        elif plan.subject:
            self.arm = self.sheet.arms.get(plan.subject)
        self.plan = plan
        if task.inputs:
            self.update(task.defaults)
        if plan.given:
            self.update(plan.given)

    def __missing__(self, name: str) -> int:
        return _reader(name)(self)

    def fact(self, name: str) -> int:
        """`self[name]`, and quicker for one that has to be worked out."""
        return self[name] if name in self else _reader(name)(self)

    def value(self, amount: Amount) -> int:
        """Of a formula without dice."""
        if type(amount) is int:
            return amount
        names, run = _compiled(amount)
        if self and not names.isdisjoint(self):
            run = _compiled_given(amount, *self)
        try:
            return run if type(run) is int else run(self)  # type: ignore[operator]
        except (ZeroDivisionError, KeyError, AttributeError):
            return formula(amount)(self)

    def holding(self, whens: tuple[str, ...]) -> list[int]:
        """The places of those formulas that hold. It is quicker than asking for the value of each."""
        places = []
        try:
            for place, run in _compiled_together(whens, *self):
                if run is None or run(self):
                    places.append(place)
        except (ZeroDivisionError, KeyError, AttributeError):
            return [place for place, when in enumerate(whens) if formula(when)(self)]
        return places

    @property
    def title(self) -> str:
        return self.plan.title or self.task.name


def _about(name: str) -> Callable[[Campaign, Character], int]:
    if name in CHARACTER_FACTS:
        return CHARACTER_FACTS[name]
    if name in _CONDITIONS:
        return lambda state, who: name in who.conditions
    if name.startswith(FROM_QUALITIES):
        return lambda state, who: sheet_of(state, who).values.get(name, 0)
    kind, _, what = map(sys.intern, name.partition("."))
    if kind == "marked":
        return lambda state, who: who.marks.get(what, -1) >= state.clock
    if kind == "count":
        return lambda state, who: who.counts.get(what, 0)
    if kind == "grade":
        use = what.replace("_", " ")
        return lambda state, who: sheet_of(state, who).grades.get(use, 0)
    if kind == "carries":
        use = what.replace("_", " ")
        return lambda state, who: use in sheet_of(state, who).grades
    return lambda state, who: sheet_of(state, who).values[name]


@bounded_cache(4096)
def _compiled(source: Amount) -> tuple[frozenset[str], _Value]:
    """The names in a formula, and its value for an attempt that holds none of them."""
    compiled = compiled_with(lambda name: 0 if name in NOUGHTS else _reader(name), source)
    return compiled.names, compiled.run if compiled.fixed is None else compiled.fixed


@bounded_cache(1024)
def _compiled_together(whens: tuple[str, ...], *held: str) -> list[tuple[int, Callable[[Attempt], int] | None]]:
    """Those that may hold, with their places. One that always does needs no test."""
    found = []
    for place, when in enumerate(whens):
        names, run = _compiled(when)
        if run := run if names.isdisjoint(held) else _compiled_given(when, *held):
            found.append((place, None if isinstance(run, int) else run))
    return found


@bounded_cache(4096)
def _compiled_given(source: Amount, *held: str) -> _Value:
    """For an attempt that holds these names."""
    names, _ = _compiled(source)
    return _compiled_for(source, names.intersection(held))


@bounded_cache(1024)
def _compiled_for(source: Amount, held: frozenset[str]) -> _Value:
    def reader(name: str) -> _Value:
        return itemgetter(name) if name in held else 0 if name in NOUGHTS else _reader(name)

    compiled = compiled_with(reader, source)
    return compiled.run if compiled.fixed is None else compiled.fixed


@bounded_cache(4096)
def _reader(name: str) -> Callable[[Attempt], int]:
    """With no target, weapon or cause, the facts about it are 0."""
    if name in FACTS:
        return FACTS[name]
    kind, _, rest = map(sys.intern, name.partition("."))
    if kind == "weapon":
        return lambda attempt: attempt.arm.facts[rest] if attempt.arm is not None else 0
    if kind == "option" and rest in Options.__struct_fields__:
        return lambda attempt: getattr(attempt.state.options, rest)
    if kind == "held":
        return lambda attempt: attempt.held.figures.get(rest, 0) if attempt.held is not None else 0
    if kind == "cause":
        return lambda attempt: attempt.cause[rest] if attempt.cause is not None else 0
    if kind == "task":
        key = rest.replace("_", "-")
        return lambda attempt: attempt.task.id == key or attempt.task.sort == key
    if name in _CONDITIONS and name not in CHARACTER_FACTS:
        return lambda attempt: name in attempt.actor.conditions
    if "." not in name and name not in CHARACTER_FACTS:
        return lambda attempt: sheet_of(attempt.state, attempt.actor).values[name]
    if name.startswith(FROM_QUALITIES) and name not in CHARACTER_FACTS:
        return lambda attempt: sheet_of(attempt.state, attempt.actor).values.get(name, 0)
    if kind == "target" and rest in _CONDITIONS and rest not in CHARACTER_FACTS:
        return lambda attempt: attempt.target is not None and rest in attempt.target.conditions
    read = _about(rest if kind in ("target", "highest", "lowest") else name)
    if kind == "target":
        return lambda attempt: read(attempt.state, attempt.target) if attempt.target is not None else 0
    if kind in ("highest", "lowest"):
        pick = max if kind == "highest" else min
        return lambda attempt: pick([read(attempt.state, each) for each in attempt.targets], default=0)
    return lambda attempt: read(attempt.state, attempt.actor)


def _values(state: Campaign, who: Character) -> dict[str, int]:
    return sheet_of(state, who).values


def unwary(state: Campaign, who: Character) -> bool:
    return OBLIVIOUS in who.conditions or not whereabouts.aware(who)


def exhausted(state: Campaign, who: Character) -> bool:
    values = sheet_of(state, who).values
    return who.lost > 0 and who.lost >= values["stamina"] and "immune.exhausted" not in values


def _guard(name: str) -> Callable[[Campaign, Character], int]:
    def read(state: Campaign, who: Character) -> int:
        values = sheet_of(state, who).values
        return min(values[name], 7 - values["size"]) if who.conditions and unwary(state, who) else values[name]

    return read


CHARACTER_FACTS.update(
    defense=_guard("defense"),
    parry=_guard("parry"),
    unwary=unwary,
    exhausted=exhausted,
    out=lambda state, who: who.out,
    lost=lambda state, who: who.lost,
    stamina_left=lambda state, who: max(0, _values(state, who)["stamina"] - who.lost),
    age=lambda state, who: who.age,
    player=lambda state, who: bool(who.seat),
    other_forms=lambda state, who: len(who.forms),
    brawn=lambda state, who: (values := _values(state, who))["valor"] + 6 * values["wrestling_size"],
    # Who can be attacked under perfect conditions.
    helpless=lambda state, who: unwary(state, who) or not sheet_of(state, who).values["valor"] or who.build.thing,
)
noughts("e", "prior_e")
FACTS.update(
    level=lambda attempt: attempt.held.levels if attempt.held is not None else 0,
    temporary=lambda attempt: attempt.held is not None and attempt.held.temporary,
    targeted=lambda attempt: len(attempt.targets),
    oneself=lambda attempt: attempt.target is attempt.actor,
    friend=lambda attempt: attempt.target is not None and attempt.target.side is attempt.actor.side,
    battle=lambda attempt: attempt.state.battle is not None,
    dirty=lambda attempt: attempt.state.dirty,
    distance=lambda attempt: (
        whereabouts.distance(attempt.state, attempt.actor, attempt.target) if attempt.target is not None else 0
    ),
    in_sight=lambda attempt: attempt.target is None or whereabouts.sees(attempt.state, attempt.actor, attempt.target),
)
