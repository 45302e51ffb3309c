"""A big club's evening: `python -m benchmarks.soak [GAME…]`

The tables are dealt to the games in turn, and each has five sockets, on the pages of its seats and of people who watch.
Each moves once in five seconds, at a moment of its own. A table whose game ends is followed by a new one.
First every table plays some moves flat out, so that logs, undo and caches are as full as in the middle of an evening.
"""

import asyncio
import os
import resource
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing
from itertools import count, cycle, islice
from random import Random

import click
import uvloop

from benchmarks.server import Server, Timing, running, spread
from tablewright.registry import game_ids

SOCKETS, PAUSE_SECONDS, GOAL_SECONDS = 5, 5, 0.1
AT_ONCE = 10


def summary(seen: list[float]) -> str:
    return f"{len(seen):,} moves, {spread(seen)}, {sum(s <= GOAL_SECONDS for s in seen) / len(seen):.1%} within 100 ms"


async def tables_of(server: Server, game: str) -> AsyncIterator[Timing | None]:
    """None once the first table is seated, and then a move each time it is asked."""
    for number in count():
        async with server.table(game, SOCKETS) as table:
            if not number:
                yield None
            while (timing := await table.step()) is not None:
                yield timing


async def play(game: str, moves: AsyncIterator[Timing], seen: list, phase: float) -> None:
    while True:
        await asyncio.sleep((phase - time.monotonic()) % PAUSE_SECONDS)
        seen.append((game, (await anext(moves)).seen))
        await asyncio.sleep(0.01)


async def soak(games: list[str], size: int, minutes: int, before: int) -> None:
    async with running(games[0]) as server, AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        for game in games[1:]:
            await server.warm_up(game)
        seen, club, rng = [], [], Random(0)
        for game in islice(cycle(games), size):
            club.append((game, moves := await stack.enter_async_context(aclosing(tables_of(server, game)))))
            await anext(moves)
        print(f"{size} tables, {len(server.process.net_connections()) - 1:,} connections, {server.megabytes():.0f} MB")
        for _ in range(before):
            for start in range(0, size, AT_ONCE):
                await asyncio.gather(*(anext(moves) for _, moves in club[start : start + AT_ONCE]))
        print(f"After {before} moves at each: {server.megabytes():.0f} MB", flush=True)
        tables = [group.create_task(play(game, moves, seen, rng.random() * PAUSE_SECONDS)) for game, moves in club]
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
@click.option("--before", type=click.IntRange(0), default=450, show_default=True, help="Moves played flat out first.")
def main(games: tuple[str, ...], tables: int, minutes: int, before: int) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    uvloop.run(soak(list(games or game_ids()), tables, minutes, before))


if __name__ == "__main__":
    main()
