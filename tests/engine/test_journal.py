"""Storing a match, and opening it with the same rules or with newer ones."""

import msgspec
import pytest

from tablewright.engine.dice import Roll, Total, roll
from tablewright.engine.journal import Played, Saved, Thrown
from tablewright.engine.prompts import ask
from tablewright.engine.questions import Flag
from tablewright.engine.refusals import Illegal, Unreadable
from tests.engine.scripts import begun, reloaded, running, stored, texts
from tests.heist import GUARD, Heist, heist, ids, play


def test_a_match_reopens_inside_nested_windows_with_its_edits_and_passes():
    match = heist(4, 3, 4, smoke=["ada"])
    play(match, "bo crack", ("cy safes", 3), ("bo safe", 3), "cy help", ("ada note", "Hm"), "bo pass")
    match = reloaded(match)
    assert (match.waiting, ids(match.moves("ada"))) == (["ada"], ["foil", "pass"])
    play(match, "ada pass", "bo pass", "cy pass", ("bo grab", True))
    match = reloaded(match)
    play(match, ("cy grab", False))
    assert (match.state.thieves["bo"].loot, match.state.thieves["ada"].note) == (3, "Hm")


def test_between_actions_opening_runs_no_rules():
    class Gutted(Heist):
        actions = owed = edits = begin = None

    match = heist()
    play(match, ("bo sneak", [[0, 1]]))
    assert reloaded(match, Gutted()).state.thieves["bo"].at == (0, 1)


def test_a_match_does_not_open_as_another_game():
    class Sequel(Heist):
        id = "sequel"

    with pytest.raises(Unreadable, match="heist"):
        reloaded(heist(), Sequel())


def test_an_unknown_field_beside_the_state_is_an_error():
    with pytest.raises(msgspec.ValidationError, match="luck"):
        msgspec.json.decode(stored(heist()).replace(b'"cup":{', b'"cup":{"luck":1,'), type=Saved)


@pytest.mark.parametrize("faces", [(7, 1), (1,), (1, 1, 1)])
def test_recorded_dice_must_be_the_ones_that_the_rules_ask_for(faces):
    match = heist(game=running(lambda bank: roll("bo", "", Roll(Total(2, 6), int))))
    with pytest.raises(Illegal):
        match.follow([Played("bo", "go"), Thrown(faces)])


def rules(bonus=0, asked="bo", dice=GUARD):
    async def action(bank):
        bank.helpers = ["bo"]
        bank.thieves["bo"].loot = (await roll("bo", "Loot", dice))[0] + bonus
        await ask(asked, "done", Flag("Done?"))

    return action


def disputed(game=None):
    """Bo rolled 5 for 5 loot, and ada took a note. Today's rules would have given 15."""
    match = begun(rules(), 5)
    play(match, ("ada note", "During"))
    return reloaded(match, game or running(rules(bonus=10)))


@pytest.mark.parametrize(
    "newer", [rules(bonus=10), rules(asked="cy"), rules(dice=Roll(Total(2, 6), int)), list, lambda bank: 1 / 0]
)
def test_when_newer_rules_disagree_the_stored_state_stands_and_the_table_chooses(newer):
    match = disputed(running(newer))
    assert (match.disputed, match.state.thieves["bo"].loot, match.waiting) == (True, 5, ["ada", "bo", "cy"])
    assert ids(match.moves("cy")) == ["start_again", "finish_by_hand"]
    with pytest.raises(Illegal, match="must first settle"):
        play(match, "bo go")


def test_starting_again_keeps_the_dice_and_every_edit():
    match = disputed()
    play(match, ("cy tools", 1))
    match = reloaded(match)
    play(match, "cy start_again")
    thieves = match.state.thieves
    assert (match.suspended, thieves["bo"].loot, thieves["ada"].note, thieves["cy"].tools) == (False, 0, "During", 1)
    match = reloaded(match)
    assert texts(play(match, "bo go")) == ["Loot: 5"]
    assert match.state.thieves["bo"].loot == 15


def test_starting_again_is_no_second_chance_for_real_dice():
    match = disputed()
    match.real_dice = {"bo"}
    assert texts(play(match, "cy start_again", "bo go")) == ["Loot: 5"]


def test_a_kept_die_that_no_longer_fits_is_rolled_afresh():
    match = disputed(running(rules(dice=Roll(Total(1, 4), int))))
    play(match, "cy start_again", "bo go")
    assert 1 <= match.state.thieves["bo"].loot <= 4


def test_finishing_by_hand_keeps_what_has_happened_and_clears_the_rest():
    match = disputed()
    play(match, "ada finish_by_hand")
    match = reloaded(match)
    assert (match.suspended, match.state.thieves["bo"].loot, match.state.helpers) == (False, 5, [])


def test_a_bug_in_one_way_out_leaves_the_other_open():
    class Careless(Heist):
        def abandon(self, state):
            state.safes = 99
            raise KeyError

    match = disputed(Careless())
    before = stored(match)
    with pytest.raises(KeyError):
        play(match, "ada finish_by_hand")
    assert stored(match) == before
    play(match, "ada start_again")
