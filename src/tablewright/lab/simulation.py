"""Playing many games with bots. The seed and the arguments decide the result."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from msgspec import Struct, field

from tablewright.engine.match import Match
from tablewright.engine.questions import Json
from tablewright.hosting import archive
from tablewright.lab.bots import find_bot
from tablewright.registry import find_game


class Job(Struct):
    game: str
    seed: int
    bots: Sequence[str] = ("random",)
    max_steps: int = 1000
    options: Json = None
    save: Path | None = None


class Outcome(Struct):
    """`winners` are places in the job's list of bots; None if the game was stopped unfinished."""

    steps: int
    winners: list[int] | None
    mix: Counter[str]


class Totals(Struct):
    wins: list[int]
    games: int = 0
    steps: int = 0
    seconds: float = 0.0
    draws: int = 0
    unfinished: int = 0
    mix: Counter[str] = field(default_factory=Counter)


def play_game(job: Job, number: int) -> Outcome:
    """Bots are dealt to the seats in rotation, starting one further on in each game."""
    game, rng = find_game(job.game), Random(f"{job.seed}:{number}")
    match = Match.begin(game, seed=rng.getrandbits(53), demo=True, options=job.options)
    dealt = {seat: (index + number) % len(job.bots) for index, seat in enumerate(match.seats)}
    bots = {seat: find_bot(job.bots[index]) for seat, index in dealt.items()}
    start, moments = match.save(), []
    taken: list[str] = []
    while len(taken) < job.max_steps and (waiting := match.waiting):
        seat = waiting[int(rng.random() * len(waiting))]
        offer, answer = bots[seat](match, seat, rng)
        step = match.play(seat, offer, answer)
        taken.append(offer)
        if job.save is not None:
            moments.append(archive.Moment(step.events, step.entries))
    if job.save is not None:
        record = archive.Archive(archive.FORMAT, game.id, start, match.opening, moments, match.save())
        record.write(job.save / f"{game.id}-{job.seed}-{number + 1:04}.json")
    winners = game.winners(match.state) if match.over else None
    return Outcome(len(taken), None if winners is None else sorted({dealt[seat] for seat in winners}), Counter(taken))


def simulate(job: Job, numbers: Iterable[int]) -> Totals:
    for name in job.bots:
        find_bot(name)
    if job.save is not None:
        job.save.mkdir(parents=True, exist_ok=True)
    totals, began = Totals([0] * len(job.bots)), time.perf_counter()
    for number in numbers:
        outcome = play_game(job, number)
        totals.games += 1
        totals.steps += outcome.steps
        totals.mix += outcome.mix
        totals.unfinished += outcome.winners is None
        totals.draws += outcome.winners == []
        for place in outcome.winners or ():
            totals.wins[place] += 1
    totals.seconds = time.perf_counter() - began
    return totals
