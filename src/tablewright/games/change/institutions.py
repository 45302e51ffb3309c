"""Making Institutions, and counting their points."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Any

from msgspec import Struct

from tablewright.engine.log import Kind, listed, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.prompts import decide
from tablewright.engine.questions import Form, Json, Question, SomeOf, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.change import traits
from tablewright.games.change.naming import NAME_LENGTH, UNNAMED
from tablewright.games.change.placing import settle_as_regular
from tablewright.games.change.state import Group, Institution, Rank, Trait, World
from tablewright.games.change.words import words

COST = 3
_ONE_GREAT = "An Institution takes one ++ trait at most."


class Charter(Struct):
    name: str
    traits: list[Trait]


def held(world: World, institution: Institution) -> int:
    if not institution.arena:
        return 0
    return sum(segment.institution == institution.id for segment in world.arena(institution.arena).segments)


def free_points(world: World, institution: Institution) -> int:
    """Points that can act now."""
    return 0 if institution.locked else max(0, institution.power - held(world, institution) - len(institution.resting))


def devotable(group: Group) -> list[Trait]:
    """Even a recharging ++ will do."""
    return [trait for trait in group.defining if trait is not None and trait.rank is Rank.GREAT]


def _form(world: World, group: Group, count: int, great: list[Trait], hint: str) -> Form[Charter]:
    regular = traits.spendable(group)

    def one_great_at_most(charter: Charter) -> None:
        if sum(trait.rank is Rank.GREAT for trait in charter.traits) > 1:
            raise Illegal(_ONE_GREAT, "institution")

    def sample(rng: Random) -> Json:
        devoted = [rng.choice(great)] if great and (len(regular) < count or rng.random() < 0.2) else []
        chosen = devoted + rng.sample(regular, count - len(devoted))
        return {"traits": [trait.id for trait in chosen], "name": rng.choice(words().institutions)}

    def why_not(trait_id: object) -> Illegal | None:
        if any(trait.id == trait_id for trait in devotable(group)):
            return Illegal(_ONE_GREAT, "institution")
        return traits.why_not(world, trait_id, group)

    options = traits.choices(great + regular)
    for option in options:
        if option.value.rank is Rank.GREAT:
            option.hint = "turns Regular for good"
        if option.value.name == UNNAMED and option.value in group.regular:
            option.label += f" in row {group.regular.index(option.value) + 1}"
    fields: dict[str, Question[Any]] = {
        "traits": SomeOf(f"Pick {count} traits", options, count, count, why_not=why_not, hint=hint, rule="institution"),
        "name": Text("What is it called?", NAME_LENGTH, example="The Lamplighters' Guild"),
    }
    return Form("", fields, Charter, one_great_at_most, sample)


def _establish(world: World, group: Group, charter: Charter, devoted: Trait | None) -> None:
    regular = [trait for trait in charter.traits if trait is not devoted]
    institution = Institution(world.new_id("i"), charter.name, 3 if devoted else 1)
    group.institutions.append(institution)
    parts = listed([trait.ref for trait in ([devoted] if devoted else []) + regular])
    power = f", an Institution of power {institution.power}."
    tell(Kind.EVENT, group.ref, " forged ", *parts, " into ", institution.ref, power, by=group.seat, rule="institution")
    for trait in regular:
        traits.pay(world, group, trait)


async def _make(world: World, group: Group, charter: Charter) -> None:
    devoted = next((trait for trait in charter.traits if trait.rank is Rank.GREAT), None)
    _establish(world, group, charter, devoted)
    if devoted is not None:
        group.defining[group.defining.index(devoted)] = None
        world.busy = True
        await settle_as_regular(world, group, devoted, "institution")
        world.busy = False


def institution_offers(world: World, group: Group) -> list[Offer]:
    great = devotable(group)
    if len(traits.spendable(group)) + bool(great) < COST:
        return []
    hint = "Three Regular ones give power 1; two and a ++ give power 3. Each point can hold one part of an Arena."
    return [
        Offer(
            "institution",
            "Institution",
            partial(_make, world, group),
            partial(_form, world, group, COST, great, hint),
            hint="Spend traits on a guild, army or cult that can enter an Arena. This does not use up your turn.",
            verb="Make the Institution",
            rule="institution",
            weight=0.4,
        )
    ]


async def offer_institution_for(world: World, group: Group, displaced: Trait) -> None:
    """The one chance to build on a ++ that a double has pushed out. It still costs two Regular traits."""

    def can_pay() -> bool:
        return len(traits.spendable(group)) >= COST - 1

    def offers() -> list[Offer]:
        build = Offer(
            "institution",
            f"Build an Institution on {displaced.name}",
            lambda charter: _establish(world, group, charter, displaced),
            partial(_form, world, group, COST - 1, [], f"With {displaced.name} they give power 3."),
            verb="Make the Institution",
            rule="displaced",
        )
        decline = Offer("pass", "Let the chance go", lambda: None, role=Role.PASS)
        return [build, decline] if can_pay() else [decline]

    if can_pay():
        await decide(group.seat, offers)
