"""Wares that the book describes and does not list: ammunition, software, doses and gear with no table."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.items import Ammo, AnyItem, Feature, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind, slug

_PACKED_AMMO = (Ammo.BATTERY_PACK, Ammo.BELT, Ammo.MAGAZINE)
_NO_SPARES = (None, Ammo.MELEE, Ammo.POWER, Ammo.MISSILE, Ammo.THROWN)


def spare_ammunition(weapon: Weapon) -> Gear | None:
    """Two reloads or ten attacks. Replenishing what the weapon came with costs the same."""
    if weapon.ammunition in _NO_SPARES:
        return None
    support = Feature.SUPPORT_WEAPON in weapon.features
    return Gear(
        id=f"spares/{slug(weapon.name)}",
        name=f"Spare Ammunition, {weapon.name}"[:80],
        kind=RowKind.GEAR,
        use=Use.AMMUNITION,
        period=weapon.period,
        serves=weapon.id,
        uses=2 * weapon.ammo if weapon.ammunition in _PACKED_AMMO else 10,
        load=max(0.5, weapon.load - 2) if support else 0.5,
        expense=max(0, weapon.expense - 3) if support else int(weapon.ammunition is not Ammo.STONE),
    )


def included_ammunition(weapon: Weapon) -> int:
    """The turns of fire that come with a weapon, besides those that it is loaded with."""
    return (
        0 if weapon.ammunition in (*_NO_SPARES, Ammo.FUEL) else weapon.ammo if weapon.ammunition in _PACKED_AMMO else 10
    )


@cache
def made_to_order(period: Period) -> Sequence[AnyItem]:
    """Software, a dose of each poison, and the gear that tasks use and the book gives no table for."""
    era = measures.baseline(period)

    def gear(key: str, name: str, use: Use, **figures: Any) -> Gear:
        return Gear(id=key, name=name, kind=RowKind.GEAR, use=use, **figures)

    programs = [
        gear(
            row.id,
            row.name,
            Use.SOFTWARE,
            period=row.period,
            note=f"Gives {row.gives}.",
            **({"complexity": 3, "expense": 6} if row.key == "remote" else {}),
        )
        for row in shelves.SOFTWARE.rows
        if row.key not in ("library", "upgrade")
    ]
    untabled = [
        gear(
            f"era/{use.name.lower()}",
            name,
            use,
            grade=era.high if use is Use.MAP else era.low,
            load=load,
            expense=price,
            doubtful=("grade", "load", "expense"),
        )
        for use, name, load, price in (
            (Use.MAP, "Map", 0, 2),
            (Use.SWIMMING, "Swimming Gear", 0.5, 2),
            (Use.INSTRUMENT, "Musical Instrument", 1, 3),
            (Use.BROADCASTING, "Broadcasting Equipment", 3, 5),
            (Use.TORTURE, "Interrogation Tools", 1, 2),
            (Use.NET, "Safety Net", 3, 3),
        )
    ]
    hold = {"note": "It holds 30 t: Max Lifting and Max Load 12.", "period": Period.EARLY_ATOMIC, "load": 12}
    untabled.append(
        gear("era/container", "Freight Container", Use.OTHER, expense=5, doubtful=("expense", "period"), **hold)
    )
    doses = [
        gear(f"doses/{row.key}", f"Dose of {row.name}", Use.OTHER, expense=row.expense, serves=row.id, uses=1)
        for row in shelves.AILMENTS.table("poisons")
        if row.expense is not None
    ]
    return (*programs, *untabled, *doses)
