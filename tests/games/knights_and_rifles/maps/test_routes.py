from collections import Counter
from random import Random

import pytest

from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.maps import Door, DoorState, Gait, Map, Scale, Wall


def field(*rows, **more):
    return Map("A field", len(rows[0]), len(rows), "".join(rows), **more)


def test_a_blocked_corner_forces_two_straight_steps():
    board = field("..", "..", "..", walls=(Wall((0, 200, 100, 200)),))
    assert maps.reach(board, (0, 1), 4) == {(0, 0): 2, (1, 1): 2, (1, 0): 3, (1, 2): 4}
    assert maps.path(board, (0, 1), (0, 2)) == [(1, 1), (1, 2), (0, 2)]


def test_outdoors_anybody_who_can_move_crosses_one_edge_and_at_sea_nobody():
    board = maps.blank("", 2, 2, Scale.OUTDOOR)
    assert set(maps.reach(board, (0, 0), 5)) == {(1, 0), (0, 1)}
    assert not maps.reach(board, (0, 0), 0)
    assert not maps.reach(maps.blank("", 2, 2, Scale.SAIL), (0, 0), 5)


def test_foes_and_water_stop_a_walker():
    assert set(maps.reach(field("....."), (2, 0), 9, blocked=[(1, 0)])) == {(3, 0), (4, 0)}
    assert not maps.reach(field(".~."), (0, 0), 9)
    assert set(maps.reach(field(".~."), (0, 0), 9, gait=Gait.SWIM)) == {(1, 0), (2, 0)}


def test_a_sprint_does_not_go_round_corners():
    board = field("....", ".#..", "....")
    assert maps.dash(board, (0, 0), 6) == {(1, 0): 2, (0, 1): 2, (2, 0): 4, (0, 2): 4, (3, 0): 6}


def test_a_bot_walks_up_to_a_shut_door_and_round_a_locked_one():
    board = field("....", "....", "....", walls=(Wall((200, 100, 200, 200)),), doors=(Door((200, 0, 200, 100)),))
    assert maps.toward(board, (0, 0), (3, 0), 6) == (1, 0)
    assert maps.doors_at(board, (1, 0)) == list(board.doors)
    assert not maps.doors_at(board, (1, 1))
    locked = maps.with_door(board, board.doors[0].id, DoorState.LOCKED)
    assert maps.toward(locked, (0, 0), (3, 0), 6) == (1, 2)


def test_a_group_is_placed_in_one_room_before_it_spills_into_the_next():
    board = field(".....", doors=(Door((300, 0, 300, 100)),))
    assert maps.free_near(board, (2, 0), [(1, 0)], 3) == [(2, 0), (0, 0), (3, 0)]


@pytest.mark.parametrize("name", maps.READY)
def test_every_spot_of_a_ready_map_can_be_walked_to_with_its_doors_open(name):
    board, spots = maps.ready(name).map, maps.ready(name).spots
    for door in board.doors:
        board = maps.with_door(board, door.id, DoorState.OPEN)
    start, *others = [cell for cells in spots.values() for cell in cells]
    assert len(set(others)) == 13
    assert [cell for cell in others if not maps.path(board, start, cell)] == []


@pytest.mark.parametrize("key", maps.READY)
def test_a_dash_shows_nothing_of_the_unseen_and_is_never_short_of_a_step(key):
    board, rng = maps.ready(key).map, Random(2)
    cells = [(x, y) for x in range(board.width) for y in range(board.height) if maps.standable(board, (x, y))]
    for start in rng.sample(cells, 40):
        fog = maps.look(board, maps.Fog(), [start, rng.choice(cells)])
        found = maps.dash(board, start, 14, fog)
        assert found == maps.dash(maps.known(board, fog), start, 14, fog)
        assert set(maps.reach(board, start, 2, (), fog)) <= set(found) <= set(maps.dash(board, start, 14))


def test_a_random_square_is_any_within_reach_with_its_metres():
    found, rng = maps.reach(field("....", "...."), (1, 0), 3), Random(1)
    counts = Counter(found.any_square(rng) for _ in range(2000))
    squares = [((0, 0), 2), ((2, 0), 2), ((1, 1), 2), ((0, 1), 3), ((2, 1), 3)]
    assert counts == pytest.approx(dict.fromkeys(squares, 400), abs=60)


def test_no_step_leads_round_the_edge_of_the_map():
    board = field(".#.", ".#.")
    assert set(maps.reach(board, (2, 0), 99)) == set(maps.dash(board, (2, 0), 99)) == {(2, 1)}
    assert (-1, 2) not in maps.reach(board, (2, 0), 99)


@pytest.mark.parametrize("key", maps.READY)
def test_a_kept_move_answers_to_doors_figures_and_fog_as_a_route_does(key):
    board, rng = maps.ready(key).map, Random(3)
    doors = board.doors
    starts = [cell for cell in sorted(maps.by_doors(board)) if maps.standable(board, cell)][:12]
    for _ in range(120):
        board = maps.with_door(board, rng.choice(doors).id, rng.choice([maps.DoorState.OPEN, maps.DoorState.SHUT]))
        x, y = start = rng.choice(starts)
        blocked = [(x + 1, y)] * rng.randrange(2)
        fog = rng.choice([None, maps.look(board, maps.Fog(), [start])])
        around = [(x + east, y + south) for east in range(-2, 3) for south in range(-2, 3)]
        routes = {cell: [start, *maps.path(board, start, cell, blocked, fog)] for cell in around}
        lengths = {cell: sum(map(board.scale.between, route, route[1:])) for cell, route in routes.items()}
        assert dict(maps.reach(board, start, 5, blocked, fog)) == {
            at: far for at, far in lengths.items() if 0 < far <= 5
        }
