"""Whether a trait or an Arena fits is for the whole table, so anybody can put one to a vote."""

from functools import partial

from tablewright.engine.log import Kind, Ref, Seat, tell
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import sealed
from tablewright.engine.questions import Form, OneOf, Option, Text
from tablewright.games.change.commitments import STORY_LENGTH
from tablewright.games.change.state import Contest, Side, Source, Use, World

_BEYOND_QUESTION = frozenset((Source.RULE, Source.FOUNDER))
_VOTES = [Option("fits", "It fits", True), Option("does_not_fit", "It does not fit", False)]


def _open_to_question(contest: Contest, seat: Seat, every: bool) -> list[tuple[Side, Use]]:
    found = []
    for index in contest.open:
        for use in (side := contest.sides[index]).uses:
            if use.by != seat and not use.disputed and use.source not in _BEYOND_QUESTION:
                found.append((side, use))
                if not every:
                    return found
    return found


def _form(contest: Contest, seat: Seat) -> Form[tuple[Side, Use, str]]:
    options = [Option(use.id, use.name, (side, use)) for side, use in _open_to_question(contest, seat, every=True)]
    fields = {"claim": OneOf("What does not fit?", options), "reason": Text("Why not?", STORY_LENGTH, True)}
    return Form("", fields, lambda claim, reason: (*claim, reason))  # type: ignore[arg-type]


def objection(world: World, contest: Contest, seat: Seat) -> Offer | None:
    if not _open_to_question(contest, seat, every=False):
        return None
    run, ask = partial(_vote, world, contest, seat), partial(_form, contest, seat)
    return Offer("object", "Object", run, ask, verb="Call a vote", rule="objection", weight=0.04)


async def _vote(world: World, contest: Contest, seat: Seat, answer: tuple[Side, Use, str]) -> list[Seat]:
    side, use, reason = answer
    use.disputed = True
    claim = use.name if use.source is Source.ARENA else Ref(use.id, use.name)
    doubt = f" fits here: {reason}" if reason else " fits here."
    tell(Kind.TABLE, world.groups[seat].ref, " doubted that ", claim, doubt, by=seat, rule="objection")
    hint = f"{world.groups[seat].name} think not. {reason} If most agree, it is struck out and its cost refunded."
    question = OneOf(f"Does {use.name} fit here?", _VOTES, hint=hint, rule="objection")
    voters = {voter: question for voter in world.order if voter != seat}
    votes = list((await sealed(f"A vote on {use.name}", "vote", voters, abstain="Abstain", person=[use.by])).values())
    keep, strike = votes.count(True), votes.count(False) + 1
    if strike > keep:
        _strike(world, side, use)
    outcome = f" was struck out, {strike} to {keep}." if strike > keep else f" stood, {keep} to {strike}."
    tell(Kind.DETAIL, "Put to a vote, ", claim, outcome, rule="objection", reveals=True)
    return [seat, use.by] if strike > keep else [seat]


def _strike(world: World, side: Side, use: Use) -> None:
    """Its cost comes back, but it cannot be tried again in this Challenge."""
    side.uses.remove(use)
    if use.was is not None and (cell := world.find(use.id)) is not None and cell.column.holds(use.was):
        cell.trait.rank, cell.trait.recharge = use.was, 0
        world.marks.pop(use.id, None)
