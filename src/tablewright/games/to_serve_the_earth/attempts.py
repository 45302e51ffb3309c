"""A robot's rolls: against the world, and against another robot."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from tablewright.engine.log import Kind, Seat, Term, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, OneOf, Option, Question, SomeOf, Text, labelled
from tablewright.games.to_serve_the_earth import conflict, consequences, council, judging, parts, pools, rolls
from tablewright.games.to_serve_the_earth.sheets import Part, Robot, Stat
from tablewright.games.to_serve_the_earth.state import Mission, Scene, World
from tablewright.games.to_serve_the_earth.tray import Pool, Reading, Side
from tablewright.games.to_serve_the_earth.words import PHRASE, STATS, ideas

OPPOSED_BY = {Stat.FORCE: Stat.ADAPT, Stat.WILL: Stat.FORCE, Stat.ADAPT: Stat.WILL}
_KINDS = labelled({"ordinary": "Ordinary", "no_fail": "No-Fail", "pure_risk": "Pure Risk"})


class Call(NamedTuple):
    terms: judging.Terms
    stat: Stat
    kind: str = "ordinary"
    consequential: bool = False
    quirk: bool = False
    barred: Sequence[Part] = ()


def minimum_trouble(world: World) -> int:
    if world.options.no_threat or not council.mission_problems(world):
        return int(not world.options.no_minimum)
    return council.threat(world)


def _gamble(robot: Robot, scene: Scene, label: str, stat: Stat, barred: Sequence[Part]) -> pools.Gamble:
    action = [Term(robot.now[stat], stat.value), *[Term(robot.set_up, "set-up")] * bool(robot.set_up)]
    trouble = [Term(robot.trouble[stat], "permanent")] * bool(robot.trouble[stat])
    most = pools.MOST_RISK + pools.QUIRK_RISK * scene.quirked.get(robot.seat, False)
    usable = [part for part in robot.parts if part not in barred]
    pool = Pool(Reading.LEVEL, action, trouble)
    return pools.Gamble(robot.seat, label, pool, most=most, owned=robot.parts, usable=usable)


def _spend_edge(robot: Robot, scene: Scene, risk: int, usual: int) -> None:
    """Set-up dice serve one roll, and a Quirk one greater risk in a scene."""
    robot.set_up = 0
    if risk > usual:
        scene.quirked[robot.seat] = False


async def _call(world: World, robot: Robot, stat: Stat, aim: str, minimum: int) -> Call:
    def form() -> Form[Call]:
        more: dict[str, Question[Any]] = {
            "stat": OneOf("The stat to roll", STATS, initial=stat),
            "kind": OneOf("Kind of roll", _KINDS, initial="ordinary"),
            "quirk": Flag("Its Quirk has caused it trouble", hint="; ".join(robot.quirks)),
            "barred": SomeOf("Parts that do not apply", parts.part_options(robot.parts)),
        }
        if not world.options.no_consequences:
            more["consequential"] = Flag("Consequential", hint="Problems become Consequence dice")
        return judging.terms_form(minimum, more, Call)

    usual, hint = Call(judging.Terms(minimum), stat), f"{robot.name} uses {stat}: {aim}"
    return await judging.ruling(world, world.gm, usual, judging.go_ahead(minimum), hint, form)


async def _attempt(world: World, mission: Mission, robot: Robot, answer: dict[str, Any]) -> None:
    seat, scene, minimum = robot.seat, mission.scene, minimum_trouble(world)
    tell(Kind.STORY, robot.ref, f": {answer['aim']}", by=seat)
    call = await _call(world, robot, answer["stat"], answer["aim"], minimum)
    if call.quirk:
        scene.quirked.setdefault(seat, True)
    if call.kind == "pure_risk":
        gamble = pools.pure_risk(seat, f"{robot.name} trusts to luck", Reading.LEVEL)
        gamble.most += pools.QUIRK_RISK * scene.quirked.get(seat, False)
        call.terms._replace(trouble=0, bonus=0, wild=False).impose(world, gamble.pool, 0)
    else:
        gamble = _gamble(robot, scene, f"{robot.name} rolls {call.stat}", call.stat, call.barred)
        gamble.pool.reading = Reading.NO_FAIL if call.kind == "no_fail" else Reading.LEVEL
        call.terms.impose(world, gamble.pool, minimum)
    stake = await pools.stake_on(world, gamble)
    _spend_edge(robot, scene, stake.risk, pools.MOST_PURE_RISK if call.kind == "pure_risk" else pools.MOST_RISK)
    cast = await pools.play(world, gamble, stake)
    level = rolls.result(cast.pool, cast.victories, cast.kept)
    tell(Kind.EVENT, robot.ref, f": {rolls.level_name(level).lower()}.", by=seat, rule="rolls")
    scene.acted += [seat] * (seat not in scene.acted)
    scene.stunning += [seat] * (level > 1 and seat not in scene.stunning)
    mission.successes, mission.failures = mission.successes + (level > 0), mission.failures + (level <= 0)
    scene.overcome |= level > 0
    if level > 0 and answer["set_up"]:
        robot.set_up = cast.victories
    elif level > 0 and cast.victories > cast.pool.need:
        scene.spare[seat] = scene.spare.get(seat, 0) + cast.victories - cast.pool.need
    if call.consequential:
        robot.consequence += cast.kept
    else:
        scene.complications += cast.kept


def _attempt_form(robot: Robot, scene: Scene) -> Form[dict[str, Any]]:
    options = [Option(stat, f"{stat} {value}", stat) for stat, value in robot.now.items()]
    best = max(robot.now, key=robot.now.__getitem__)
    aims = ideas().aims[best]
    fields: dict[str, Question[Any]] = {
        "aim": Text(f"What does {robot.name} try?", PHRASE, ideas=[aims[scene.number % len(aims)]]),
        "stat": OneOf("With which stat?", options, initial=best),
        "set_up": Flag("A set-up", hint="its victories become dice for the next roll"),
    }
    return Form("", fields, dict)


async def _oppose(world: World, scene: Scene, robot: Robot, answer: dict[str, Any]) -> None:
    pair: tuple[Robot, Robot] = robot, answer["rival"]
    tell(Kind.EVENT, robot.ref, " stands against ", pair[1].ref, f": {answer['aim']}", by=robot.seat, rule="conflict")
    sides = [Side(each.seat, each.ref, max(1, 2 * max(each.real.values()))) for each in pair]
    ground = await conflict.lay_ground(world, sides, [*robot.parts, *pair[1].parts], factions=False)
    plain = world.options.no_opposed
    for seat in ground.quirked:
        scene.quirked.setdefault(seat, True)

    def gamble_of(index: int, stat: Stat | None) -> pools.Gamble:
        assert stat is not None
        gamble = _gamble(pair[index], scene, pair[index].name, stat, ground.barred)
        pool, against = gamble.pool, OPPOSED_BY[stat]
        pool.reading, gamble.prize = Reading.RAW if plain else Reading.NO_FAIL, "score"
        ground.impose(world, index, pool)
        pool.trouble += [] if plain else [Term(pair[1 - index].now[against], f"the rival's {against}")]
        return gamble

    def on_risk(seat: Seat, risk: int, usual: int) -> None:
        _spend_edge(pair[seat != robot.seat], scene, risk, usual)

    if plain:
        rounds = await conflict.choose_round(world, gamble_of, True, 1)
        await conflict.roll_round(world, [gamble_of(index, plan.stat) for index, plan in enumerate(rounds)], rounds)
        for each, plan in zip(pair, rounds, strict=True):
            on_risk(each.seat, plan.stake.risk, pools.MOST_RISK)
        ours, theirs = (cast.victories for cast in world.casts)
        winner = None if ours == theirs else int(theirs > ours)
    else:
        winner = (await conflict.fight(world, gamble_of, True, on_risk)).winner
    tell(Kind.EVENT, *(["Neither has its way."] if winner is None else [pair[winner].ref, " has its way."]))
    scene.acted += [robot.seat] * (robot.seat not in scene.acted)
    for each, side in zip(pair, sides, strict=True):
        if not world.options.no_consequences:
            each.consequence += side.consequence
            await consequences.roll_bad(each)
    world.sides = []


def _oppose_form(rivals: list[Robot]) -> Form[dict[str, Any]]:
    fields: dict[str, Question[Any]] = {
        "rival": OneOf("Whom?", [Option(rival.id, rival.name, rival) for rival in rivals], initial=rivals[0].id),
        "aim": Text("What is at stake?", PHRASE, example="Who gives the orders"),
    }
    return Form("", fields, dict)


def cast_of(world: World) -> list[Robot]:
    return [world.robots[player.robot] for player in world.players.values() if player.robot]


def offers(world: World, mission: Mission, robot: Robot) -> list[Offer]:
    run, form = partial(_attempt, world, mission, robot), partial(_attempt_form, robot, mission.scene)
    found = [Offer("attempt", "Try something", run, form, verb="Ask for a roll", rule="rolls", weight=3)]
    if rivals := [other for other in cast_of(world) if other is not robot and not other.totaled]:
        oppose = partial(_oppose, world, mission.scene, robot)
        found.append(Offer("oppose", "Oppose", oppose, partial(_oppose_form, rivals), rule="conflict", weight=0.3))
    return found
