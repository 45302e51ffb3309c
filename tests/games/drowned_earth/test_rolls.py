from fractions import Fraction

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.odds import ODDS
from tablewright.games.drowned_earth.rolls import Result, chances, condition, read, save_number, stands


def odds(roll, text):
    figures = {name: int(value) for name, value in (pair.split("=") for pair in text.split())}
    return {name: str(chance) for name, chance in ODDS[roll].form.parse(figures).chances.items()}


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ((10, 1), "feat"),
        ((1, 1), "feat"),
        ((6, 6), "nailed_it"),
        ((6, 7), "pass"),
        ((1, 10), "pass"),
        ((7, 2), "fail"),
        ((7, 7), "blunder"),
        ((6,), "pass"),
        ((7,), "fail"),
    ],
)
def test_reading_the_dice_at_six(faces, result):
    assert read(faces, 6).result == result


@pytest.mark.parametrize("target", range(1, 10))
def test_a_feat_is_one_in_ten_at_every_target(target):
    assert chances(target).chance(lambda rolled: rolled.result is Result.FEAT) == Fraction(1, 10)


def test_narrative_feats_are_successful_doubles():
    assert [read(faces, 6, True).result for faces in [(6, 6), (7, 7)]] == ["feat", "blunder"]
    assert odds("test", "attribute=6 narrative_feats=1")["feat"] == "3/20"


def test_between_feats_the_attribute_die_counts_only_if_it_succeeds():
    assert stands(read((2, 1), 6), read((9, 1), 6))
    assert not stands(read((9, 1), 6), read((2, 1), 6))


def test_the_target_is_clamped_once():
    assert odds("test", "attribute=9 modifier=5") == odds("test", "attribute=9")
    assert odds("test", "attribute=2 modifier=-9") == odds("test", "attribute=1")


def test_a_fail_may_be_rerolled_but_not_a_blunder():
    # At 9: one Blunder, and eight Fails (10 with 2 to 9) of which nine in ten become Nailed It.
    found = odds("test", "attribute=9 reroll_fail=1")
    assert (found["blunder"], found["fail"], found["nailed_it"]) == ("1/100", "1/125", "99/125")


def test_sunder_strips_armour_and_cover_but_never_toughness():
    assert save_number(4, 1, hard_cover=1, sunder=5) == 4
    assert save_number(4, 1, pierce=9) == 1
    assert save_number(8, 3, pierce=1) == 9


def test_taken_out_counts_the_wounds_left():
    assert [condition(lost, 2) for lost in range(5)] == ["unhurt", "lost_1", "down", "down", "taken_out"]


SAMPLES = [
    ("test", "attribute=7", "blunder=3/100 fail=6/25 feat=1/10 nailed_it=21/50 pass=21/100"),
    (
        "shot",
        "marksmanship=7 damage=3 superior_damage=4 toughness=4 wounds=4",
        "down=1053/15625 lost_1=2193/15625 lost_2=8451/31250 lost_3=14067/62500 unhurt=18547/62500",
    ),
    (
        "shot",
        "marksmanship=7 long_range=1 damage=2 superior_damage=3 toughness=3 armour=1 wounds=2 dodge=6",
        "down=102969/625000 lost_1=34251/156250 unhurt=385027/625000",
    ),
    (
        "firefight",
        "a_marksmanship=7 a_damage=1 a_superior_damage=2 a_toughness=3 a_wounds=2 a_hard_cover=1 "
        "b_marksmanship=6 b_damage=1 b_superior_damage=1 b_toughness=4 b_wounds=1",
        "a_lost_1_b_down=8703/1250000 a_lost_1_b_taken_out=999/312500 a_lost_1_b_unhurt=217551/1250000 "
        "a_unhurt_b_down=367377/1250000 a_unhurt_b_taken_out=101907/625000 a_unhurt_b_unhurt=448559/1250000",
    ),
    (
        "close_combat",
        "charge=1 a_cc=6 a_damage=1 a_superior_damage=1 a_natural=1 a_toughness=4 a_wounds=3 "
        "b_cc=6 b_damage=1 b_superior_damage=1 b_toughness=3 b_wounds=3",
        "a_lost_1_b_lost_1=7077/500000 a_lost_1_b_unhurt=112053/500000 a_lost_2_b_unhurt=36/3125 "
        "a_unhurt_b_lost_1=36953/100000 a_unhurt_b_lost_2=3577/250000 a_unhurt_b_unhurt=183191/500000",
    ),
]


@pytest.mark.parametrize(("roll", "figures", "expected"), SAMPLES)
def test_the_documented_odds(roll, figures, expected):
    assert odds(roll, figures) == dict(pair.split("=") for pair in expected.split())


@pytest.mark.parametrize("figures", ["", "attribute=10", "attribute=5 luck=1", "attribute=5 reroll_fail=2"])
def test_bad_figures_are_refused(figures):
    with pytest.raises(Illegal):
        odds("test", figures)
