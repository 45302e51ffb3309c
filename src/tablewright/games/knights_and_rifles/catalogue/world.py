"""Settings, trades, circumstances, buildings and planets."""

from msgspec import field

from tablewright.games.knights_and_rifles.catalogue.periods import Era, Period
from tablewright.games.knights_and_rifles.catalogue.rows import Row


class EraBaseline(Row, frozen=True, kw_only=True):
    era: Era
    resistance: int
    impact: int
    melee_impact: int
    high: int
    low: int


class Currency(Row, frozen=True, kw_only=True):
    """A stack worth an Expense from `least` to `most`, or without limit."""

    money: str
    period: Period
    load: float
    least: int
    most: int | None = None
    divisible: bool = True


class Software(Row, frozen=True, kw_only=True):
    """Its figures are formulas."""

    period: Period
    complexity: str = "complexity"
    gives: str
    rating: str = ""
    expense: str


class Expertise(Row, frozen=True, kw_only=True):
    period: Period
    covers: tuple[str, ...] = ()
    covers_all: bool = False


class KeywordHelp(Row, frozen=True, kw_only=True):
    parameter: str = ""


class Ammunition(Row, frozen=True, kw_only=True):
    abbreviation: str = ""
    reload: int | None = None  # turns; None where it cannot be done in a fight


class Circumstance(Row, frozen=True, kw_only=True):
    """One level of a circumstance. In a graded table, `least` is where the level begins."""

    penalty: int
    least: int | None = None
    halved: int | None = None
    imperial: str = ""
    fahrenheit: int | None = None
    fee: int | None = None
    prison: str = ""  # a formula
    prison_unit: str = ""
    void_from_vantage: bool = False
    spares_tasks: tuple[str, ...] = ()


class Craft(Row, frozen=True, kw_only=True):
    expertise: str


class Setting(Row, frozen=True, kw_only=True):
    period: Period
    melee_until: Period | None = None
    vehicles: tuple[str, ...]


class Service(Row, frozen=True, kw_only=True):
    """With `from_item`, `expense` is added to that of the thing serviced."""

    expense: int
    sort: str
    from_item: bool = False


class Structure(Row, frozen=True, kw_only=True):
    """A wall, door, lock or building. Its Parry is its Defense."""

    period: Period = Period.EARLY_FORAGING
    material: str = ""
    valor: int
    defense: int
    stamina: int
    serious: int
    critical: int
    armor: int
    expense: int
    thickness_cm: int | None = None
    imperial: str = ""
    security: int | None = None
    size: int = 0
    side: int | None = None  # of its square plan, in metres
    storeys: int | None = None
    height: int | None = None


class Environment(Row, frozen=True, kw_only=True):
    """An atmosphere, a gravity, a temperature or a kind of seasons."""

    modifiers: dict[str, int] = field(default_factory=dict)  # by task
    forces: dict[str, str] = field(default_factory=dict)  # a task, and when
    poison: str = ""
    lethal: bool = False
    lethal_after_turns: str = ""  # a formula
    protection: str = ""  # the least that keeps it out
    wrecks_vehicles_in: dict[str, str] = field(default_factory=dict)  # 1d6 of a unit, by grade
    carrying: int = 0  # to Max Load and Max Lifting
    extra_load: int = 0
    weakens: bool = False
    prevents_action: bool = False
    coast: int = 0  # temperature bands
    inland: int = 0


class Planet(Row, frozen=True, kw_only=True):
    gravity: str = ""
    size: int
    defense: int
    serious: int
    critical: int
    armor: int
    gas_giant: bool = False
