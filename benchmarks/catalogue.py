"""How long the catalogue of Knights + Rifles takes to load, and to search: `python benchmarks/catalogue.py`."""

import json
import statistics
import subprocess
import sys
import time

from tablewright.registry import find_game

GAME, ROUNDS = "knights-and-rifles", 9
QUERIES = ("s", "sword", "Laser Rifle (2nd)", "greatsword", "halbred", "laser rifel 2nd", "no such thing at all")


def first_use() -> float:
    """Reading every table and answering a misspelt search, once the game's code is imported."""
    game, start = find_game(GAME), time.perf_counter()
    game.reference().find("halbred")
    return time.perf_counter() - start


def main() -> None:
    fresh = [sys.executable, __file__, "--first-use"]
    loads = [json.loads(subprocess.run(fresh, capture_output=True, check=True).stdout) for _ in range(ROUNDS)]
    print(f"First use, median of {ROUNDS} fresh processes: {1000 * statistics.median(loads):.0f} ms")
    index = find_game(GAME).reference()
    index.find("halbred")
    for query in QUERIES:
        times = []
        for _ in range(ROUNDS):
            start = time.perf_counter()
            found = index.find(query)
            times.append(time.perf_counter() - start)
        print(f"{query!r:26} {len(found):4} found in {1000 * statistics.median(times):5.1f} ms")


if __name__ == "__main__":
    if sys.argv[1:] == ["--first-use"]:
        print(first_use())
    else:
        main()
