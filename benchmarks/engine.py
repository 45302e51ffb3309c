"""Random play on one core, beside Catanatron: `python benchmarks/engine.py [GAME]...`, with the `bench` extra.

Each game takes turns with Catanatron, so that a machine whose speed drifts treats both alike.
"""

import gc
import random
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count

import click

import tablewright
from tablewright.engine.offers import random_move
from tablewright.lab.simulation import Job, play, seldom_collecting
from tablewright.registry import game_ids

ROUNDS = 20
Games = Iterator[Counter[str]]


def catanatron() -> Games:
    from catanatron import Color, Game, RandomPlayer

    random.seed(0)
    for seed in count(1):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        yield Counter(action=len(game.state.actions))


def ours(game: str, max_steps: int) -> Games:
    """How often each offer was taken, game by game. Setting up is timed, and its steps are not counted."""
    job = Job(game, 0, max_steps=max_steps)
    fixtures = job.fixtures()
    for number in count():
        outcome = play(job, job.fixture(fixtures, number), number)
        assert not outcome.crash, outcome.crash
        yield outcome.mix


class Tally:
    def __init__(self, games: Games) -> None:
        self.games, self.mix, self.played, self.seconds = games, Counter[str](), 0, 0.0
        for _ in range(3):
            next(games)

    def run(self, seconds: float) -> None:
        began = time.process_time()
        while time.process_time() - began < seconds:
            self.mix += next(self.games)
            self.played += 1
        self.seconds += time.process_time() - began

    @property
    def rate(self) -> float:
        return self.mix.total() / self.seconds


def copy_costs(game: str, max_steps: int) -> dict[str, float]:
    """Mean seconds for `copy()`, over every position of one game. A suspended action has to be played again."""
    match, rng = tablewright.new(game, seed=0, demo=True), random.Random(0)
    costs: dict[str, list[float]] = {}
    for _ in range(max_steps):
        if not (waiting := match.waiting):
            break
        began = time.process_time()
        match.copy()
        spent = time.process_time() - began
        costs.setdefault("during an action" if match.suspended else "between actions", []).append(spent)
        seat = rng.choice(waiting)
        match.play(seat, *random_move(match.moves(seat), rng))
    return {when: sum(times) / len(times) for when, times in sorted(costs.items())}


def memory(start: Callable[[], Games], batches: int = 4, size: int = 100) -> list[float]:
    """The peak of Python's allocations, in MB, during each of several batches of games."""
    games, peaks = start(), []
    tracemalloc.start()
    for _ in range(batches):
        tracemalloc.reset_peak()
        for _ in range(size):
            next(games)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
    tracemalloc.stop()
    return peaks


@click.command()
@click.argument("games", nargs=-1, type=click.Choice(game_ids()))
@click.option("--seconds", type=click.FloatRange(0.1), default=30.0, show_default=True, help="For each game.")
@click.option("--max-steps", type=click.IntRange(1), default=1000, show_default=True, help="Stop a game here.")
@click.option("--memory", "weigh", is_flag=True, help="Also give the peak memory of four batches of 100 games.")
def main(games: tuple[str, ...], seconds: float, max_steps: int, weigh: bool) -> None:
    for game in games or game_ids():
        own, peer = Tally(ours(game, max_steps)), Tally(catanatron())
        for _ in range(ROUNDS):
            with seldom_collecting():
                own.run(seconds / ROUNDS)
            # Otherwise Catanatron's collections would have to look through our caches, and it would seem slower.
            gc.freeze()
            peer.run(seconds / ROUNDS / 2)
            gc.unfreeze()
        print(f"{game}: {own.rate / peer.rate:.2f} × Catanatron ({own.rate:,.0f} steps a second to {peer.rate:,.0f})")
        print(f"  {own.played / own.seconds:.1f} games a second, of {own.mix.total() / own.played:.0f} steps")
        print("  offers:", ", ".join(f"{offer} {n / own.mix.total():.0%}" for offer, n in own.mix.most_common(8)))
        print("  copy():", ", ".join(f"{s * 1e6:.0f} µs {when}" for when, s in copy_costs(game, max_steps).items()))
        if weigh:
            print("  peak MB:", ", ".join(f"{peak:.1f}" for peak in memory(lambda: ours(game, max_steps))))  # noqa: B023


if __name__ == "__main__":
    main()
