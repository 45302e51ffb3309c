"""Small tables, measured in inches."""

from tablewright.games.drowned_earth.terrain import Figure, Kind, Piece, Stance, Table, levels, stance_at

SPEED = 400, 700


def at(x, y=10, z=0):
    return round(x * 100), round(y * 100), round(z * 100)


def strip(kind, west, east, top=0, bottom=0, north=0, south=36):
    """A piece that, unless told otherwise, runs right across the table so that there is no way round."""
    x, y, _ = at((west + east) / 2, (north + south) / 2)
    length, width, _ = at(east - west, south - north)
    return Piece(Kind(kind), x, y, length, width, round(top * 100), round(bottom * 100))


def table(*pieces):
    return Table(pieces=pieces)


def model(x, y=10, z=0, stance="standing", id="nix"):
    """An inch across and an inch and a half tall, with its eye at 1.35."""
    return Figure(id, at(x, y, z), 50, 150, Stance(stance))


def gaits(route):
    return [(stretch.gait.value, stretch.length / 100) for stretch in route.stretches]


def somebody(rng, city, near=None, id="nix"):
    radius, height = rng.choice(((59, 157), (59, 157), (79, 197), (118, 276)))
    while True:
        x, y = (rng.randrange(3600) if near is None else near.at[axis] + rng.randint(-550, 550) for axis in (0, 1))
        figure = Figure(id, (x, y, rng.choice(levels(city, x, y) or [0])), radius, height)
        if stance := stance_at(city, figure, figure.at):
            return figure.moved(figure.at, stance)
