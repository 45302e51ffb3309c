import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablewright import Illegal
from tablewright.engine.cup import Cup
from tablewright.hosting.notation import roll_notation


@pytest.mark.parametrize(
    ("text", "faces", "sides", "total"),
    [
        ("d10", (7,), (10,), 7),
        ("2d6+3", (2, 5), (6, 6), 10),
        (" 2D6 − 1 ", (2, 5), (6, 6), 6),
        ("4d6kh3", (1, 6, 3, 4), (6,) * 4, 13),
        ("4d6k3", (1, 6, 3, 4), (6,) * 4, 13),
        ("2d20kl1", (17, 4), (20, 20), 4),
        ("d8 - 1d4", (2, 3), (8, 4), -1),
        ("d%", (100,), (100,), 100),
        ("0+d6", (4,), (6,), 4),
        ("100d1000", (2,) * 100, (1000,) * 100, 200),
    ],
)
def test_roll(text, faces, sides, total):
    result = roll_notation(text, Cup(script=faces))
    assert (result.dice.faces, result.dice.sides, result.total) == (faces, sides, total)


def test_working_names_each_part():
    assert roll_notation("2d6-1d4+1", Cup(script=(2, 5, 3))).working == "7 on 2d6 − 3 on 1d4 + 1"


@pytest.mark.parametrize(
    "text",
    [
        *("", "5", "d", "2d", "d1", "d1001", "0d6", "101d6", "60d6+60d6", "2d6k3", "2d6k0", "2d6+", "2d6++1"),
        *("2d6 3", "2d6*2", "d6d6", "1.5d6", "٢d٦", "9" * 50 + "d6"),
    ],
)
def test_refused(text):
    with pytest.raises(Illegal):
        roll_notation(text)


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=20) | st.lists(st.sampled_from([*"dD0169+-−% ", "kh", "kl", "2d6"]), max_size=12).map("".join))
def test_any_text_is_rolled_within_the_limits_or_refused(text):
    try:
        dice = roll_notation(text).dice
    except Illegal:
        return
    assert 1 <= len(dice.faces) <= 100
    assert all(1 <= face <= sides <= 1000 for face, sides in zip(dice.faces, dice.sides, strict=True))
