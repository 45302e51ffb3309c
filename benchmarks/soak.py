"""A big club's evening: `python -m benchmarks.soak [GAME…]`

The tables are dealt to the games in turn, and each has five sockets, on the pages of its seats and of people who watch.
Each moves once in five seconds, at a moment of its own. A table whose game ends is followed by a new one.
"""

import asyncio
import os
import resource
import time
from random import Random

import click
import uvloop

from benchmarks.server import Server, running, spread
from tablewright.registry import game_ids

SOCKETS, PAUSE_SECONDS, GOAL_SECONDS = 5, 5, 0.1


def summary(seen: list[float]) -> str:
    return f"{len(seen):,} moves, {spread(seen)}, {sum(s <= GOAL_SECONDS for s in seen) / len(seen):.1%} within 100 ms"


async def play(server: Server, game: str, seated: asyncio.Event, go: asyncio.Event, seen: list, phase: float) -> None:
    while True:
        async with server.table(game, SOCKETS) as table:
            seated.set()
            await go.wait()
            while True:
                await asyncio.sleep((phase - time.monotonic()) % PAUSE_SECONDS)
                if (timing := await table.step()) is None:
                    break
                seen.append((game, timing.seen))
                await asyncio.sleep(0.01)


async def soak(games: list[str], count: int, minutes: int) -> None:
    async with running(games[0]) as server, asyncio.TaskGroup() as group:
        for game in games[1:]:
            await server.warm_up(game)
        go, seen, tables, rng = asyncio.Event(), [], [], Random(0)
        for index in range(count):
            seated, phase = asyncio.Event(), rng.random() * PAUSE_SECONDS
            tables.append(group.create_task(play(server, games[index % len(games)], seated, go, seen, phase)))
            await seated.wait()
        print(f"{count} tables, {len(server.process.net_connections()) - 1:,} connections, {server.megabytes():.0f} MB")
        go.set()
        for minute in range(1, minutes + 1):
            first, cpu = len(seen), server.cpu()
            await asyncio.sleep(60)
            costs = f"{server.megabytes():.0f} MB, {(server.cpu() - cpu) / 60:.0%} of a core"
            latest = summary([seconds for _, seconds in seen[first:]])
            print(f"Minute {minute:2}: {costs}, load {os.getloadavg()[0]:.1f}, {latest}", flush=True)
        for game in games:
            print(f"{game}: {summary([seconds for played, seconds in seen if played == game])}")
        print(f"All: {summary([seconds for _, seconds in seen])}")
        for table in tables:
            table.cancel()


@click.command()
@click.argument("games", type=click.Choice(game_ids()), nargs=-1)
@click.option("--tables", type=click.IntRange(5), default=200, show_default=True)
@click.option("--minutes", type=click.IntRange(1), default=20, show_default=True)
def main(games: tuple[str, ...], tables: int, minutes: int) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    uvloop.run(soak(list(games or game_ids()), tables, minutes))


if __name__ == "__main__":
    main()
