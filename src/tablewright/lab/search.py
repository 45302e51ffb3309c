"""The `search` bot: Monte Carlo search over imagined matches. It knows a game only through its `Study`.

Rollouts are dear, so it makes few and short ones. Every idea meets the same worlds and the same dice, the dice are
spread evenly over their faces, and the worse half of the ideas is dropped after each round.
"""

import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

import msgspec

from tablewright.engine.cup import Cup
from tablewright.engine.journal import Saved
from tablewright.engine.log import Seat, counted, in_words
from tablewright.engine.match import Match
from tablewright.engine.offers import Move, random_move
from tablewright.engine.refusals import Illegal, shown
from tablewright.engine.study import study_of
from tablewright.registry import find_game

TABLE_SECONDS = 1.5
_HORIZON = 40
_STRATA = 10
# How much better an idea must look, besides a share of its standard error, to displace the `rules` bot's move.
_MARGIN, _DOUBT = 0.01, 0.5


class Level(NamedTuple):
    """`steps` is how many it may imagine for one decision; `slips` is how often it plays at random."""

    label: str
    steps: int
    slips: float = 0.0


LEVELS = {
    "easy": Level("Easy", 0, 0.3),
    "normal": Level("Normal", 0),
    "hard": Level("Hard", 400),
    "hardest": Level("Hardest", 1500),
}


class Advice(NamedTuple):
    move: Move
    reason: str


@lru_cache(maxsize=4096)
def _spread(seed: int) -> tuple[float, ...]:
    rng = Random(seed)
    return tuple((n + rng.random()) / _STRATA for n in rng.sample(range(_STRATA), _STRATA))


class _EvenCup(Cup):
    """Over ten worlds in a row, the n-th die falls once in each tenth of its faces."""

    world: int = 0

    def face(self, sides: int) -> int:
        self.thrown += 1
        batch, place = divmod(self.world, _STRATA)
        return int(_spread(hash((self.seed or 0, batch, self.thrown)))[place] * sides) + 1


class _Idea:
    def __init__(self, move: Move) -> None:
        self.move = move
        self.values: list[float] = []
        self.parts: Counter[str] = Counter()
        # It has met no die or secret so far, so more rollouts would tell little.
        self.steady = True

    def add(self, parts: Mapping[str, float]) -> None:
        self.values.append(sum(parts.values()))
        self.parts.update(parts)

    @property
    def mean(self) -> float:
        return fmean(self.values)

    def part(self, name: str) -> float:
        return self.parts[name] / len(self.values)

    def doubt(self, rival: "_Idea") -> float:
        """The standard error of the gap between the two."""
        if len(self.values) == len(rival.values) > 1:
            return stdev(a - b for a, b in zip(self.values, rival.values, strict=True)) / sqrt(len(self.values))
        return sqrt(sum(stdev(one.values) ** 2 / len(one.values) for one in (self, rival) if len(one.values) > 1))


class _Search:
    def __init__(self, known: Match[Any], seat: Seat, seed: int, steps: int, deadline: float) -> None:
        self.known, self.seat, self.seed, self.steps, self.deadline = known, seat, seed, steps, deadline
        self.study = study_of(known.game)
        # Worlds differ in their secrets, so a move is judged by what it changes in each.
        self.before: dict[int, Mapping[str, float]] = {}

    @property
    def spent(self) -> bool:
        return self.steps <= 0 or time.monotonic() > self.deadline

    def rollout(self, idea: _Idea, number: int) -> None:
        world, rng = self.known.imagine(self.seat, self.seed + number), Random(self.seed + number)
        world.use(_EvenCup(self.seed, world=number))
        if number not in self.before:
            self.before[number] = self.study.standing(world.state, self.seat)
        self.steps -= 1
        steps = [world.play(self.seat, *idea.move)]
        for _ in range(_HORIZON):
            if not (waiting := world.waiting) or (
                not world.suspended and self.study.settled(self.known.state, world.state)
            ):
                break
            if time.monotonic() > self.deadline:
                return
            self.steps -= 1
            move = world.game.advise(world.state, waiting[0], world.moves(waiting[0]), rng)
            steps.append(world.play(waiting[0], *move))
        idea.steady &= not any(step.exposes for step in steps)
        before, after = self.before[number], self.study.standing(world.state, self.seat)
        idea.add({name: after.get(name, 0) - before.get(name, 0) for name in {**before, **after}})

    def weigh(self, ideas: list[_Idea]) -> None:
        """Successive halving. The first idea is the `rules` bot's, and stays in to the end."""
        usual, running, number, rounds = ideas[0], list(ideas), 0, 4
        while len(running) > 1 and (not number or not all(idea.steady for idea in running)):
            for idea in [idea for idea in running if not number or not idea.steady]:
                if self.spent:
                    return
                # An idea that was legal in one imagined world need not be in the next.
                with suppress(Illegal):
                    self.rollout(idea, number)
            running = [idea for idea in running if len(idea.values) > number or (idea.values and idea.steady)]
            number += 1
            if usual not in running:
                return
            if number == rounds:
                best = max(running, key=lambda idea: idea.mean)
                rivals = sorted(running[1:], key=lambda idea: -idea.mean)[: max(1, len(running) // 2)]
                running[1:] = [idea for idea in rivals if idea.mean + 2.5 * idea.doubt(best) >= best.mean]
                if (
                    best is not usual
                    and running[1:] == [best]
                    and best.mean - usual.mean > 3 * best.doubt(usual)
                    and number >= _STRATA
                ):
                    return
                rounds = _STRATA if number < _STRATA else number + _STRATA


def _label(known: Match[Any], seat: Seat, move: Move) -> str:
    return next(offer.label for offer in known.moves(seat) if offer.id == move.offer)


def _reason(known: Match[Any], seat: Seat, best: _Idea, tried: list[_Idea]) -> str:
    others = [idea for idea in tried if idea is not best]
    rival = max([idea for idea in others if idea.move.offer != best.move.offer] or others, key=lambda idea: idea.mean)
    gains = sorted(((best.part(name) - rival.part(name), name) for name in best.parts), reverse=True)
    named = [name for gain, name in gains[:2] if gain > max(_MARGIN, gains[0][0] / 3)]
    alike = rival.move.offer == best.move.offer
    other = "the next best choice" if alike else f"“{_label(known, seat, rival.move)}”"
    looked = f"I tried {counted(len(tried), 'move')} in {counted(sum(len(i.values) for i in tried), 'imagined game')}."
    if not named or best.mean <= rival.mean:
        return f"There is little between this and {other}. {looked}"
    return f"It does more for {in_words(named)} than {other}. {looked}"


def think(match: Match[Any], seat: Seat, rng: Random, level: Level, seconds: float = inf) -> Advice:
    """With no time limit, the answer depends only on `rng` and on what `seat` can know."""
    deadline, study = time.monotonic() + seconds, study_of(match.game)
    if (usual := match.suggest(seat, rng)) is None:
        raise Illegal("That seat has nothing to decide just now.")
    by_rote = Advice(usual, "It is what the rules of thumb choose here.")
    if match.disputed or match.rolling or not (level.steps or level.slips):
        return by_rote
    known = match.imagine(seat, rng.getrandbits(32))
    offers = [offer for offer in known.moves(seat) if offer.question.possible]
    if not offers or not study.standing(known.state, seat):
        return by_rote
    if not level.steps:
        return Advice(random_move(offers, rng), "It is a whim.") if rng.random() < level.slips else by_rote
    moves = {msgspec.json.encode(move): move for move in (usual, *study.ideas(known.state, seat, offers, rng))}
    if len(moves) == 1:
        return by_rote
    ideas = [_Idea(move) for move in moves.values()]
    _Search(known, seat, rng.getrandbits(32), level.steps, deadline).weigh(ideas)
    tried, first = [idea for idea in ideas if idea.values], ideas[0]
    if len(tried) < 2 or not first.values:
        return by_rote
    most = max(len(idea.values) for idea in tried)
    finalists = [idea for idea in tried if idea is first or idea.steady or len(idea.values) >= max(2, most - 1)]
    best = max(finalists, key=lambda idea: idea.mean - (idea is not first) * (_MARGIN + _DOUBT * idea.doubt(first)))
    return Advice(best.move, _reason(known, seat, best, tried))


def ponder(saved: bytes, seat: Seat, level: str, seed: int, seconds: float = TABLE_SECONDS) -> Advice:
    """`think`, for another process. `saved` is the JSON of `match.save()`."""
    began = time.monotonic()
    if level not in LEVELS:
        raise Illegal(f"There is no level {shown(level)}; the levels are {', '.join(LEVELS)}.")
    stored = msgspec.json.decode(saved, type=Saved)
    match = Match.load(find_game(stored.game), stored)
    return think(match, seat, Random(seed), LEVELS[level], seconds - (time.monotonic() - began))
