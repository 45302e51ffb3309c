"""The end of an episode: what was resolved, Good Consequences, and the Story Card."""

from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, Number, Option, Question, SomeOf, Text
from tablewright.games.to_serve_the_earth import attempts, consequences, council, land
from tablewright.games.to_serve_the_earth.ledger import post
from tablewright.games.to_serve_the_earth.rotation import GM_PAY
from tablewright.games.to_serve_the_earth.state import Mission, Phase, Story, World
from tablewright.games.to_serve_the_earth.words import PROSE, because, steps

_SHOWING = {1: "Did badly", 2: "Middling, or did well and lost", 3: "Did well and won"}


def _form(world: World) -> Form[dict[str, Any]]:
    open_to_it = [(at, problem) for at, problem in council.mission_problems(world) if not land.shielded(world, at)]
    why_not = because("Only this story's problems can be resolved, and none in the land of a player who passed.", "gm")
    options = [Option(problem.id, f"{problem.text} ({at})", (at, problem)) for at, problem in open_to_it]
    fields: dict[str, Question[Any]] = {
        "synopsis": Text("What happened?", PROSE, optional=True, lines=3),
        "resolved": SomeOf("Which map problems are resolved?", options, why_not=why_not),
    }
    for robot in () if world.options.no_consequences else attempts.cast_of(world):
        dice: dict[str, Question[Any]] = {
            "showing": Number(f"Good Consequence dice for {robot.name}", 1, 3, default=2, usual=_SHOWING),
            "roleplay": steps("More for roleplay", 0, 2, "advancement"),
            "daring": steps("More for daring", 0, 2, "advancement"),
        }
        fields[robot.seat] = Form("", dice, lambda **given: sum(given.values()))
    return Form("", fields, dict)


async def _close(world: World, mission: Mission, answer: dict[str, Any]) -> None:
    director, cast = world.players[world.gm], attempts.cast_of(world)
    helped = [seat for seat in world.order if any(seat in world.hexes[at].claims for at, _ in answer["resolved"])]
    for at, problem in answer["resolved"]:
        land.resolve(world, at, problem)
    for seat in helped:
        world.players[seat].helped = True
    if answer["synopsis"]:
        tell(Kind.STORY, answer["synopsis"], by=world.gm)
    for robot in cast:
        await consequences.roll_bad(robot)
        if robot.seat in answer:
            await consequences.roll_good(robot, answer[robot.seat])
    if world.gm_paid:
        post(director, f"GM of episode {world.episode}", GM_PAY, GM_PAY)
        tell(Kind.DETAIL, director.ref, f": +{GM_PAY} Karma and +{GM_PAY} Darma for being the GM.", rule="gm")
    players = [world.players[seat] for seat in world.order]
    story = Story(
        world.episode,
        director.name or director.title,
        mission.fallen + [robot.name for robot in cast] + [npc.name for npc in mission.npcs],
        answer["synopsis"] or mission.story,
        [problem.text for _, problem in answer["resolved"]],
        [world.players[seat].title for seat in helped],
        [(player.title, player.karma, player.darma) for player in players],
    )
    world.stories.append(story)
    world.enter(Phase.CLOSING, [robot.seat for robot in cast])
    world.casts = []
    tell(Kind.EVENT, f"Episode {world.episode} ends.", by=world.gm, rule="closing")


def close_offer(world: World, mission: Mission) -> Offer:
    run, form = partial(_close, world, mission), partial(_form, world)
    return Offer("close", "End the episode", run, form, rule="closing", weight=0.4)


def spending(world: World) -> list[Seat]:
    return [robot.seat for robot in attempts.cast_of(world) if consequences.must_spend(robot)]


def shopping(world: World) -> list[Seat]:
    """Who still has Good Consequences to spend, and has not said that they are done."""
    return [r.seat for r in attempts.cast_of(world) if r.seat in world.pending and r.credit and not r.totaled]


def waiting(world: World) -> list[Seat]:
    return spending(world) + shopping(world)


def offers(world: World, seat: Seat) -> list[Offer]:
    robot = world.robot(seat)
    if robot is None or seat not in shopping(world) or consequences.must_spend(robot):
        return []
    return consequences.good_offers(world, robot)
