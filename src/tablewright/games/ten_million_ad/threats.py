"""Threat cards, in the field and in reserve, and what terrain asks of them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, partial
from typing import Any, TypeVar

from msgspec import msgpack

from tablewright.engine.log import Kind, Record, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, OneOf, Option, SomeOf, Text, labelled
from tablewright.games.ten_million_ad import damage
from tablewright.games.ten_million_ad.forms import Draft, Fields, FormOffer, among, cards, named
from tablewright.games.ten_million_ad.state import MC, Character, Unit, War, Weapon, remember
from tablewright.games.ten_million_ad.vocabulary import SIZES, Range, Tag, UnitLine, UnitTag
from tablewright.games.ten_million_ad.words import ready_made

T = TypeVar("T", bound=Record)
MOST_UNITS, MOST_CARDS = 12, 12
_TREATABLE = (UnitLine.BLOODIED, UnitLine.WALKING_WOUNDED)


def copied(thing: T) -> T:
    """Many times as quick as `deepcopy`."""
    return msgpack.decode(msgpack.encode(thing), type=type(thing))


def hold_needed(war: War, unit: Unit) -> int:
    bulk = unit.size - (UnitTag.MOBILE in unit.tags) + (UnitLine.DISORGANISED in unit.marks)
    return (0 < war.terrain <= bulk) + (UnitTag.CUMBERSOME in unit.tags)


def summary(unit: Unit) -> str:
    tags = [*unit.tags, unit.weapon.range, *unit.weapon.tags]
    return ", ".join([SIZES[unit.size], *tags])


def deploy(war: War, unit: Unit) -> None:
    unit.id = war.new_id("u")
    war.units[unit.id] = unit
    side = "An ally" if unit.ally else "A threat"
    tell(Kind.EVENT, f"{side} appears: ", unit.ref, f" ({summary(unit)}).", by=MC, rule="size", reveals=True)


def hold_back(war: War, unit: Unit) -> None:
    unit.id = war.screen.new_id()
    war.screen.reserve[unit.id] = unit
    tell(Kind.EDIT, f"In reserve: {unit.name} ({summary(unit)}).", to=(MC,), rule="hold")


def _card_fields(secret: bool) -> Fields:
    return {
        "name": Text("Name", 40, example="Rifle patrol", readers=[MC] if secret else None),
        "size": OneOf("Size", labelled(SIZES), initial=1, rule="size"),
        "tags": SomeOf("Tags", [*named(UnitTag), *named(Tag)], rule="tags"),
        "reach": OneOf("Weapon range", named(Range), initial="close"),
        "distance": OneOf("Distance from the squad", named(Range), initial="close"),
        "defended": Flag("Behind defences", hint="A bigger unit needs more cover."),
        "ally": Flag("On the Sapients' side"),
        "notes": Text("Tags of your own", 120, optional=True),
    }


def _set_tags(unit: Unit, tags: list[Tag | UnitTag]) -> None:
    unit.tags = [tag for tag in tags if isinstance(tag, UnitTag)]
    unit.weapon.tags = [tag for tag in tags if isinstance(tag, Tag)]


def _new_card(war: War, secret: bool, /, tags: list[Tag | UnitTag], reach: Range, **rest: Any) -> None:
    unit = Unit(weapon=Weapon("Weapons", reach), **rest)
    _set_tags(unit, tags)
    war.screen.cards = [card for card in war.screen.cards if card.name != unit.name]
    remember(war.screen.cards, copied(unit), MOST_CARDS)
    (hold_back if secret else deploy)(war, unit)


def _as_cards(units: Iterable[Unit], start: int = 0) -> list[Option[Unit]]:
    return [Option(number, unit.name, unit, hint=summary(unit)) for number, unit in enumerate(units, start)]


@cache
def _ready_cards() -> list[Option[Unit]]:
    return _as_cards(ready_made().threats)


def deal_offer(war: War) -> list[Offer]:
    def reuse(card: Unit, reserve: bool = False) -> None:
        (hold_back if reserve else deploy)(war, copied(card))
        war.pass_spotlight("" if reserve else MC)

    def deck() -> Fields:
        made = _ready_cards()
        found: Draft = {"card": OneOf("Card", made + _as_cards(war.screen.cards, len(made)))}
        return found | ({"reserve": Flag("Keep it in reserve, unseen")} if room_in_reserve else {})

    room_in_reserve = len(war.screen.reserve) < MOST_UNITS
    return [FormOffer("deal", "Deal a card", reuse, deck, rule="size")] if len(war.units) < MOST_UNITS else []


def card_edits(war: War) -> list[Offer]:
    offers: list[Offer] = []
    if len(war.units) < MOST_UNITS:
        make, fields = partial(_new_card, war, False), partial(_card_fields, False)
        offers.append(FormOffer("threat", "New threat", make, fields, role=Role.EDIT, rule="size"))
    if len(war.screen.reserve) < MOST_UNITS:
        make, fields = partial(_new_card, war, True), partial(_card_fields, True)
        offers.append(FormOffer("reserve", "New reserve", make, fields, role=Role.EDIT, rule="hold"))
    return offers


def _hospital(war: War, unit: Unit) -> None:
    if UnitLine.WALKING_WOUNDED in unit.marks and war.options.hospital == "restored":
        unit.size = min(unit.size + unit.shrunk, max(SIZES))
    unit.marks, unit.shrunk = [line for line in unit.marks if line not in _TREATABLE], 0
    tell(Kind.EVENT, unit.ref, " is treated in a field hospital.", by=MC, rule="unit_lines")


def _position_offer(war: War, unit: Unit) -> Offer:
    def place(distance: Range, defended: bool, checked: bool = False, loaded: bool = True, gone: bool = False) -> None:
        unit.distance, unit.defended, unit.weapon.loaded = distance, defended, loaded
        unit.checked = unit.checked if checked else ""
        where = f": {distance} range, {'behind defences' if defended else 'in the open'}."
        tell(Kind.DETAIL, unit.ref, " leaves the field." if gone else where, by=MC, rule="damage")
        if gone:
            damage.remove_unit(war, unit)

    def fields() -> Fields:
        found: Draft = {
            "distance": OneOf("Distance from the squad", named(Range), initial=unit.distance.value),
            "defended": Flag("Behind defences", unit.defended, hint="A bigger unit needs more cover."),
        }
        if unit.checked:
            found["checked"] = Flag(f"Still {unit.checked.lower()}", True)
        if Tag.SLOW in unit.weapon.tags:
            found["loaded"] = Flag("Has had time to reload", unit.weapon.loaded)
        return {**found, "gone": Flag("It leaves the field")}

    return FormOffer(f"position:{unit.id}", f"Position of {unit.name}", place, fields, role=Role.EDIT, verb="Save")


def _field_offer(war: War) -> Offer:
    def lay_out(terrain: int, defended: bool, host: Unit | None, away: list[Character], checked: bool = False) -> None:
        war.force.checked = war.force.checked if checked else ""
        war.terrain, war.host = terrain, "" if host is None else host.id
        war.force.defended = defended
        for pc in war.members:
            pc.present = pc not in away
        told = [f"The squad is {'behind defences' if defended else 'in the open'}."]
        told += [f"It fights inside {host.name}."] if host is not None else []
        told += [f"{pc.name} is out of the fight." for pc in away]
        told += [f"The ground hampers {SIZES[terrain]} units and up."] if terrain else []
        tell(Kind.DETAIL, " ".join(told), by=MC, rule="damage")

    def fields() -> Fields:
        hampered = {0: "Nobody", **{size: f"{name} and up" for size, name in SIZES.items()}}
        allies = cards(unit for unit in war.units.values() if unit.ally)
        return {
            "defended": Flag("The squad is behind defences", war.force.defended),
            **({"checked": Flag(f"Still {war.force.checked.lower()}", True)} if war.force.checked else {}),
            "terrain": OneOf("The terrain hampers", labelled(hampered), initial=war.terrain, rule="hold"),
            "host": OneOf("The squad fights inside", allies, optional=True, initial=war.host or None),
            "away": SomeOf("Out of the fight", among(war.members), hint="Everybody else is in it."),
        }

    return FormOffer("field", "The ground and the squad", lay_out, fields, role=Role.EDIT, verb="Save")


def field_edits(war: War) -> list[Offer]:
    offers = [_field_offer(war), *(_position_offer(war, unit) for unit in war.units.values())]
    if hurt := [unit for unit in (war.squad, *war.units.values()) if any(line in _TREATABLE for line in unit.marks)]:
        question = OneOf("Which unit is treated?", cards(hurt))
        offers.append(Offer("hospital", "Field hospital", partial(_hospital, war), lambda: question, Role.EDIT))
    return offers
