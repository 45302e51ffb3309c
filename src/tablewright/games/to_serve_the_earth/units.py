"""Work units: making them, upgrading them and moving them."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Any, NamedTuple

from tablewright.engine.log import Kind, Seat, Term, tell
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import ask
from tablewright.engine.questions import Flag, Form, Json, OneOf, Option, Question, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth import judging, land, parts, pools
from tablewright.games.to_serve_the_earth.facilities import ADVANCED, NOT_GROWN, unit_types
from tablewright.games.to_serve_the_earth.hexes import Design, Facility, Stage
from tablewright.games.to_serve_the_earth.sheets import Asset, FixedRoll, Trade, Unit
from tablewright.games.to_serve_the_earth.state import Chore, World
from tablewright.games.to_serve_the_earth.tray import Pool, Reading
from tablewright.games.to_serve_the_earth.words import (
    NAME,
    PHRASE,
    TERRAINS,
    TRADES,
    because,
    ideas,
    phrase,
    which_hex,
)

LONGEST_MOVE = 1 + pools.MOST_RISK
_ROLES = {Trade.SOLDIER: "Guard", Trade.UTILITY: "Crew", Trade.DIPLOMAT: "Envoys"}
Works = list[tuple[str, Facility]]


def room(world: World, seat: Seat) -> int:
    return world.faction(seat).stats[Asset.MEMBERSHIP] - len(world.units_of(seat))


def shift_stat(world: World, seat: Seat, asset: Asset, change: int) -> None:
    stats = world.faction(seat).stats
    stats[asset] += change
    moved = f": {asset} {'rises' if change > 0 else 'falls'} to {stats[asset]}."
    tell(Kind.EVENT, world.players[seat].ref, moved, by=seat, rule="growth" if change > 0 else "reckoning")
    world.owe(seat, Chore.DISBAND, -room(world, seat))


def spend_action(world: World, seat: Seat, actor: str) -> None:
    """The turn passes to the left, and a faction with actions left goes to the back of the queue."""
    faction = world.faction(seat)
    faction.actions -= 1
    world.acted.append(actor)
    world.pending.remove(seat)
    world.pending.append(seat)


def fresh(world: World, actor: str) -> bool:
    return not world.options.one_action_each or actor not in world.acted


def muster(world: World, seat: Seat, at: str, kind: str, directive: str, name: str = "") -> Unit:
    trade, taken = unit_types(world, seat)[kind], {unit.name for unit in world.units.values()}
    stem = f"{world.faction(seat).name.removeprefix('The ').split()[0]} {_ROLES[trade]}"
    name = name or next(f"{stem} {n}" for n in range(1, len(taken) + 2) if f"{stem} {n}" not in taken)
    unit = Unit(world.new_id("u"), seat, name, kind, trade, directive, at)
    world.units[unit.id] = unit
    tell(Kind.EVENT, unit.ref, f" ({kind}) reports for work at ", world.place(at), ".", by=seat, rule="units")
    return unit


def _makes(facility: Facility, kind: str) -> bool:
    return facility.design is Design.OUTPOST or facility.focus == (kind,)


def _construct_form(world: World, seat: Seat, works: Works) -> Form[dict[str, Any]]:
    options = [
        Option(f"{facility.id}:{kind}", f"{kind} at {at}", (at, facility, kind))
        for at, facility in works
        for kind in unit_types(world, seat)
        if _makes(facility, kind)
    ]

    def why_not(answer: object) -> Illegal:
        if (kind := str(answer).partition(":")[2]) in ADVANCED and kind not in unit_types(world, seat):
            return Illegal(NOT_GROWN, "units")
        return Illegal("An Outpost makes any type of unit, and a Factory only its own.", "units")

    fields: dict[str, Question[Any]] = {
        "order": OneOf("Which type, and where?", options, why_not=why_not),
        "directive": Text("Its Directive", PHRASE, ideas=[stock[0] for stock in ideas().directives.values()]),
        "name": Text("Its name", NAME, optional=True),
    }
    return Form("", fields, dict)


async def _construct(world: World, seat: Seat, answer: dict[str, Any]) -> None:
    at, facility, kind = answer["order"]
    if not await judging.claimants_agree(world, seat, at):
        return
    if kind not in ADVANCED or await judging.approval(world, seat, f"a {kind} unit", "units") is not None:
        spend_action(world, seat, facility.id)
        muster(world, seat, at, kind, answer["directive"], answer["name"])


async def _upgrade(world: World, unit: Unit, facility: Facility, fitting: parts.Fitting) -> None:
    if not await judging.claimants_agree(world, unit.seat, unit.at):
        return
    if (part := await parts.fit(world, unit.seat, unit.parts, fitting)) is not None:
        spend_action(world, unit.seat, facility.id)
        tell(Kind.EVENT, unit.ref, f" is fitted with {part.name}: {fitting.upgrade}.", by=unit.seat, rule="parts")


def factory_offers(world: World, seat: Seat, own: list[Unit], built: Works) -> list[Offer]:
    works = [(at, f) for at, f in built if f.design in (Design.OUTPOST, Design.FACTORY) and fresh(world, f.id)]
    offers = []
    if room(world, seat) > 0 and any(_makes(f, kind) for _, f in works for kind in unit_types(world, seat)):
        run, form = partial(_construct, world, seat), partial(_construct_form, world, seat, works)
        offers.append(Offer("construct", "Construct a unit", run, form, hint="It takes 1 action.", rule="units"))
    for unit in own:
        if maker := next((f for at, f in works if at == unit.at and _makes(f, unit.type)), None):
            fitting, fit = partial(parts.fitting_form, world, unit.parts), partial(_upgrade, world, unit, maker)
            hint = "A Special Part, or one more upgrade: 1 action."
            offers.append(
                Offer(f"upgrade:{unit.id}", f"Upgrade {unit.name}", fit, fitting, hint=hint, rule="parts", weight=0.2)
            )
    return offers


async def propose_type(world: World, seat: Seat, answer: dict[str, Any]) -> None:
    name, trade = answer["name"], answer["trade"]
    if await judging.approval(world, seat, f"a new type of unit, {name}, which works as {trade}", "units") is not None:
        world.types[name] = trade


def type_form(world: World) -> Form[dict[str, Any]]:
    def check(answer: dict[str, Any]) -> None:
        if answer["name"] in (*Trade, *ADVANCED, *world.types):
            raise Illegal("There is such a type already.", "units")

    fields: dict[str, Question[Any]] = {
        "name": Text("The new type", NAME, example=f"Model {len(world.types) + 1}"),
        "trade": OneOf("Whose work does it do?", TRADES),
    }
    return Form("", fields, dict, check)


class Journey(NamedTuple):
    unit: Unit
    route: tuple[str, ...]


def _journey_form(world: World, own: list[Unit], least: int, most: int) -> Form[Journey]:
    atlas = world.atlas
    reach = {u.id: [at for at, way in atlas.routes(u.at, most).items() if len(way) >= least] for u in own}
    refusal = "A free move is 1 hex." if most == 1 else f"A longer move is {least} to {most} hexes."

    def make(unit: Unit, to: str, via: str = "") -> Journey:
        route: tuple[str, ...] = ()
        for stop in (*via.upper().replace(",", " ").split(), to):
            if stop not in atlas.places:
                raise Illegal(f"There is no hex {stop}.", "moving")
            here = route[-1] if route else unit.at
            if stop != here and stop not in atlas.routes(here, most):
                raise Illegal(f"{refusal} {unit.name} is at {unit.at}.", "moving")
            route += atlas.routes(here, most).get(stop, ())
        if not least <= len(route) <= most:
            raise Illegal(f"{refusal} {unit.name} is at {unit.at}.", "moving")
        return Journey(unit, route)

    def sample(rng: Random) -> Json:
        return {"unit": (key := rng.choice(own).id), "to": rng.choice(reach[key])}

    ends = dict.fromkeys(at for unit in own for at in atlas.routes(unit.at, most))
    options = [Option(unit.id, f"{unit.name} ({unit.at})", unit, unit.id) for unit in own]
    fields: dict[str, Question[Any]] = {
        "unit": OneOf("Who?", options, initial=own[0].id, why_not=because("A unit moves once a turn.", "moving")),
        "to": which_hex("Where to?", ends, refusal, "moving"),
    }
    if most > 1:
        fields["via"] = Text("By way of", NAME, optional=True, hint="hexes in order; leave it empty for a shortest way")
    return Form("", fields, make, sampler=sample)


async def _travel(world: World, journey: Journey) -> None:
    unit, route = journey
    unit.at, unit.moved = route[-1], True
    tell(Kind.DETAIL, unit.ref, " moves to ", world.place(unit.at), ".", by=unit.seat, rule="moving")
    for at in route:
        if land.peek(world, at).stage is Stage.UNEXPLORED:
            await _explore(world, unit, at)


async def _explore(world: World, unit: Unit, at: str) -> None:
    fields: dict[str, Question[Any]] = {
        "terrain": OneOf("Terrain", TERRAINS),
        "features": phrase(world, "Anything of note?", ideas().details, optional=True),
        "claim": Flag("Claim it", initial=True, hint="anybody can take a claim that nothing enforces"),
    }
    form: Form[dict[str, Any]] = Form(f"What lies at {at}?", fields, dict, rule="claims")
    found = await ask(unit.seat, "explore", form, verb="Put it on the map")
    hex_ = land.touch(world, at)
    hex_.stage, hex_.terrain, hex_.features = Stage.RAW, found["terrain"], found["features"]
    hex_.claims = [unit.seat] * found["claim"]
    deed = f" explores{' and claims' * found['claim']} "
    tell(Kind.EVENT, unit.ref, deed, world.place(at), f": {found['terrain']}.", by=unit.seat, rule="claims")


def _march_gamble(world: World, journey: Journey) -> pools.Gamble:
    unit, risk = journey.unit, len(journey.route) - 1
    pool = Pool(Reading.NET, [Term(world.faction(unit.seat).stats[Asset.ADAPTABILITY], "Adaptability")])
    label = f"{unit.name} makes for {journey.route[-1]}"
    judging.impose_edge(world, unit.seat, FixedRoll.MARCH, pool)
    return pools.Gamble(unit.seat, label, pool, risk, risk, pool.need, "arrive", owned=unit.parts, usable=unit.parts)


def _march_odds(world: World, journey: Journey) -> Forecast:
    gamble = _march_gamble(world, journey)
    return pools.forecast(world, gamble, pools.Stake(gamble.least))


async def _march(world: World, journey: Journey) -> None:
    unit, gamble = journey.unit, _march_gamble(world, journey)
    spend_action(world, unit.seat, unit.id)
    world.faction(unit.seat).edges.pop(FixedRoll.MARCH, None)
    choices = len(pools.stake_fields(world, gamble)) > 1
    cast = await pools.play(
        world, gamble, await pools.stake_on(world, gamble) if choices else pools.Stake(gamble.least)
    )
    await _travel(world, journey if cast.net >= gamble.goal else Journey(unit, journey.route[:1]))


def movement_offers(world: World, seat: Seat, own: list[Unit]) -> list[Offer]:
    offers = []
    if rested := [unit for unit in own if not unit.moved]:
        form, hint = partial(_journey_form, world, rested, 1, 1), "Free: each unit may go 1 hex a turn."
        offers.append(Offer("move", "Move", partial(_travel, world), form, hint=hint, rule="moving"))
    if world.faction(seat).actions and (able := [unit for unit in rested if fresh(world, unit.id)]):
        offers.append(
            Offer(
                "march",
                "Long move",
                partial(_march, world),
                partial(_journey_form, world, able, 2, LONGEST_MOVE),
                hint="1 action. Each hex after the first is a step of risk.",
                rule="moving",
                forecast=partial(_march_odds, world),
                weight=0.4,
            )
        )
    for at in dict.fromkeys(unit.at for unit in own):
        if land.can_change_hands(world, at, seat) and not land.enforced(world, at):
            offers.append(Offer(f"claim:{at}", f"Claim {at}", partial(land.conquer, world, at, seat)))
    return offers
