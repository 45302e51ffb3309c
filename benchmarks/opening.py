"""How long a stored table takes to open, new and after a long campaign: `python benchmarks/opening.py [GAME]`

Tables are played at random, passing over any move that would end the game. Each time is the median, over fresh
servers that have already shown another table, of the first request for the table and of the first for its page.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

import click
import httpx
import msgspec

import tablewright
from tablewright.engine.offers import random_move
from tablewright.hosting import commands, seating
from tablewright.hosting.storage import Storage, Write
from tablewright.registry import game_ids

ROUNDS = 9


def store(storage: Storage, table_id: str, game: str, count: int) -> str:
    """Give the first seat's token."""
    match, rng = tablewright.new(game, seed=1, demo=True), Random(1)
    table = commands.new_table(table_id, match, partial(storage.snapshot, table_id))
    with table.transaction("") as rows:
        table.record(match.opening)
        token = seating.give_token(seating.admit(table, "A player", match.seats[:1], host=True))
        table.record()
        played = 0
        for _ in range(2 * count):
            seat = rng.choice(match.waiting)
            move, trial = random_move(match.moves(seat), rng), match.copy()
            trial.play(seat, *move)
            if not trial.over:
                table.play(seat, *move)
                if (played := played + 1) == count:
                    break
    if played < count:
        raise click.ClickException(f"The game could not be kept going past {played:,} commands.")
    storage.commit([Write(table_id, b"", rows, new_game=game)])
    return token


def first_requests(data: str, tokens: dict[str, str], page: bool) -> dict[str, float]:
    command = [sys.executable, "-m", "tablewright", "serve", "--no-browser", "--json", "--port", "0", "--data", data]
    seconds = {}
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            with httpx.Client(base_url=msgspec.json.decode(server.stdout.readline())["url"], trust_env=False) as http:
                for table_id, token in tokens.items():
                    path = f"/join/{table_id}/{token}" if page else f"/api/tables/{table_id}"
                    began = time.perf_counter()
                    http.get(path, headers={"Authorization": f"Bearer {token}"}).raise_for_status()
                    seconds[table_id] = time.perf_counter() - began
        finally:
            server.terminate()
    return seconds


@click.command()
@click.argument("game", type=click.Choice(game_ids()), default="change")
@click.option("--commands", "count", type=click.IntRange(1), default=10_000, show_default=True)
def main(game: str, count: int) -> None:
    with tempfile.TemporaryDirectory() as data:
        storage = Storage.in_folder(Path(data))
        lengths = {"warm": 200, "new": 0, "long": count}
        tokens = {table_id: store(storage, table_id, game, length) for table_id, length in lengths.items()}
        storage.close()
        for name, page in (("API", False), ("page", True)):
            rounds = [first_requests(data, tokens, page) for _ in range(ROUNDS)]
            new, long = (statistics.median(times[table] for times in rounds) * 1e3 for table in ("new", "long"))
            print(f"{name:5} new {new:5.1f} ms, after {count:,} commands {long:5.1f} ms, ratio {long / new:.2f}")


if __name__ == "__main__":
    main()
