"""How long a way takes by the tables: over land and sea, off a planet, and between planets and stars."""

import math
from fractions import Fraction

from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.vehicles import JOURNEY_KM, Going, Transport

ESCAPE_SPEEDS = {"tiny": 8_000, "small": 20_000, "medium": 40_000, "large": 100_000, "huge": 150_000}
FTL_SWITCH_TURNS = 100
_UNITS = {"h": "hour", "d": "day", "w": "week", "m": "month", "y": "year"}
_HOURS = {"h": 1, "d": 24, "w": 168, "m": 720, "y": 8760}


def _hours(time: str) -> Fraction:
    return Fraction(time[:-1]) * _HOURS[time[-1]]


def spelt(time: str, times: int = 1) -> str:
    """`1/4h` gives `15 minutes`."""
    count, unit = Fraction(time[:-1]) * times, _UNITS[time[-1]]
    if count < 1:
        return f"{math.ceil(count * 60)} minutes"
    return f"{count} {unit}{'s' * (count != 1)}"


def transports(period: Period) -> list[Transport]:
    """The newest of each sort."""
    return list({row.vehicle.lower(): row for row in shelves.TRANSPORT.rows if row.period <= period}.values())


def journey_time(transport: Transport, going: Going, km: float) -> str | None:
    """The first column that covers the distance, or twice one that covers half of it, whichever is quicker."""
    ways = [
        (_hours(time) * times, spelt(time, times))
        for times in (1, 2)
        for reach, time in zip(JOURNEY_KM, transport.times.get(going, ()), strict=False)
        if time != "-" and km <= reach * times
    ]
    return min(ways, key=lambda way: way[0])[1] if ways else None


def escape_turns(planet: str, acceleration: int) -> int:
    return math.ceil(ESCAPE_SPEEDS[planet] / (2 * acceleration))


def turns_to_leave(planet: str, acceleration: int) -> int | None:
    """From the surface to escape speed. None if the craft cannot lift off."""
    row = measures.reached(shelves.ORBITS.rows, lambda row: row.acceleration, acceleration)
    if acceleration < row.acceleration or planet not in row.orbit:
        return None
    return row.orbit[planet] + escape_turns(planet, acceleration)


def between_planets(acceleration: int, size: int, goal: str, times: int = 1) -> str:
    """`goal` is `moon`, `inner` or `outer`. Planets that are badly placed take two or four `times` as long."""
    rows = [row for row in shelves.INTERPLANETARY.rows if row.burn_hours == (10 if size >= 5 else 1)]
    return spelt(getattr(measures.reached(rows, lambda row: row.acceleration, acceleration), goal), times)


def ftl_hours(light_years: float, ftl: int) -> int:
    return math.ceil(light_years / ftl)
