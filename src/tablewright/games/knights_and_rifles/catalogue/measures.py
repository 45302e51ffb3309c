"""Reading the reference tables: stacks, durability, expertise, prices, ranks and real things."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeVar

from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.catalogue.items import Ammo, Armour, Gear, Item, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Era, Period
from tablewright.games.knights_and_rifles.catalogue.reference import Band, Home, Mass
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.catalogue.world import EraBaseline, Service

T = TypeVar("T")
_METALS = ("bronze", "iron", "steel")
_HAND_DRIVEN = (None, Ammo.MELEE, Ammo.THROWN, Ammo.ARROW, Ammo.STONE)
_MACHINES = (
    *(Use.LIGHT, Use.OPTICAL_SENSOR, Use.METAL_DETECTOR, Use.RADIATION_DETECTOR, Use.DIRECTION_FINDER),
    *(Use.COMMUNICATION, Use.COMPUTER, Use.SURVEILLANCE, Use.DIAGNOSIS, Use.INTENSIVE_CARE, Use.FORCE_FIELD),
)
_CATEGORIES = {
    Use.REMEDY: "medicines",
    Use.CLOTHING: "clothing",
    Use.COMMUNICATION: "communication-gear",
    Use.COMPUTER: "computers",
    Use.METAL_DETECTOR: "metal-detector",
    Use.OPTICAL_AID: "optical-aids",
    Use.OPTICAL_SENSOR: "optical-sensors",
    Use.PARACHUTE: "parachutes",
    Use.DIRECTION_FINDER: "portable-df",
    Use.PROVISIONS: "provisions",
    Use.RADIATION_DETECTOR: "radiation-detector",
    Use.SOFTWARE: "software",
    Use.SURVEILLANCE: "surveillance-gear",
    Use.AMMUNITION: "chemically-propelled-rounds",
}
_EXCEPTIONS = {
    "communication/fire": ("woodworking",),
    "communication/drums": ("woodworking",),
    "communication/mirror": ("optical",),
    "sundries/vaccine": ("chemical",),
    **dict.fromkeys(("clothing/fine", "clothing/noble", "clothing/regal"), ("sewing", "jewelry")),
}


def reached(rows: Sequence[T], start: Callable[[T], float], amount: float) -> T:
    """The last row that an amount reaches, or else the first."""
    return next((row for row in reversed(rows) if start(row) <= amount), rows[0])


def band(table: str, amount: float) -> Band:
    return reached(shelves.BANDS.table(table), lambda row: row.least, amount)


def banded(table: str, name: str, amount: int) -> int:
    return formula(band(table, amount).value)({name: amount})


def baseline(period: Period) -> EraBaseline:
    return shelves.ERA_BASELINES[f"era-baselines/{period.era}"]


def stacked(load: float, expense: int, count: int) -> tuple[float, int]:
    """The Load and Expense of so many items together."""
    if count < 2:
        return load, expense
    row = reached(shelves.STACKS.rows, lambda row: row.items, count)
    total = max(0.5, row.load - 3) if load == 0 else max(0.5, row.load - 1) if load < 1 else load + row.load
    return total, expense + row.expense


class Toughness(NamedTuple):
    size: int
    defense: int
    armor: int
    serious: int
    critical: int
    stamina: int


def toughness(item: Item) -> Toughness:
    row = reached(shelves.DURABILITY.rows, lambda row: row.load, item.load)
    layer = item.resistance if isinstance(item, Armour) else 0
    if isinstance(item, Armour):
        harder = layer
    elif isinstance(item, Weapon) and not item.ranged and item.kind is not RowKind.EXPLOSIVE:
        harder = item.impact + (8 if item.material in _METALS else 4)
    else:
        soft = isinstance(item, Gear) and item.use in (Use.CLOTHING, Use.PARACHUTE, Use.LIBRARY)
        harder = 0 if soft or (isinstance(item, Gear) and item.expertise == "writing") else 3
    return Toughness(row.size, row.defense, row.armor + harder, row.serious + layer, row.critical + layer, row.stamina)


def is_mechanism(item: Item) -> bool:
    """Whether it has moving parts or circuits."""
    if isinstance(item, Weapon):
        return item.energy or item.table == "powered-melee" or item.ammunition not in _HAND_DRIVEN
    return isinstance(item, Gear) and item.use in _MACHINES and item.period.era >= Era.STEAM


def era_expertise(period: Period) -> str:
    return shelves.CRAFTS[f"craft-eras/{period.era}"].expertise


def expertises(item: Item) -> tuple[str, ...]:
    """What it takes to make or mend an item: by its material, or else its category, or else its era."""
    use = item.use if isinstance(item, Gear) else None
    if exception := _EXCEPTIONS.get(item.like or item.id):
        return exception
    if isinstance(item, Gear) and use is Use.ART:
        return (item.expertise or "painting",)
    material = item.material or (item.key if use in (Use.CLOTHING, Use.CAMPING) else "")
    explosive = "nuclear-power-plants-and-warheads" if item.table == "nuclear" else "explosives"
    category = explosive if item.kind is RowKind.EXPLOSIVE else _CATEGORIES.get(use or Use.OTHER)
    row = shelves.CRAFTS.get(f"craft-materials/{material}") or shelves.CRAFTS.get(f"craft-categories/{category}")
    return (row.expertise if row else era_expertise(item.period),)


def covers(known: str, needed: str) -> bool:
    row = shelves.EXPERTISES.get(f"expertises/{known}")
    return known == needed or (row is not None and (row.covers_all or needed in row.covers))


def toolkit_bonus(expertise: str, period: Period) -> int:
    row = next(row for row in shelves.TOOLKIT_UPGRADES.rows if row.expertise == expertise)
    return sum(period >= start for start in row.bonuses)


def kit_grade(kit: Gear, needed: str) -> int | None:
    """None if it is no use. A kit that was bought for no expertise in particular serves any."""
    if kit.use is not Use.TOOLKIT:
        return None
    if kit.expertise in ("", needed):
        return kit.grade
    universal = next((row.universal for row in shelves.TOOLKIT_UPGRADES.rows if row.expertise == kit.expertise), 0)
    if universal and needed not in ("cosmic", "gobblegooctic"):
        return kit.grade - toolkit_bonus(kit.expertise, kit.period) + universal
    return kit.grade if covers(kit.expertise, needed) else None


def service_price(service: Service, period: Period, conditions: Collection[str], of_item: int = 0) -> int:
    """`conditions` are the keys of those that hold; the cosmic era's follows from the period."""
    price = service.expense + (of_item if service.from_item else 0)
    for row in shelves.PRICE_CONDITIONS.rows:
        holds = period.era >= Era.COSMIC if row.key == "cosmic-era" else row.key in conditions
        if holds and (not row.services or service.sort in row.services):
            price += row.change
    return max(0, price)


def home(wealth: int, sharing: int = 1) -> Home:
    return reached(shelves.HOMES.rows, lambda row: row.wealth, wealth + (sharing >= 3))


def rank_title(organisation: str, level: int) -> str:
    rows = [row for row in shelves.RANKS.rows if organisation in row.titles]
    return reached(rows, lambda row: row.level, level).titles[organisation]


def of_mass(kilograms: float) -> Mass:
    return reached(shelves.MASSES.rows, lambda row: row.kilograms, kilograms)


def of_dollars(dollars: float) -> int:
    return reached(shelves.DOLLARS.rows, lambda row: row.dollars, dollars).expense


def of_plate(millimetres: float) -> int:
    return reached(shelves.THICKNESS.rows, lambda row: row.millimetres, millimetres).armor


def on_board_computer(load: float, expense: int, period: Period) -> Gear | None:
    """The computer built into a device or a vehicle. It has five free slots at one below its Grade."""
    size = reached(shelves.ON_BOARD.rows, lambda row: row.least, min(load, expense)).computer
    if period < Period.LATE_INFORMATION or not size:
        return None
    return [row for row in shelves.GEAR.table("computers") if row.key.startswith(size) and row.period <= period][-1]
