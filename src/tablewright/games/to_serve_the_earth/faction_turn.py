"""The faction turn: the vote to hold one, actions, Growth, Consequences, and the free actions won."""

from __future__ import annotations

from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Seat, Term, counted, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Form, OneOf, Option
from tablewright.games.to_serve_the_earth import attacks, council, judging, land, pools, units, work
from tablewright.games.to_serve_the_earth.hexes import Design
from tablewright.games.to_serve_the_earth.sheets import Asset, FixedRoll
from tablewright.games.to_serve_the_earth.state import Chore, Phase, World
from tablewright.games.to_serve_the_earth.tray import Pool, Reading


def _on_the_map(world: World) -> list[Seat]:
    return [seat for seat in world.after(world.gm) if world.faction(seat).mapped]


def open_turn(world: World) -> None:
    world.enter(Phase.ACTIONS, _on_the_map(world))
    world.acted, world.casts, world.chapter = [], [], world.chapter + 1
    for unit in world.units.values():
        unit.moved = False
    for faction in map(world.faction, world.pending):
        faction.actions += faction.stats[Asset.MEMBERSHIP] * (1 + world.options.double_actions)
        faction.lost = False
    tell(Kind.HEADING, f"Episode {world.episode}: the faction turn", rule="turn")


def _vote(world: World, seat: Seat, agreed: bool) -> None:
    world.pending.remove(seat)
    if not agreed:
        tell(Kind.EVENT, world.players[seat].ref, " wants no faction turn this episode.", by=seat, rule="turn")
        council.open_council(world)


def count_votes(world: World) -> None:
    world.pending = [seat for seat in world.pending if not world.players[seat].willing]
    if not world.pending:
        open_turn(world)


def agenda_offers(world: World, seat: Seat) -> list[Offer]:
    if seat not in world.pending:
        return []
    hint = "The factions act again only if everybody agrees."
    return [
        Offer("hold_turn", "Hold a faction turn", partial(_vote, world, seat, True), hint=hint, weight=8),
        Offer("skip_turn", "Go straight to the council", partial(_vote, world, seat, False)),
    ]


def _finish(world: World, seat: Seat) -> None:
    world.faction(seat).actions = 0
    world.pending.remove(seat)


def acting(world: World) -> list[Seat]:
    return world.pending if world.options.any_order else world.pending[:1]


def action_offers(world: World, seat: Seat) -> list[Offer]:
    if seat not in acting(world):
        return []
    own, left = world.units_of(seat), world.faction(seat).actions
    offers = units.movement_offers(world, seat, own)
    if left:
        built = land.facilities_of(world, seat)
        able = work.actors(world, own, built)
        offers += work.offers(world, seat, able) + attacks.offers(world, able)
        offers += units.factory_offers(world, seat, own, built)
        run, form = partial(units.propose_type, world, seat), partial(units.type_form, world)
        offers.append(Offer("new_type", "New unit type", run, form, verb="Ask the GM", rule="units", weight=0.05))
    label = f"End my turn ({counted(left, 'action')} unused)" if left else "End my turn"
    return [*offers, Offer("done", label, partial(_finish, world, seat), role=Role.PASS, weight=0.3)]


def growth_gamble(world: World, seat: Seat, asset: Asset) -> pools.Gamble:
    faction, built = world.faction(seat), [facility for _, facility in land.facilities_of(world, seat)]
    dice = {
        "Outposts": sum(f.design is Design.OUTPOST for f in built),
        "Growth facilities": sum(f.design is Design.GROWTH and f.focus == (asset,) for f in built),
        "from the GM": faction.favour.get(asset, 0),
    }
    pool = Pool(Reading.NET, [Term(count, name) for name, count in dice.items() if count])
    judging.impose_edge(world, seat, FixedRoll.GROWTH, pool)
    return pools.Gamble(seat, f"{faction.name} grows {asset}", pool, goal=faction.stats[asset] + 1, prize="grow")


def growth_offers(world: World, seat: Seat) -> list[Offer]:
    if seat not in world.pending:
        return []
    faction = world.faction(seat)

    def form() -> Form[tuple[Asset, pools.Stake]]:
        options = [Option(asset, f"{asset} {value}", asset) for asset, value in faction.stats.items()]
        which = OneOf("Which stat?", options, initial=min(faction.stats, key=faction.stats.__getitem__))
        fields = {"stat": which, **pools.stake_fields(world, pools.Gamble(seat, "", Pool(Reading.NET)))}
        return Form("", fields, lambda stat, **stake: (stat, pools.Stake(**stake)))

    async def grow(chosen: tuple[Asset, pools.Stake]) -> None:
        asset, stake = chosen
        gamble = growth_gamble(world, seat, asset)
        world.pending.remove(seat)
        faction.favour.pop(asset, None)
        faction.edges.pop(FixedRoll.GROWTH, None)
        if (await pools.play(world, gamble, stake)).net >= gamble.goal:
            units.shift_stat(world, seat, asset, 1)

    def odds(chosen: tuple[Asset, pools.Stake]) -> Any:
        return pools.forecast(world, growth_gamble(world, seat, chosen[0]), chosen[1])

    hint = "It rises on more net victories than its present value."
    return [Offer("grow", "Grow", grow, form, hint=hint, verb="Roll", rule="growth", forecast=odds)]


async def _reckon(world: World, gamble: pools.Gamble, stake: pools.Stake) -> None:
    player = world.players[gamble.seat]
    world.pending.remove(gamble.seat)
    player.faction.edges.pop(FixedRoll.RECKONING, None)
    net = (await pools.play(world, gamble, stake)).net
    player.faction.celebrates = net > 0
    world.owe(gamble.seat, Chore.UNREST, max(0, -net))
    if net:
        news = (
            " has quiet land, and wins a free action." if net > 0 else f" has {counted(-net, 'net Problem')} to bear."
        )
        tell(Kind.EVENT, player.ref, news, by=gamble.seat, rule="reckoning")


def reckoning_offers(world: World, seat: Seat) -> list[Offer]:
    if seat not in world.pending:
        return []
    faction = world.faction(seat)
    action = [Term(value, asset.value) for asset, value in faction.stats.items()]
    pool = Pool(Reading.NET, action, [Term(len(land.problems_of(world, seat)), "map problems")])
    judging.impose_edge(world, seat, FixedRoll.RECKONING, pool)
    gamble = pools.Gamble(seat, f"{faction.name} faces its Consequences", pool, prize="win an action")
    hint = "All your stats against the map problems in your land."
    return [pools.gamble_offer(world, "reckon", "Face the Consequences", gamble, _reckon, hint, "reckoning")]


def go_on(world: World) -> None:
    """Skip factions that have nothing left to do, and pass through the stages of the turn."""
    if world.phase in (Phase.ACTIONS, Phase.CELEBRATION):
        # A faction with no actions keeps its place only to use its free moves and claims.
        world.pending = [s for s in world.pending if world.faction(s).actions or _free(world, s)]
    if world.pending:
        return
    if world.phase is Phase.ACTIONS:
        world.enter(Phase.GROWTH, _on_the_map(world))
    elif world.phase is Phase.GROWTH:
        world.enter(Phase.RECKONING, [] if world.options.safer else _on_the_map(world))
    elif world.debts or world.motions:
        return
    elif world.phase is Phase.RECKONING:
        world.enter(Phase.CELEBRATION, [seat for seat in world.after(world.gm) if world.faction(seat).celebrates])
        for faction in map(world.faction, world.pending):
            faction.actions, faction.celebrates = faction.actions + 1, False
    else:
        council.open_council(world)


def _free(world: World, seat: Seat) -> list[Offer]:
    return units.movement_offers(world, seat, world.units_of(seat))
