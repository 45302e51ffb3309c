"""Making a faction and putting it on the map: Outposts, contested land and the mapping roll."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Any

from tablewright.engine.log import Kind, Seat, Term, counted, listed, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Form, Json, Number, OneOf, Question, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth import facilities, land, pools, rolls, units
from tablewright.games.to_serve_the_earth.hexes import Design, Facility, Stage, Terrain
from tablewright.games.to_serve_the_earth.sheets import Asset, Faction, Player, Trade
from tablewright.games.to_serve_the_earth.state import FACTION_TURN, Chore, Phase, World
from tablewright.games.to_serve_the_earth.tray import Pool, Reading
from tablewright.games.to_serve_the_earth.words import NAME, PHRASE, TERRAINS, TRADES, ideas, which_hex

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
USUAL_STAT = 5
_USES = {
    Asset.MEMBERSHIP: "actions each turn",
    Asset.POWER: "fighting and big tasks",
    Asset.ADAPTABILITY: "building and defence",
}


def add_seat(world: World) -> None:
    if len(world.players) >= MOST_PLAYERS:
        raise Illegal(f"The map has room for {MOST_PLAYERS} factions.")
    seat = f"p{len(world.players) + 1}"
    world.players[seat] = Player(seat, faction=Faction(budget=world.options.budget))


def _faction_form(world: World, seat: Seat, budget: int) -> Form[tuple[str, Faction]]:
    def make(name: str, dream: str, leader: str, player: str, **given: int) -> tuple[str, Faction]:
        stats = {asset: given[asset.lower()] for asset in Asset}
        if sum(stats.values()) != budget:
            raise Illegal(f"Spend exactly {budget} points, not {sum(stats.values())}.", "factions")
        return player, Faction(name, dream, leader, stats=stats, budget=budget)

    def sample(rng: Random) -> Json:
        spent = rng.choices(list(Asset), k=budget - len(Asset))
        return {"name": name, "dream": dream, **{asset.lower(): 1 + spent.count(asset) for asset in Asset}}

    name, dream = ideas().factions[(int(seat[1:]) - 1 + len(world.former)) % len(ideas().factions)]
    fields: dict[str, Question[Any]] = {
        "name": Text("Its name", NAME, ideas=[name]),
        "dream": Text("Its Dream", PHRASE, hint="what serving the Earth means to it", ideas=[dream]),
    }
    for index, asset in enumerate(Asset):
        share = (budget + 2 - index) // 3
        fields[asset.lower()] = Number(asset, 1, budget - 2, initial=share, hint=_USES[asset], rule="factions")
    fields["leader"] = Text("Its Leader", NAME, optional=True)
    fields["player"] = Text("The player's name on its cards", NAME, optional=True, initial=world.players[seat].name)
    return Form("", fields, make, sampler=sample)


def found(world: World, seat: Seat, founded: tuple[str, Faction]) -> None:
    player = world.players[seat]
    player.name, player.faction = founded
    world.order = [other for other in world.players if other == seat or other in world.order]
    tell(Kind.EVENT, player.ref, f" is founded, with a Dream: {player.faction.dream}", by=seat, rule="factions")
    if max(player.faction.stats.values()) > USUAL_STAT:
        tell(Kind.DETAIL, f"A stat above {USUAL_STAT} is allowed, but can make the game unwieldy.", rule="factions")


def founding_offer(world: World, seat: Seat) -> Offer:
    budget = world.faction(seat).budget
    form, hint = partial(_faction_form, world, seat, budget), f"Split {budget} points, at least 1 in each stat."
    return Offer("found", "Found your faction", partial(found, world, seat), form, hint=hint, rule="factions")


def _start_over(world: World, seat: Seat, founded: tuple[str, Faction]) -> None:
    tell(Kind.EVENT, f"{world.faction(seat).name} dissolves, and gives up its land.", by=seat)
    world.former.append(world.faction(seat))
    world.units = {key: unit for key, unit in world.units.items() if unit.seat != seat}
    for hex_ in world.hexes.values():
        hex_.claims = [other for other in hex_.claims if other != seat]
        hex_.facilities = [facility for facility in hex_.facilities if facility.seat != seat]
        if hex_.site is not None and hex_.site.seat == seat:
            hex_.site, hex_.steps = None, 0
    found(world, seat, founded)


def founding_edits(world: World, seat: Seat) -> list[Offer]:
    if world.phase is Phase.FOUNDING and len(world.order) >= FEWEST_PLAYERS:
        return [
            Offer("begin", "Begin without the others", partial(world.enter, Phase.MAPPING, []), role=Role.CORRECTION)
        ]
    if (
        world.phase is Phase.CHOOSING
        and world.faction(seat).mapped
        and not (world.busy or world.debts or world.motions)
    ):
        form = partial(_faction_form, world, seat, world.options.budget)
        hint = "Your present faction gives up its land and units. Your Karma and Darma stay with you."
        return [Offer("refound", "Start a new faction", partial(_start_over, world, seat), form, Role.EDIT, hint)]
    return []


def place_outpost(world: World, seat: Seat, at: str, terrain: Terrain, trade: Trade, directive: str) -> None:
    faction, home = world.faction(seat), land.touch(world, at)
    faction.home, home.terrain = at, home.terrain or terrain
    facilities.open_facility(world, at, Facility(world.new_id("b"), seat, Design.OUTPOST, f"{faction.name} Outpost"))
    for near in world.atlas.beside[at]:
        if land.can_change_hands(world, near, seat):
            ring = land.touch(world, near)
            ring.stage, ring.terrain = max(ring.stage, Stage.RAW), ring.terrain or terrain
            ring.claims += [seat] * (seat not in ring.claims)
            world.contests += [near] * (len(ring.claims) > 1 and near not in world.contests)
    units.muster(world, seat, at, trade.value, directive)
    if world.options.full_set:
        world.owe(seat, Chore.UNIT, faction.stats[Asset.MEMBERSHIP] - 1)


def _outpost_form(world: World) -> Form[dict[str, Any]]:
    free = [at for at in land.without_outposts(world) if at != world.capital]
    fields: dict[str, Question[Any]] = {
        "at": which_hex("Where?", free, "An Outpost goes on any hex but Zero Prime or another Outpost.", "outposts"),
        "terrain": OneOf("The land around it", TERRAINS, hint="tap any hex of yours later to change it"),
        "trade": OneOf("Your first work unit", TRADES, initial=Trade.UTILITY, hint="Utility units build"),
        "directive": Text("Its Directive", PHRASE, initial=ideas().directives[Trade.UTILITY][0]),
    }
    return Form("", fields, dict)


async def _contest(world: World) -> None:
    at = world.contests.pop(0)
    reading = Reading.RAW if world.options.raw_contests else Reading.NET
    gambles = [
        pools.Gamble(
            seat,
            f"{world.players[seat].title} for {at}",
            Pool(reading, [Term(world.faction(seat).stats[Asset.POWER], "Power")]),
            prize="score",
        )
        for seat in world.hexes[at].claims
    ]
    casts = await pools.contend(world, f"The contest for {at}", gambles)
    scores = {cast.seat: max(0, rolls.result(cast.pool, cast.victories, cast.kept)) for cast in casts}
    if not any(scores.values()):
        scores = {cast.seat: max(cast.action, default=0) for cast in casts}
    best = [seat for seat, score in scores.items() if score == max(scores.values())]
    if len(best) == 1:
        land.conquer(world, at, best[0])
    else:
        tied = listed([world.players[seat].ref for seat in best])
        tell(Kind.EVENT, *tied, " tie, so ", world.place(at), " stays contested.", rule="outposts")


async def _survey(world: World, gamble: pools.Gamble, stake: pools.Stake) -> None:
    cast, faction = await pools.play(world, gamble, stake), world.faction(gamble.seat)
    faction.mapped, faction.gift = True, rolls.result(cast.pool, cast.victories, cast.kept) > 1
    world.owe(cast.seat, Chore.DETAIL, cast.victories + 1)
    world.owe(cast.seat, Chore.PROBLEM, cast.kept)
    found_ = f" surveys its land: {counted(cast.victories + 1, 'detail')} and {counted(cast.kept, 'map problem')}."
    tell(Kind.EVENT, world.players[cast.seat].ref, found_, by=cast.seat, rule="mapping")


def _gift_form(world: World, seat: Seat) -> Form[dict[str, Any]]:
    own = [at for at, hex_ in world.hexes.items() if hex_.claims == [seat]]
    where = which_hex("Where?", own, "The free Facility goes on a hex that is yours alone.", "mapping")
    fields = {"at": where, **facilities.plan_fields(world, seat, outposts=False)}
    return Form("", fields, dict, lambda answer: facilities.check_plan(answer["plan"], answer["name"]))


async def _take_gift(world: World, seat: Seat, answer: dict[str, Any]) -> None:
    if (facility := await facilities.permitted(world, seat, **answer)) is not None:
        world.faction(seat).gift = False
        facilities.open_facility(world, answer["at"], facility)


def settling(world: World) -> list[Seat]:
    """Who must next put their faction on the map. A newcomer does so between faction turns."""
    if world.phase is Phase.FOUNDING or world.phase in FACTION_TURN:
        return []
    late = [seat for seat in world.order if not (faction := world.players[seat].faction).mapped or faction.gift]
    for seat in late:
        if not world.faction(seat).home:
            return [seat]
    return world.hexes[world.contests[0]].claims[:1] if world.contests else late


def settling_offer(world: World, seat: Seat) -> Offer:
    faction = world.faction(seat)
    if not faction.home:
        return Offer(
            "outpost",
            "Place your Outpost",
            lambda answer: place_outpost(world, seat, **answer),
            partial(_outpost_form, world),
            hint="You hold its hex and the six around it.",
            rule="outposts",
        )
    if world.contests:
        return Offer("contest", f"Roll for contested {world.contests[0]}", partial(_contest, world))
    if faction.gift:
        run, form = partial(_take_gift, world, seat), partial(_gift_form, world, seat)
        return Offer("gift", "Define your free Facility", run, form, rule="mapping")
    pool = Pool(Reading.NO_FAIL, [Term(faction.stats[Asset.ADAPTABILITY], "Adaptability")])
    gamble = pools.Gamble(seat, f"{faction.name} surveys", pool)
    hint = "You cannot fail. Each victory is one more detail; each Problem is trouble in your land."
    return pools.gamble_offer(world, "survey", "Survey your land", gamble, _survey, hint, "mapping")
