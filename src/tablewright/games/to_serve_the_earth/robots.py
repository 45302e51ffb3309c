"""Making a character, or bringing one back."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Any

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, Json, Number, OneOf, Option, Question, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth.sheets import Part, Robot, Stat, Upgrade
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.words import NAME, PHRASE, Sketch, because, ideas

FIRST_POINTS, FIRST_MOST = 5, 3
STAKES = ("An Oracle sent it", "Its faction wants this fixed", "Its faction is partly to blame")
_STAKE = Text("Why is it involved?", PHRASE, optional=True, ideas=STAKES)


def points(world: World, seat: Seat) -> tuple[int, int]:
    """How many a new robot gets, and the most that one stat may have."""
    strength = world.faction(seat).strength
    return (FIRST_POINTS, FIRST_MOST) if world.episode <= 1 else (strength, strength)


def assemble(world: World, seat: Seat, sketch: Sketch, stats: dict[Stat, int]) -> Robot:
    part = Part(world.new_id("s"), sketch.part, sketch.use, [Upgrade.ENHANCES])
    words = sketch.name, sketch.model, sketch.directive, sketch.desire, world.faction(seat).dream
    robot = Robot(world.new_id("r"), seat, *words, stats, dict(stats), [sketch.quirk], [part])
    world.robots[robot.id] = robot
    return robot


def _send(world: World, robot: Robot, stake: str) -> None:
    player = world.players[robot.seat]
    if world.mission is not None and (wreck := world.robot(robot.seat)) is not None:
        world.mission.fallen.append(wreck.name)
    player.robot, robot.stake = robot.id, stake
    if robot.seat in world.pending:
        world.pending.remove(robot.seat)
    tell(Kind.EVENT, player.ref, " sends ", robot.ref, f". {stake}".rstrip(), by=robot.seat, rule="robots")


def _robot_form(world: World, seat: Seat) -> Form[dict[str, Any]]:
    budget, most = points(world, seat)
    idea = ideas().robots[(len(world.stories) * len(world.players) + int(seat[1:])) % len(ideas().robots)]

    def check(answer: dict[str, Any]) -> None:
        if (spent := sum(answer[stat.lower()] for stat in Stat)) != budget:
            raise Illegal(f"Spend exactly {budget} points, not {spent}.", "robots")

    def sample(rng: Random) -> Json:
        spent = rng.sample([*Stat] * most, budget)
        words = {name: getattr(idea, name) for name in Sketch.__struct_fields__}
        return {**words, **{stat.lower(): spent.count(stat) for stat in Stat}, "stake": rng.choice(STAKES)}

    fields: dict[str, Question[Any]] = {
        "name": Text("Designation", NAME, ideas=[idea.name]),
        "model": Text("Model", NAME, ideas=[idea.model]),
        "directive": Text("Directive", PHRASE, hint="its job", ideas=[idea.directive]),
        "desire": Text("Desire", PHRASE, hint="make it clash with another robot", ideas=[idea.desire]),
    }
    for index, stat in enumerate(Stat):
        fields[stat.lower()] = Number(stat, 0, most, initial=(budget + 2 - index) // 3, rule="robots")
    fields |= {
        "part": Text("Special Part", NAME, ideas=[idea.part]),
        "use": Text("What it is good for", PHRASE, hint="keep it narrow", ideas=[idea.use]),
        "quirk": Text("Quirk", PHRASE, ideas=[idea.quirk]),
        "unit": OneOf("It belongs to", [Option(u.id, u.name, u.name) for u in world.units_of(seat)], optional=True),
        "stake": _STAKE,
    }
    return Form("", fields, dict, check, sample)


def _build(world: World, seat: Seat, answer: dict[str, Any]) -> None:
    sketch = Sketch(*(answer[name] for name in Sketch.__struct_fields__))
    robot = assemble(world, seat, sketch, {stat: answer[stat.lower()] for stat in Stat})
    robot.unit = answer["unit"] or ""
    _send(world, robot, answer["stake"])


def _return_form(old: list[Robot]) -> Form[dict[str, Any]]:
    options = [
        Option(r.id, r.name, r, hint=f"{r.model}. {', '.join(f'{stat} {value}' for stat, value in r.now.items())}")
        for r in old
    ]
    why_not = because("Bring back a robot of your own that is not totaled.", "robots")
    return Form("", {"robot": OneOf("Who?", options, initial=old[-1].id, why_not=why_not), "stake": _STAKE}, dict)


def offers(world: World, seat: Seat) -> list[Offer]:
    budget, most = points(world, seat)
    hint = f"Split {budget} points" + (f", at most {most} in a stat." if most < budget else ".")
    run, form = partial(_build, world, seat), partial(_robot_form, world, seat)
    new = Offer("new_robot", "Build a robot", run, form, hint=hint, rule="robots", weight=0.1)
    if not (old := [robot for robot in world.robots.values() if robot.seat == seat and not robot.totaled]):
        return [new]
    recall = partial(_return_form, old)
    return [Offer("old_robot", "Send a robot", lambda answer: _send(world, **answer), recall, rule="robots"), new]
