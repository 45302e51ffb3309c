from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.maps import Door, DoorState, Fog, Label, Map, Wall

TOP, DOOR = Wall((0, 0, 400, 0)), (200, 0, 200, 100)
ROOMS = Map("Rooms", 4, 1, ".._~", walls=(TOP,), doors=(Door(DOOR),), labels=(Label((2, 0), "Vault"),))


def test_players_get_nothing_of_the_room_behind_a_door():
    known = maps.known(ROOMS, maps.look(ROOMS, Fog(), [(0, 0)]))
    assert (known.ground, known.walls, known.labels) == ("..??", (Wall((0, 0, 200, 0)),), ())


def test_a_room_once_seen_is_remembered_but_not_watched():
    fog = maps.look(maps.with_door(ROOMS, ROOMS.doors[0].id, DoorState.OPEN), Fog(), [(0, 0)])
    fog = maps.look(ROOMS, fog, [(0, 0)])
    assert maps.known(ROOMS, fog) == ROOMS
    assert maps.in_sight(ROOMS, fog, (1, 0)) and not maps.in_sight(ROOMS, fog, (2, 0))


@pytest.mark.parametrize("fog", [Fog("1"), Fog(off=True)])
def test_a_secret_door_cannot_be_told_from_a_wall_nor_a_locked_one_from_a_shut_one(fog):
    secret = replace(ROOMS, walls=(Wall((0, 0, 50, 0)),), doors=(Door((50, 0, 400, 0), secret=True),))
    assert maps.known(secret, fog) == maps.known(replace(ROOMS, doors=()), fog)
    assert maps.known(replace(ROOMS, doors=(Door(DOOR, DoorState.LOCKED, security=13),)), fog) == maps.known(ROOMS, fog)


def test_the_pictures_id_is_withheld():
    assert b"abab" not in msgspec.json.encode(maps.known(replace(ROOMS, picture="ab" * 16), Fog(off=True)))


@pytest.mark.parametrize("name", maps.READY)
def test_a_players_moves_and_sight_follow_from_the_known_map_alone(name):
    rng, board = Random(2), maps.ready(name).map
    cells = [(x, y) for x in range(board.width) for y in range(board.height) if maps.standable(board, (x, y))]
    for cell in rng.sample(cells, 120):
        board = maps.with_door(board, rng.choice(board.doors).id, rng.choice(list(DoorState)))
        fog = maps.look(board, Fog(), [cell])
        known = maps.known(board, fog)
        assert maps.known(known, fog) == known
        assert maps.reach(known, cell, 8, fog=fog) == maps.reach(board, cell, 8, fog=fog)
        assert maps.dash(known, cell, 16, fog) == maps.dash(board, cell, 16, fog)
        assert maps.look(known, fog, [cell]) == fog
