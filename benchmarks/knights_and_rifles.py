"""What a command costs in a battle of Knights + Rifles: `python benchmarks/knights_and_rifles.py`

Three players and their NPC allies fight as many foes, all armed with guns, among the pillars of a hall or with no
map. A command's CPU time covers the odds of its answer, the rules, storing it in memory, and the page of every seat.
"""

from random import Random
from time import process_time

import click

import tablewright
from tablewright.engine.match import Match
from tablewright.games.knights_and_rifles import maps, scenes, whereabouts
from tablewright.games.knights_and_rifles.catalogue.shelves import NPCS
from tablewright.games.knights_and_rifles.characters.samples import npc_build
from tablewright.games.knights_and_rifles.state import GM, Campaign, Side
from tablewright.hosting.seating import Caller
from tablewright.lab.conformance import Sitting
from tablewright.web.screens import Screen

SIDE = 40


def battle(fighters: int, mapped: bool) -> Match[Campaign]:
    match = tablewright.new("knights-and-rifles", seed=1, options={"scenario": "night-vault", "hit_locations": True})
    state, rng = match.state, Random(1)
    state.cast, state.levels = {key: who for key, who in state.cast.items() if who.seat}, {}
    state.map, state.fog = None, maps.Fog()
    for number in range(len(state.cast), fighters):
        side = (Side.FOES, Side.PARTY)[number % 2]
        scenes.enter(state, f"Soldier {number}", npc_build(NPCS["soldiers-of-fortune/deputy"]), side)
    cells = [(x, y) for y in range(SIDE) for x in range(SIDE)]
    pillars = {(x, y) for x, y in cells if x % 6 == y % 6 == 3}
    if mapped:
        ground = "".join(maps.Ground.SOLID if cell in pillars else maps.Ground.FLOOR for cell in cells)
        state.map = maps.Map("A hall", SIDE, SIDE, ground)
    for side, columns in ((Side.PARTY, range(15)), (Side.FOES, range(SIDE - 15, SIDE))):
        own = [who for who in state.cast.values() if who.side is side]
        free = [cell for cell in cells if cell[0] in columns and cell not in pillars]
        for who, cell in zip(own, rng.sample(free, len(own)), strict=True):
            who.at, who.along = cell if mapped else None, 2 * cell[0]
    whereabouts.look_around(state)
    match.play(GM, "battle")
    return match


def measure(fighters: int, mapped: bool, commands: int) -> list[float]:
    """Seconds for each command. A battle that ends is begun again."""
    times, rng = [], Random(1)
    while len(times) < commands:
        sitting = Sitting(battle(fighters, mapped))
        screens = {seat: Screen(seat) for seat in sitting.match.seats}
        while sitting.match.state.battle is not None and len(times) < commands:
            for seat, screen in screens.items():
                screen.update(sitting.table, Caller(sitting.table.holder(seat), seat))
            move = sitting.match.suggest(mover := sitting.match.waiting[0], rng)
            began = process_time()
            next(offer for offer in sitting.match.moves(mover) if offer.id == move.offer).foresee(move.answer)
            sitting.send(mover, *move)
            for seat, screen in screens.items():
                screen.update(sitting.table, Caller(sitting.table.holder(seat), seat))
            times.append(process_time() - began)
    return sorted(times)


@click.command(help=__doc__)
@click.option("--commands", type=click.IntRange(10), default=100, show_default=True, help="For each battle.")
def main(commands: int) -> None:
    measure(10, True, 20)  # templates compile, and the first odds import icepool, once for the life of a server
    for fighters in (30, 300):
        for mapped in (True, False):
            times = [seconds * 1000 for seconds in measure(fighters, mapped, commands)]
            figures = f"median {times[commands // 2]:.0f}, 95% {times[commands * 95 // 100]:.0f}, worst {times[-1]:.0f}"
            print(f"{fighters} fighters, {'on a map' if mapped else 'with no map'}: {figures} ms")


if __name__ == "__main__":
    main()
