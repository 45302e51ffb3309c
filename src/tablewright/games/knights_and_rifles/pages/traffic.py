"""What the scene shows of vehicles, charges, smoke and a journey."""

import math

from tablewright.engine.reference import written
from tablewright.games.knights_and_rifles import fields
from tablewright.games.knights_and_rifles.catalogue.items import Use
from tablewright.games.knights_and_rifles.journeys import living, travelling
from tablewright.games.knights_and_rifles.maps.squares import UNIT
from tablewright.games.knights_and_rifles.state import Campaign, Character
from tablewright.games.knights_and_rifles.tasks.records import TURN
from tablewright.games.knights_and_rifles.vehicles import crew, motion
from tablewright.games.knights_and_rifles.world import Upkeep

_DAYS_SHOWN = 2
_SMOKE_METRES = 4


def figures(state: Campaign, who: Character, usual: str) -> str:
    """The line under a name. A vehicle has its own, and a rider's says where they sit."""
    parts = [usual]
    if (helm := who.helm) is not None:
        row = crew.model(helm)
        pace = f"Speed {helm.speed - helm.drift:g}" if helm.speed or helm.drift else "At rest"
        parts = [f"{pace}, facing {helm.facing.word}", f"Armor {row.front_armor}/{row.side_armor}/{row.armor}"]
        parts += ["out of control"] * helm.wild
    elif (ride := crew.ride_of(state, who)) is not None:
        how = "riding" if ride.helm is None else "driving" if ride.helm.driver == who.id else "in"
        parts.append(f"{how} {ride.name}")
    if who.build.gear or who.force_field is not None:
        screen = fields.field_of(state, who)
        parts += [f"{screen.name} {screen.stamina - screen.lost}/{screen.stamina}"] if screen is not None else []
    return " · ".join(parts)


def vehicle_groups(state: Campaign, vehicle: Character) -> dict[str, list[tuple[str, object, str]]]:
    """The boxes of its sheet, each with a note."""
    row = crew.figures_of(state, vehicle)
    top = motion.top_speed(row, crew.surroundings(state, vehicle))
    return {
        "Handling": [
            ("Top speed", "∞" if top == math.inf else written(top), f"Here and now. Its Move is {row.move}."),
            ("Gains", written(row.acceleration), "Acceleration, before and after each move."),
            ("Brakes", written(row.deceleration), "Deceleration, before and after each move."),
            ("Sluggish", row.sluggishness, "Sluggishness: what turning and keeping control must beat."),
            ("Turning", row.turning, "The straight metres before a turn; more at speed."),
        ],
        "Defence": [
            ("Front", row.front_armor, "Armor within 45° of the bow."),
            ("Side", row.side_armor, "Armor on either side."),
            ("General", row.armor, "Armor astern, above and below."),
            ("Evasion", written(row.evasion), "Added to the driver's Defense. At rest its Defense is 7 − Size."),
            ("Size", row.size, "As printed."),
        ],
        "Thresholds": [("Serious", row.serious, "It breaks a part."), ("Critical", row.critical, "It wrecks it.")],
    }


def marks(state: Campaign) -> dict[str, object]:
    """Each vehicle's heading and the way that it will cover, and whatever is about to go off."""
    if (board := state.map) is None:
        return {"headings": [], "hazards": []}
    per_metre, longest = UNIT / board.scale.straight, UNIT * (board.width + board.height)
    headings = [
        (who.at, 45 * helm.facing, max(-longest, min(longest, round((helm.speed - helm.drift) * per_metre))))
        for who in state.cast.values()
        if (helm := who.helm) is not None and who.at is not None and not who.dead
    ]
    hazards = [
        (
            each.spot.at,
            max(40, min(longest, round(per_metre * (each.weapon.blast_radius if each.weapon else _SMOKE_METRES)))),
            each.weapon is not None,
            -((state.clock - each.at) // TURN),
        )
        for each in state.world.hazards
        if each.spot.at is not None
    ]
    return {"headings": headings, "hazards": hazards}


def under_way(state: Campaign) -> dict[str, object]:
    world, cast = state.world, state.cast
    flights = [(each.weapon.name, cast[each.target].name, each.flown) for each in world.flights if each.target in cast]
    if (journey := world.journey) is None:
        return {"flights": flights, "journey": None}
    party, stores = living.party(state), {}
    for name, use in (("food", Use.PROVISIONS), ("water", Use.WATER)) if world.land.upkeep is Upkeep.WILD else ():
        found = sum(getattr(world.needs[who.id], name) for who in party if who.id in world.needs)
        stores[name] = (found + sum(living.days_of(state, who, use) for who in party)) // max(1, len(party))
    return {
        "flights": flights,
        "journey": journey,
        "unit": travelling.unit_of(journey),
        "days": journey.days[-_DAYS_SHOWN:],
        "stores": stores,
    }
