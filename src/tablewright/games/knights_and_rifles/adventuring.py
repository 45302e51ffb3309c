"""What trade, travel, vehicles and the rest of the catalogue add to each seat's offers."""

from collections.abc import Mapping
from itertools import compress

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.menus import Later, Menu
from tablewright.engine.offers import Offer
from tablewright.games.knights_and_rifles import (
    ailments,
    breakage,
    explosions,
    fields,
    law,
    ordnance,
    powers,
    throwing,
    transforming,
)
from tablewright.games.knights_and_rifles.battle import carrying
from tablewright.games.knights_and_rifles.cast import personalities, recruits, traps
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, noted
from tablewright.games.knights_and_rifles.homebrew import forms
from tablewright.games.knights_and_rifles.hooks import EDITS, OF_THE_GM, PERSONAL
from tablewright.games.knights_and_rifles.journeys import describing, light, travelling
from tablewright.games.knights_and_rifles.state import BUILDING, GM, Campaign, Character, Go
from tablewright.games.knights_and_rifles.trade import crafting, devices, implants, shop, tools
from tablewright.games.knights_and_rifles.vehicles import controls, crew, ftl, gunnery, hulls, placing
from tablewright.games.knights_and_rifles.world import World

# These only add to `hooks`.
LOADED = (breakage, fields, hulls, law, light, powers, tools, transforming)


def _shopping(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    return [offer for topic in (shop, crafting, devices, implants) for offer in topic.offers(state, seat, who)]


def _hazards(state: Campaign, seat: Seat, who: object) -> list[Offer]:
    anybody = any(each.stage is not BUILDING for each in state.cast.values())
    return [explosions.detonating(state), ailments.exposing(state), traps.springing(state)] if anybody else []


def _fleshing_out(state: Campaign, seat: Seat, played: object) -> list[Offer]:
    who = state.played_by(GM)
    sketchy = who is not None and not who.seat and who.build.spirit and "detailed" not in who.marks
    return [personalities.fleshing_out(state, who)] if who is not None and sketchy else []


_BOARDING, _SHOPPING = Later(0.3, crew.offers), Later(0.47, _shopping)
_THROWING, _SETTINGS = Later(0.1, throwing.offers), Later(0.2, ordnance.settings)
_CHARGES, _DOSES = Later(0.05, explosions.offers), Later(0.1, ailments.offers)
_LAND = Later(0.01, lambda state, seat, who: [describing.describing(state)])
_HAZARDS, _FLESHING_OUT = Later(0.04, _hazards), Later(0.01, _fleshing_out)


@noted
def _uses_of_gear(sheet: Sheet) -> Menu:
    """Only those for which they have something."""
    has = (
        throwing.missiles(sheet)[0],
        any(ordnance.switchable(sheet)),
        explosions.bombs_of(sheet),
        ailments.doses_of(sheet),
    )
    return list(compress((_THROWING, _SETTINGS, _CHARGES, _DOSES), has))


def _personal(state: Campaign, who: Character, sheet: Sheet, go: Go | None) -> Menu:
    menu: Menu = [] if who.grip is None else [carrying.putting_down(state, who)]
    if who.aboard:
        menu += controls.offers(state, who.player, who) + gunnery.offers(state, who.player, who)
    if go is None or not go.acted:
        menu.append(_BOARDING)
        if who.aboard:
            menu += ftl.offers(state, who.player, who)
        if state.world.flights:
            menu += _THROWING, *ordnance.chaff(state, who.player, who), _SETTINGS, _CHARGES, _DOSES
        elif who.build.gear:
            menu += _uses_of_gear(sheet)
    if state.battle is None and "animal" not in who.marks:
        menu.append(_SHOPPING)
    return menu


def _of_the_gm(state: Campaign) -> Menu:
    if state.battle is not None:
        return [_LAND, _HAZARDS]
    return [_LAND, *travelling.gm_offers(state), _HAZARDS, _FLESHING_OUT]


def _edits(state: Campaign, seat: Seat) -> list[Offer]:
    who = state.played_by(seat)
    offers = [recruits.calling(state), *forms.edits(state), *placing.edits(state, who)] if seat == GM else []
    return (
        [*offers, shop.taking(state, seat, who), *implants.edits(state, who)]
        if who is not None and (seat == GM or who.stage is BUILDING)
        else offers
    )


def known_world(state: Campaign, cast: Mapping[str, Character]) -> World:
    """As the players know it. The table's own creatures are the GM's secret."""
    world = state.world
    return replace(
        world,
        npcs={},
        animals={},
        needs={key: needs for key, needs in world.needs.items() if key in cast},
        flights=[each for each in world.flights if each.by in cast and each.target in cast],
        hazards=[each for each in world.hazards if each.open],
    )


PERSONAL.append(_personal)
OF_THE_GM.append(_of_the_gm)
EDITS.append(_edits)
