"""The table's geometry: all that the rules need to know about where things are.

Lengths are whole hundredths of an inch. Functions take the `Table` itself; its index is built once and cached.
Refusals are `Illegal`, under the rules "movement" and "resting".
"""

from tablewright.games.drowned_earth.terrain.advice import advice
from tablewright.games.drowned_earth.terrain.city import Mix, generate
from tablewright.games.drowned_earth.terrain.files import read_table, write_table
from tablewright.games.drowned_earth.terrain.footing import (
    Fall,
    check_rest,
    describe,
    distance,
    distance_to,
    in_contact,
    landing,
    levels,
    nearest_rest,
    slide,
    stance_at,
    surface_below,
    touching,
)
from tablewright.games.drowned_earth.terrain.paths import Gait, Route, Stop, Stretch, figure_at, stop
from tablewright.games.drowned_earth.terrain.pieces import (
    INCH,
    NOBODY,
    Cloud,
    Crowd,
    Figure,
    Kind,
    Piece,
    Spot,
    Stance,
    Table,
    inches,
)
from tablewright.games.drowned_earth.terrain.routes import (
    Speed,
    Ways,
    advance,
    approach,
    destination,
    destinations,
    find_route,
    fits,
    follow,
    plainly,
)
from tablewright.games.drowned_earth.terrain.sight import Sight, look, sees, sees_spot, unwalled
from tablewright.games.drowned_earth.terrain.templates import Teardrop, caught, covers, scatter

__all__ = [
    "INCH",
    "NOBODY",
    "Cloud",
    "Crowd",
    "Fall",
    "Figure",
    "Gait",
    "Kind",
    "Mix",
    "Piece",
    "Route",
    "Sight",
    "Speed",
    "Spot",
    "Stance",
    "Stop",
    "Stretch",
    "Table",
    "Teardrop",
    "Ways",
    "advance",
    "advice",
    "approach",
    "caught",
    "check_rest",
    "covers",
    "describe",
    "destination",
    "destinations",
    "distance",
    "distance_to",
    "figure_at",
    "find_route",
    "fits",
    "follow",
    "generate",
    "in_contact",
    "inches",
    "landing",
    "levels",
    "look",
    "nearest_rest",
    "plainly",
    "read_table",
    "scatter",
    "sees",
    "sees_spot",
    "slide",
    "stance_at",
    "stop",
    "surface_below",
    "touching",
    "unwalled",
    "write_table",
]
