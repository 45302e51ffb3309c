"""The catalogue as people read it: every entry with its figures, references resolved, in the book's units."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import msgspec

from tablewright.engine.reference import Listing
from tablewright.games.knights_and_rifles.catalogue.rows import Row
from tablewright.games.knights_and_rifles.catalogue.shelves import AILMENTS, ITEMS, SHELVES, VEHICLES, WEAPONS
from tablewright.games.knights_and_rifles.catalogue.vehicles import JOURNEY_KM

# The figures that the book prints in a larger unit, when they are a whole number of it.
_KILOMETRES = ("range", "range_km", 1000)
_LARGER_UNITS = {
    "communication": _KILOMETRES,
    "guns": _KILOMETRES,
    "gun-rounds": _KILOMETRES,
    "super-warheads": ("blast_radius", "blast_radius_km", 1000),
    "distance": ("least", "least_km", 1000),
    "provisions": ("keeps_months", "keeps_years", 12),
    "water": ("days", "years", 365),
    "lights": ("hours", "years", 8760),
    "masses": ("kilograms", "tonnes", 1000),
    "walls": ("thickness_cm", "thickness_m", 100),
}
_PICKS = ("strengths", "restrictions", "free_strengths", "one_free_of", "fixed_restrictions", "suggested_strengths")
_SLUGS = ("task", "strength", "restriction", "temporary_restriction", "while_restriction", "while_strength", "serious")
_LABELS = ("id", "name", "kind", "short")
_EMPTY: tuple[object, ...] = ("", [], (), {})


def _spoken(slug: str) -> str:
    return slug.replace("-", " ")


def _pick(pick: Mapping[str, Any]) -> str:
    level = f" {pick['levels']}" if "levels" in pick else ""
    return _spoken(pick["id"]).capitalize() + level + (f" ({_spoken(pick['focus'])})" if "focus" in pick else "")


def _weapon(weapon_id: str) -> dict[str, Any]:
    figures = _resolved(weapon_id.partition("/")[0], WEAPONS.printed[weapon_id])
    spare = ("period", "load", "expense", "features", "material", "two_hands")
    return {"name": WEAPONS[weapon_id].name} | {name: value for name, value in figures.items() if name not in spare}


def _resolve(name: str, value: Any) -> Any:
    match name, value:
        case "like" | "without", _:
            return ITEMS[value].name if value in ITEMS else value
        case "weapon", _:
            return _weapon(value)
        case "weapons", _:
            return [_weapon(mount["weapon"]) | {k: v for k, v in mount.items() if k != "weapon"} for mount in value]
        case "vehicles", _:
            return [VEHICLES[vehicle].name for vehicle in value]
        case "attacks" | "variants", list() | tuple():
            return [{key: _resolve(key, part) for key, part in each.items()} for each in value]
        case "poison", str():
            return AILMENTS[f"poisons/{value}"].name
        case "times", dict():
            columns = [f"{km:,} km:" for km in JOURNEY_KM]
            return {
                way: [f"{km} {t}" for km, t in zip(columns, times, strict=True) if t != "-"]
                for way, times in value.items()
            }
        case "tasks" | "modifiers" | "forces", dict():
            return {_spoken(task): figure for task, figure in value.items()}
        case _, str() if name in _SLUGS:
            return _spoken(value)
    return [_pick(pick) for pick in value] if name in _PICKS else value


def _resolved(table: str, cells: Mapping[str, Any]) -> dict[str, Any]:
    small, large, size = _LARGER_UNITS.get(table, ("", "", 1))
    figures = {}
    for name, value in cells.items():
        if name == small and value and value % size == 0:
            figures[large] = value // size
        elif name not in _LABELS and value not in _EMPTY:
            figures[name] = _resolve(name, value)
    return figures


def listing_of(row: Row, table: str) -> Listing:
    return Listing(row.id, row.name, row.kind, _resolved("", msgspec.to_builtins(row) | {"record": ""}), table)


def _listings() -> Iterator[Listing]:
    for shelf in SHELVES:
        for key, cells in shelf.printed.items():
            name = key.partition("/")[0]
            table, short = shelf.tables[name], cells.get("short")
            names = (short, cells["name"]) if short else (cells["name"], "")
            yield Listing(
                key, names[0], table.kind.value, _resolved(name, cells), table.title, names[1], not table.core
            )


@cache
def table_listings() -> tuple[Listing, ...]:
    return tuple(_listings())


@cache
def table_notes() -> Mapping[str, str]:
    """What holds for a whole table, by its title."""
    return {table.title: table.about for shelf in SHELVES for table in shelf.tables.values()}
