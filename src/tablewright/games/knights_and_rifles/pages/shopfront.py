"""The shop: what is on sale to a buyer, and one ware with its fittings and its price."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from tablewright.engine.odds import Forecast
from tablewright.engine.reference import Index, Listing
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.catalogue import shelves as book
from tablewright.games.knights_and_rifles.catalogue.alterations import YES
from tablewright.games.knights_and_rifles.catalogue.fittings import FITTINGS
from tablewright.games.knights_and_rifles.catalogue.items import Armour, Gear, Weapon
from tablewright.games.knights_and_rifles.catalogue.listings import listing_of
from tablewright.games.knights_and_rifles.catalogue.rows import slug
from tablewright.games.knights_and_rifles.catalogue.vehicles import Vehicle
from tablewright.games.knights_and_rifles.catalogue.world import Service
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.state import GM, Campaign, Character
from tablewright.games.knights_and_rifles.trade import orders
from tablewright.games.knights_and_rifles.trade.orders import Ware
from tablewright.games.knights_and_rifles.vehicles.motion import vehicle_fits
from tablewright.web.kit import Scene

MOST_SHOWN = 60
# How far above the buyer's Wealth each filter goes.
MEANS = {"reach": ("Within reach", 2), "easy": ("Needs no roll", -1), "any": ("At any price", 999)}

_AISLES = {
    "spares": "Spare ammunition",
    "software": "Software",
    "era": "Maps and other gear",
    "doses": "Poisons and drugs",
    "homebrew": "This table's own",
}


class Choice(NamedTuple):
    """One way to vary an order."""

    key: str
    label: str
    options: Mapping[str, str]
    required: bool = False
    extraordinary: bool = False


def _buyer(scene: Scene) -> Character:
    who: Character | None = scene.view.played_by(scene.seat or "")
    if who is None:
        raise Illegal("Tap whom you want to shop for." if scene.seat == GM else "Only players can shop.")
    return who


def _purse(state: Campaign, who: Character) -> dict[str, object]:
    return {"who": who, "wealth": sheet_of(state, who).values["wealth"], "period": state.options.period}


def shelves(scene: Scene, query: Mapping[str, str]) -> dict[str, object]:
    state: Campaign = scene.view
    who, period, text = _buyer(scene), state.options.period, query.get("q", "").strip()
    dearest = sheet_of(state, who).values["wealth"] + MEANS.get(query.get("means", ""), MEANS["reach"])[1]
    dearest = dearest if query.get("means") == "easy" else max([dearest, *who.purse])
    titles = {name: table.title for shelf in book.SHELVES for name, table in shelf.tables.items()} | _AISLES
    stock, on_sale = orders.wares(state.world, period), {}
    for key, each in sorted(stock.items(), key=lambda pair: -orders.period_of(pair[1]).order):
        dated = orders.surcharge(each, state.world, period) is not None or "later" in query
        if dated and (price := orders.usual_price(each, state.world, period)) <= dearest:
            on_sale[key] = price
    if text:
        names = Index(Listing(key, stock[key].name, stock[key].kind, {}, titles[stock[key].table]) for key in on_sale)
        found = [stock[listing.id] for listing in names.find(text)]
    else:
        found = [stock[key] for key in on_sale if stock[key].table == query.get("aisle")]
    aisles = Counter(stock[key].table for key in on_sale)
    return _purse(state, who) | {
        "others": [each for each in state.cast.values() if not each.build.thing] if scene.offer("select") else [],
        "means": MEANS,
        "aisles": sorted((titles[table], table, count) for table, count in aisles.items()),
        "found": [(listing_of(each, titles[each.table]), on_sale[each.id]) for each in found[:MOST_SHOWN]],
    }


def choices(state: Campaign, base: Ware) -> list[Choice]:
    if isinstance(base, Vehicle):
        return [Choice(slug(fit), fit, YES) for fit in vehicle_fits(base)]
    if isinstance(base, Service) and base.from_item:
        return [Choice(orders.OF_EXPENSE, "For a thing of Expense", {str(n): str(n) for n in range(21)}, True)]
    if not isinstance(base, Weapon | Armour | Gear):
        return []
    found = [
        Choice(each.id, each.label, options, each.required, each.needs is not None)
        for each in FITTINGS.values()
        if (options := each.offered(base, state.options.period))
    ]
    for key, title, restriction in ((orders.GRANTS, "It grants", False), (orders.CURSED, "It is cursed with", True)):
        plain = (each for each in state.all_qualities().values() if each.restriction == restriction and not each.focus)
        names = {each.id: each.name for each in sorted(plain, key=lambda each: each.name)}
        found.append(Choice(key, title, names, extraordinary=True))
    return [each for each in found if state.options.extraordinary or not each.extraordinary]


def _outlook(scene: Scene, key: str, order: str) -> tuple[Forecast | None, str]:
    """The odds of a move for this order, or why it cannot be made."""
    try:
        offer = scene.offer(key)
        return (offer.foresee({"order": order}) if offer is not None else None), ""
    except Illegal as refusal:
        return None, refusal.message


def ware(scene: Scene, query: Mapping[str, str]) -> dict[str, object]:
    state: Campaign = scene.view
    who, base = _buyer(scene), orders.wares(state.world, state.options.period).get(query.get("id", ""))
    if base is None:
        raise Illegal("That is no longer in the catalogue.")
    offered = choices(state, base)
    chosen = [f"{key} {query[key]}" for key in (*(each.key for each in offered), orders.COUNT) if query.get(key)]
    order = orders.order_of(state, "; ".join([base.id, *(each for each in chosen if each != "count 1")]))
    return _purse(state, who) | {
        "base": base,
        "choices": offered,
        "stacks": isinstance(base, Weapon | Armour | Gear | Service),
        "order": order,
        "listing": listing_of(order.ware, ""),
        "buying": _outlook(scene, "buy", order.text),
        "making": _outlook(scene, "make", order.text),
    }
