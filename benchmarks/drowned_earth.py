"""What a tap costs in The Drowned Earth, with 15 models a side: `python benchmarks/drowned_earth.py`"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

import click
from msgspec.structs import replace

import tablewright
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import forecasts, movement, terrain
from tablewright.games.drowned_earth.deeds import Deed, Play
from tablewright.games.drowned_earth.objections import objection
from tablewright.games.drowned_earth.rolls import chances
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.state import SEATS, Act, Battle, Model, Spot

A_SIDE = 15


def crowded(times: int) -> terrain.Table:
    """A generated table with rubble and undergrowth added, until it has `times` as many pieces."""
    city, rng, pieces = terrain.generate(1), Random(0), []
    for _ in range(len(city.pieces) * (times - 1)):
        kind, top = rng.choice(((terrain.Kind.CRATE, 40), (terrain.Kind.FOLIAGE, 150), (terrain.Kind.FOLIAGE, 80)))
        at, size = (rng.randrange(3600), rng.randrange(3600)), (rng.randint(30, 90), rng.randint(30, 90))
        pieces.append(terrain.Piece(kind, *at, *size, top, turn=rng.randrange(180)))
    return replace(city, pieces=(*city.pieces, *pieces))


def somewhere(rng: Random, battle: Battle, model: Model, near: Spot, within: int) -> tuple[Spot, terrain.Stance]:
    ruler = Ruler(battle)
    while True:
        x, y = (near[axis] + rng.randint(-within, within) for axis in (0, 1))
        at = x, y, rng.choice(terrain.levels(battle.table, x, y) or [0])
        with suppress(Illegal):
            return at, ruler.check_rest(model, at)


def melee(rng: Random, table: terrain.Table) -> Battle:
    """Thirty copies of a gunner, all over the table."""
    battle: Battle = tablewright.new("drowned-earth", seed=0, demo=True).state
    gunner = next(m for m in battle.present() if m.profile.weapons[0].range and not m.mounted and not m.stealthed)
    battle.table, battle.models = table, {}
    for number in range(2 * A_SIDE):
        model = replace(gunner, id=f"m{number}", seat=SEATS[number % 2])
        model.at, model.stance = somewhere(rng, battle, model, (1800, 1800, 0), 1700)
        battle.models[model.id] = model
    return battle


def route(battle: Battle, model: Model, to: Spot) -> None:
    forecasts.move(movement.plan(Ruler(battle), model, movement.Style.RUN, [to]))


def odds(battle: Battle, model: Model, deed: Deed) -> None:
    forecasts.attack(Play(battle, Ruler(battle), model, Act.SHOOT, deed), deed)


def milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    with suppress(Illegal):
        work()
    return (time.process_time() - began) * 1000


def spread(times: list[float]) -> str:
    times = sorted(times)
    return f"{times[len(times) // 2]:.1f}, {times[len(times) * 95 // 100]:.1f}, {times[-1]:.1f} ms of {len(times)}"


@click.command()
@click.option("--taps", default=300, show_default=True, type=click.IntRange(1), help="Routes for each table.")
def main(taps: int) -> None:
    """Print the median, 95th percentile and worst CPU time. Refused routes count too."""
    chances(5, False)  # the first odds import icepool, once for the life of a server
    for times in (1, 10):
        rng, table = Random(1), crowded(times)
        index = milliseconds(partial(terrain.levels, table, 0, 0))
        battle = melee(rng, table)
        models, routes, shots = battle.present(), [], []
        for _ in range(taps):
            model = rng.choice(models)
            to, _ = somewhere(rng, battle, model, model.at, 500)
            routes.append(milliseconds(partial(route, battle, model, to)))
        for model in models:
            for deed in (Deed(model, Act.SHOOT, model.profile.weapons[0], m) for m in models if m.seat != model.seat):
                began = time.process_time()
                if objection(Play(battle, Ruler(battle), model, Act.SHOOT), deed) is None:
                    odds(battle, model, deed)
                    shots.append((time.process_time() - began) * 1000)
        click.echo(f"{len(table.pieces)} pieces, indexed in {index:.1f} ms")
        click.echo(f"  a route with its threats: {spread(routes)}")
        click.echo(f"  a target's odds: {spread(shots)}")


if __name__ == "__main__":
    main()
