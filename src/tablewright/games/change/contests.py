"""The order of a Challenge: a side commits, the table weighs in, and then its die is rolled."""

from __future__ import annotations

from functools import partial

from tablewright.engine.dice import draw, roll
from tablewright.engine.log import Kind, Seat, Term, heard, tell, working
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import window
from tablewright.games.change import rolls
from tablewright.games.change.commitments import (
    Commitment,
    commit,
    commitment_form,
    has_more,
    invocable,
    leads,
    side_name,
    side_of,
)
from tablewright.games.change.forecasts import forecast
from tablewright.games.change.objections import objection
from tablewright.games.change.state import Contest, Side, Stance, World

_FATE_ONE_IN = 3


def _advice(contest: Contest, seat: Seat) -> str:
    if side_of(contest, seat) is None:
        return "Help or hinder, if you like: tap one trait of your own to lend it, or any of their weaknesses."
    when = "Your side has rolled." if seat == contest.actor else "You defend after their die."
    return f"{when} All that you could add now is your own weaknesses."


async def hear_the_table(world: World, contest: Contest) -> None:
    """Everybody may invoke, Support or object. Whoever leads the open side has the last word."""
    lead = contest.sides[contest.open[0]].seat
    ready = [lead]
    for owner, trait in invocable(world, contest) if any(group.fate for group in world.groups.values()) else ():
        if owner.fate and await draw(_FATE_ONE_IN) == 0:
            commit(world, contest, owner.seat, Commitment(invoke=[(owner, trait)]))
            ready = []
    opponents = [seat for seat, stance in contest.stances.items() if stance is Stance.AGAINST]
    concerned = [contest.actor, contest.sides[1].seat, *opponents]

    def add(seat: Seat, chosen: Commitment) -> list[Seat]:
        commit(world, contest, seat, chosen)
        return [other for other in (world.order if seat == lead else concerned) if other != seat]

    def moves(seat: Seat) -> list[Offer]:
        offers, leading = [], leads(contest, seat)
        if has_more(world, contest, seat, leading):
            offers.append(
                Offer(
                    "add" if leading else "weigh_in",
                    "Add more" if leading else "Weigh in",
                    partial(add, seat),
                    partial(commitment_form, world, contest, seat),
                    hint="You can still tap more traits before you roll." if leading else _advice(contest, seat),
                    rule="timing",
                    forecast=partial(forecast, world, contest, seat),
                )
            )
        if (doubt := objection(world, contest, seat)) is not None:
            offers.append(doubt)
        return offers

    await window(
        f"{side_name(world, contest, contest.open[0])} will roll next",
        lambda: world.order,
        moves,
        passed=ready,
        person=[lead],
        passing=lambda seat: (
            "Roll the die" if seat == lead else "Pass" if side_of(contest, seat) is None else "Let them roll"
        ),
    )
    contest.open = ()


async def roll_for_the_actor(world: World, contest: Contest) -> int:
    """Close the actor's side of an attack or a proposal, and open the other."""
    await hear_the_table(world, contest)
    ours, actor = contest.sides[0], world.groups[contest.actor]
    result, (ours.die,) = await roll(actor.seat, "The first die", rolls.opening(ours.bonus), rule="timing")
    tell(
        Kind.DETAIL,
        actor.ref,
        f" mustered {result}.",
        by=actor.seat,
        rule="timing",
        working=(sum_of(ours),) if heard() else (),
    )
    contest.open = (1,)
    return result


async def roll_against(world: World, contest: Contest, actor_total: int, roller: Seat, label: str) -> rolls.Verdict:
    await hear_the_table(world, contest)
    theirs = contest.sides[1]
    verdict, (theirs.die,) = await roll(roller, label, rolls.reply(actor_total, theirs.bonus), rule="timing")
    contest.won = verdict.actor_wins
    return verdict


def sum_of(side: Side) -> str:
    terms = [Term(side.die, "on the die")] if side.die else []
    return f"{working(terms + [Term(use.value, use.name) for use in side.uses])} = {side.die + side.bonus}"


def score(contest: Contest, first: int = 0) -> str:
    ours, theirs = contest.sides[first], contest.sides[1 - first]
    return f"{ours.die + ours.bonus} against {theirs.die + theirs.bonus}"


def workings(world: World, contest: Contest) -> tuple[str, ...]:
    if not heard():
        return ()
    return tuple(f"{side_name(world, contest, index)}: {sum_of(side)}" for index, side in enumerate(contest.sides))
