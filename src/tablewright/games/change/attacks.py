"""Attack and defence."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Any

from tablewright.engine.log import Kind, counted, tell
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import decide
from tablewright.engine.questions import Form, Json, OneOf, Option, Question, SomeOf, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.change import rolls, traits
from tablewright.games.change.aftermath import aftermath
from tablewright.games.change.commitments import (
    STORY_LENGTH,
    Commitment,
    commit,
    commitment_fields,
)
from tablewright.games.change.contests import roll_against, roll_for_the_actor, score, workings
from tablewright.games.change.forecasts import forecast
from tablewright.games.change.state import Contest, Group, Side, Undertaking, World
from tablewright.games.change.turns import action

_AIM = Text("What are they after?", STORY_LENGTH, optional=True, lines=2, rule="story")
_DEFENCE = Text("How do they meet it?", STORY_LENGTH, optional=True, lines=2, rule="story")


def _contest(world: World, attacker: Group, defender: Group, aim: str = "") -> Contest:
    sides = [Side(attacker.seat), Side(defender.seat)]
    title = f"An attack on {defender.name}"
    return Contest(Undertaking.ATTACK, attacker.seat, world.turn, title, aim, sides=sides, open=(0,))


def _form(world: World, attacker: Group) -> Form[tuple[Contest, Commitment]]:
    rivals = [world.groups[seat] for seat in world.order if seat != attacker.seat]
    targets = [Option(rival.seat, rival.name, rival) for rival in rivals]
    weaknesses = traits.weakness_choices((rival, trait) for rival in rivals for trait in traits.weaknesses(rival))
    fields: dict[str, Question[Any]] = {
        "target": OneOf("Attack whom?", targets, initial=targets[0].id, rule="attack"),
        "aim": _AIM,
        **commitment_fields(world, _contest(world, attacker, rivals[0]), attacker.seat),
        "invoke": SomeOf(
            "Their weaknesses",
            weaknesses,
            why_not=lambda trait_id: traits.why_not(world, trait_id, None),
            hint="+1 each; a poor trait then rises to 0",
            rule="weaknesses",
        ),
    }

    def make(target: Group, aim: str, **rest: Any) -> tuple[Contest, Commitment]:
        chosen = Commitment(**rest)
        for owner, trait in chosen.invoke:
            if owner is not target:
                raise Illegal(f"{trait.name} belongs to {owner.name}, but you attack {target.name}.", "weaknesses")
        return _contest(world, attacker, target, aim), chosen

    def sample(rng: Random) -> Json:
        answer = {name: field.sample(rng) for name, field in fields.items()}
        exposed = [option.id for option in weaknesses if option.value[0].seat == answer["target"]]
        return answer | {"invoke": [trait_id for trait_id in answer["invoke"] if trait_id in exposed]}

    return Form("", fields, make, sampler=sample)


async def _defend(world: World, contest: Contest, defender: Group, attack_total: int) -> None:
    def ask() -> Form[tuple[str, Commitment]]:
        fields = {"aim": _DEFENCE, **commitment_fields(world, contest, defender.seat)}
        return Form("", fields, lambda aim, **chosen: (aim, Commitment(**chosen)))

    def run(answer: tuple[str, Commitment]) -> None:
        if answer[0]:
            tell(Kind.STORY, answer[0], by=defender.seat)
        commit(world, contest, defender.seat, answer[1])

    def offers() -> list[Offer]:
        return [
            Offer(
                "defend",
                "Defend",
                run,
                ask,
                hint=f"{world.groups[contest.actor].name} came with {attack_total}. Match it to win: tap your traits.",
                verb="Stand against them",
                rule="attack",
                forecast=lambda answer: forecast(world, contest, defender.seat, answer[1]),
            )
        ]

    await decide(defender.seat, offers)


async def _attack(world: World, attacker: Group, answer: tuple[Contest, Commitment]) -> None:
    contest, chosen = answer
    defender = world.groups[contest.sides[1].seat]
    tell(Kind.EVENT, attacker.ref, " attacked ", defender.ref, ".", by=attacker.seat, rule="attack")
    if contest.aim:
        tell(Kind.STORY, contest.aim, by=attacker.seat)
    commit(world, contest, attacker.seat, chosen)
    attack_total = await roll_for_the_actor(world, contest)
    await _defend(world, contest, defender, attack_total)
    verdict = await roll_against(world, contest, attack_total, defender.seat, "The defence die")

    winner, loser = (attacker, defender) if verdict.actor_wins else (defender, attacker)
    dice = rolls.losing_dice(verdict.margin)
    margin = f"A margin of {verdict.margin} deals {counted(dice, 'losing die', 'losing dice')}."
    if not verdict.margin:
        margin = "A tie goes to the defender, and deals no losing dice."
    verb = " overcame " if verdict.actor_wins else " threw back "
    words = (winner.ref, verb, loser.ref, f", {score(contest, int(not verdict.actor_wins))}.")
    tell(Kind.EVENT, *words, by=winner.seat, rule="margin", working=(*workings(world, contest), margin))
    await aftermath(world, winner, 1, winning=True)
    await aftermath(world, loser, dice, winning=False, victor=winner.seat)


def attack_offers(world: World, group: Group) -> list[Offer]:
    def foresee(answer: tuple[Contest, Commitment]) -> Forecast:
        return forecast(world, answer[0], group.seat, answer[1])

    if len(world.order) < 2:
        return []
    return [
        Offer(
            "attack",
            "Attack",
            partial(action, world, group, _attack),
            partial(_form, world, group),
            hint="Tap your traits and their weaknesses. These odds leave out the defence still to come.",
            verb="Attack",
            rule="attack",
            forecast=foresee,
        )
    ]
