"""Random steps a second on one core, for each installed game: `python benchmarks/engine.py [GAME]...`"""

import time
from collections import Counter
from itertools import count
from random import Random

import click

import tablewright
from tablewright.engine.offers import random_move
from tablewright.lab.simulation import Job, play_game
from tablewright.registry import game_ids


def random_play(game: str, seconds: float, max_steps: int) -> tuple[float, Counter[str]]:
    """Steps for each second of CPU time, setting up included, and how often each offer was taken."""
    job = Job(game, 0, max_steps=max_steps)
    play_game(job, 0)
    mix: Counter[str] = Counter()
    began, numbers = time.process_time(), count(1)
    while (spent := time.process_time() - began) < seconds or not mix:
        for offer, times in play_game(job, next(numbers)).mix.items():
            mix[offer.partition(":")[0]] += times
    return mix.total() / spent, mix


def copy_costs(game: str, max_steps: int) -> dict[str, float]:
    """Mean seconds for `copy()`, over every position of one game. A suspended action has to be played again."""
    match, rng = tablewright.new(game, seed=0, demo=True), Random(0)
    costs: dict[str, list[float]] = {}
    for _ in range(max_steps):
        if not (waiting := match.waiting):
            break
        began = time.perf_counter()
        match.copy()
        spent = time.perf_counter() - began
        costs.setdefault("during an action" if match.suspended else "between actions", []).append(spent)
        seat = rng.choice(waiting)
        match.play(seat, *random_move(match.moves(seat), rng))
    return {when: sum(times) / len(times) for when, times in costs.items()}


@click.command()
@click.argument("games", nargs=-1, type=click.Choice(game_ids()))
@click.option("--seconds", type=click.FloatRange(0.1), default=5.0, show_default=True, help="For each game.")
@click.option("--max-steps", type=click.IntRange(1), default=1000, show_default=True, help="Stop a game here.")
def main(games: tuple[str, ...], seconds: float, max_steps: int) -> None:
    for game in games or game_ids():
        rate, mix = random_play(game, seconds, max_steps)
        print(f"{game}: {rate:,.0f} random steps a second ({mix.total():,} steps)")
        print("  offers:", ", ".join(f"{offer} {times / mix.total():.1%}" for offer, times in mix.most_common()))
        print("  copy():", ", ".join(f"{s * 1e6:.0f} µs {when}" for when, s in copy_costs(game, max_steps).items()))


if __name__ == "__main__":
    main()
