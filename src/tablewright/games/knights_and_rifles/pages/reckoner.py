"""Figures that the GM would otherwise work out from the tables: times of travel, and real things in game terms."""

from collections.abc import Mapping

from tablewright.engine.log import counted
from tablewright.engine.reference import written
from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.journeys import distances
from tablewright.web.kit import Scene

UNITS = {
    "km": "kilometres to travel",
    "ly": "light years to travel",
    "acceleration": "Acceleration of a spacecraft",
    "kg": "kilograms",
    "dollars": "US dollars",
    "mm": "millimetres of steel",
    "wealth": "Wealth, for a home",
    "rank": "levels of Rank",
}
_LARGEST = 10**12


def _overland(period: Period, km: float) -> list[tuple[str, str]]:
    found = []
    for row in sorted(distances.transports(period), key=lambda row: -row.period.order):
        times = ((going, distances.journey_time(row, going, km)) for going in row.times)
        if ways := ", ".join(f"{time} ({going})" for going, time in times if time):
            found.append((row.vehicle, ways))
    return found


def _in_space(acceleration: int) -> list[tuple[str, str]]:
    if acceleration < (least := shelves.ORBITS.rows[0].acceleration):
        raise Illegal(f"The tables begin at Acceleration {least}.")
    found = []
    for planet in distances.ESCAPE_SPEEDS:
        turns = distances.turns_to_leave(planet, acceleration)
        found.append((f"Leaving a {planet} planet", counted(turns, "turn") if turns else "it cannot lift off"))
    for goal, title in (("moon", "a moon"), ("inner", "an inner planet"), ("outer", "an outer planet")):
        small, large = (distances.between_planets(acceleration, size, goal) for size in (4, 5))
        found.append((f"To {title}", f"{small}, or {large} from Size 5"))
    return [
        *found,
        ("Badly placed planets", "twice or four times as long"),
        ("By FTL", f"{2 * distances.FTL_SWITCH_TURNS} turns"),
    ]


def _rank(level: int) -> list[tuple[str, str]]:
    organisations = dict.fromkeys(name for row in shelves.RANKS.rows for name in row.titles)
    heads = measures.reached(shelves.SUBORDINATES.rows, lambda row: row.level, level)
    sizes = ("company", "corporation", "nation", "interstellar", "galactic")
    return [
        *((name.replace("_", " ").capitalize(), measures.rank_title(name, level)) for name in organisations),
        ("Subordinates", ", ".join(f"{written(getattr(heads, size))} ({size})" for size in sizes)),
    ]


def answers(period: Period, amount: float, unit: str) -> list[tuple[str, str]]:
    match unit:
        case "ly":
            return [(f"FTL {ftl}", counted(distances.ftl_hours(amount, ftl), "hour")) for ftl in (1, 2, 3)]
        case "acceleration":
            return _in_space(int(amount))
        case "kg":
            mass = measures.of_mass(amount)
            return [("Size", written(mass.size)), ("Load", written(mass.load)), ("Stamina", written(mass.stamina))]
        case "dollars":
            return [("Expense", written(measures.of_dollars(amount)))]
        case "mm":
            return [("Armor", written(measures.of_plate(amount)))]
        case "wealth":
            homes = {"Alone": measures.home(int(amount)), "Three or more together": measures.home(int(amount), 3)}
            return [(who, f"{home.building}, {home.floor_area:,} m²") for who, home in homes.items()]
        case "rank":
            return _rank(int(amount))
    return _overland(period, amount)


def reckoned(scene: Scene, query: Mapping[str, str]) -> dict[str, object]:
    text = query.get("amount", "200") or "0"
    try:
        amount = float(text)
    except ValueError:
        amount = -1
    if not 0 <= amount <= _LARGEST:
        raise Illegal(f"Give a number from 0 to {_LARGEST:,}, not {shown(text)}.")
    return {"units": UNITS, "answers": answers(scene.view.options.period, amount, query.get("unit", "km"))}
