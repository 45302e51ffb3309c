"""What trade, travel, vehicles and the rest of the catalogue add to each seat's offers."""

from collections.abc import Mapping

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.games.knights_and_rifles import (
    ailments,
    ammunition,
    breakage,
    explosions,
    fields,
    law,
    ordnance,
    powers,
    throwing,
)
from tablewright.games.knights_and_rifles.cast import personalities, recruits, traps
from tablewright.games.knights_and_rifles.characters.wealth import weigh_purse
from tablewright.games.knights_and_rifles.homebrew import forms
from tablewright.games.knights_and_rifles.hooks import ACTIONS, AFTERWARDS, EDITS, PERSONAL
from tablewright.games.knights_and_rifles.journeys import describing, light, travelling
from tablewright.games.knights_and_rifles.state import BUILDING, GM, Campaign, Character
from tablewright.games.knights_and_rifles.trade import crafting, devices, implants, shop, tools
from tablewright.games.knights_and_rifles.vehicles import controls, crew, ftl, gunnery, hulls, placing
from tablewright.games.knights_and_rifles.world import World

# These only add to `hooks`.
LOADED = (ammunition, breakage, fields, hulls, law, light, powers, tools)


def _personal(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    go, offers = state.go_of(who), []
    if who.aboard:
        offers += controls.offers(state, seat, who) + gunnery.offers(state, seat, who)
    if go is None or not go.acted:
        offers += crew.offers(state, seat, who) + (ftl.offers(state, seat, who) if who.aboard else [])
        if who.build.gear or state.world.flights:
            offers += (
                throwing.offers(state, seat, who)
                + ordnance.offers(state, seat, who)
                + explosions.offers(state, seat, who)
                + ailments.offers(state, seat, who)
            )
    if state.battle is None and "animal" not in who.marks:
        offers += shop.offers(state, seat, who) + crafting.offers(state, seat, who) + devices.offers(state, seat, who)
        offers += implants.offers(state, seat, who)
    return offers


def _of_the_gm(state: Campaign, seat: Seat) -> list[Offer]:
    if seat != GM:
        return []
    offers = [describing.describing(state), *travelling.gm_offers(state)]
    if any(who.stage is not BUILDING for who in state.cast.values()):
        offers += [explosions.detonating(state), ailments.exposing(state), traps.springing(state)]
    who = state.played_by(GM)
    if who is not None and not who.seat and who.build.spirit and "detailed" not in who.marks and state.battle is None:
        offers.append(personalities.fleshing_out(state, who))
    return offers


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


def _tidy(state: Campaign) -> None:
    for who in state.cast.values():
        build = who.build
        if build.qualities and build.qualities[-1].temporary:
            ailments.wear_off(who)
        if who.purse or build.purse_load:
            weigh_purse(state, who)
    if not state.world.needs.keys() <= state.cast.keys():
        state.world.needs = {key: needs for key, needs in state.world.needs.items() if key in state.cast}


PERSONAL.append(_personal)
ACTIONS.append(_of_the_gm)
EDITS.append(_edits)
AFTERWARDS.append(_tidy)
