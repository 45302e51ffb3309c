"""Force fields: personal ones, a vehicle's, and a caster's bubble. Each takes hits in its owner's place."""

from collections.abc import Callable

from msgspec.structs import replace

from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle import hits
from tablewright.games.knights_and_rifles.belongings import carried
from tablewright.games.knights_and_rifles.catalogue.items import Use
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.hooks import (
    CHARACTER_FACTS,
    EFFECTS,
    FACTS,
    HITTING,
    STAND_INS,
    listener,
    refined,
)
from tablewright.games.knights_and_rifles.state import Build, Campaign, Character, Held
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.records import HOUR, MINUTE, TURN, Effect
from tablewright.games.knights_and_rifles.vehicles import crew
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import ForceField

PERSONAL_RECHARGE, ANGLING = 10, 5
SIDES = ("front", "side", "rear")
_STAND_IN = "field:"


def field_of(state: Campaign, who: Character) -> ForceField | None:
    """As it is now, recharged. Changing it changes nothing."""
    screen = who.force_field
    if screen is not None and screen.until:
        if screen.until > state.clock and screen.lost < screen.stamina:
            return screen
        screen = None
    if screen is None or who.helm is None:
        devices = carried(who, Use.FORCE_FIELD) if "force field" in sheet_of(state, who).grades else []
        if not devices or "battle_field_down" in who.marks:
            return None
        device = max((item for _, item in devices), key=lambda item: item.critical)
        screen = screen or ForceField("force field", device.armor, device.stamina, device.critical)
    elapsed = state.clock - screen.since
    regained = elapsed // HOUR * screen.stamina // 10 if who.helm is not None else elapsed // TURN * PERSONAL_RECHARGE
    lost = max(0, screen.lost - regained)
    return replace(screen, lost=lost) if lost < screen.stamina else None


def _bubble_over(state: Campaign, target: Character, attacker: Character) -> Character | None:
    for each in state.cast.values():
        radius = each.force_field.radius if each.force_field is not None and field_of(state, each) is not None else 0
        if radius and whereabouts.distance(state, each, target) <= radius < whereabouts.distance(state, each, attacker):
            return each
    return None


def shielding(attack: Attempt, target: Character) -> Character:
    """A passing thing that stands for the field over a target; or the target, if there is none."""
    state = attack.state
    if target.id.startswith(_STAND_IN) or attack.get("past_field"):
        return target
    owner = target if field_of(state, target) is not None else _bubble_over(state, target, attack.actor)
    if owner is None or (screen := field_of(state, owner)) is None:
        return target
    facing = crew.side_facing(state, owner, attack.actor) if screen.angled else ""
    armor = screen.armor + (0 if not screen.angled else screen.boost if facing == screen.angled else -ANGLING)
    printed = {
        "armor": armor,
        "stamina": screen.stamina,
        "serious_wound": screen.critical,
        "critical_wound": screen.critical,
    }
    build = Build(valor=1, thing=True, printed=printed, keywords=("full",), qualities=(Held("amorphous"),))
    name = f"{owner.name}'s {screen.name}"
    return Character(
        _STAND_IN + owner.id,
        name,
        build,
        side=owner.side,
        secret=whereabouts.unseen(state, owner),
        at=owner.at,
        along=owner.along,
        height=owner.height,
        lost=screen.lost,
    )


def _struck(hit: Attempt) -> None:
    if hit.targets[0].id.startswith(_STAND_IN):
        hit["target.can.force_field"], hit["location_bonus"], hit["target.can.homogeneous"] = 1, 0, 0


@listener("damaged", when=lambda state, who: who.id.startswith(_STAND_IN))
async def _drained(attempt: Attempt) -> None:
    state, stand_in, hit = attempt.state, attempt.actor, attempt.cause
    owner = state.cast.get(stand_in.id.removeprefix(_STAND_IN))
    if owner is None or (screen := field_of(state, owner)) is None:
        return
    down = stand_in.out or stand_in.lost >= screen.stamina
    owner.force_field = replace(screen, lost=screen.stamina if down else stand_in.lost, since=state.clock)
    if down:
        if not screen.until and owner.helm is None and state.battle is not None:
            owner.marks["battle_field_down"] = FOR_EVER
        say(state, owner, f"'s {screen.name} collapses.", rule="force-fields")
    if stand_in.dead and hit is not None and hit.cause is not None:
        hit.cause["past_field"] = 1
        await hits.strike(hit.cause, hit.actor, owner, hit.arm, impact=hit["impact"], prior_e=hit["prior_e"])


@EFFECTS.add("bubble")
def _bubble(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`amount` adds to all its figures."""
    state, more, ward = attempt.state, attempt.value(effect.amount), attempt["ward"]
    radius, critical = min(attempt["radius"], ward + more), attempt["weave"] + more
    armor, stamina, lasts = critical + 5 + attempt["bubble_armor"], attempt["sentry"] * ward + more, (1 + more) * MINUTE
    who.force_field = ForceField("bubble", armor, stamina, critical, until=state.clock + lasts, radius=radius)
    say(
        state,
        who,
        f" raises a bubble of {radius} m: Armor {armor}, Stamina {stamina}, critical at {critical}.",
        rule="force-fields",
    )


@EFFECTS.add("angle")
def _angle(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The vehicle's field gains `amount` on the chosen side, or is evened out. With no amount, it sags all round."""
    vehicle = crew.vehicle_of(attempt.state, who)
    if vehicle is None or (screen := vehicle.force_field) is None:
        return
    boost = attempt.value(effect.amount)
    screen.angled, screen.boost = ("" if screen.angled else SIDES[attempt["side"]], boost) if boost else ("nowhere", 0)
    how = f"is angled to the {screen.angled}" if screen.angled else "is even again"
    say(attempt.state, vehicle, f"'s force field {how if boost else 'is 5 weaker all round'}.", rule="force-fields")


@refined(CHARACTER_FACTS, "defense")
def _defense(usual: Callable[[Campaign, Character], int], state: Campaign, who: Character) -> int:
    bubble = field_of(state, who) if who.force_field is not None else None
    return usual(state, who) - ((bubble.radius + 1) // 2 if bubble is not None else 0)


STAND_INS.append(shielding)
HITTING.append(_struck)
FACTS["vehicle.force_field"] = lambda attempt: (
    (it := crew.vehicle_of(attempt.state, attempt.actor)) is not None and it.force_field is not None
)
