from collections import Counter
from itertools import pairwise

import pytest

from tablewright.engine.cup import Cup
from tablewright.engine.refusals import Illegal


def faces(cup, count):
    return [cup.face(6) for _ in range(count)]


def test_a_seed_decides_the_faces():
    assert faces(Cup(1), 30) == faces(Cup(1), 30) != faces(Cup(2), 30)


def test_a_stored_cup_goes_on_where_it_stopped():
    assert faces(Cup(1, thrown=10), 20) == faces(Cup(1), 30)[10:]


def test_scripted_faces_come_first_and_use_up_no_seeded_ones():
    assert faces(Cup(1, script=(6, 6)), 12) == [6, 6, *faces(Cup(1), 10)]


def test_a_scripted_face_must_fit_its_die():
    with pytest.raises(Illegal, match="7 does not fit a d6"):
        Cup(1, script=(7,)).face(6)


def test_without_a_seed_no_two_cups_agree():
    first, second = faces(Cup(), 300), faces(Cup(), 300)
    assert first != second
    assert set(first) == {1, 2, 3, 4, 5, 6}


def test_each_pair_of_seeded_faces_is_as_likely_as_any_other():
    pairs = Counter(pairwise(faces(Cup(1), 18_001)))
    # Chi-squared with 35 degrees of freedom exceeds 66.6 one time in a thousand.
    assert len(pairs) == 36
    assert sum((seen - 500) ** 2 / 500 for seen in pairs.values()) < 66.6


def test_faces_worked_out_ahead_are_those_thrown_one_by_one():
    cup, sides = Cup(7, thrown=3, script=(6, 1)), [6, 20, 1000] * 50
    ahead = [number % each + 1 for each, number in zip(sides, cup.ahead(), strict=False)]
    assert ahead == list(map(cup.face, sides))
