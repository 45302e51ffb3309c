"""Counting ammunition, where the table keeps track of supplies."""

from tablewright.games.knights_and_rifles.belongings import carried, use_up, used
from tablewright.games.knights_and_rifles.catalogue.items import Ammo, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.sundries import included_ammunition
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.hooks import listener
from tablewright.games.knights_and_rifles.journeys import living
from tablewright.games.knights_and_rifles.state import Campaign, Carried, Character
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Upkeep

_WELL_SUPPLIED = 3
_UNCOUNTED = (None, Ammo.MELEE, Ammo.POWER, Ammo.THROWN)
_SHOTS = "shots:"


def counted(state: Campaign) -> bool:
    if (upkeep := state.world.land.upkeep) is not Upkeep.SETTLED:
        return upkeep is Upkeep.WILD
    return all(sheet_of(state, who).values["wealth"] < _WELL_SUPPLIED for who in living.party(state))


def _spares(who: Character, thing: Carried) -> list[tuple[Carried, Gear]]:
    return [pair for pair in carried(who, Use.AMMUNITION) if pair[1].serves in (thing.key, thing.item.like)]


def _own_left(state: Campaign, who: Character, thing: Carried, weapon: Weapon) -> int:
    """Turns of fire, of those that came with the weapon."""
    return (weapon.ammo + included_ammunition(weapon)) * thing.count - used(state, who, _SHOTS + thing.id)


@listener("attacks", when=lambda state, who: who.seat)
async def _spend(attempt: Attempt) -> None:
    state, who, shot = attempt.state, attempt.actor, attempt.cause
    if shot is None or shot.arm is None or shot.get("follow_up") or not counted(state):
        return
    thing, weapon = next((each for each in who.build.gear if each.id == shot.arm.id), None), shot.arm.item
    if thing is None or weapon is None or weapon.ammunition in _UNCOUNTED:
        return
    if _own_left(state, who, thing, weapon) > 0:
        state.world.needs_of(who.id).used[_SHOTS + thing.id] = used(state, who, _SHOTS + thing.id) + 1
    elif spares := _spares(who, thing):
        use_up(state, who, spares[0][0], spares[0][1].uses)


def take_stock(state: Campaign) -> None:
    """A weapon is empty until there are spares for it, or supplies are no longer counted."""
    counting = None
    for key, needs in state.world.needs.items():
        for entry in list(needs.used) if needs.used else ():
            if entry.startswith(_SHOTS) and (who := state.cast.get(key)) is not None:
                counting = counted(state) if counting is None else counting
                if not (counting and _count(state, who, entry.removeprefix(_SHOTS))):
                    del needs.used[entry]
                    who.marks.pop(f"empty:{entry.removeprefix(_SHOTS)}", None)


def _count(state: Campaign, who: Character, key: str) -> bool:
    """Whether they still have that weapon."""
    for thing in who.build.gear:
        if thing.id == key and isinstance(weapon := thing.item, Weapon):
            if _own_left(state, who, thing, weapon) > 0 or _spares(who, thing):
                who.marks.pop(f"empty:{key}", None)
            elif f"empty:{key}" not in who.marks:
                who.marks[f"empty:{key}"] = FOR_EVER
                say(state, who, f" has no ammunition left for {thing.name}.", rule="journeys")
            return True
    return False
