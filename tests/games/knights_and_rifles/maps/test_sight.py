from random import Random

import pytest
from msgspec.structs import replace

from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.maps import Arc, Barrier, Door, DoorState, Facing, Map, Scale, Wall
from tablewright.games.knights_and_rifles.maps.squares import centre, touches


def field(*rows, **more):
    return Map("A field", len(rows[0]), len(rows), "".join(rows), **more)


@pytest.mark.parametrize(("scale", "metres"), [(Scale.INDOOR, 12), (Scale.OUTDOOR, 60), (Scale.SAIL, 290)])
def test_range_is_the_direct_route_of_two_diagonals_and_three_edges(scale, metres):
    assert maps.distance(maps.blank("", 9, 9, scale), (1, 1), (6, 3)) == metres


def test_sight_agrees_with_testing_every_wall_one_by_one():
    rng = Random(4)
    cells = [(x, y) for x in range(9) for y in range(7)]
    for _ in range(25):
        grain = rng.choice([1, 50, 100])
        ends = [(rng.randrange(0, 901, grain), rng.randrange(0, 701, grain)) for _ in range(14)]
        lines = [
            (x, y, x + grain * rng.randint(-300 // grain, 300 // grain), y + rng.choice([0, 100, -200]))
            for x, y in ends
        ]
        lines = [line for line in lines if line[:2] != line[2:]]
        board = replace(maps.blank("", 9, 7), walls=tuple(map(Wall, lines[3:])), doors=tuple(map(Door, lines[:3])))
        for one in rng.sample(cells, 12):
            for other in cells:
                blocked = one != other and any(touches((*centre(one), *centre(other)), line) for line in lines)
                assert maps.sees(board, one, other) is not blocked, (lines, one, other)


@pytest.mark.parametrize(
    ("kind", "seen", "shelter"),
    [
        (Barrier.WALL, False, ""),
        (Barrier.CURTAIN, False, ""),
        (Barrier.WINDOW, True, "a window"),
        (Barrier.LOW, True, "a low wall"),
    ],
)
def test_low_walls_and_windows_give_cover_to_whoever_stands_at_them(kind, seen, shelter):
    board = field(".....", walls=(Wall((400, 0, 400, 100), kind),))
    assert maps.sees(board, (0, 0), (4, 0)) is seen
    assert maps.cover(board, (0, 0), (4, 0)) == shelter
    assert maps.cover(board, (4, 0), (0, 0)) == ""


def test_furniture_covers_only_from_its_own_side():
    board = field("...o...")
    assert maps.sees(board, (0, 0), (4, 0))
    assert (maps.cover(board, (0, 0), (4, 0)), maps.cover(board, (6, 0), (4, 0))) == ("furniture", "")


def test_a_door_blocks_sight_until_it_is_opened():
    board = field("...", doors=(Door((100, 0, 100, 100)),))
    assert not maps.sees(board, (0, 0), (2, 0))
    assert maps.sees(maps.with_door(board, board.doors[0].id, DoorState.OPEN), (0, 0), (2, 0))


def test_outdoors_one_sees_out_of_and_into_trees_but_not_through_them():
    board = field("t,~t,", ",t,,,", scale=Scale.OUTDOOR)
    assert maps.sees(board, (0, 0), (3, 0))
    assert not maps.sees(board, (0, 0), (4, 0))
    assert maps.sees(board, (0, 1), (1, 0)), "a line between two corners passes over neither square"


@pytest.mark.parametrize(
    ("heights", "seen"),
    [((0, 0), False), ((22, 0), True), ((20, 0), False), ((0, 22), False), ((0, 100), True), ((11, 11), True)],
)
def test_elevation_looks_past_ten_metre_trees_near_the_first_party(heights, seen):
    assert maps.sees(field(",t,,,,", scale=Scale.OUTDOOR), (0, 0), (5, 0), heights) is seen


def test_arcs_hold_the_squares_wholly_within_45_degrees():
    arcs = [Facing.NORTH.arc((5, 5), cell) for cell in [(5, 4), (6, 3), (6, 4), (9, 5), (4, 8)]]
    assert arcs == [Arc.FRONT, Arc.FRONT, Arc.SIDE, Arc.SIDE, Arc.REAR]
    assert [Facing.NORTH_EAST.arc((5, 5), cell) for cell in [(6, 4), (6, 5)]] == [Arc.FRONT, Arc.SIDE]
    assert Facing.NORTH_WEST.degrees_to(Facing.EAST) == 135
