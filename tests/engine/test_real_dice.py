import pytest

from tablewright.engine.dice import roll
from tablewright.engine.refusals import Illegal
from tests.engine.scripts import reloaded, running, stored, texts
from tests.heist import GUARD, heist, ids, play


def at_the_roll(*dice):
    match = heist(*dice)
    match.real_dice = {"bo"}
    play(match, "bo crack", ("bo safe", 2), "bo pass", "cy pass")
    return match


def test_typed_dice_decide_the_roll_and_are_marked():
    match = at_the_roll(6)
    assert (list(match.waiting), ids(match.moves("bo"))) == (["bo"], ["roll_for_me", "real_dice"])
    assert texts(play(match, ("bo real_dice", {"die1": 4, "die2": 6}))) == ["Cracking: 4, 6 (real dice)"]
    assert match.prompt.title == "The split"


@pytest.mark.parametrize(
    "move", [("bo real_dice", {"die1": 7, "die2": 1}), ("bo real_dice", {"die1": 1}), "cy roll_for_me", "bo crack"]
)
def test_only_the_roller_types_dice_and_only_faces_that_they_have(move):
    match = at_the_roll()
    before = stored(match)
    with pytest.raises(Illegal):
        play(match, move)
    assert stored(match) == before


def test_the_suggestion_is_to_let_the_table_roll():
    match = at_the_roll(6, 2, 3)
    assert texts(match.play("bo", *match.suggest("bo"))) == ["Cracking: 2, 3"]


def test_the_wait_for_real_dice_outlasts_an_edit_and_a_restart():
    match = at_the_roll()
    play(match, ("ada note", "Hm"))
    assert ids(reloaded(match).moves("bo")) == ["roll_for_me", "real_dice"]


def test_a_hidden_die_may_be_typed_by_its_reader_and_stays_hidden():
    match = heist()
    match.real_dice = {"ada"}
    step = play(match, "bo crack", ("ada real_dice", {"die1": 3}))
    assert (texts(step, "ada"), texts(step, "bo")) == (["The guard: 3 (real dice)"], [])


def test_nobody_types_a_die_that_is_hidden_from_them():
    match = heist(game=running(lambda bank: roll("bo", "Blind", GUARD, to=("ada",))))
    match.real_dice = {"bo"}
    play(match, "bo go")
    assert not match.suspended


def test_a_rule_that_fails_after_roll_for_me_gives_the_dice_back():
    async def action(bank):
        await roll("bo", "", GUARD)
        raise KeyError

    match = heist(game=running(action))
    match.real_dice = {"bo"}
    play(match, "bo go")
    before = stored(match)
    with pytest.raises(KeyError):
        play(match, "bo roll_for_me")
    assert stored(match) == before


def test_the_dice_that_a_move_leads_to_are_known_beforehand():
    match = heist(6)
    play(match, "bo crack", ("bo safe", 2))
    assert match.dice_ahead("bo", "pass", None) is None
    play(match, "cy pass")
    before = stored(match)
    assert (match.dice_ahead("bo", "pass", None).sides, match.dice_ahead("bo", "no such move", None)) == ((6, 6), None)
    assert stored(match) == before
