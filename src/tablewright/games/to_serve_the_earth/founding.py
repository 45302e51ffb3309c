"""A blank world, or the ready-made one, which opens on its first faction turn with the first seat to act."""

from functools import cache

from tablewright.content import read_data
from tablewright.engine.game import Start
from tablewright.engine.log import Kind, Record, pending, tell
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth import facilities, faction_turn, factions, land, robots, rotation, units
from tablewright.games.to_serve_the_earth.atlas import ZERO_PRIME
from tablewright.games.to_serve_the_earth.hexes import Design, Facility, Hex, Stage, Terrain
from tablewright.games.to_serve_the_earth.sheets import Asset, Stat, Trade
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.words import ideas


class Foothold(Record):
    """One faction's start. Its words, and its robot's, are the ideas of the same number."""

    home: str
    leader: str
    stats: tuple[int, int, int]
    robot: tuple[int, int, int]
    units: list[tuple[Trade, str, str]]
    field: str
    growth: tuple[str, Asset, str] | None = None


class Setting(Record):
    name: str
    about: str
    terrain: list[str]
    names: dict[str, str]
    details: dict[str, str]
    problems: list[tuple[str, str, int]]
    factions: list[Foothold]


@cache
def setting() -> Setting:
    return read_data(__name__, "world.toml", Setting)


def _settle(world: World, seat: str, index: int) -> None:
    start, faction = setting().factions[index], world.faction(seat)
    faction.name, faction.dream = ideas().factions[index]
    faction.leader, faction.stats = start.leader, dict(zip(Asset, start.stats, strict=True))
    faction.budget, faction.mapped = faction.strength, True
    world.order.append(seat)
    factions.place_outpost(world, seat, start.home, Terrain.WASTE, Trade.UTILITY, "")
    del world.units[world.units_of(seat)[0].id]
    for trade, at, name in start.units:
        units.muster(world, seat, at, trade.value, ideas().directives[trade][index % 2], name)
    world.hexes[start.field].stage = Stage.CULTIVATED
    if start.growth is not None:
        at, asset, name = start.growth
        facilities.open_facility(world, at, Facility(world.new_id("b"), seat, Design.GROWTH, name, (asset.value,)))
    robots.assemble(world, seat, ideas().robots[index], dict(zip(Stat, start.robot, strict=True)))


def _furnish(world: World) -> None:
    made = setting()
    for index, seat in enumerate(world.players):
        _settle(world, seat, index)
    for at, hex_ in world.hexes.items():
        if at != ZERO_PRIME:
            x, y = world.atlas.places[at]
            hex_.terrain, hex_.name = Terrain(made.terrain[y].split()[x]), made.names.get(at, "")
    for at, text in made.details.items():
        land.touch(world, at).details.append(text)
    for at, text, threat in made.problems:
        land.add_problem(world, world.order[-1], at, text)
        world.hexes[at].problems[-1].threat = threat
    world.name, world.episode = made.name, 1
    rotation.seat_gm(world, world.order[-1], 0, rolled=False)
    world.contests, world.debts = [], []


def begin(start: Start[World]) -> World:
    if start.setup is not None:
        raise Illegal("To Serve the Earth takes no setup. Start a blank world, or the ready-made one as a demo.")
    world = World(start.options, {}, {ZERO_PRIME: Hex(Stage.CIVILIZED, name="Zero Prime")})
    for _ in range(start.seats):
        factions.add_seat(world)
    if not start.demo:
        tell(Kind.HEADING, "The factions are founded", rule="episodes")
        return world
    # The steps that lay the world out are nobody's moves, so they stay out of the log.
    token = pending.set([])
    _furnish(world)
    pending.reset(token)
    tell(Kind.EVENT, setting().about, rule="episodes")
    for player in world.players.values():
        tell(Kind.EVENT, player.ref, f" has a Dream: {player.faction.dream}", by=player.seat)
    faction_turn.open_turn(world)
    return world
