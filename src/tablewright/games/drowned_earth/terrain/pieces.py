"""The table and what stands on it. Lengths are hundredths of an inch; x runs east, y south and z up."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from tablewright.engine.log import Fixed

Spot: TypeAlias = tuple[int, int, int]

INCH = 100
STEP = 100  # the highest obstacle, and the widest gap, that Normal Movement crosses
HIGHEST_LEAP = 300  # the most that a leap may rise or drop
SLAB = 12  # the thickness of a base
MOST_PIECES = 2000

Place = Annotated[int, Meta(ge=0, le=9600)]
Size = Annotated[int, Meta(ge=20, le=9600)]
Height = Annotated[int, Meta(ge=0, le=2400)]
Side = Annotated[int, Meta(ge=1200, le=9600)]


class Kind(StrEnum):
    RUIN = "ruin"
    WALL = "wall"
    FLOOR = "floor"
    WALKWAY = "walkway"
    CRATE = "crate"
    TREE = "tree"
    IMPASSABLE = "impassable"
    FOLIAGE = "foliage"
    ROUGH = "rough"
    WATER = "water"

    @property
    def flat(self) -> bool:
        """Whether it is an area of the ground, with no height."""
        return self in _FLAT

    @property
    def solid(self) -> bool:
        """Whether it stops models and bullets."""
        return self not in _SOFT

    @property
    def noun(self) -> str:
        return {Kind.IMPASSABLE: "sheer rock", Kind.ROUGH: "rough ground"}.get(self, self.value)


_FLAT = frozenset((Kind.ROUGH, Kind.WATER))
_SOFT = _FLAT | {Kind.FOLIAGE}


class Piece(Fixed, frozen=True, gc=False):
    """A box centred on (x, y), with its length along x until it is turned clockwise by `turn` degrees."""

    kind: Kind
    x: Place
    y: Place
    length: Size
    width: Size
    top: Height = 0
    bottom: Height = 0
    turn: Annotated[int, Meta(ge=0, lt=360)] = 0

    def __post_init__(self) -> None:
        if self.kind in _FLAT:
            if self.top or self.bottom:
                raise ValueError(f"{self.kind.noun} lies on the ground, so it has no top or bottom")
        elif self.top <= self.bottom:
            raise ValueError(f"the top of the {self.kind.noun} must be above its bottom")


class Table(Fixed, frozen=True, cache_hash=True):
    """`width` runs along x and `depth` along y. The ground is at height 0."""

    width: Side = 3600
    depth: Side = 3600
    pieces: Annotated[tuple[Piece, ...], Meta(max_length=MOST_PIECES)] = ()
    name: Annotated[str, Meta(max_length=60)] = ""

    @property
    def bounds(self) -> tuple[tuple[int, int], ...]:
        """The bounds of a `Point` or `Path` question."""
        return (0, self.width), (0, self.depth), (0, 2400)


class Stance(StrEnum):
    STANDING = "standing"
    PRONE = "prone"
    SWIMMING = "swimming"
    CLIMBING = "climbing"


# Python 3.11 is slow to find an enum's members, so the code that runs at every step names them directly.
STANDING, PRONE, SWIMMING, CLIMBING = Stance


class Figure(Struct, frozen=True, gc=False, cache_hash=True):
    """A model as geometry sees it: an upright cylinder with the middle of its base at `at`."""

    id: str
    at: Spot
    radius: int = 59
    height: int = 157
    stance: Stance = STANDING

    def moved(self, at: Spot, stance: Stance | None = None) -> "Figure":
        return Figure(self.id, at, self.radius, self.height, stance or self.stance)


class Crowd(Struct, frozen=True, gc=False):
    """The other models, as a mover meets them."""

    bases: Sequence[Figure] = ()  # nobody may stop on these
    blockers: Sequence[Figure] = ()  # nor pass through these
    shunned: Sequence[Figure] = ()  # nor stop in contact with these


NOBODY = Crowd()


class Cloud(Fixed, frozen=True):
    """A round template or smoke. It reaches one radius above and below its centre."""

    at: Spot
    radius: int


def inches(length: float) -> str:
    """340 as "3.4"."""
    return f"{round(length) / INCH:g}"
