"""Territory: who holds a hex, what enforces the claim, and what is written on it."""

from collections.abc import Iterator

from tablewright.engine.log import Kind, Seat, tell
from tablewright.games.to_serve_the_earth.hexes import Design, Facility, Hex, MapProblem, Stage
from tablewright.games.to_serve_the_earth.sheets import Trade, Unit
from tablewright.games.to_serve_the_earth.state import World

BLANK = Hex()


def touch(world: World, at: str) -> Hex:
    """Blank hexes are not stored until something happens to them."""
    if at not in world.hexes:
        world.hexes[at] = Hex()
    return world.hexes[at]


def peek(world: World, at: str) -> Hex:
    return world.hexes.get(at, BLANK)


def territory(world: World, seat: Seat) -> list[str]:
    """Contested hexes count for every claimant."""
    return [at for at, land in world.hexes.items() if seat in land.claims]


def problems_of(world: World, seat: Seat) -> list[tuple[str, MapProblem]]:
    return [(at, problem) for at, land in world.hexes.items() if seat in land.claims for problem in land.problems]


def all_problems(world: World) -> Iterator[tuple[str, MapProblem]]:
    return ((at, problem) for at, land in world.hexes.items() for problem in land.problems)


def facilities_of(world: World, seat: Seat) -> list[tuple[str, Facility]]:
    return [(at, f) for at, land in world.hexes.items() if land.facilities for f in land.facilities if f.seat == seat]


def without_outposts(world: World) -> list[str]:
    taken = {at for at, land in world.hexes.items() if land.facilities and land.outpost is not None}
    return [at for at in world.atlas.places if at not in taken]


def fights(facility: Facility) -> bool:
    return facility.design is Design.OUTPOST or (
        facility.design is Design.OPERATIONS and Trade.SOLDIER in facility.focus
    )


def defenders(world: World, at: str, against: Seat) -> list[Unit | Facility]:
    """The units and armed facilities that the other claimants have on a hex."""
    land = peek(world, at)
    present: list[Unit | Facility] = [unit for unit in world.units.values() if unit.at == at]
    present += [facility for facility in land.facilities if fights(facility)]
    return [holder for holder in present if holder.seat != against and holder.seat in land.claims]


def enforced(world: World, at: str) -> bool:
    land = peek(world, at)
    if len(land.claims) != 1:
        return bool(land.claims)
    owner = land.claims[0]
    outposts = (peek(world, near).outpost for near in world.atlas.around[at])
    return (
        any(facility.seat == owner for facility in land.facilities)
        or any(outpost is not None and outpost.seat == owner for outpost in outposts)
        or any(unit.at == at and unit.seat == owner for unit in world.units.values())
    )


def can_change_hands(world: World, at: str, seat: Seat) -> bool:
    land = peek(world, at)
    return at != world.capital and land.outpost is None and land.claims != [seat]


def take(world: World, at: str, seat: Seat) -> None:
    """A hex's facilities go with it. A half-built one is abandoned."""
    land = touch(world, at)
    for loser in land.claims:
        if loser != seat:
            world.faction(loser).lost = True
    if land.site is not None and land.site.seat != seat:
        land.site, land.steps = None, 0
    land.claims, land.stage = [seat], max(land.stage, Stage.RAW)
    for facility in land.facilities:
        facility.seat = seat


def conquer(world: World, at: str, seat: Seat) -> None:
    take(world, at, seat)
    tell(Kind.EVENT, world.players[seat].ref, " takes ", world.place(at), ".", by=seat, rule="claims")


def add_detail(world: World, seat: Seat, at: str, text: str) -> None:
    touch(world, at).details.append(text)
    world.serial += 1
    tell(Kind.EVENT, "At ", world.place(at), f": {text}", by=seat)


def add_problem(world: World, seat: Seat, at: str, text: str) -> None:
    touch(world, at).problems.append(problem := MapProblem(world.new_id("m"), text))
    tell(Kind.EVENT, "Trouble at ", world.place(at), ": ", problem.ref, by=seat, rule="threat")


def shielded(world: World, at: str) -> bool:
    """Whether trouble here must stay this episode, because an owner passed up the GM's seat."""
    return any(world.players[seat].passed for seat in peek(world, at).claims)


def resolve(world: World, at: str, problem: MapProblem) -> None:
    world.hexes[at].problems.remove(problem)
    tell(Kind.EVENT, "Resolved at ", world.place(at), ": ", problem.ref)
