"""The Drowned Earth in the lab."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from random import Random

import msgspec

from tablewright.engine.log import Seat
from tablewright.engine.offers import Move, Offer
from tablewright.engine.questions import Json
from tablewright.engine.refusals import Illegal, shown
from tablewright.engine.study import Fixture, Study
from tablewright.games.drowned_earth import prospects, senses
from tablewright.games.drowned_earth.crews import SHIPPED, read_crew, shipped
from tablewright.games.drowned_earth.ideas import ideas
from tablewright.games.drowned_earth.options import FIRST_GAME
from tablewright.games.drowned_earth.profiles import Crew
from tablewright.games.drowned_earth.state import SEATS, Battle, Place, Scenario

_SCENARIOS = [scenario.value for scenario in Scenario if scenario is not Scenario.SKIRMISH]
_OWN = SHIPPED[:4]


def _crew(name: str) -> Crew:
    if name in SHIPPED:
        return shipped(name)
    if not Path(name).is_file():
        raise Illegal(f"There is no crew or crew file {shown(name)}; the crews are {', '.join(_OWN)}.")
    return read_crew(name)


def _pairings(names: Sequence[str]) -> list[tuple[Crew, Crew]]:
    """With none named, each shipped crew meets itself. Several meet one another, from both seats."""
    crews = [_crew(name) for name in names or _OWN]
    if len(names) < 2:
        return [(crew, crew) for crew in crews]
    # Wins are counted by name, and a crew is often tried against an edited copy of itself.
    if len({crew.name for crew in crews}) < len(set(names)):
        crews = [msgspec.structs.replace(c, name=Path(n).name[-40:]) for c, n in zip(crews, names, strict=True)]
    return [pair for one, two in combinations(crews, 2) for pair in ((one, two), (two, one))]


class BattleStudy(Study[Battle]):
    most_steps = 4000

    def fixtures(self, options: Mapping[str, Json], crews: Sequence[str]) -> Sequence[Fixture]:
        scenarios = [options["scenario"]] if options.get("scenario") else _SCENARIOS
        if any(seat in options for seat in SEATS) or scenarios == [FIRST_GAME]:
            if crews:
                raise Illegal("These options already choose the crews, so leave out --crews.")
            return [Fixture({**options, "scenario": one}, None, str(one)) for one in scenarios]
        pairs = _pairings(crews)
        # Both lists advance together, so that a short run sees much of each, and a whole round every combination.
        order = [
            (n % len(scenarios), (n // len(scenarios) + n % len(scenarios)) % len(pairs))
            for n in range(len(scenarios) * len(pairs))
        ]
        return [
            Fixture(
                {**options, "scenario": scenarios[s]},
                {"crews": dict(zip(SEATS, msgspec.to_builtins(pairs[p]), strict=True))},
                str(scenarios[s]),
                {seat: crew.name for seat, crew in zip(SEATS, pairs[p], strict=True)},
            )
            for s, p in order
        ]

    def standing(self, state: Battle, seat: Seat) -> Mapping[str, float]:
        return prospects.standing(state, seat) if state.turn else {}

    def ideas(self, state: Battle, seat: Seat, offers: Sequence[Offer], rng: Random) -> Sequence[Move]:
        return list(ideas(state, seat, offers, rng))

    def settled(self, start: Battle, state: Battle) -> bool:
        return not state.active or (state.active, state.turn) != (start.active, start.turn)

    def observe(self, state: Battle, seat: Seat) -> Sequence[float]:
        return senses.observe(state, seat)

    def describe(self, state: Battle, seat: Seat, move: Move) -> Sequence[float]:
        return senses.describe_move(state, move)

    def measures(self, state: Battle) -> Mapping[str, float]:
        red, blue = (state.sides[seat].score for seat in SEATS)
        letters = [state.sides[seat].letter for seat in state.winners or ()]
        return {
            "Player A's share of wins": float(letters == ["A"]) if letters else 0.5,
            "Turns": state.turn,
            "VP scored": red + blue,
            "Margin in VP": abs(red - blue),
            "Models Taken Out": sum(model.place is Place.TAKEN_OUT for model in state.models.values()),
        }
