import pytest

from tablewright.engine.log import pending
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.maps import Barrier, Door, DoorState, Fog, Wall


class Easel:
    def __init__(self):
        self.map, self.fog = maps.blank("Hall", 4, 3), Fog()

    def store(self, board, fog, fresh):
        self.map, self.fog = board, fog

    def do(self, tool, **answer):
        offer = next(it for it in maps.offers.edits(self.map, self.fog, self.store) if it.id == f"map.{tool}")
        token = pending.set([])
        try:
            offer.call(offer.question.parse(answer))
        finally:
            pending.reset(token)
        return self


def walled():
    return Easel().do("wall", kind="wall", line=[[2, 0], [2, 3]])


def test_a_door_or_a_window_drawn_along_a_wall_takes_its_place():
    board = (
        walled().do("door", kind="locked", line=[[2, 1], [2, 2]]).do("wall", kind="window", line=[[2, 3], [2, 2]]).map
    )
    assert board.walls == (Wall((200, 0, 200, 100)), Wall((200, 200, 200, 300), Barrier.WINDOW))
    assert board.doors == (Door((200, 100, 200, 200), DoorState.LOCKED),)


def test_a_wall_drawn_over_a_door_bricks_it_up_and_one_drawn_across_leaves_it():
    easel = walled().do("door", kind="shut", line=[[2, 1], [2, 2]]).do("wall", kind="wall", line=[[0, 1], [4, 1]])
    assert len(easel.map.doors) == 1
    assert not easel.do("wall", kind="wall", line=[[2, 0], [2, 3]]).map.doors


def test_rubbing_out_takes_only_the_length_between_the_two_corners():
    assert walled().do("erase", line=[[2, 1], [2, 3]]).map.walls == (Wall((200, 0, 200, 100)),)


def test_painting_and_revealing_cover_the_rectangle_between_two_squares():
    easel = Easel().do("paint", kind="water", line=[[2, 1], [1, 0]]).do("reveal", kind="show", line=[[0, 1], [2, 2]])
    assert maps.known(easel.map, easel.fog).ground == "????.~~?...?"
    assert maps.known(easel.map, easel.do("reveal", kind="hide", line=[[1, 1]]).fog).ground == "????.?~?...?"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ground": "?"}, "unknown kind"),
        ({"picture": "../a"}, "not an uploaded"),
        ({"walls": [[[0, 0, 900, 0]]]}, "off the"),
    ],
)
def test_an_imported_map_is_checked(change, cause):
    with pytest.raises(Illegal, match=cause):
        Easel().do("import", map={"name": "Cell", "width": 1, "height": 1, "ground": ".", **change})
