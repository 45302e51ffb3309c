"""Counting ammunition, where the table keeps track of supplies."""

from tablewright.games.knights_and_rifles.belongings import carried, use_up, used
from tablewright.games.knights_and_rifles.catalogue.items import Ammo, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.sundries import included_ammunition
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, noted, sheet_of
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
_SETTLED, _WILD = Upkeep.SETTLED, Upkeep.WILD


def counted(state: Campaign) -> bool:
    if (upkeep := state.world.land.upkeep) is not _SETTLED:
        return upkeep is _WILD
    for who in living.party(state):  # noqa: SIM110
        if sheet_of(state, who).values["wealth"] >= _WELL_SUPPLIED:
            return False
    return True


def _spares(who: Character, thing: Carried) -> list[tuple[Carried, Gear]]:
    return [pair for pair in carried(who, Use.AMMUNITION) if pair[1].serves in (thing.key, thing.item.like)]


@noted
def _issued(sheet: Sheet) -> dict[str, tuple[Carried, int]]:
    """Each weapon and the turns of fire that came with it, by the name that its shots are counted under."""
    weapons = [(each, item) for each in sheet.build.gear if isinstance(item := each.item, Weapon)]
    return {_SHOTS + each.id: (each, (item.ammo + included_ammunition(item)) * each.count) for each, item in weapons}


@listener("attacks", when=lambda state, who: who.seat and counted(state))
def _spend(attempt: Attempt) -> None:
    state, who, shot = attempt.state, attempt.actor, attempt.cause
    if shot is None or shot.arm is None or shot.get("follow_up"):
        return
    thing, weapon = who.build.thing_called(shot.arm.id), shot.arm.item
    if thing is None or weapon is None or not isinstance(thing.item, Weapon) or weapon.ammunition in _UNCOUNTED:
        return
    if (fired := used(state, who, entry := _SHOTS + thing.id)) < _issued(sheet_of(state, who))[entry][1]:
        state.world.needs_of(who.id).used[entry] = fired + 1
    elif spares := _spares(who, thing):
        use_up(state, who, spares[0][0], spares[0][1].uses)


def take_stock(state: Campaign) -> None:
    """A weapon is empty until there are spares for it, or supplies are no longer counted."""
    counting = None
    for key, needs in state.world.needs.items():
        for entry in [*needs.used] if needs.used else ():
            if entry.startswith(_SHOTS) and (who := state.cast.get(key)) is not None:
                counting = counted(state) if counting is None else counting
                issued = _issued(sheet_of(state, who)).get(entry) if counting else None
                empty = entry.replace(_SHOTS, "empty:")
                if issued is None:
                    del needs.used[entry]
                if issued is None or needs.used[entry] < issued[1] or _spares(who, issued[0]):
                    who.marks.pop(empty, None)
                elif empty not in who.marks:
                    who.marks[empty] = FOR_EVER
                    say(state, who, f" has no ammunition left for {issued[0].name}.", rule="journeys")
