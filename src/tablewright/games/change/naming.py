"""New traits wait for their names until all the dice have been settled, so that one story can explain them all."""

from __future__ import annotations

from functools import partial
from itertools import filterfalse
from typing import Any

from tablewright.engine.log import Kind, Ref, Seat, listed, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.prompts import window
from tablewright.engine.questions import Form, OneOf, Option, Question, Text
from tablewright.games.change.commitments import STORY_LENGTH
from tablewright.games.change.state import SIGNS, Advice, Cell, Column, Contest, Group, Mark, Naming, Rank, Trait, World
from tablewright.games.change.words import words

NAME_LENGTH = 60
UNNAMED = "a new trait"
_IDEAS_KEPT = 6


def create(
    world: World, owner: Group, namer: Seat, column: Column, row: int, rank: Rank, cause: str, advice: Advice
) -> Trait:
    """Put a nameless trait in a cell. The caller moves or mourns whatever was there."""
    assert world.contest is not None
    old = owner.column(column)[row - 1]
    trait = owner.column(column)[row - 1] = Trait(world.new_id("t"), UNNAMED, rank)
    world.mark(trait, Mark.NEW)
    advice = Advice.SHAME if namer != owner.seat and old is None else advice
    naming = Naming(trait.id, owner.seat, namer, column, row, rank, cause, advice, old.label if old else "")
    world.contest.namings.append(naming)
    return trait


def follow_correction(world: World, cell: Cell) -> None:
    """A name that is still owed is asked for where the trait now stands, unless the correction gave one."""
    namings = world.contest.namings if world.contest else []
    for naming in [naming for naming in namings if naming.trait == cell.trait.id]:
        naming.column, naming.row, naming.rank = cell.column, cell.row, cell.trait.rank
        if cell.trait.named_by:
            namings.remove(naming)


def _placeholder(world: World, naming: Naming) -> str:
    group = world.groups[naming.owner]
    taken = {trait.name for trait in (*group.defining, *group.regular, *group.peripheral) if trait is not None}
    names = words().placeholders[naming.rank]
    first = int(naming.trait[1:]) * 7 % len(names)
    return next(filterfalse(taken.__contains__, names[first:] + names[:first]), names[first])


def _form(world: World, contest: Contest, seat: Seat) -> Form[dict[str, str]]:
    fields: dict[str, Question[Any]] = {}
    for naming in contest.namings:
        if naming.namer == seat:
            whose = "" if naming.owner == seat else f" for {world.groups[naming.owner].name}"
            label = f"New {naming.column.title()} {naming.rank.sign} trait{whose}, row {naming.row}"
            displaced = f" It takes the place of {naming.displaced}." if naming.displaced else ""
            hint = f"{naming.cause}.{displaced} {words().advice[naming.advice]}"
            fields[naming.trait] = Text(label, NAME_LENGTH, optional=True, ideas=naming.ideas, hint=hint, rule="naming")
    fields["story"] = Text("What came of it?", STORY_LENGTH, optional=True, lines=2, rule="story")
    return Form("", fields, dict)


def _name(world: World, contest: Contest, seat: Seat, names: dict[str, str]) -> None:
    given: list[str | Ref] = []
    stand_ins: list[str | Ref] = []
    for naming in [naming for naming in contest.namings if naming.namer == seat]:
        contest.namings.remove(naming)
        chosen = names.get(naming.trait, "")
        name = chosen or _placeholder(world, naming)
        cell = world.find(naming.trait)
        for trait in [cell.trait] if cell else [lost for lost in world.lost if lost.id == naming.trait]:
            trait.name, trait.named_by = name, seat if chosen else ""
        (given if chosen else stand_ins).append(Ref(naming.trait, name, SIGNS[naming.rank]))
    if given:
        tell(Kind.EDIT, world.groups[seat].ref, " named ", *listed(given), ".", by=seat, rule="naming")
    if stand_ins:
        tell(Kind.EDIT, "Placeholder names, for anybody to rewrite: ", *listed(stand_ins), ".", by=seat, rule="naming")
    if names.get("story"):
        tell(Kind.STORY, names["story"], by=seat)


async def tell_the_tale(world: World, contest: Contest) -> None:
    """The actor, and whoever owes a name, say what it all meant."""
    tellers = list(dict.fromkeys([contest.actor, *(naming.namer for naming in contest.namings)]))

    def finish(seat: Seat, names: dict[str, str]) -> list[Seat]:
        tellers.remove(seat)
        _name(world, contest, seat, names)
        return []

    def moves(seat: Seat) -> list[Offer]:
        naming = any(naming.namer == seat for naming in contest.namings)
        return [
            Offer(
                "tell",
                "Name what has changed" if naming else "Tell what came of it",
                partial(finish, seat),
                partial(_form, world, contest, seat),
                hint="A name left blank gets a placeholder that you can rewrite later." if naming else "",
                verb="Write it down" if naming else "End the turn",
                rule="naming" if naming else "story",
                weight=3,
            )
        ]

    await window("Writing the chronicle", lambda: tellers, moves, passing=lambda seat: "Skip", standing=False)
    for seat in tellers:
        _name(world, contest, seat, {})


def suggestions(world: World, seat: Seat) -> list[Offer]:
    namings = [naming for naming in world.contest.namings if naming.namer != seat] if world.contest else []

    def ask() -> Form[tuple[Naming, str]]:
        options = [
            Option(n.trait, f"{world.groups[n.owner].name}: {n.column.title()} {n.rank.sign}, row {n.row}", n)
            for n in namings
        ]
        fields: dict[str, Question[Any]] = {
            "trait": OneOf("For which trait?", options, initial=options[0].id),
            "name": Text("Your idea", NAME_LENGTH),
        }
        return Form("", fields, lambda trait, name: (trait, name))

    def suggest(answer: tuple[Naming, str]) -> None:
        naming, name = answer
        naming.ideas = [*(idea for idea in naming.ideas if idea != name), name][-_IDEAS_KEPT:]
        tell(Kind.CHAT, f"How about “{name}”?", by=seat)

    return [Offer("suggest_name", "Suggest a name", suggest, ask, Role.EDIT, verb="Suggest it")] if namings else []
