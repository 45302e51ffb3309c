"""Firing a vehicle's weapons. Its crew reload them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, OneOf, Option
from tablewright.games.knights_and_rifles import ordnance, whereabouts
from tablewright.games.knights_and_rifles.battle import arms, attacks
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.items import Ammo, Feature, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Era, Period
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.characters.figures import Arm, family
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.hooks import FACTS, SUBJECTS, listener, noughts
from tablewright.games.knights_and_rifles.state import Campaign, Character
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.planning import Fields
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast
from tablewright.games.knights_and_rifles.tasks.records import TURN
from tablewright.games.knights_and_rifles.tasks.undertaking import undertake
from tablewright.games.knights_and_rifles.vehicles import crew, motion


class Gun(NamedTuple):
    """`key` stands for it in the vehicle's marks. `guns` fire together."""

    key: str
    weapon: Weapon
    arcs: tuple[str, ...]
    guns: int


def _newest(weapon: Weapon, period: Period) -> Weapon:
    """The book names a mounted infantry weapon without its generation."""
    kin = [each for each in shelves.WEAPONS.table(weapon.table) if family(each.id) == family(weapon.id)]
    return (
        kin[-1]
        if weapon.period.era >= Era.GRAVITIC and kin[-1].period <= period
        else max([weapon, *(each for each in kin if each.period <= period)], key=lambda each: each.period)
    )


def guns_of(state: Campaign, vehicle: Character) -> list[Gun]:
    """Each level of Weapon Destroyed takes one mount."""
    assert vehicle.helm is not None
    row, lost, found = crew.model(vehicle.helm), sheet_of(state, vehicle).can("weapons_lost"), []
    for number, mount in list(enumerate(row.weapons))[lost:]:
        weapon = _newest(shelves.WEAPONS[mount.weapon], row.period)
        rounds = [each for each in shelves.WEAPONS.rows if each.like == weapon.id and each.kind is RowKind.ATTACK_MODE]
        found += [Gun(f"gun{number}", each, mount.arcs, mount.count) for each in (weapon, *rounds)]
    return found


def _mounted(weapon: Weapon, long_turns: bool, guns: int) -> Weapon:
    """As one weapon that needs no setting up, and that groups the fire of several."""
    has = weapon.has
    attacks = has.auto * guns
    if long_turns and reload_of(weapon) <= 30:
        attacks = motion.long_salvo(reload_of(weapon), has.auto, min(3, guns)).attacks * -(-guns // 3)
    keywords = [word for word in weapon.keywords if not word.startswith(("auto", "set-up", "two-handed"))]
    keywords += [f"auto {min(10, attacks)} ({has.auto_modifier})"] * (attacks > 1)
    reach = weapon.range or has.missile_speed * weapon.range_turns**2 or DEPTH_CHARGE_REACH
    return replace(
        weapon,
        keywords=tuple(keywords),
        range=reach,
        load=0,
        features=tuple(each for each in weapon.features if each is not Feature.INCLUDES_TRIPOD),
    )


DEPTH_CHARGE_REACH = 50
_GUNS = "guns"


def reload_of(weapon: Weapon) -> int:
    """Turns between shots."""
    return 1 if weapon.kind is RowKind.EXPLOSIVE else (weapon.has.reload or 0) if weapon.ammo <= 1 else 0


def _ready(state: Campaign, vehicle: Character, gun: Gun) -> bool:
    spent = (
        gun.weapon.ammunition in (Ammo.MISSILE, Ammo.TORPEDO)
        and vehicle.counts.get(gun.key, 0) >= gun.weapon.ammo * gun.guns
    )
    return not spent and vehicle.marks.get(gun.key, -1) < state.clock


def _bears(state: Campaign, who: Character, vehicle: Character, gun: Gun, arm: Arm, target: Character) -> bool:
    free = who.marks.get("in_position", -1) >= state.clock
    submerged = target.height < 0
    if vehicle.height < 0 and not gun.weapon.has.torpedo:
        return False
    if submerged != (gun.weapon.kind is RowKind.EXPLOSIVE) and not (submerged and gun.weapon.has.torpedo):
        return False
    return (free or not gun.arcs or crew.arc_of(vehicle, target) in gun.arcs) and arms.reaches(state, who, arm, target)


def _offer(
    state: Campaign, seat: Seat, who: Character, vehicle: Character, gun: Gun, arm: Arm, marks: list[Character]
) -> Offer:
    def make(target: Character, **choices: Any) -> Attempt:
        attempt = attacks.prepare(state, who, arm, target, choices)
        attempt.arm, attempt["vehicular"] = arm, 1
        return attempt

    def ask() -> Form[Attempt]:
        options = [
            Option(each.id, f"{each.name}, {whereabouts.distance(state, who, each):,} m", each, each.id)
            for each in marks
        ]
        fields: Fields = {
            "target": OneOf("Attack whom?", options, initial=options[0].id if len(options) == 1 else None)
        }
        if bursts := [Option(count, f"{count} together", count) for count in attacks.VOLLEYS if count <= arm.has.auto]:
            fields["volley"] = OneOf("More than one shot?", bursts, True)
        if state.options.hit_locations:
            fields["aim"] = OneOf("Aim at", attacks.aims(marks), True)
        return Form("", fields, make)

    async def run(attempt: Attempt) -> None:
        turns_idle = reload_of(gun.weapon)
        if state.world.long_turns:
            turns_idle = motion.LONG_TURN * motion.long_salvo(turns_idle, 1, min(3, gun.guns)).reload
        shots = vehicle.counts[gun.key] = vehicle.counts.get(gun.key, 0) + (
            max(1, attempt["volley"]) if gun.weapon.has.missile or gun.weapon.has.torpedo else 1
        )
        if gun.weapon.ammo > 1 and shots % gun.weapon.ammo == 0:
            turns_idle = max(turns_idle, arm.reload or 0)
        if state.battle is not None:
            vehicle.marks[gun.key] = state.clock + turns_idle * TURN
        await undertake(attempt)
        who.fired.pop(arm.id, None)

    arcs = f" ({', '.join(gun.arcs)})" if gun.arcs else ""
    return action(
        state,
        seat,
        f"attack:{arm.id}",
        f"{gun.weapon.name}{arcs}",
        run,
        ask,
        verb="Fire",
        rule="attacks",
        weight=3,
        forecast=forecast,
    )


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    vehicle, go, found = crew.vehicle_of(state, who), state.go_of(who), []
    if vehicle is None or vehicle.out or (go is not None and go.acted and "guns" not in go.more):
        return []
    marks = [
        each for each in attacks.marks_for(state, seat, who) if each is not vehicle and not crew.enclosed(state, each)
    ]
    for gun in guns_of(state, vehicle) if marks else ():
        if _ready(state, vehicle, gun):
            arm = ordnance.arm_of(
                state, who, _mounted(gun.weapon, state.world.long_turns, gun.guns), f"{gun.key}-{gun.weapon.key}"
            )
            if reached := [each for each in marks if _bears(state, who, vehicle, gun, arm, each)]:
                found.append(_offer(state, seat, who, vehicle, gun, arm, reached))
    return found


@listener("attacks", when=lambda state, who: state.battle is not None and "guns" in state.battle.go.more)
def _fired(attempt: Attempt) -> None:
    """After driving there is one shot; after outmaneuvering, one from every weapon."""
    go = attempt.state.go_of(attempt.actor)
    if go is not None and "guns" in go.more and attempt.actor.marks.get("in_position", -1) < attempt.state.clock:
        go.more.remove("guns")


def _to_aim(usual: Callable[[Attempt], Sequence[Option[str]]], attempt: Attempt) -> list[Option[str]]:
    return [*[Option(_GUNS, "The vehicle's weapons", _GUNS)] * attempt["gunner"], *usual(attempt)]


SUBJECTS["weapon to aim"] = partial(_to_aim, SUBJECTS["weapon to aim"])
noughts("vehicular")
FACTS.update(
    laying_guns=lambda attempt: attempt.plan.subject == _GUNS,
    gunner=lambda attempt: (
        (it := crew.vehicle_of(attempt.state, attempt.actor)) is not None and bool(guns_of(attempt.state, it))
    ),
)
