"""The Council of Oracles chooses where the episode's story will be."""

from __future__ import annotations

from collections import Counter
from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Seat, counted, in_words, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Json, OneOf, Option, Question, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth import land
from tablewright.games.to_serve_the_earth.hexes import MapProblem
from tablewright.games.to_serve_the_earth.state import Mission, Phase, World
from tablewright.games.to_serve_the_earth.words import PROSE

FEWEST_PROBLEMS, MOST_PROBLEMS = 2, 5


def open_council(world: World) -> None:
    world.enter(Phase.COUNCIL, world.after(world.gm)[:-1])
    world.casts, world.chapter = [], world.chapter + 1
    tell(Kind.HEADING, f"Episode {world.episode}: the council", rule="council")


def problems_near(world: World, at: str) -> list[tuple[str, MapProblem]]:
    return [(near, problem) for near in world.atlas.around[at] for problem in land.peek(world, near).problems]


def clusters(world: World) -> dict[str, int]:
    """How many map problems are on or beside each hex that has any."""
    counts: dict[str, int] = {}
    around = world.atlas.around
    for at, hex_ in world.hexes.items():
        for near in around[at] if hex_.problems else ():
            counts[near] = counts.get(near, 0) + len(hex_.problems)
    return counts


def candidates(world: World) -> dict[str, int]:
    """Where no hex has the right number of problems near it, any with some will do, or else Zero Prime."""
    allowed = {at: n for at, n in clusters(world).items() if world.gm not in land.peek(world, at).claims}
    fitting = {at: n for at, n in allowed.items() if FEWEST_PROBLEMS <= n <= MOST_PROBLEMS}
    return fitting or allowed or {world.capital: 0}


def cautions(world: World, at: str) -> list[str]:
    """About whoever holds the hex, or the land that its map problems are in."""
    places = at, *(near for near, _ in problems_near(world, at))
    owners = [world.players[seat] for seat in world.order if any(seat in land.peek(world, p).claims for p in places)]
    return [
        *(f"{owner.title} is the GM's faction" for owner in owners if owner.seat == world.gm),
        *(f"{owner.title} passed, so its trouble cannot be resolved" for owner in owners if owner.passed),
        *(f"{owner.title} has been helped already" for owner in owners if owner.helped),
    ]


def _where(world: World, initial: str | None = None) -> OneOf[str]:
    def why_not(answer: Json) -> Illegal:
        if world.gm in land.peek(world, str(answer)).claims:
            return Illegal("The story cannot be set in land that the GM controls.", "council")
        return Illegal(
            f"Choose a hex with {FEWEST_PROBLEMS} to {MOST_PROBLEMS} map problems on or beside it.", "council"
        )

    options = [Option(at, f"{at}: {count} near", at, at) for at, count in candidates(world).items()]
    return OneOf("Which territory?", options, initial=initial, why_not=why_not)


def _vote(world: World, seat: Seat, at: str = "") -> None:
    world.pending.remove(seat)
    if at:
        world.votes[seat] = at
        tell(Kind.DETAIL, world.players[seat].ref, " votes for ", world.place(at), ".", by=seat)


def favourite(world: World) -> str | None:
    return next((at for at, _ in Counter(world.votes.values()).most_common(1)), None)


def _decision_form(world: World) -> Form[dict[str, Any]]:
    def check(answer: dict[str, Any]) -> None:
        if answer["partial"]:
            raise Illegal("Choose a territory whose trouble does not bear directly on your faction.", "council")

    fields: dict[str, Question[Any]] = {
        "at": _where(world, favourite(world)),
        "story": Text("What do the Oracles know?", PROSE, True, 3, hint="keep your own faction in the background"),
        "partial": Flag("This trouble affects my faction directly"),
    }
    return Form("", fields, dict, check)


def _decide(world: World, answer: dict[str, Any]) -> None:
    at, near = answer["at"], problems_near(world, answer["at"])
    world.mission = Mission(at, answer["story"], [problem.id for _, problem in near])
    world.enter(Phase.CASTING, world.after(world.gm)[:-1])
    about = f", with {counted(len(near), 'map problem')} and Threat {threat(world)}."
    tell(Kind.EVENT, "The Oracles turn to ", world.place(at), about, by=world.gm, rule="council")
    if warnings := cautions(world, at):
        tell(Kind.DETAIL, f"Take note: {in_words(warnings)}.", rule="council")
    if answer["story"]:
        tell(Kind.STORY, answer["story"], by=world.gm)


def mission_problems(world: World) -> list[tuple[str, MapProblem]]:
    if (mission := world.mission) is None:
        return []
    return [(at, problem) for at, problem in problems_near(world, mission.at) if problem.id in mission.problems]


def threat(world: World) -> int:
    return max((problem.threat for _, problem in mission_problems(world)), default=1)


def offers(world: World, seat: Seat) -> list[Offer]:
    if seat == world.gm:
        run, form, hint = partial(_decide, world), partial(_decision_form, world), "You have the last word."
        return [Offer("decide", "Choose the story", run, form, hint=hint, rule="council")]
    if seat not in world.pending:
        return []
    vote, hint = partial(_vote, world, seat), "Where should the robots go? The GM has the last word."
    return [
        Offer("vote", "Vote", vote, partial(_where, world), hint=hint, rule="council"),
        Offer("abstain", "Abstain", vote, role=Role.PASS, weight=0.2),
    ]
