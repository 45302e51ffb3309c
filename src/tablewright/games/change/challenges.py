"""Self-set Challenges, and purging a bad Defining trait."""

from __future__ import annotations

from functools import partial
from typing import Any

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, counted, tell
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, Number, OneOf, Option, Question, Text
from tablewright.games.change import rolls
from tablewright.games.change.aftermath import aftermath, chaos
from tablewright.games.change.commitments import STORY_LENGTH, Commitment, commit, commitment_fields
from tablewright.games.change.contests import hear_the_table, score, workings
from tablewright.games.change.forecasts import forecast
from tablewright.games.change.placing import settle_as_peripheral
from tablewright.games.change.state import Contest, Group, Rank, Side, Source, Trait, Undertaking, Use, World
from tablewright.games.change.turns import action

# The ladder has no top in the book; this one keeps a handful of dice finite.
TOP_LEVEL = 50
_LEVEL = Number(
    "How hard?",
    1,
    TOP_LEVEL,
    initial=1,
    usual={level: f"{rolls.level_name(level)} {rolls.difficulty(level)}" for level in range(1, 5)},
    beyond="or go on to step",
    hint="Harder changes more of the sheet, win or lose.",
    rule="challenge",
)
_AIM = Text("What do they set out to do?", STORY_LENGTH, optional=True, lines=2, rule="story")
_MEANS = Text("How do they mean to be rid of it?", STORY_LENGTH, optional=True, lines=2, rule="story")


def _contest(world: World, group: Group, level: int, aim: str = "", target: Trait | None = None) -> Contest:
    name = rolls.level_name(level)
    kind, title = Undertaking.CHALLENGE, f"{'An' if name[0] in 'EI' else 'A'} {name} Challenge"
    if target is not None:
        kind, title = Undertaking.PURGE, f"The purge of {target.name}"
    sides = [Side(group.seat), Side("", "The difficulty", [Use(Source.RULE, name, rolls.difficulty(level))])]
    return Contest(kind, group.seat, world.turn, title, aim, level, sides=sides, open=(0, 1))


def _form(world: World, group: Group, first: dict[str, Question[Any]]) -> Form[tuple[Contest, Commitment, Any]]:
    def make(aim: str, level: int = rolls.HARD, target: Trait | None = None, **chosen: Any) -> Any:
        return _contest(world, group, level, aim, target), Commitment(**chosen), target

    return Form("", first | commitment_fields(world, _contest(world, group, 1), group.seat), make)


def _foresee(world: World, answer: tuple[Contest, Commitment, Any]) -> Forecast:
    contest, chosen, _ = answer
    return forecast(world, contest, contest.actor, chosen)


async def _face(world: World, contest: Contest, chosen: Commitment) -> bool:
    if contest.aim:
        tell(Kind.STORY, contest.aim, by=contest.actor)
    commit(world, contest, contest.actor, chosen)
    await hear_the_table(world, contest)
    ours, theirs = contest.sides
    attempt = rolls.self_set(ours.bonus, theirs.bonus, world.options.self_set_tie == "win")
    verdict, (ours.die,) = await roll(contest.actor, "The Challenge die", attempt, rule="challenge")
    contest.won = verdict.actor_wins
    result = f" {'prevailed' if verdict.actor_wins else 'fell short'}, {score(contest)}."
    ref = world.groups[contest.actor].ref
    tell(Kind.EVENT, ref, result, by=contest.actor, rule="challenge", working=workings(world, contest))
    return verdict.actor_wins


async def _challenge(world: World, group: Group, answer: tuple[Contest, Commitment, None]) -> None:
    contest, chosen, _ = answer
    stakes = counted(contest.level, "Aftermath die", "Aftermath dice")
    why = (f"Difficulty {rolls.difficulty(contest.level)}, with {stakes} at stake.",)
    tell(Kind.EVENT, group.ref, f" took on a{contest.title[1:]}.", by=group.seat, rule="challenge", working=why)
    await aftermath(world, group, contest.level, winning=await _face(world, contest, chosen))


async def _purge(world: World, group: Group, answer: tuple[Contest, Commitment, Trait]) -> None:
    contest, chosen, target = answer
    tell(Kind.EVENT, group.ref, " set out to rid themselves of ", target.ref, ".", by=group.seat, rule="purge")
    won = await _face(world, contest, chosen)
    if won and (cell := world.find(target.id)) is not None and cell.trait.rank is Rank.BAD:
        cell.clear()
        await settle_as_peripheral(world, group, target, "purge")
    if world.options.purge_aftermath == "on":
        await aftermath(world, group, rolls.HARD, winning=won)
    await chaos(world, group)


def challenge_offer(world: World, group: Group) -> Offer:
    return Offer(
        "challenge",
        "Challenge",
        partial(action, world, group, _challenge),
        lambda: _form(world, group, {"aim": _AIM, "level": _LEVEL}),
        hint="Say what your people attempt, and tap the traits on their sheet that help.",
        verb="Attempt it",
        rule="challenge",
        weight=2,
        forecast=partial(_foresee, world),
    )


def purge_offers(world: World, group: Group) -> list[Offer]:
    bad = [trait for trait in group.defining if trait is not None and trait.rank is Rank.BAD]
    if not bad:
        return []

    def ask() -> Form[Any]:
        target = OneOf("Which trait?", [Option(t.id, t.label, t) for t in bad], initial=bad[0].id, rule="purge")
        return _form(world, group, {"target": target, "aim": _MEANS})

    return [
        Offer(
            "purge",
            "Purge",
            partial(action, world, group, _purge),
            ask,
            hint="Beat 12 to be rid of a −− trait. Win or lose, Chaos follows: eight losing dice on your sheet.",
            verb="Begin the purge",
            rule="purge",
            weight=0.3,
            forecast=partial(_foresee, world),
        )
    ]
