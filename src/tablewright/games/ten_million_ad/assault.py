"""The exchange of fire in an assault."""

from collections.abc import Collection

from tablewright.engine.log import Kind, Term, tell, total
from tablewright.engine.odds import Forecast
from tablewright.games.ten_million_ad import damage
from tablewright.games.ten_million_ad.damage import Blow
from tablewright.games.ten_million_ad.state import Attempt, Character, Unit, War, Weapon

MANNERS = {"pinned": "Pinned down", "cut_off": "Cut off", "driven": "Driven back"}


def weapon_of(war: War, attempt: Attempt) -> Weapon:
    if war.force is not war.squad:
        return war.force.weapon
    return damage.wielded(war.characters[attempt.seat], attempt.weapon)


def best_weapon(war: War, pc: Character, enemy: Unit) -> int:
    def dealt(number: int) -> int:
        return total(damage.blows(war, war.squad, damage.wielded(pc, number), enemy, enemy.distance, False)[0][1])

    return max([*range(1, len(pc.weapons) + 1), 0], key=dealt)


def exchange(war: War, attempt: Attempt, picks: Collection[str]) -> tuple[list[Blow], list[Blow]]:
    """What the enemy takes and what the squad takes, both from how things stand before either lands."""
    if (enemy := war.units.get(attempt.target)) is None:
        return [], []
    force, held_back = war.force, Term(-("hold_back" in picks), "holding back")
    extras = [Term(int("harder" in picks), "pressing hard"), held_back]
    covered = force.defended and "keep" in picks
    return (
        damage.blows(war, force, weapon_of(war, attempt), enemy, enemy.distance, enemy.defended, extras),
        damage.blows(war, enemy, enemy.weapon, force, enemy.distance, covered, [held_back]),
    )


def headline(dealt: list[Blow], taken: list[Blow]) -> str:
    most_dealt, most_taken = (max([total(terms) for _, terms in side], default=0) for side in (dealt, taken))
    return f"Deal {most_dealt}, take {most_taken}"


def foresee(war: War, attempt: Attempt, picks: Collection[str]) -> Forecast:
    dealt, taken = exchange(war, attempt, picks)
    lines = [*damage.preview(dealt), *damage.preview(taken)]
    if war.force.defended and "keep" not in picks:
        lines.append("You give up your defences.")
    return Forecast(headline(dealt, taken), working=lines)


def resolve(war: War, attempt: Attempt, picks: Collection[str], manner: str = "") -> None:
    if (enemy := war.units.get(attempt.target)) is None:
        return
    dealt, taken = exchange(war, attempt, picks)
    force, own = war.force, war.characters[attempt.seat].weapons
    if force.defended and "keep" not in picks:
        force.defended = False
        tell(Kind.DETAIL, force.ref, " gives up its defences.", rule="assault")
    if "pin" in picks:
        enemy.checked = MANNERS[manner]
        tell(Kind.EVENT, enemy.ref, f": {enemy.checked.lower()}.", rule="size")
    if not enemy.routed:
        damage.fire(enemy.weapon, enemy.distance)
    if force is not war.squad:
        damage.fire(force.weapon, enemy.distance)
    elif 0 < attempt.weapon <= len(own):
        damage.fire(own[attempt.weapon - 1], enemy.distance)
    damage.land(war, [*dealt, *taken])
