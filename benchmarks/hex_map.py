"""What a command of To Serve the Earth costs on the usual map, and on one of ten times the hexes.

Bots play a hosted table in memory, with a live page for every seat. Times are processor time.
"""

from random import Random
from statistics import mean, median
from time import process_time

import click
from msgspec.json import encode

import tablewright
from tablewright.games.to_serve_the_earth import land
from tablewright.games.to_serve_the_earth.hexes import Stage, Terrain
from tablewright.hosting.seating import Caller
from tablewright.lab.conformance import Sitting
from tablewright.web.screens import Screen, Update


def measure(pages: int, explored: bool, commands: int) -> str:
    match, rng = tablewright.new("to-serve-the-earth", seed=1, demo=True), Random(1)
    world = match.state
    world.pages = tuple((page % 5, page // 5) for page in range(pages))
    for at in world.atlas.places if explored else ():
        hex_ = land.touch(world, at)
        hex_.stage, hex_.terrain = max(hex_.stage, Stage.RAW), hex_.terrain or rng.choice(list(Terrain))
    sitting, screens = Sitting(match), {seat: Screen(seat) for seat in match.seats}

    def updates() -> list[Update]:
        table = sitting.table
        sent = (screen.update(table, Caller(table.holder(seat), seat)) for seat, screen in screens.items())
        return [update for update in sent if update is not None]

    def map_bytes(update: Update) -> int:
        drawn = (pieces for name, _, _, pieces in update.regions if name.partition("-")[0] in ("map", "strip"))
        return sum(map(len, drawn))

    whole, times, sent = map_bytes(updates()[0]), [], []
    for _ in range(commands):
        move = sitting.match.suggest(seat := sitting.match.waiting[0], rng)
        began = process_time()
        sitting.send(seat, *move)
        sent += updates()
        times.append(process_time() - began)
    return (
        f"{len(world.atlas.places)} hexes{', all explored' * explored}: {median(times) * 1000:.1f} ms a command. "
        f"The whole map is {whole / 1000:.0f} kB. An update is {mean(len(encode(u)) for u in sent) / 1000:.1f} kB, "
        f"with {mean(map(map_bytes, sent)) / 1000:.1f} kB of map ({max(map(map_bytes, sent)) / 1000:.0f} kB at most)."
    )


@click.command(help=__doc__)
@click.option("--commands", type=click.IntRange(10), default=300, show_default=True)
def main(commands: int) -> None:
    for pages, explored in ((1, False), (10, False), (10, True)):
        print(measure(pages, explored, commands))


if __name__ == "__main__":
    main()
