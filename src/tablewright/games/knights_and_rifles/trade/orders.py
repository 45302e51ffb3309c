"""What can be bought or made at a table, and an order for it: `melee/saber; damage 1; count 2`."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle import arms
from tablewright.games.knights_and_rifles.belongings import for_a_while
from tablewright.games.knights_and_rifles.cast import recruits
from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.cast import Animal
from tablewright.games.knights_and_rifles.catalogue.entry import find_named, suggestion
from tablewright.games.knights_and_rifles.catalogue.fittings import fitted, ranks_to_make
from tablewright.games.knights_and_rifles.catalogue.items import Armour, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Era, Period
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind, slug
from tablewright.games.knights_and_rifles.catalogue.sundries import made_to_order, spare_ammunition
from tablewright.games.knights_and_rifles.catalogue.vehicles import Vehicle
from tablewright.games.knights_and_rifles.catalogue.world import Service
from tablewright.games.knights_and_rifles.characters import gear
from tablewright.games.knights_and_rifles.characters.qualities import Quality, book_qualities
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.damage.restrictions import release, temporary
from tablewright.games.knights_and_rifles.journeys import living
from tablewright.games.knights_and_rifles.state import (
    Boon,
    Campaign,
    Carried,
    Character,
    Condition,
    Held,
    Place,
    Source,
)
from tablewright.games.knights_and_rifles.tasks.records import DAY, HOUR
from tablewright.games.knights_and_rifles.vehicles import motion
from tablewright.games.knights_and_rifles.vehicles.motion import vehicle_fits
from tablewright.games.knights_and_rifles.world import World

Ware: TypeAlias = Weapon | Armour | Gear | Vehicle | Animal | Service
MOST_IN_A_STACK = 1000
SCARCE_ELECTRONICS = 4
# Beside those of the catalogue, an order may name these.
COUNT, GRANTS, CURSED, OF_EXPENSE = "count", "grants", "cursed", "of"
_ELECTRONIC = (Use.COMPUTER, Use.COMMUNICATION, Use.SURVEILLANCE, Use.DIRECTION_FINDER, Use.OPTICAL_SENSOR)
_NOT_SOLD = (RowKind.ATTACK_MODE, RowKind.VEHICLE_WEAPON)


class Order(NamedTuple):
    """`ware` has its fittings. `needs` are the extraordinary ranks of its maker."""

    text: str
    ware: Ware
    number: int = 1
    expense: int = 0
    grants: tuple[Held, ...] = ()
    fits: tuple[str, ...] = ()
    needs: Mapping[str, int] = {}

    @property
    def name(self) -> str:
        return f"{self.number} × {self.ware.name}" if self.number > 1 else self.ware.name


@cache
def _book_wares(period: Period) -> Mapping[str, Ware]:
    items = [item for shelf in (shelves.WEAPONS, shelves.ARMOUR, shelves.GEAR) for item in shelf.rows]
    items = [item for item in items if item.kind not in _NOT_SOLD and item.id != "armour/none"]
    spares = [box for item in items if isinstance(item, Weapon) and not item.like and (box := spare_ammunition(item))]
    rest: list[Ware] = [
        *made_to_order(period),
        *spares,
        *shelves.VEHICLES.rows,
        *shelves.ANIMALS.rows,
        *shelves.SERVICES.rows,
    ]
    return {ware.id: ware for ware in (*items, *rest)}


def wares(world: World, period: Period) -> Mapping[str, Ware]:
    """Of every era."""
    book = _book_wares(period)
    if not world.items and not world.animals:
        return book
    spares = [box for item in world.items.values() if isinstance(item, Weapon) and (box := spare_ammunition(item))]
    return {**book, **world.items, **{box.id: box for box in spares}, **world.animals}


def period_of(ware: Ware) -> Period:
    return Period.EARLY_FORAGING if isinstance(ware, Animal | Service) else ware.period


def surcharge(ware: Ware, world: World, period: Period) -> int | None:
    """What the setting adds to its Expense. None if it is not on sale yet."""
    made, setting = period_of(ware), shelves.SETTINGS.get(f"settings/{world.setting}")
    if made <= period:
        return 0
    if setting is not None and setting.melee_until and ware.table == "melee" and made <= setting.melee_until:
        return 0
    if world.setting == "cyberpunk" and isinstance(ware, Gear) and ware.use in _ELECTRONIC and made.era is Era.ROBOTIC:
        return SCARCE_ELECTRONICS
    return 0 if world.setting == "space-opera" and made.era is Era.COSMIC else None


def usual_price(ware: Ware, world: World, period: Period) -> int:
    """Of one, with no more fittings than it must have."""
    if isinstance(ware, Service):
        return measures.service_price(ware, period, world.land.prices)
    priced = fitted(ware, {}, period) if isinstance(ware, Gear | Armour) else ware
    return priced.expense + (surcharge(ware, world, period) or 0)


def _choices(text: str) -> tuple[str, list[tuple[str, str]]]:
    name, *parts = (part.strip() for part in text.split(";"))
    pairs = (part.partition(" ") for part in parts if part)
    return name, [(key.lower(), value.strip() or "yes") for key, _, value in pairs]


def _whole(key: str, value: str, most: int) -> int:
    if not (value.isascii() and value.isdigit() and len(value) < 6 and int(value) <= most):
        raise Illegal(f"The {key} of an order is a whole number up to {most:,}, not {shown(value)}.")
    return int(value)


def picks_of(quality: Quality, focus: str = "") -> int:
    return quality.focus_costs.get(focus, quality.cost)


def read_order(text: str, world: World, period: Period, qualities: Mapping[str, Quality]) -> Order:
    name, pairs = _choices(text)
    known = wares(world, period)
    if (ware := known.get(name) or find_named(known.values(), name)) is None:
        raise Illegal(f"There is no {shown(name)}{suggestion(name, (each.name for each in known.values()))}.")
    text = "; ".join([ware.id, *(key if value == "yes" else f"{key} {value}" for key, value in pairs)])
    chosen, extra = dict(pairs), surcharge(ware, world, period) or 0
    count = max(1, _whole(COUNT, chosen.pop(COUNT, "1"), MOST_IN_A_STACK))
    if isinstance(ware, Service):
        price = measures.service_price(
            ware, period, world.land.prices, _whole("Expense", chosen.get(OF_EXPENSE, "0"), 99)
        )
        return Order(text, ware, count, measures.stacked(0, price, count)[1])
    if isinstance(ware, Vehicle):
        offered = {slug(fit): fit for fit in vehicle_fits(ware)}
        for key in chosen.keys() - offered.keys():
            raise Illegal(f"{ware.name} has no variant {shown(key)}.")
        fits = tuple(fit for key, fit in offered.items() if key in chosen)
        return Order(text, ware, 1, motion.fitted_out(ware.id, fits).expense + ("Active defense" in fits), fits=fits)
    if isinstance(ware, Animal):
        return Order(text, ware, 1, ware.expense)
    powers = {key: chosen.pop(key) for key in (GRANTS, CURSED) if key in chosen}
    item, needs, grants = fitted(ware, chosen, period), ranks_to_make(ware, chosen), []
    for key, value in powers.items():
        quality = qualities.get(slug(value))
        if quality is None or quality.restriction != (key == CURSED) or quality.focus:
            raise Illegal(
                f"{shown(value)} is not a {'restriction' if key == CURSED else 'strength'} that an item can give."
            )
        own = quality if quality is not book_qualities().get(quality.id) else None
        grants.append(Held(quality.id, source=Source.FREE, own=own))
        trait, price = (
            ("flow", item.expense + 3 * quality.cost)
            if key == CURSED
            else ("might", max(item.expense, 3 + quality.cost))
        )
        needs[trait] = max(needs.get(trait, 0), 2 + quality.cost)
        item = replace(
            item,
            expense=price,
            name=item.name if key == CURSED else f"{item.name} of {quality.name}"[:80],
            like=item.like or item.id,
        )
    return Order(
        text, item, count, measures.stacked(item.load, item.expense + extra, count)[1], tuple(grants), needs=needs
    )


def order_of(state: Campaign, text: str, who: Character | None = None) -> Order:
    for design in who.designs if who is not None else ():
        if design.own is not None and design.order == text:
            return Order(text, design.own, 1, design.own.expense)
    qualities = state.all_qualities() if ";" in text else {}
    return read_order(text, state.world, state.options.period, qualities)


def deliver(state: Campaign, who: Character, order: Order) -> None:
    """A weapon goes to a free hand, and clothes or armour on a bare body."""
    ware = order.ware
    if isinstance(ware, Service):
        _serve(state, who, ware)
    elif isinstance(ware, Vehicle | Animal):
        chosen = state.screen.chosen
        for each in recruits.enlist(state, ware, side=who.side, fits=order.fits):
            state.screen.chosen = chosen
            whereabouts.place(state, each, who.at)
            each.along = who.along
    else:
        full = len(who.build.gear) >= gear.MOST_THINGS
        thing = (
            arms.receive(who, Carried("", ware.id, Place.ELSEWHERE, own=ware))
            if full
            else gear.give(state, who, ware, order.number, order.grants)
        )
        needs = state.world.needs_of(who.id)
        needs.used.pop(thing.id, None)
        needs.bought[thing.id] = state.clock


def _serve(state: Campaign, who: Character, service: Service) -> None:
    needs = state.world.needs_of(who.id)
    if service.sort == "food":
        needs.food += 1
    if service.sort in ("food", "water"):
        needs.water += 1
    if service.sort == "lodging":
        who.marks["lodged"] = state.clock + DAY
        who.boons = [
            *(boon for boon in who.boons if boon.name != "lodging"),
            Boon("lodging", service.expense, ("sleep",), state.clock + DAY),
        ]
    if service.sort == "grooming":
        living.wash(who, needs)
    if service.key == "personal-styling" and not timers.pending(who, "styled"):
        for_a_while(state, who, "styled", "impression", 1, 8 * HOUR, "The styling wears off")
    if service.sort == "upkeep" and (journey := state.world.journey) is not None:
        journey.fuelled_at = journey.gone
    if (
        service.key.startswith("repairs")
        and (vehicle := state.cast.get(who.aboard)) is not None
        and vehicle.helm is not None
    ):
        vehicle.lost, vehicle.conditions = (
            0,
            []
            if "destroyed" in service.key
            else [each for each in vehicle.conditions if each is not Condition.WEAKENED],
        )
        for held in temporary(vehicle) if "stamina" not in service.key else ():
            release(vehicle, held)
