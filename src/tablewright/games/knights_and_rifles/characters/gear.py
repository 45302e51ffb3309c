"""Getting, wearing and wielding gear, where that takes no time worth counting."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Number, OneOf, Option, Question, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.battle import arms
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem, Feature, Weapon
from tablewright.games.knights_and_rifles.catalogue.shelves import ARMOUR, GEAR, ITEMS, WEAPONS
from tablewright.games.knights_and_rifles.characters.builder import edit, note
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.characters.wealth import weigh_purse
from tablewright.games.knights_and_rifles.state import GM, Campaign, Carried, Character, Held, Place, Stage
from tablewright.games.knights_and_rifles.whereabouts import say

MOST_THINGS, TAKEN_A_DAY, MOST_COUNT = 60, 2, 99
GONE = "gone"
_NOT_CARRIED = ("guns", "gun-rounds", "support-rounds", "thrown", "firearms")
_PLACES = {
    Place.WIELDED: "In hand",
    Place.WORN: "Worn",
    Place.PACKED: "Packed",
    Place.ELSEWHERE: "Left elsewhere",
    GONE: "Gone for good",
}


def on_sale(state: Campaign, dearest: int, any_period: bool = False) -> list[AnyItem]:
    items: list[AnyItem] = [*state.world.items.values()]
    items += [item for shelf in (WEAPONS, ARMOUR, GEAR) for item in shelf.rows if item.id not in state.world.items]
    return [
        item
        for item in items
        if item.expense <= dearest
        and (any_period or item.period <= state.options.period)
        and item.table not in _NOT_CARRIED
        and item.id != "armour/none"
        and Feature.FIXED_IN_PLACE not in item.features
    ]


def dearest(state: Campaign, who: Character, seat: Seat) -> int:
    """A new character can trade up to Wealth + 2. In play what is below Wealth, or can be borrowed, is to hand."""
    sheet = sheet_of(state, who)
    if seat == GM:
        return 999
    if who.stage is Stage.BUILDING:
        return max(sheet.values["wealth"] + 2, {0: 0, 1: 5}.get(sheet.values.get("has.status", 0) // 2, 9))
    return sheet.values["wealth"] + (sheet.can("borrow") or -1)


def give(state: Campaign, who: Character, item: AnyItem, count: int = 1, grants: tuple[Held, ...] = ()) -> Carried:
    """It is put on or taken in hand, if that is free. In play, what they cannot carry is set down."""
    if len(who.build.gear) >= MOST_THINGS:
        raise Illegal(f"A character owns {MOST_THINGS} things at most.")
    own = None if ITEMS.get(item.id) == item else item
    thing, gear = Carried("", item.id, count=count, own=own, grants=grants), who.build.gear
    wears = arms.worn_as(thing) and not any(
        each.place is Place.WORN and arms.worn_as(each) == arms.worn_as(thing) for each in gear
    )
    if who.stage is not Stage.BUILDING and (
        why := arms.too_heavy(state, who, thing, Place.WORN if wears else Place.PACKED)
    ):
        say(state, who, f" has to leave {thing.name} where it is: {why}.", rule="encumbrance")
        return arms.receive(who, replace(thing, place=Place.ELSEWHERE))
    thing = arms.receive(who, thing)
    if wears:
        arms.put(who, thing.id, Place.WORN)
    elif (
        isinstance(item, Weapon)
        and sum(arms.hands_for(each) for each in gear if each.place is Place.WIELDED) + arms.hands_for(thing)
        <= who.build.arms
    ):
        arms.put(who, thing.id, Place.WIELDED)
    return thing


def _getting(state: Campaign, seat: Seat, who: Character) -> Offer:
    free_hand = seat == GM or who.stage is Stage.BUILDING

    def fields() -> dict[str, Question[Any]]:
        most = dearest(state, who, seat)
        options: list[Option[AnyItem | int]] = [
            Option(
                item.id, f"{item.name}, Expense {item.expense}", item, group=item.table.replace("-", " ").capitalize()
            )
            for item in on_sale(state, most, seat == GM)
        ]
        options += [
            Option(f"currency/{n}", f"Currency worth Expense {n}", n) for n in range(min(most, 12) + 1) if free_hand
        ]
        count: dict[str, Question[Any]] = {"count": Number("How many", 1, MOST_COUNT, 1)} if free_hand else {}
        return {"item": OneOf("What?", options), **count}

    def run(item: AnyItem | int, count: int = 1) -> None:
        if isinstance(item, int):
            who.purse = sorted([*who.purse, *[item] * count])[-MOST_COUNT:]
            weigh_purse(state, who)
            note(state, who, f" gets currency worth Expense {item}.")
            return
        if not free_hand:
            who.counts["today_taken"] = who.counts.get("today_taken", 0) + 1
        note(state, who, f" gets {give(state, who, item, count).name}.")

    return edit("get", who, "Add gear", run, fields, verb="Add", rule="gear" if free_hand else "wealth")


def _placing(state: Campaign, seat: Seat, who: Character) -> Offer:
    def fields() -> dict[str, Question[Any]]:
        things: list[Option[Carried | None]] = [Option(each.id, each.name, each) for each in who.build.gear]
        return {
            "item": OneOf("What?", [*things, *([Option("purse", "Their currency", None)] if who.purse else [])]),
            "place": OneOf("It is now", labelled(_PLACES), True),
            "label": Text("Call it", 40, optional=True),
        }

    def run(item: Carried | None, place: Place | str | None, label: str) -> None:
        if item is None:
            who.purse = [] if place == GONE else who.purse
            weigh_purse(state, who)
            note(state, who, " has no currency left." if place == GONE else " counts their currency.")
            return
        if place in (GONE, Place.ELSEWHERE) and seat != GM and any(held.quality.restriction for held in item.grants):
            raise Illegal(f"{who.name} cannot bear to part with {item.name}.", "curses")
        if place is Place.WORN and not arms.worn_as(item):
            raise Illegal(f"{item.name} is not something to wear.", "gear")
        if place is Place.WIELDED and arms.worn_as(item):
            raise Illegal(f"{item.name} is worn, not held.", "gear")
        taken_up = item.place is Place.ELSEWHERE and seat != GM and who.stage is not Stage.BUILDING
        if taken_up and isinstance(place, Place) and (why := arms.too_heavy(state, who, item, place)):
            raise Illegal(f"{who.name} cannot carry {item.name}: {why}.", "encumbrance")
        named = replace(item, label=label or item.label)
        who.build = replace(
            who.build,
            gear=tuple(named if each is item else each for each in who.build.gear if place != GONE or each is not item),
        )
        if isinstance(place, Place):
            arms.put(who, item.id, place)
        note(state, who, f"'s {named.name} is {_PLACES[place or item.place].lower()}.")

    return edit("place", who, "Wear, wield or stow", run, fields, verb="Save")


def edits(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    """In battle these are tasks, except for the GM."""
    building = who.stage is Stage.BUILDING
    if seat != GM and not building and (state.battle is not None or not who.standing):
        return []
    offers = [_placing(state, seat, who)] if who.build.gear or who.purse else []
    if seat == GM or building or (who.counts.get("today_taken", 0) < TAKEN_A_DAY and dearest(state, who, seat) >= 0):
        offers.append(_getting(state, seat, who))
    return offers
