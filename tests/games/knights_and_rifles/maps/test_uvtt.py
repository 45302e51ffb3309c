import base64
import json

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.maps import Door, DoorState, Wall
from tablewright.games.knights_and_rifles.maps.uvtt import read_uvtt

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(250, 256)) * 30


def points(*numbers):
    return [{"x": x, "y": y} for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def text(size=(4, 3), origin=(0, 0), **more):
    resolution = {"map_origin": points(*origin)[0], "map_size": points(*size)[0], "pixels_per_grid": 70}
    return json.dumps({"format": 0.3, "resolution": resolution, **more}, indent=1)


def read(**more):
    return read_uvtt(text(**more).encode(), "Keep")


def test_a_map_cut_from_a_larger_one_is_moved_to_its_corner_and_clipped():
    found = read(
        origin=(10, 20),
        line_of_sight=[points(8, 21, 12, 21, 12, 30), points(50, 14, 50, 12)],
        objects_line_of_sight=[points(13, 22, 13.5, 22.5)],
        portals=[{"bounds": points(10, 22, 11, 22), "closed": True}, {"bounds": points(54, 17, 54, 16)}],
    )
    assert found.map.walls == (Wall((0, 100, 200, 100)), Wall((200, 100, 200, 300)), Wall((300, 200, 350, 250)))
    assert found.map.doors == (Door((0, 200, 100, 200)),)
    assert "1 wall and 1 door" in found.warnings[1]


@pytest.mark.parametrize(("wall", "door"), [((2, 0, 2, 3), (2, 0.9, 2, 2.1)), ((1, 0, 3, 3), (1.5, 0.75, 2.5, 2.25))])
def test_a_door_that_lies_on_an_unbroken_wall_makes_its_own_gap(wall, door):
    board = read(line_of_sight=[points(*wall)], portals=[{"bounds": points(*door), "closed": False}]).map
    assert maps.sees(board, (0, 1), (3, 1)) and not maps.sees(board, (0, 0), (3, 0))
    assert not maps.sees(maps.with_door(board, board.doors[0].id, DoorState.SHUT), (0, 1), (3, 1))


def test_a_curve_of_many_tiny_lines_is_stored_in_few_and_still_blocks_sight():
    curve = [n for step in range(3001) for n in (2 + (step / 1500 - 1) ** 2 / 4, step / 1000)]
    board = read(line_of_sight=[points(*curve)]).map
    assert len(board.walls) < 200
    assert not any(maps.sees(board, (0, one), (3, other)) for one in range(3) for other in range(3))


@pytest.mark.parametrize("prefix", ["", "data:image/png;base64,"])
@pytest.mark.parametrize("encode", [base64.b64encode, base64.encodebytes, base64.urlsafe_b64encode])
def test_the_picture_is_found_however_it_is_spelt(prefix, encode):
    assert read(image=prefix + encode(PNG).decode()).picture == PNG


def test_a_path_in_place_of_the_picture_is_not_opened(tmp_path):
    (tmp_path / "floor.png").write_bytes(PNG)
    found = read(image=str(tmp_path / "floor.png"))
    assert found.picture == b"" and "names a picture but does not hold it" in found.warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_a_windows_editor_reads_the_same(encoding):
    plain = text(line_of_sight=[points(0, 1, 2, 1)], by="X").replace("X", "René")
    assert read_uvtt(plain.replace("\n", "\r\n").encode(encoding), "Keep").map.walls == (Wall((0, 100, 200, 100)),)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("PK\x03\x04", "neither a Universal VTT file nor"),
        (text()[:60], "cut off at line 5"),
        ('{"world": {}}', "export it as Universal VTT"),
        ('{"a":' * 100_000, "nested too deeply"),
        (text(size=(400, 3)), "1 to 150 squares each way, and this has 400 by 3"),
        (text(size=(float("nan"), 3)), "resolution.map_size.x"),
        (text(line_of_sight=[[{"x": 1}]]), r"`y` - at `line_of_sight\[0\]\[0\]`"),
        (text(portals=[{"bounds": []}]), r"portals\[0\].bounds"),
    ],
    ids=range(9),
)
def test_a_faulty_file_is_refused_with_the_place_and_the_cause(content, cause):
    with pytest.raises(Illegal, match=cause):
        read_uvtt(content.encode(), "Keep")


@pytest.mark.parametrize(
    ("name", "size", "walled", "picture"),
    [
        ("red-tower-base.dd2vtt", (10, 12), True, b"\x89PNG"),
        ("azheim-meeting.dd2vtt", (8, 8), False, b"RIFF"),
        ("prismatic-ballroom.uvtt", (33, 46), True, b""),
    ],
)
def test_real_files(samples, name, size, walled, picture):
    data = (samples / "uvtt" / name).read_bytes()
    found = read_uvtt(data, name)
    assert ((found.map.width, found.map.height), bool(found.map.walls), found.picture[:4]) == (size, walled, picture)
    left, top = json.loads(data)["resolution"]["map_origin"].values()
    middles = [(it["position"]["x"] - left, it["position"]["y"] - top) for it in json.loads(data)["portals"]]
    inside = {(round(x * 100), round(y * 100)) for x, y in middles if 0 <= x <= size[0] and 0 <= y <= size[1]}
    assert {door.middle for door in found.map.doors} == inside
