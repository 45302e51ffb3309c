"""Rolling how an NPC looks and behaves."""

from msgspec.structs import replace

from tablewright.engine.offers import Offer
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.cast.builds import holdings
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.cast import (
    Pick,
)
from tablewright.games.knights_and_rifles.state import (
    GM,
    Campaign,
    Character,
)
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.interpreter import roll_dice
from tablewright.games.knights_and_rifles.whereabouts import say


def fleshing_out(state: Campaign, who: Character) -> Offer:
    async def run() -> None:
        faces = await roll_dice(state, who, "looks and ways", (6,) * 6, hidden=True)
        details = [
            shelves.NPC_DETAILS.table(table)[face - 1]
            for table, face in zip(shelves.NPC_DETAILS.tables, faces, strict=True)
        ]
        printed = {
            name: value
            for each in details
            for name in ("impression", "presence", "resolve")
            if (value := getattr(each, name)) is not None
        }
        picks = holdings(Pick(key) for each in details for key in (each.strength, each.restriction) if key)
        own = {held.key for held in who.build.qualities}
        who.build = replace(
            who.build,
            spirit=details[2].spirit or 0,
            printed=who.build.printed | printed,
            qualities=(*who.build.qualities, *(held for held in picks if held.key not in own)),
        )
        look, manner, drive, motive, ways, stress = (each.name.lower() for each in details)
        gives = details[5].temporary_restriction.replace("-", " ")
        line = f"Dress {look}; {manner}, {drive} and {ways}; moved by {motive}. Under stress: {stress} ({gives})."
        who.notes, who.marks["detailed"] = f"{who.notes}\n{line}".strip(), FOR_EVER
        say(state, who, f": {line}", hidden=True)

    return action(state, GM, "flesh_out", f"Roll a personality for {who.name}", run, weight=0.01)
