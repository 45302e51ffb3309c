"""Throwing what is not made to be shot: spears, axes, knives and anything else in hand."""

from __future__ import annotations

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, OneOf, Option
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle import arms, attacks
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem, Weapon
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.characters.figures import family
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, noted, sheet_of
from tablewright.games.knights_and_rifles.ordnance import arm_of
from tablewright.games.knights_and_rifles.state import Campaign, Carried, Character, Place
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.planning import figures
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast
from tablewright.games.knights_and_rifles.tasks.undertaking import undertake


def as_thrown(item: AnyItem, valor: int) -> Weapon | None:
    """Spears, axes and knives keep their Impact and Damage. Anything else goes by its Load."""
    kind = family(item.like or item.id)
    key = {
        "stone-spear": "spear",
        "short-spear": "spear",
        "stone-axe": "axe",
        "throwing-axe": "axe",
        "knife": "knife",
    }.get(kind)
    if key and isinstance(item, Weapon):
        return replace(
            shelves.WEAPONS[f"thrown/{key}"],
            name=item.name,
            like=item.id,
            impact=item.impact,
            damage=item.damage,
            adds_valor=True,
        )
    key = (
        "light" if item.load <= 0.5 else "medium" if item.load < valor else "heavy" if item.load <= valor + 2 else None
    )
    if key is None:
        return None
    row, denser = (
        shelves.WEAPONS[f"thrown/{key}"],
        (item.material in ("bronze", "iron", "steel")) - (item.material == "wood"),
    )
    return replace(row, name=item.name, impact=row.impact + denser, damage=row.damage + denser)


@noted
def missiles(sheet: Sheet) -> tuple[list[tuple[Carried, Weapon]], int]:
    """What is in hand and can be thrown, and how far the best of it goes."""
    valor = sheet.values["valor"]
    things = [
        each
        for each in (() if sheet.immune("ranged_attack") else sheet.hands)
        if not (isinstance(each.item, Weapon) and (each.item.ranged or each.item.kind is RowKind.SHIELD))
    ]
    thrown = [(each, weapon) for each in things if (weapon := as_thrown(each.item, valor)) is not None]
    return thrown, max((weapon.range_for(valor) for _, weapon in thrown), default=-1)


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    thrown, reach = missiles(sheet_of(state, who))
    if not thrown:
        return []

    def near(target: Character) -> bool:
        return whereabouts.distance(state, who, target) <= reach and whereabouts.sees(state, who, target)

    if not any(map(near, attacks.marks_for(state, seat, who))):
        return []

    def make(what: tuple[Carried, Weapon], target: Character) -> Attempt:
        arm = arm_of(state, who, what[1], "thrown")
        if not arms.reaches(state, who, arm, target):
            raise Illegal(f"{who.name} cannot throw {what[0].name} that far.", "attacks")
        attempt = attacks.prepare(state, who, arm, target, {})
        attempt.arm, attempt.plan.title = arm, f"Throw {what[0].name}"
        attempt.plan.subject = what[0].id
        return attempt

    async def run(attempt: Attempt) -> None:
        await undertake(attempt)
        who.fired.pop("thrown", None)
        if not attempt.stopped:
            arms.put(who, attempt.plan.subject, Place.ELSEWHERE)

    def ask() -> Form[Attempt]:
        options = [Option(each.id, each.name, (each, weapon)) for each, weapon in thrown]
        targets = figures([*filter(near, attacks.marks_for(state, seat, who))])
        return Form(
            "",
            {"what": OneOf("Throw what?", options, initial=options[0].id), "target": OneOf("At whom?", targets)},
            make,
            lambda attempt: None,
        )

    return [
        action(
            state,
            seat,
            "throw",
            "Throw something",
            run,
            ask,
            verb="Throw",
            rule="attacks",
            weight=0.1,
            forecast=forecast,
        )
    ]
