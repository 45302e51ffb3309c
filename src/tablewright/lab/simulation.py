"""Playing one game with bots. The job and the game's number decide the result."""

import gc
import traceback
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from msgspec import Struct, field

from tablewright.engine.journal import Saved, Step
from tablewright.engine.log import Seat
from tablewright.engine.match import Match
from tablewright.engine.offers import Move
from tablewright.engine.questions import Json
from tablewright.engine.study import Fixture, study_of
from tablewright.lab.bots import find_bot, source_of
from tablewright.registry import find_game

CRASHES = Path("crashes")
_STEPS_A_TURN = 500
_MOST_UNCOLLECTED = 50_000


class Job(Struct):
    """One setting. `sources` holds the files of bots of one's own; `label` and `suffix` tell it from the others."""

    game: str
    seed: int
    bots: Sequence[str] = ("random",)
    max_steps: int | None = None
    options: Mapping[str, Json] | None = None
    save: Path | None = None
    crews: Sequence[str] = ()
    seats: int | None = None
    turns: int | None = None
    sources: Mapping[str, str | None] = field(default_factory=dict)
    label: str = ""
    suffix: str = ""

    def fixtures(self) -> Sequence[Fixture]:
        return study_of(find_game(self.game)).fixtures(self.options or {}, self.crews)

    def fixture(self, fixtures: Sequence[Fixture], number: int) -> Fixture:
        """Each is kept until every bot has had every seat."""
        return fixtures[number // len(self.bots) % len(fixtures)]

    def checked(self) -> "Job":
        """Refuse an unknown bot, option or crew before anything is played."""
        game, sources = find_game(self.game), {name: source_of(name) for name in self.bots}
        for name in self.bots:
            find_bot(name, sources[name])
        game.options().parse(dict(self.options or {}))
        for one in self.fixtures()[: None if self.crews else 1]:
            Match.begin(game, seed=0, seats=self.seats, options=one.options, setup=one.setup)
        return msgspec.structs.replace(self, sources=sources)


class Outcome(Struct):
    """`dealt` gives each seat's place in the list of bots. `winners` is None if the game was stopped, or crashed."""

    number: int
    scenario: str = ""
    crews: Mapping[Seat, str] = field(default_factory=dict)
    dealt: dict[Seat, int] = field(default_factory=dict)
    steps: int = 0
    winners: list[Seat] | None = None
    mix: Counter[str] = field(default_factory=Counter)
    measures: dict[str, float] = field(default_factory=dict)
    crash: str = ""
    # File endings and contents. They come back with the result, since a worker may be on another machine.
    files: dict[str, bytes] = field(default_factory=dict)

    @property
    def result(self) -> str:
        return "crashed" if self.crash else "unfinished" if self.winners is None else "won" if self.winners else "draw"


def _archive(start: Saved, match: Match[Any], steps: Sequence[Step]) -> bytes:
    from tablewright.hosting.archive import FORMAT, Archive, Moment

    moments = [Moment(step.events, step.entries) for step in steps]
    return msgspec.json.encode(Archive(FORMAT, start.game, start, match.opening, moments, match.save()))


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Games make a great many objects and hardly any cycles, so the garbage collector can wait for more of them."""
    usual = gc.get_threshold()
    gc.set_threshold(_MOST_UNCOLLECTED)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@seldom_collecting()
def play(job: Job, fixture: Fixture, number: int) -> Outcome:
    """Bots are dealt to the seats in rotation, starting one further on in each game. It writes nothing."""
    # Random play needs no record. A game that crashes is played again, the same, to make one.
    hurried = job.save is None and set(job.bots) == {"random"}
    outcome = _play(job, fixture, number, hurried)
    return _play(job, fixture, number, False) if hurried and outcome.crash else outcome


def _play(job: Job, fixture: Fixture, number: int, hurried: bool) -> Outcome:
    game, rng = find_game(job.game), Random(f"{job.seed}:{number}")
    study, outcome = study_of(game), Outcome(number, fixture.scenario, fixture.crews)
    most = job.max_steps or max(study.most_steps, (job.turns or 0) * _STEPS_A_TURN)
    steps: list[Step] = []
    taken: list[str] = []
    start, seat, move = None, "", None
    try:
        seed = rng.getrandbits(53)
        match = Match.begin(game, seed=seed, demo=True, seats=job.seats, options=fixture.options, setup=fixture.setup)
        start = None if hurried else match.save()
        outcome.dealt = {seat: (index + number) % len(job.bots) for index, seat in enumerate(match.seats)}
        bots = {seat: find_bot(job.bots[n], job.sources.get(job.bots[n])) for seat, n in outcome.dealt.items()}
        if hurried:
            taken = match.rush(rng, most, job.turns)
        for _ in range(most - len(taken)):
            if not (waiting := match.waiting):
                if not match.over:
                    raise RuntimeError("A dead end: the game is not over, and nobody is waited for.")
                break
            if job.turns is not None and game.chapter(match.state) > job.turns:
                break
            seat = waiting[int(rng.random() * len(waiting))]
            move = bots[seat](match, seat, rng)
            steps.append(match.play(seat, move.offer, move.answer))
            taken.append(move.offer)
            move = None
        outcome.measures = dict(study.measures(match.state))
        outcome.winners = list(game.winners(match.state) or ()) if match.over else None
    except (Exception, SystemExit) as error:
        outcome.crash = f"{type(error).__name__}: {error}".splitlines()[0]
        outcome.files[".txt"] = _crash_note(len(steps), seat, move).encode(errors="replace")
    outcome.steps = len(taken)
    for offer, times in Counter(taken).items():
        outcome.mix[offer.partition(":")[0]] += times
    if start is not None and (job.save is not None or outcome.crash):
        outcome.files[".json"] = _archive(start, match, steps)
    return outcome


def _crash_note(steps: int, seat: Seat, move: Move | None) -> str:
    doing = f"{seat} played {move.offer!r} with {move.answer!r}" if move else "no move was being played"
    return f"After {steps} steps, {doing}.\n\n{traceback.format_exc()}"


def keep(job: Job, outcome: Outcome) -> None:
    name = f"{job.game}-{job.seed}-{outcome.number + 1:04}{job.suffix}{'-crash' * bool(outcome.crash)}"
    for ending, data in outcome.files.items():
        (folder := job.save or CRASHES).mkdir(parents=True, exist_ok=True)
        (folder / f"{name}{ending}").write_bytes(data)
