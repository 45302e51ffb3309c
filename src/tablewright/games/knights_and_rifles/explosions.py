"""Explosions and their like: blast, radiation, flash and smoke."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

from tablewright.engine.log import Kind, Seat, counted, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, Number, OneOf, Option, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.battle import hits
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.belongings import discard
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.items import Feature, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, noted, sheet_of
from tablewright.games.knights_and_rifles.damage.restrictions import gain
from tablewright.games.knights_and_rifles.hooks import FACTS, TIME_PASSED
from tablewright.games.knights_and_rifles.state import (
    GM,
    Boon,
    Build,
    Campaign,
    Carried,
    Character,
    Condition,
    Place,
    Stage,
)
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import force, roll_dice
from tablewright.games.knights_and_rifles.tasks.planning import Fields, figures
from tablewright.games.knights_and_rifles.tasks.records import TURN
from tablewright.games.knights_and_rifles.vehicles import crew
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Hazard, Spot

_IRRADIATION = ((1, 8), (2, 4), (10, 1))
_FLASH_RADII = (6, 20, 40)
_SMOTHERED = 10


def spot_of(who: Character) -> Spot:
    return Spot(who.at, who.along, who.height)


def distance_from(state: Campaign, spot: Spot, who: Character) -> int:
    if state.map is not None and spot.at is not None and who.at is not None:
        flat = state.map.scale.between(spot.at, who.at)
    else:
        flat = abs(spot.along - who.along)
    rise = abs(spot.height - who.height)
    return max(flat, rise) + min(flat, rise) // 2


def effective_impact(impact: int, radius: int, metres: int) -> int:
    """The best that applies, or 0 out of reach."""
    rings = (
        (5, impact >= 5 and metres <= 2 * radius),
        (min(impact, 10), metres <= radius),
        (min(impact - 10, 20), impact >= 21 and 2 * metres <= radius),
        (impact, impact >= 11 and 10 * metres <= radius),
    )
    return max((value for value, holds in rings if holds), default=0)


def _around(state: Campaign, spot: Spot, centre: Character | None) -> list[tuple[Character, int]]:
    """Everybody in the open and not behind a wall, and how far off. With no map, nobody else is at the very centre."""
    found = []
    for each in list(state.cast.values()):
        walled = (
            state.map is not None
            and spot.at is not None
            and each.at is not None
            and not maps.sees(state.map, spot.at, each.at)
        )
        away = each.secret or each.stage is Stage.BUILDING or whereabouts.in_ftl(state, each)
        if not (each.dead or away or walled or crew.enclosed(state, each)):
            metres = distance_from(state, spot, each)
            found.append((each, 0 if each is centre else max(metres, whereabouts.ARMS_LENGTH * (state.map is None))))
    return found


async def explode(
    cause: Attempt,
    spot: Spot,
    weapon: Weapon,
    centre: Character | None = None,
    *,
    pierced: bool = False,
    magical: bool = False,
) -> None:
    """The armour of whoever is at the `centre` is no help if the round has just `pierced` it."""
    state, caught = cause.state, _around(cause.state, spot, centre)
    if Feature.SMOKE in weapon.features:
        (face,) = await roll_dice(state, cause.actor, "turns of smoke", (6,))
        state.world.hazards.append(Hazard(spot, state.clock + face * TURN))
        return
    if Feature.FLASH in weapon.features:
        reach = _FLASH_RADII[Attempt(state, cause.actor)["gloom"]]
        for each, metres in caught:
            if metres <= reach and not each.build.thing:
                each.boons += [Boon("forewarned", 2, ("resist-stun",))] * (each.side is cause.actor.side)
                await force(state, each, "resist-stun", cause)
        return
    smothering = [pair for pair in caught if pair[1] <= 2 and pair[0].marks.get("smothering", -1) >= state.clock]
    for each, _ in smothering[:1]:
        each.become(Condition.OBLIVIOUS)
    source = hits.force_of_nature(state, weapon.name, centre or cause.actor)
    source.at, source.along = spot.at, spot.along
    for each, metres in smothering[:1] if smothering and weapon.blast_impact <= _SMOTHERED else caught:
        if impact := effective_impact(weapon.blast_impact, weapon.blast_radius, metres):
            await _blast(cause, source, each, weapon, impact=impact, bare=pierced and each is centre, magical=magical)
        sievert = next((dose for times, dose in _IRRADIATION if metres <= weapon.radiation * times), 0)
        if weapon.radiation and sievert and not each.build.thing:
            await force(state, each, "resist-radiation", cause, sievert=sievert)
    for each, _ in smothering[:1]:
        each.cease(Condition.OBLIVIOUS)


async def _blast(cause: Attempt, source: Character, victim: Character, weapon: Weapon, **given: int) -> None:
    state = cause.state
    given["incendiary"] = weapon.has.incinerating
    given["chilling"] = given["magical"] and cause.get("chill", 0)
    result = await force(state, source, "explosive-attack", cause, victim, **given)
    if result is not None and result.success and Feature.EXTRA_BURNING in weapon.features:
        await gain(state, victim, "burning", cause, figures={"defense": 7})


def in_smoke(state: Campaign, one: Character, other: Character) -> bool:
    """Whether a cloud lies on the way from one to the other."""
    gap = whereabouts.distance(state, one, other)
    clouds = (each.spot for each in state.world.hazards if each.weapon is None and each.at > state.clock)
    return any(distance_from(state, spot, one) + distance_from(state, spot, other) <= gap + 4 for spot in clouds)


async def _fuses(state: Campaign) -> None:
    world = state.world
    due = [each for each in world.hazards if each.at <= state.clock]
    world.hazards = [each for each in world.hazards if each.at > state.clock]
    for each in due:
        if each.weapon is not None:
            await set_off(state, each.spot, each.weapon)


async def set_off(state: Campaign, spot: Spot, weapon: Weapon, centre: Character | None = None) -> None:
    tell(Kind.EVENT, f"{weapon.name} goes off.", rule="explosions")
    await explode(Attempt(state, Character("nature", weapon.name, Build(valor=1, thing=True))), spot, weapon, centre)


def aiming(state: Campaign, seat: Seat) -> Fields:
    """A figure or, on a map, any square."""
    fields: Fields = {
        "on": OneOf("Centred on", figures(whereabouts.present(state, seat)), optional=state.map is not None)
    }
    if state.map is not None:
        fields["square"] = Text("Or on the square", 6, optional=True, example="C4")
    return fields


def aimed_at(state: Campaign, on: Character | None, square: str = "") -> Spot:
    if on is not None:
        return spot_of(on)
    board = state.map
    cells = ((x, y) for x in range(board.width) for y in range(board.height)) if board is not None else ()
    if (cell := next((cell for cell in cells if maps.square_name(cell) == square.upper()), None)) is None:
        raise Illegal("Choose a figure, or name a square of the map such as C4.")
    return Spot(cell)


def _bombs(items: Iterable[object], period: Period) -> list[Option[Weapon]]:
    latest, weapons = max(period, Period.MID_EXPLORATION), (each for each in items if isinstance(each, Weapon))
    return [Option(w.id, w.name, w) for w in weapons if w.kind is RowKind.EXPLOSIVE and w.period <= latest]


@cache
def _book_bombs(period: Period) -> list[Option[Weapon]]:
    return _bombs(shelves.WEAPONS.rows, period)


def detonating(state: Campaign) -> Offer:
    def ask() -> Form[tuple[Spot, Weapon, Character | None]]:
        bombs = _book_bombs(state.options.period) + _bombs(state.world.items.values(), state.options.period)
        fields: Fields = {"what": OneOf("What?", bombs), **aiming(state, GM)}
        return Form(
            "", fields, lambda what, on, square="": (aimed_at(state, on, square), what, on), lambda answer: None
        )

    return action(
        state,
        GM,
        "explode",
        "Set off an explosion",
        lambda answer: set_off(state, *answer),
        ask,
        verb="Set it off",
        rule="explosions",
        weight=0.01,
    )


@noted
def bombs_of(sheet: Sheet) -> list[Carried]:
    gear = sheet.build.gear
    return [each for each in gear if each.item.kind is RowKind.EXPLOSIVE and each.place is not Place.ELSEWHERE]


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    if not (bombs := bombs_of(sheet_of(state, who))):
        return []

    def ask() -> Form[dict[str, Any]]:
        return Form(
            "",
            {
                "what": OneOf("What?", [Option(each.id, each.name, each) for each in bombs]),
                "turns": Number("Turns until it goes off", 1, 10_000, 3),
            },
            dict,
        )

    def run(answer: dict[str, Any]) -> None:
        thing: Carried = answer["what"]
        assert isinstance(thing.item, Weapon)
        if (go := state.go_of(who)) is not None:
            go.moved = go.acted = True
        state.world.hazards.append(
            Hazard(spot_of(who), state.clock + answer["turns"] * TURN, thing.item, not whereabouts.unseen(state, who))
        )
        discard(state, who, thing)
        say(state, who, f" sets {thing.name} to go off in {counted(answer['turns'], 'turn')}.", rule="explosions")

    return [action(state, seat, "charge", "Set a charge", run, ask, rule="explosions", weight=0.05)]


TIME_PASSED.append(lambda state, since: _fuses(state) if state.world.hazards else None)
FACTS["explosive_near"] = lambda attempt: any(
    each.open and each.weapon is not None and distance_from(attempt.state, each.spot, attempt.actor) <= 2
    for each in attempt.state.world.hazards
)
