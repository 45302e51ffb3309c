"""The second roll of an attack: Impact against Armor, where the hit lands, and the harm that it does."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from tablewright.engine.log import working
from tablewright.engine.odds import Chance, Forecast, Odds, percent
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.catalogue.items import Feature
from tablewright.games.knights_and_rifles.catalogue.shelves import BANDS, FALLS
from tablewright.games.knights_and_rifles.characters.figures import UNARMED, Arm
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import wounds
from tablewright.games.knights_and_rifles.damage.locations import (
    AIM_LOW,
    ARM,
    LOCATIONS,
    OF_VEHICLES,
    TORSO,
    Location,
    by_die,
)
from tablewright.games.knights_and_rifles.damage.wounds import Blow, Damage, Severity
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, FORECASTS, HITTING, STAND_INS, noughts
from tablewright.games.knights_and_rifles.state import Build, Campaign, Character, Plan
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.checks import Check, Result, odds_of
from tablewright.games.knights_and_rifles.tasks.effects import given_by
from tablewright.games.knights_and_rifles.tasks.interpreter import came_of_it, force, perform, roll_dice
from tablewright.games.knights_and_rifles.tasks.reckoning import reckon
from tablewright.games.knights_and_rifles.tasks.records import Effect
from tablewright.games.knights_and_rifles.whereabouts import say

# As the `aim` of an attack, beside places in LOCATIONS.
LOW = -1
MISS, STOPPED = "miss", "stopped"
_LABELS = {
    MISS: "Miss",
    STOPPED: "Armour holds",
    Severity.NEGLIGIBLE: "Negligible",
    Severity.LIGHT: "Light wound",
    Severity.SERIOUS: "Serious wound",
    Severity.CRITICAL: "Critical wound",
    Severity.OVERKILL: "Killed outright",
}


@cache
def banded(table: str, name: str, amount: int) -> int:
    """The value of the last band that `amount` reaches, in whose formula it is called `name`."""
    reached = [row for row in BANDS.table(table) if amount >= row.least]
    return formula(reached[-1].value)({name: amount}) if reached else 0


def faces_hit(build: Build, low: bool) -> tuple[Location | None, ...]:
    """What each face of the location die hits. Aiming low misses on the first two."""
    places = by_die(build)
    return (None,) * AIM_LOW + places[:-AIM_LOW] if low else places


def _places(attack: Attempt, target: Character) -> tuple[Location | None, ...]:
    aim = attack.get("aim", 0)
    if not attack.state.options.hit_locations:
        return (TORSO,)
    fitting = aim > 0 and (LOCATIONS[aim] in OF_VEHICLES) == (target.helm is not None)
    return (LOCATIONS[aim],) if fitting else faces_hit(target.build, aim == LOW)


def hit_on(
    cause: Attempt, by: Character, target: Character, arm: Arm | None, location: Location, **given: int
) -> Attempt:
    """A weapon hit or, with no weapon, a slam. `given` may hold its `impact`, a `boost` to it, and the `prior_e`."""
    state, sheet = cause.state, sheet_of(cause.state, target)
    values, cover = sheet.values, sheet.head_cover if location.head else sheet.cover
    bare = bool(
        given.get("bare")
        or (location.needs and not getattr(cover, location.needs))
        or (location.needs == "sealed" and not sheet.cover.sealed)
        or (location.bare and getattr(cover, location.bare))
    )
    of_the_suit = location.head and sheet.own_helmet is None
    hard = of_the_suit and sheet.suit is not None and Feature.HARD_HELMET in sheet.suit.features
    facts = {
        "location": LOCATIONS.index(location, 1),
        "location_bonus": location.bonus,
        "impact": given.pop("impact", arm.facts["impact"] if arm is not None else 0) + given.pop("boost", 0),
        "armor_there": values["bare_armor" if bare else "head_armor" if location.head else "armor"],
        "soft_there": bare or (cover.soft and not hard),
        "fabric_there": cover.fabric and not bare and not hard,
    }
    task = state.task("slam-hit" if arm is None or arm.slams else "weapon-hit")
    assert task is not None
    hit = Attempt(
        state, by, task, (target,), Plan(by.id, task.id, given=facts | given, hidden=cause.plan.hidden), cause
    )
    hit.arm = arm
    for adjust in HITTING:
        adjust(hit)
    return hit


def harm_of(hit: Attempt, e: int) -> int:
    hit["e"] = e
    wound = next(effect for effect in hit.task.success if effect.do == "wound")
    daring = sum(boon.add for boon in hit.actor.boons if "damage" in boon.tasks and boon.until >= hit.state.clock)
    harm = hit.value(wound.amount) + daring
    return harm if harm >= hit.get("ignored_below", 0) else 0


def struck(attack: Attempt, target: Character) -> Character:
    for stand_in in STAND_INS:
        target = stand_in(attack, target)
    return target


async def strike(
    cause: Attempt, by: Character, target: Character, arm: Arm | None, at: Location | None = None, **given: int
) -> Result | None:
    target = struck(cause, target)
    if target.dead:
        return None
    places = (at,) if at is not None else _places(cause, target)
    location = (
        places[0] if len(places) == 1 else places[(await roll_dice(cause.state, by, "hit location", (6,)))[0] - 1]
    )
    if location is None:
        say(cause.state, by, " shoots too low.")
        return None
    result = await perform(hit := hit_on(cause, by, target, arm, location, **given))
    if not result.success:
        came_of_it(hit, target, _LABELS[STOPPED])
    if arm is not None and arm.has.tangling and (result.success or not arm.facts["harpoon"]):
        await force(cause.state, target, "avoid-entanglement", cause, by)
    return result


def _carried_over(attack: Attempt, effect: Effect) -> dict[str, int]:
    given = {name: attack.value(amount) for name, amount in effect.given.items()}
    return given | {"stab": attack.get("stab", 0)}


@EFFECTS.add("hit")
async def _hit(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`amount` hits, or one, with the task's weapon. With `what` as "arm" they land there."""
    arm = attempt.arm or attempt.sheet.arms.get(UNARMED)
    at = ARM if effect.what == "arm" and attempt.state.options.hit_locations else None
    for _ in range(attempt.value(effect.amount) if effect.amount else 1):
        await strike(attempt, attempt.actor, who, arm, at, **_carried_over(attempt, effect))


@EFFECTS.add("slam")
async def _slam(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A slam of Impact `amount`. One that they take themselves comes from whatever `text` names."""
    by = attempt.actor if who is not attempt.actor else force_of_nature(attempt.state, effect.text or "The blow", who)
    await strike(attempt, by, who, None, impact=attempt.value(effect.amount), **await given_by(attempt, effect, who))  # type: ignore[arg-type]


def force_of_nature(state: Campaign, name: str, victim: Character) -> Character:
    """Something to roll a hit that nobody deals."""
    return Character("nature", name, Build(valor=1, thing=True), secret=whereabouts.unseen(state, victim))


@EFFECTS.add("wound")
async def _wound(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The harm of a hit. A decisive one also weakens."""
    blow = Blow(
        LOCATIONS[attempt["location"]],
        bool(attempt["decisive"]),
        attempt.arm,
        attempt["impact"],
        bool(attempt.get("explosion")),
        bool(attempt.get("magical")),
    )
    amount = harm_of(attempt, attempt["e"])
    attempt.actor.boons = [boon for boon in attempt.actor.boons if "damage" not in boon.tasks]
    came_of_it(attempt, who, f"{_LABELS[wounds.severity_for(attempt.state, who, Damage.HARM, amount)]}, {amount} harm")
    grade = await wounds.damage(attempt.state, who, Damage.HARM, amount, attempt, blow)
    attempt["critical"] = grade in (Severity.CRITICAL, Severity.OVERKILL)


def chain(
    attack: Check,
    places: tuple[Location | None, ...],
    hit: Callable[[Location, int], tuple[Check, Callable[[int], int]]],
) -> Odds[str | int]:
    """The odds of a miss, of armour holding, and of each amount of harm.

    `hit` gives, for a location and the attack's effect die, the second check and the harm by its effect die.
    """
    chances: dict[str | int, Fraction] = {}

    def add(outcome: str | int, chance: Fraction) -> None:
        chances[outcome] = chances.get(outcome, 0) + chance

    for first, chance in odds_of(attack).chances.items():
        for location in dict.fromkeys(places):
            share = chance * places.count(location) / len(places)
            if location is None or not first.success:
                add(MISS, share)
                continue
            check, harm = hit(location, first.e)
            for second, given in odds_of(check).chances.items():
                add(harm(second.e) if second.success else STOPPED, share * given)
    return Odds(chances)


def _forecast(attack: Attempt) -> Forecast:
    target, first = struck(attack, attack.targets[0]), reckon(attack)
    effect = next(effect for effect in attack.task.success if effect.do == "hit")
    arm = attack.arm or attack.sheet.arms.get(UNARMED)
    if arm is not None and arm.facts["explosion_only"]:
        lands = odds_of(first.check).chance(lambda result: result.success)
        return Forecast(
            f"{percent(lands)} to land",
            [Chance("On target", lands, "good"), Chance("Miss", 1 - lands, "bad")],
            first.working,
        )

    def second(location: Location, e: int) -> Attempt:
        attack["e"] = e
        return hit_on(attack, attack.actor, target, arm, location, **_carried_over(attack, effect))

    def hit(location: Location, e: int) -> tuple[Check, Callable[[int], int]]:
        each = second(location, e)
        return reckon(each).check, lambda own: harm_of(each, own)

    places = _places(attack, target)
    odds = chain(first.check, places, hit).map(
        lambda it: it if isinstance(it, str) else wounds.severity_for(attack.state, target, Damage.HARM, it)
    )
    usual = (MISS, STOPPED, Severity.LIGHT, Severity.SERIOUS, Severity.CRITICAL)
    rows = [
        Chance(label, odds.chances.get(key, Fraction(0)), "bad" if key in (MISS, STOPPED) else "good")
        for key, label in _LABELS.items()
        if key in odds.chances or key in usual
    ]
    then = reckon(second(places[-1] if len(places) == 1 and places[-1] else TORSO, 0))
    notes = [*first.working, f"Then {working(then.lines)}, against {working(then.against)}"]
    notes += ["Perfect conditions."] * first.check.perfect
    notes += ["A decisive burst scores further hits."] * (attack.get("volley", 0) > 1)
    return Forecast(f"{percent(odds.chance(lambda key: key not in (MISS, STOPPED)))} to wound", rows, notes)


FORECASTS.update(dict.fromkeys(("melee-attack", "ranged-attack", "unarmed-attack"), _forecast))


def _far_hit(attempt: Attempt) -> int:
    """Whether distance weakens the hit."""
    arm = attempt.arm
    if arm is None or not arm.ranged or arm.has.heat or arm.facts["rocket"]:
        return False
    return bool(arm.facts["energy"] or not attempt["scene.space"])


noughts("stab", "explosion", "critical")
FACTS.update(
    far_hit=_far_hit,
    slam_harm=lambda attempt: banded("slam", "impact", attempt["impact"]),
    velocity=lambda attempt: banded("charge", "speed", attempt["run_up"]),
    fall_impact=lambda attempt: max((row.impact for row in FALLS.rows if attempt["height"] >= row.height), default=0),
    permeating=lambda attempt: (
        attempt["weapon.permeating"] or (attempt["weapon.incinerating"] and not attempt["target.sealed"])
    ),
)
