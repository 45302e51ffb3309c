"""The Drowned Earth, or any game whose `Study` can observe, as a PettingZoo environment."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any, ClassVar

import msgspec
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from tablewright.engine.log import Seat
from tablewright.engine.match import Match
from tablewright.engine.offers import Move, Offer
from tablewright.engine.places import Path, Point
from tablewright.engine.questions import Form, Json, OneOf
from tablewright.engine.refusals import Illegal
from tablewright.engine.study import study_of
from tablewright.registry import find_game

MOST_MOVES = 64
_SAMPLES = 4


def _answers(offer: Offer, rng: Random) -> Iterator[Json]:
    question = offer.question
    if isinstance(question, OneOf):
        yield from (option.id for option in question.options)
    elif isinstance(question, Point):
        yield from (list(place) for _, place in question.sensible())
    elif isinstance(question, Path):
        yield from ([list(place) for place in path] for _, path in question.sensible())
    elif isinstance(question, Form) and isinstance(choice := question.fields.get("choice"), OneOf):
        yield from ({"choice": option.id} for option in choice.options)
    else:
        yield from (question.sample(rng) for _ in range(_SAMPLES))


def _legal(offer: Offer, rng: Random) -> Iterator[Move]:
    for answer in _answers(offer, rng):
        try:
            offer.question.parse(answer)
        except Illegal:
            continue
        yield Move(offer.id, answer)


def listed_moves(offers: Sequence[Offer], rng: Random) -> list[Move]:
    """Up to `MOST_MOVES` different legal moves. The offers take turns, so that none is crowded out."""
    turns = chain.from_iterable(zip_longest(*(_legal(offer, rng) for offer in offers if offer.question.possible)))
    return list(islice({msgspec.json.encode(move): move for move in turns if move}.values(), MOST_MOVES))


class Environment(AECEnv):  # type: ignore[misc]
    """Action n is the n-th of `moves`. An observation is the position, and then a row of figures for each move."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "tablewright_v1",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, game: str, options: Mapping[str, Json] | None, setup: Json, render_mode: str | None) -> None:
        super().__init__()
        self.game, self.options, self.setup, self.render_mode = find_game(game), dict(options or {}), setup, render_mode
        self.study, self.rng = study_of(self.game), Random()
        self.match = Match.begin(self.game, seed=0, demo=True, options=self.options, setup=setup)
        self.possible_agents = self.match.seats
        seat, state = self.match.waiting[0], self.match.state
        self.row = len(self.study.describe(state, seat, listed_moves(self.match.moves(seat), self.rng)[0]))
        if not (position := len(self.study.observe(state, seat))):
            raise Illegal(f"{self.game.title} has no learning environment.")
        self.size = position + MOST_MOVES * self.row
        self.action_spaces = {seat: spaces.Discrete(MOST_MOVES) for seat in self.possible_agents}
        self.observation_spaces = {seat: self._observation_space() for seat in self.possible_agents}

    def _observation_space(self) -> Any:
        figures, mask = spaces.Box(-1, 1, (self.size,), np.float32), spaces.Box(0, 1, (MOST_MOVES,), np.int8)
        return spaces.Dict({"observation": figures, "action_mask": mask})

    def observation_space(self, agent: Seat) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: Seat) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        self.rng = self.rng if seed is None else Random(seed)
        seed = self.rng.getrandbits(53)
        self.match = Match.begin(self.game, seed=seed, demo=True, options=self.options, setup=self.setup)
        self.agents, self.steps = list(self.possible_agents), 0
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0), dict.fromkeys(self.agents, 0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[Seat, dict[str, Any]] = {seat: {} for seat in self.agents}
        self._turn()

    def _turn(self) -> None:
        self.agent_selection = self.match.waiting[0]
        self.moves = listed_moves(self.match.moves(self.agent_selection), self.rng)

    def observe(self, agent: Seat) -> dict[str, Any]:
        view, moves = self.game.seen_by(self.match.state, agent), self.moves * (agent == self.agent_selection)
        numbers = [*self.study.observe(view, agent), *(n for m in moves for n in self.study.describe(view, agent, m))]
        figures = np.zeros(self.size, np.float32)
        figures[: len(numbers)] = np.clip(numbers, -1, 1)
        return {"observation": figures, "action_mask": (np.arange(MOST_MOVES) < len(moves)).astype(np.int8)}

    def step(self, action: int | None) -> None:
        seat = self.agent_selection
        if self.terminations[seat] or self.truncations[seat]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self.moves):
            raise Illegal(f"Action {action} is masked: there are {len(self.moves)} moves just now.")
        self.match.play(seat, *self.moves[action])
        self.steps += 1
        if self.match.over:
            winners = self.game.winners(self.match.state) or ()
            self.rewards = {one: (1 if one in winners else -1) if winners else 0 for one in self.agents}
            self.terminations, self.moves = dict.fromkeys(self.agents, True), []
            self._accumulate_rewards()
        elif self.steps >= self.study.most_steps:
            self.truncations, self.moves = dict.fromkeys(self.agents, True), []
        else:
            self._turn()

    def render(self) -> str | None:
        lines = (f"{number}: {move.offer} {move.answer or ''}" for number, move in enumerate(self.moves))
        return "\n".join([f"{self.agent_selection} to move", *lines]) if self.render_mode else None

    def close(self) -> None:
        self.moves = []


def make(game: str, options: Mapping[str, Json] | None, setup: Json, render_mode: str | None) -> Any:
    return wrappers.OrderEnforcingWrapper(Environment(game, options, setup, render_mode))
