"""Putting traits, Support, an Arena or the Founder's Bonus behind one side of a Challenge."""

from __future__ import annotations

from typing import Any

from msgspec import Struct, field

from tablewright.engine.log import Kind, Ref, Seat, heard, listed, tell
from tablewright.engine.questions import Flag, Form, OneOf, Option, Question, SomeOf, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.change import traits
from tablewright.games.change.state import (
    Arena,
    Contest,
    Group,
    Institution,
    Source,
    Stance,
    Trait,
    Undertaking,
    Use,
    World,
)

STORY_LENGTH = 1000
_SUPPORT, _TRAIT, _WEAKNESS = Source.SUPPORT, Source.TRAIT, Source.WEAKNESS
_ATTACK, _AGAINST = Undertaking.ATTACK, Stance.AGAINST
HOW = Text("How do they come into it?", STORY_LENGTH, optional=True, lines=2, rule="story")


class Commitment(Struct):
    """`invoke` has each weakness with its owner. `oppose` sends Support against the actor where both sides are open."""

    traits: list[Trait] = field(default_factory=list)
    invoke: list[tuple[Group, Trait]] = field(default_factory=list)
    arena: tuple[Arena, Institution] | None = None
    support: Trait | None = None
    oppose: bool = False
    founders_bonus: bool = False
    how: str = ""


def side_of(contest: Contest, seat: Seat) -> int | None:
    """The side that a contestant leads."""
    return 0 if seat == contest.actor else 1 if seat == contest.sides[1].seat else None


def _exposed(world: World, contest: Contest) -> list[Seat]:
    """Whose weaknesses count for a side that is still open."""
    seats = [contest.actor] if 1 in contest.open else []
    if 0 in contest.open:
        if contest.kind is _ATTACK:
            seats.append(contest.sides[1].seat)
        elif world.options.arena_weaknesses == "all":
            seats += [seat for seat, stance in contest.stances.items() if stance is Stance.AGAINST]
    return seats


def invocable(world: World, contest: Contest) -> list[tuple[Group, Trait]]:
    groups = [world.groups[seat] for seat in _exposed(world, contest)]
    return [(group, trait) for group in groups for trait in traits.weaknesses(group, contest.used)]


def claims(world: World, contest: Contest, seat: Seat) -> list[tuple[Arena, Institution]]:
    """Each Arena in which this contestant holds a Segment, with each Institution that could be present."""
    group = world.groups[seat]
    if not group.institutions or contest.kind is Undertaking.PROPOSAL:
        return []
    if any(use.source is Source.ARENA and use.by == seat for side in contest.sides for use in side.uses):
        return []
    attached = {segment.institution: arena for arena in world.arenas for segment in arena.segments}
    struck_out = [i.arena for i in group.institutions if i.id in contest.used]
    return [(attached[i.id], i) for i in group.institutions if i.id in attached and i.arena not in struck_out]


def _can_support(contest: Contest, seat: Seat) -> bool:
    if seat == contest.actor or seat == contest.sides[1].seat:
        return False
    for side in contest.sides:
        for use in side.uses:
            if use.by == seat and use.source is _SUPPORT:
                return False
    return True


def founders_bonus(world: World, contest: Contest, seat: Seat) -> int:
    if contest.stances.get(seat) is not _AGAINST or contest.open != (1,) or contest.arena in contest.used:
        return 0
    arena = world.arena(contest.arena)
    return arena.bonus if arena.founder == seat else 0


def leads(contest: Contest, seat: Seat) -> bool:
    return side_of(contest, seat) in contest.open


def has_more(world: World, contest: Contest, seat: Seat, leading: bool) -> bool:
    """Whether `seat` has anything left to commit."""
    used = contest.used
    if (leading or _can_support(contest, seat)) and traits.any_ready(world.groups[seat], used, False):
        return True
    for exposed in _exposed(world, contest):
        if traits.any_ready(world.groups[exposed], used, True):
            return True
    return bool((leading and claims(world, contest, seat)) or founders_bonus(world, contest, seat))


def commitment_fields(world: World, contest: Contest, seat: Seat) -> dict[str, Question[Any]]:
    group, used = world.groups[seat], contest.used
    fields: dict[str, Question[Any]] = {}

    def own() -> list[Option[Trait]]:
        return traits.choices(traits.strengths(group, used))

    def unspendable(trait_id: object) -> Illegal | None:
        return traits.why_not(world, trait_id, group, used)

    if leads(contest, seat):
        fields["traits"] = SomeOf(
            "Your traits", own(), why_not=unspendable, hint="+1 each, but using one wears it down", rule="traits"
        )
        if arenas := claims(world, contest, seat):
            options = [Option(i.id, f"{a.sentence} with {i.name}: +{len(a.segments)}", (a, i)) for a, i in arenas]
            hint = "Only if the action fits the sentence and that Institution is there."
            fields["arena"] = OneOf("Claim an Arena", options, optional=True, hint=hint, rule="arena_bonus")
    elif _can_support(contest, seat):
        backed = "" if len(contest.open) == 2 else f" for {side_name(world, contest, contest.open[0])}"
        hint = f"One of your own traits, +1{backed}"
        fields["support"] = OneOf("Support", own(), optional=True, why_not=unspendable, hint=hint, rule="support")
        if not backed:
            fields["oppose"] = Flag(f"Put my Support against {world.groups[contest.actor].name}")
    if bonus := founders_bonus(world, contest, seat):
        fields["founders_bonus"] = Flag(f"Use the Founder's Bonus: +{bonus}", rule="founder")
    fields["invoke"] = SomeOf(
        "Your own weaknesses" if _exposed(world, contest) == [seat] else "Their weaknesses",
        traits.weakness_choices(invocable(world, contest)),
        why_not=lambda trait_id: traits.why_not(world, trait_id, None, used),
        hint="1 against each; a poor trait then rises to 0",
        rule="weaknesses",
    )
    fields["how"] = HOW
    return fields


def commitment_form(world: World, contest: Contest, seat: Seat, first: str = "") -> Form[Commitment]:
    """A side's `first` commitment has that title and may be empty. Later ones must add something."""

    def not_empty(chosen: Commitment) -> None:
        if not (chosen.traits or chosen.invoke or chosen.arena or chosen.support or chosen.founders_bonus):
            raise Illegal("Pick at least one trait, or pass.", "timing")

    return Form(first, commitment_fields(world, contest, seat), Commitment, None if first else not_empty)


def side_name(world: World, contest: Contest, index: int) -> str:
    side = contest.sides[index]
    return world.groups[side.seat].name if side.seat else side.title


def uses_of(world: World, contest: Contest, seat: Seat, chosen: Commitment) -> list[tuple[int, Use]]:
    """What a commitment adds, and to which side. It changes nothing, so forecasts share it."""
    own = side_of(contest, seat) or 0
    uses = [(own, Use(_TRAIT, trait.name, 1, trait.id, seat, trait.rank)) for trait in chosen.traits]
    for owner, trait in chosen.invoke:
        uses.append((int(owner.seat == contest.actor), Use(_WEAKNESS, trait.name, 1, trait.id, seat, trait.rank)))
    if chosen.arena is not None:
        arena, institution = chosen.arena
        uses.append((own, Use(Source.ARENA, arena.sentence, len(arena.segments), institution.id, seat)))
    if (backing := chosen.support) is not None:
        side = 1 if chosen.oppose else contest.open[0]
        uses.append((side, Use(_SUPPORT, backing.name, 1, backing.id, seat, backing.rank)))
    if chosen.founders_bonus:
        uses.append((1, Use(Source.FOUNDER, "Founder's Bonus", world.arena(contest.arena).bonus, contest.arena, seat)))
    return uses


def commit(world: World, contest: Contest, seat: Seat, chosen: Commitment) -> None:
    """Costs are paid at once, before any die."""
    group = world.groups[seat]
    if heard():
        _announce(world, contest, group, chosen)
    for side, use in uses_of(world, contest, seat, chosen):
        contest.sides[side].uses.append(use)
        contest.used.append(use.id)
    for trait in chosen.traits:
        traits.pay(world, group, trait)
    if chosen.support is not None:
        traits.pay(world, group, chosen.support)
    if chosen.founders_bonus:
        world.arena(contest.arena).bonus -= 1
    for owner, trait in chosen.invoke:
        traits.pay(world, owner, trait)


def _announce(world: World, contest: Contest, group: Group, chosen: Commitment) -> None:
    seat = group.seat
    words: tuple[str | Ref, ...]
    if chosen.traits:
        tell(Kind.DETAIL, group.ref, " drew on ", *listed([t.ref for t in chosen.traits]), ".", by=seat, rule="traits")
    if chosen.arena is not None:
        arena, institution = chosen.arena
        acted = f" present, they acted within {arena.sentence}, worth +{len(arena.segments)}."
        tell(Kind.DETAIL, "With ", institution.ref, acted, by=seat, rule="arena_bonus")
    if chosen.support is not None:
        backed = contest.sides[1 if chosen.oppose else contest.open[0]].seat
        towards = (" to the aid of ", world.groups[backed or contest.actor].ref)
        words = (" brought ", chosen.support.ref, *(towards if backed else (" to bear against ", towards[1])), ".")
        tell(Kind.DETAIL, group.ref, *words, by=seat, rule="support")
    if chosen.founders_bonus:
        bonus = world.arena(contest.arena).bonus
        tell(Kind.DETAIL, group.ref, f" stood on their right as founders: +{bonus}.", by=seat, rule="founder")
    for owner in {owner.seat: owner for owner, _ in chosen.invoke}.values():
        named = listed([trait.ref for holder, trait in chosen.invoke if holder is owner])
        words = (" were held back by ", *named) if owner is group else (" turned ", *named, " against ", owner.ref)
        tell(Kind.DETAIL, group.ref, *words, ".", by=seat, rule="weaknesses")
    if chosen.how:
        tell(Kind.STORY, chosen.how, by=seat)
