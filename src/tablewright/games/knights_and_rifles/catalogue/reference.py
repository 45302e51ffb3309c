"""The rows of the reference tables that rules read."""

from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.rows import Row


class Stack(Row, frozen=True, kw_only=True):
    items: int
    load: int
    expense: int


class Durability(Row, frozen=True, kw_only=True):
    load: float
    size: int
    defense: int
    armor: int
    serious: int
    critical: int
    stamina: int


class TaskRow(Row, frozen=True, kw_only=True):
    task: str


class OnBoardComputer(Row, frozen=True, kw_only=True):
    least: int
    computer: str = ""


class ToolkitUpgrade(Row, frozen=True, kw_only=True):
    """`bonuses` has the periods from which +1, +2 and any more apply. `universal` is its bonus in other crafts."""

    expertise: str
    bonuses: tuple[Period, ...]
    universal: int = 0


class ActiveDefense(Row, frozen=True, kw_only=True):
    period: Period
    precision: int


class Projectile(Row, frozen=True, kw_only=True):
    defense: int
    least_speed: int | None = None


class Band(Row, frozen=True, kw_only=True):
    """A row that applies from `least` up. `value` is a formula."""

    least: int
    value: str
    unit: str = ""


class SearchTime(Row, frozen=True, kw_only=True):
    radius_in_moves: int
    fast: str
    meticulous: str


class Fall(Row, frozen=True, kw_only=True):
    height: int
    impact: int
    damage: int


class HighJump(Row, frozen=True, kw_only=True):
    height: float
    imperial: str
    target: int


class TravelMode(Row, frozen=True, kw_only=True):
    """`speed` is a formula."""

    speed: str
    range_factor: float | None = None


class ResearchSubject(Row, frozen=True, kw_only=True):
    task: str
    topic: str
    subjects: tuple[str, ...]


class Home(Row, frozen=True, kw_only=True):
    wealth: int
    building: str
    floor_area: int


class PriceCondition(Row, frozen=True, kw_only=True):
    """It changes these sorts of service; with none named, all."""

    change: int
    services: tuple[str, ...] = ()


class Subordinates(Row, frozen=True, kw_only=True):
    """Head counts by the size of the organisation. Those named in `over` are only lower bounds."""

    level: int
    company: int | None = None
    corporation: int
    nation: int
    interstellar: int
    galactic: int
    over: tuple[str, ...] = ()


class Letter(Row, frozen=True, kw_only=True):
    letter: str


class FastTransport(Row, frozen=True, kw_only=True):
    period: Period
    vehicle: str
    travel_speed: int


class PassengerHit(Row, frozen=True, kw_only=True):
    least: int
    roll: int


class Orbit(Row, frozen=True, kw_only=True):
    """Turns by the size of the planet. A craft cannot lift off from one that `orbit` leaves out."""

    acceleration: int
    orbit: dict[str, int]
    escape: dict[str, int]


class Interplanetary(Row, frozen=True, kw_only=True):
    acceleration: int
    burn_hours: int
    moon: str
    inner: str
    outer: str


class Interstellar(Row, frozen=True, kw_only=True):
    """`times` are at FTL 1, 2 and 3, loosely rounded."""

    light_years: int
    times: tuple[str, ...]


class DailyTemperature(Row, frozen=True, kw_only=True):
    least: int
    shift: int


class Mass(Row, frozen=True, kw_only=True):
    kilograms: int
    size: int
    load: float
    stamina: int


class Price(Row, frozen=True, kw_only=True):
    dollars: int
    expense: int


class Thickness(Row, frozen=True, kw_only=True):
    millimetres: int
    centimetres: float
    inches: str
    armor: int
