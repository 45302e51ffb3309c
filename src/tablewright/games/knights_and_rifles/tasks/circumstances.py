"""Penalties to the target number. Some are worked out; for the others people choose a level."""

from bisect import bisect_right
from functools import cache

from tablewright.engine.log import Term
from tablewright.engine.questions import Option
from tablewright.games.knights_and_rifles.caching import bounded_cache
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.items import Gear, Temperature
from tablewright.games.knights_and_rifles.catalogue.world import Circumstance
from tablewright.games.knights_and_rifles.hooks import CIRCUMSTANCES, FACTS
from tablewright.games.knights_and_rifles.state import INVISIBLE, Condition, Place
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt, exhausted

# The GM sets these for the whole scene. The rest are asked with each task.
OF_THE_SCENE = ("illumination", "weather", "terrain", "noise", "temperature", "settlement")
BRIGHT, WEAK, DARK = range(3)
_BANDS = list(Temperature)


@cache
def levels(table: str) -> tuple[Circumstance, ...]:
    return shelves.CIRCUMSTANCES.table(table)


def eased(by: int) -> str:
    """A modifier in words. A penalty raises the target number and a bonus the roll, so signs would read both ways."""
    return f"{abs(by)} {'easier' if by > 0 else 'harder'}" if by else "no change"


@cache
def choices(table: str) -> list[Option[str]]:
    return [Option(row.id, f"{row.name} ({eased(-row.penalty)})", row.id) for row in levels(table)]


def title(table: str) -> str:
    return shelves.CIRCUMSTANCES.tables[table].title


def level(attempt: Attempt, table: str) -> Circumstance | None:
    key = attempt.plan.levels.get(table) or attempt.state.levels.get(table)
    return _row(key) if key else None


@cache
def _row(key: str) -> Circumstance:
    return shelves.CIRCUMSTANCES[key]


def penalty(attempt: Attempt, table: str) -> Term | None:
    worked_out = CIRCUMSTANCES.get(table)
    return _chosen(attempt, table) if worked_out is None else worked_out(attempt)


def _chosen(attempt: Attempt, table: str) -> Term | None:
    row = level(attempt, table)
    return None if row is None or attempt.task.id in row.spares_tasks else Term(row.penalty, row.name.lower())


@cache
def _bounds(table: str) -> list[int]:
    return [row.least for row in levels(table) if row.least is not None]


@bounded_cache(1024)
def graded(table: str, amount: int) -> int:
    """The penalty of the last row that is reached."""
    return levels(table)[max(0, bisect_right(_bounds(table), amount) - 1)].penalty


def light(attempt: Attempt) -> int:
    """How dark it is to the one who acts."""
    dark, values, target = gloom(attempt), attempt.sheet.values, attempt.target
    if "can.no_sight" in values:
        return DARK
    if dark and "can.dark_sight" in values:
        dark = WEAK
    elif target is not None and INVISIBLE in target.conditions and "can.dark_sight" not in values:
        return DARK
    return BRIGHT if dark == WEAK and "can.dusk_sight" in values else dark


@CIRCUMSTANCES.add("illumination")
def _illumination(attempt: Attempt) -> Term | None:
    dark = attempt.fact("light")
    return Term(levels("illumination")[dark].penalty, "weak light" if dark == WEAK else "darkness") if dark else None


@CIRCUMSTANCES.add("by-eye-or-ear")
def _by_eye_or_ear(attempt: Attempt) -> Term | None:
    return _chosen(attempt, "noise") if attempt["by_ear"] else penalty(attempt, "illumination")


def gloom(attempt: Attempt) -> int:
    """How dark the scene is."""
    key = attempt.plan.levels.get("illumination") or attempt.state.levels.get("illumination")
    return _darkness(key) if key else BRIGHT


@cache
def _darkness(key: str) -> int:
    return levels("illumination").index(_row(key))


@CIRCUMSTANCES.add("weather")
def _weather(attempt: Attempt) -> Term | None:
    row = level(attempt, "weather")
    return (
        None if row is None or (row.key == "fog" and attempt.sheet.can("dark_sight")) else _chosen(attempt, "weather")
    )


@CIRCUMSTANCES.add("temperature")
def _temperature(attempt: Attempt) -> Term | None:
    row, sheet = level(attempt, "temperature"), attempt.sheet
    if row is None or sheet.values["sealed"] or (attempt.task.id == "swim" and row.key in ("warm", "hot")):
        return None
    now, leeway = _BANDS.index(Temperature(row.key)), 0 if sheet.can("ectotherm") else 1
    camped = attempt.task.id in ("sleep", "rest", "set-up-camp")
    for each in sheet.build.gear:
        shelters = isinstance(item := each.item, Gear) and (
            each.place is Place.WORN or (camped and item.use == "camping")
        )
        if (
            shelters
            and isinstance(item, Gear)
            and any(abs(_BANDS.index(band) - now) <= leeway for band in item.temperatures)
        ):
            return None
    return _chosen(attempt, "temperature")


@CIRCUMSTANCES.add("distance")
def _distance(attempt: Attempt) -> Term | None:
    metres = attempt.fact("distance")
    return Term(graded("distance", metres + attempt.fact("relative_speed") // 2), f"for {metres} m")


@CIRCUMSTANCES.add("distance-alone")
def _distance_alone(attempt: Attempt) -> Term | None:
    metres = attempt.fact("distance")
    return Term(graded("distance", metres), f"for {metres} m")


@CIRCUMSTANCES.add("half-distance")
def _half_distance(attempt: Attempt) -> Term | None:
    metres = attempt.fact("distance")
    return Term(graded("distance", metres) // 2, f"for {metres} m")


@CIRCUMSTANCES.add("hit-distance")
def _hit_distance(attempt: Attempt) -> Term | None:
    return _half_distance(attempt) if attempt.fact("far_hit") else None


@CIRCUMSTANCES.add("targets")
def _targets(attempt: Attempt) -> Term | None:
    return Term(graded("targets", max(len(attempt.targets), attempt.get("listeners", 1))), "for their number")


@CIRCUMSTANCES.add("patient")
def _patient(attempt: Attempt) -> Term | None:
    patient = attempt.target or attempt.actor
    spent, weak = exhausted(attempt.state, patient), Condition.WEAKENED in patient.conditions
    row = 4 if Condition.COMATOSE in patient.conditions else 2 + spent if patient.out else weak + spent - 1
    return Term(levels("patient")[row].penalty, "for the patient's condition") if row >= 0 else None


def _relative_speed(attempt: Attempt) -> int:
    """Whoever covers more than 50 m in a turn is shot at as a vehicle would be."""
    speed = attempt.target.counts.get("speed", 0) if attempt.target is not None else 0
    return speed if speed > 50 else 0


def _scene_is(table: str, *keys: str) -> None:
    for key in keys:
        FACTS[f"scene.{key.replace('-', '_')}"] = lambda attempt, row=f"{table}/{key}": (  # type: ignore[misc]
            attempt.state.levels.get(table) == row
        )


FACTS.update(
    light=light,
    gloom=gloom,
    into_water=lambda attempt: "into water" in attempt.plan.claims,
    relative_speed=_relative_speed,
    gap_bonus=lambda attempt: graded("distance", attempt["gap"]),
    fee=lambda attempt: (row.fee or 0) if (row := level(attempt, "offense")) is not None else 1,
    ground=lambda attempt: row.penalty if (row := level(attempt, "ground")) is not None else 2,
)
_scene_is("terrain", "space", "light-woods", "dense-forest-or-jungle", "winding-alleys", "sprawling-city", "mountains")
