"""Square maps: walls, doors and ground; distance, sight and routes; and what the players have seen."""

from tablewright.games.knights_and_rifles.maps import offers
from tablewright.games.knights_and_rifles.maps.fog import Fog, has_seen, in_sight, known, look
from tablewright.games.knights_and_rifles.maps.layout import (
    Barrier,
    Door,
    DoorState,
    Ground,
    Label,
    Map,
    Wall,
    blank,
    with_door,
)
from tablewright.games.knights_and_rifles.maps.readymade import READY, ready
from tablewright.games.knights_and_rifles.maps.regions import Region, as_bits, as_cells, measured
from tablewright.games.knights_and_rifles.maps.routes import (
    by_doors,
    dash,
    disc,
    doors_at,
    free_near,
    nearest_to,
    path,
    reach,
    standable,
    toward,
)
from tablewright.games.knights_and_rifles.maps.sight import cover, describe, distance, in_view, sees
from tablewright.games.knights_and_rifles.maps.squares import Arc, Cell, Facing, Scale, bearing, square_name
from tablewright.games.knights_and_rifles.maps.survey import Gait

__all__ = [
    "READY",
    "Arc",
    "Barrier",
    "Cell",
    "Door",
    "DoorState",
    "Facing",
    "Fog",
    "Gait",
    "Ground",
    "Label",
    "Map",
    "Region",
    "Scale",
    "Wall",
    "as_bits",
    "as_cells",
    "bearing",
    "blank",
    "by_doors",
    "cover",
    "dash",
    "describe",
    "disc",
    "distance",
    "doors_at",
    "free_near",
    "has_seen",
    "in_sight",
    "in_view",
    "known",
    "look",
    "measured",
    "nearest_to",
    "offers",
    "path",
    "reach",
    "ready",
    "sees",
    "square_name",
    "standable",
    "toward",
    "with_door",
]
