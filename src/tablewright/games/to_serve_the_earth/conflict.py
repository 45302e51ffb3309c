"""Opposed conflict, round by round, between two robots or two work units."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, Seat, Term, tell
from tablewright.engine.prompts import sealed
from tablewright.engine.questions import Flag, Form, Json, OneOf, Question, SomeOf, Text, labelled
from tablewright.games.to_serve_the_earth import judging, market, parts, pools, rolls
from tablewright.games.to_serve_the_earth.sheets import Part, Stat, Upgrade
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.tray import Pool, Side
from tablewright.games.to_serve_the_earth.words import PHRASE, STATS, steps

STANDING_PURE_RISK = 3
_COURSES = labelled({"fight": "Go on", "terms": "Offer terms", "yield": "Give in"})


class Ground(NamedTuple):
    """The GM's view of the circumstances."""

    first: int = 0
    second: int = 0
    barred: Sequence[Part] = ()
    extreme: bool = False
    first_trouble: int = 0
    second_trouble: int = 0
    quirked: Sequence[Seat] = ()
    first_victories: int = 0
    second_victories: int = 0
    first_problems: int = 0
    second_problems: int = 0
    wild: Sequence[Seat] = ()

    def impose(self, world: World, index: int, pool: Pool) -> None:
        figures = (
            (self.first_trouble, self.first, self.first_victories, self.first_problems),
            (self.second_trouble, self.second, self.second_victories, self.second_problems),
        )
        judging.Terms(*figures[index], wild=world.sides[index].seat in self.wild).impose(world, pool, 0)


class Round(NamedTuple):
    stake: pools.Stake
    stat: Stat | None
    course: str
    terms: str


class Outcome(NamedTuple):
    """`winner` is 0 or 1, or None when terms were agreed or both gave in."""

    winner: int | None


GambleOf = Callable[[int, Stat | None], pools.Gamble]
# Told of each roll: the seat, the risk that it took, and the usual limit.
OnRisk = Callable[[Seat, int, int], None]


async def lay_ground(world: World, sides: list[Side], owned: list[Part], factions: bool) -> Ground:
    def form() -> Form[Ground]:
        fields: dict[str, Question[Any]] = {
            "first": steps(f"Bonus Action dice for {sides[0].ref.name}", 0, 5),
            "second": steps(f"Bonus Action dice for {sides[1].ref.name}", 0, 5),
            "first_trouble": steps(f"More Trouble dice for {sides[0].ref.name}", 0, 5),
            "second_trouble": steps(f"More Trouble dice for {sides[1].ref.name}", 0, 5),
            "first_victories": steps(f"Automatic victories for {sides[0].ref.name}", 0, 5),
            "second_victories": steps(f"Automatic victories for {sides[1].ref.name}", 0, 5),
            "first_problems": steps(f"Automatic Problems for {sides[0].ref.name}", 0, 5),
            "second_problems": steps(f"Automatic Problems for {sides[1].ref.name}", 0, 5),
            "wild": SomeOf("Who has a wild plan?", labelled({side.seat: side.ref.name for side in sides})),
            "barred": SomeOf("Parts that do not apply", parts.part_options(owned)),
        }
        if factions:
            fields["extreme"] = Flag("Extreme conditions", hint="Adaptability limits Power")
        else:
            robots = labelled({side.seat: side.ref.name for side in sides})
            fields["quirked"] = SomeOf("Whose Quirk has caused it trouble?", robots)
        return Form("", fields, Ground)

    world.sides, world.casts = sides, []
    arbiter, hint = judging.judge(world, *(side.seat for side in sides)), " against ".join(s.ref.name for s in sides)
    return await judging.ruling(world, arbiter, Ground(), "Go ahead, on even ground", hint, form)


def _round_form(world: World, gamble: pools.Gamble, picking: bool, later: bool) -> Form[Round]:
    fields: dict[str, Question[Any]] = {}
    if later:
        fields["course"] = OneOf("Do you go on?", _COURSES, initial="fight")
    if picking:
        fields["stat"] = OneOf("With which stat?", STATS, initial=Stat.FORCE)
    fields |= pools.stake_fields(world, gamble)
    if later:
        fields["terms"] = Text("Your terms", PHRASE, optional=True, hint="if they refuse, you roll as chosen")

    def make(stat: Stat | None = None, course: str = "fight", terms: str = "", **stake: Any) -> Round:
        return Round(pools.Stake(**stake), stat, course, terms)

    def sample(rng: Random) -> Json:
        answer = {name: field.sample(rng) for name, field in fields.items()}
        return answer | {"course": "fight"} if later and rng.random() < 0.7 else answer

    return Form(gamble.label, fields, make, sampler=sample, rule="conflict")


async def choose_round(world: World, gamble_of: GambleOf, picking: bool, number: int) -> list[Round]:
    seats = [side.seat for side in world.sides]

    def asking(index: int) -> Form[Round]:
        return _round_form(world, gamble_of(index, Stat.FORCE), picking, number > 1)

    chosen = await sealed(
        f"{world.sides[0].ref.name} against {world.sides[1].ref.name}, round {number}",
        "round",
        {seat: partial(asking, index) for index, seat in enumerate(seats) if not world.sides[index].unattended},
        forecast=lambda seat, plan: pools.forecast(world, gamble_of(seats.index(seat), plan.stat), plan.stake),
    )
    return [chosen.get(seat) or _standing_round(gamble_of(index, None)) for index, seat in enumerate(seats)]


def _standing_round(gamble: pools.Gamble) -> Round:
    lasting = [part for part in gamble.usable if Upgrade.ONE_TIME not in part.upgrades]
    return Round(pools.Stake(parts=lasting), None, "fight", "")


async def roll_round(world: World, gambles: list[pools.Gamble], rounds: list[Round]) -> None:
    world.casts = [await pools.throw(world, g, plan.stake) for g, plan in zip(gambles, rounds, strict=True)]
    await market.settle(world)


async def _parley(world: World, rounds: list[Round]) -> Outcome | None:
    sides, yielding = world.sides, [index for index, plan in enumerate(rounds) if plan.course == "yield"]
    for index in yielding:
        tell(Kind.EVENT, sides[index].ref, " gives in.", by=sides[index].seat, rule="conflict")
    if yielding:
        return Outcome(1 - yielding[0] if len(yielding) == 1 else None)
    for index, plan in enumerate(rounds):
        terms = plan.terms or "both sides stand down"
        asked = f"{sides[index].ref.name} offers terms: {terms}"
        other = sides[1 - index]
        if plan.course == "terms" and not other.unattended and await judging.consent(other.seat, asked, "conflict"):
            tell(Kind.EVENT, sides[0].ref, " and ", sides[1].ref, f" come to terms: {terms}", rule="conflict")
            return Outcome(None)
    return None


async def _decider(world: World, gamble_of: GambleOf, on_risk: OnRisk) -> int:
    while True:
        gambles = [pools.pure_risk(side.seat, f"{side.ref.name}, all or nothing") for side in world.sides]
        for index, gamble in enumerate(gambles):
            # A Quirk's greater risk, if it is still unspent.
            gamble.most += gamble_of(index, Stat.FORCE).most - pools.MOST_RISK
        standing = {side.seat: pools.Stake(STANDING_PURE_RISK) for side in world.sides if side.unattended}
        first, second = await pools.contend(world, "Both are broken: Pure Risk decides", gambles, standing=standing)
        for side, cast in zip(world.sides, (first, second), strict=True):
            side.consequence += cast.kept
            on_risk(side.seat, len(cast.trouble), pools.MOST_PURE_RISK)
        if first.victories != second.victories:
            return int(second.victories > first.victories)


async def fight(world: World, gamble_of: GambleOf, picking: bool, on_risk: OnRisk) -> Outcome:
    """The sides are those that `lay_ground` put on the table."""
    sides, number = world.sides, 0

    def pressed(index: int, stat: Stat | None) -> pools.Gamble:
        gamble = gamble_of(index, stat)
        gamble.pool.trouble += [Term(sides[index].carried, "the enemy's victories")] * bool(sides[index].carried)
        return gamble

    while not any(broken := [side.consequence >= side.limit for side in sides]):
        number += 1
        rounds = await choose_round(world, pressed, picking, number)
        if (outcome := await _parley(world, rounds)) is not None:
            return outcome
        await roll_round(world, [pressed(index, plan.stat) for index, plan in enumerate(rounds)], rounds)
        for index, cast in enumerate(world.casts):
            on_risk(cast.seat, rounds[index].stake.risk, pools.MOST_RISK)
            sides[index].consequence += cast.kept
            sides[1 - index].carried = cast.victories
    return Outcome(await _decider(world, gamble_of, on_risk) if all(broken) else broken.index(False))


async def consequence_dice(seat: Seat, label: str, count: int) -> int:
    """They are rolled alone: no risk, no Karma and no Darma."""
    return (await roll(seat, label, rolls.scoring(count), rule="consequences"))[0]
