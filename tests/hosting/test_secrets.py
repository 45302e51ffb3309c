"""What only a game with secrets and a GM shows of a hosted table. Ada is the GM on the first night, then bo."""

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.hosting.room import SPECTATOR
from tablewright.hosting.table import UNDO_DEPTH
from tablewright.lab.conformance import Sitting
from tablewright.registry import registered
from tests.heist import Heist, heist, ids

ONTO_THE_TRAP = [[0, 1], [1, 1]]


@pytest.fixture
def sitting():
    """The first crack succeeds."""
    with registered(Heist()):
        yield Sitting(heist(1, 6, 6))


def shown(sitting, seat):
    return sitting.outlook(seat), sitting.log(seat)


def asked(sitting):
    return [seat for seat in sitting.viewers if any(id.startswith("table.agree") for id in ids(sitting.offers(seat)))]


def end_the_night(sitting):
    sitting.send("bo", "sneak", [[0, 1]])
    sitting.send("cy", "sneak", [[1, 0]])


def reach_the_split(sitting):
    for move in [("bo", "crack"), ("bo", "safe", 2), ("bo", "pass"), ("cy", "pass")]:
        sitting.send(*move)


@pytest.mark.parametrize(
    ("offer", "answer"),
    [
        ("trap", [3, 3]),
        ("note", "Cy is bluffing"),
        ("table.roll", {"dice": "d6", "private": True}),
        ("table.whisper", {"to": "cy", "text": "Psst"}),
    ],
)
def test_an_unseen_step_moves_only_the_versions_of_those_who_see_it(sitting, offer, answer):
    before = {seat: shown(sitting, seat) for seat in ("bo", SPECTATOR)}
    version = sitting.table.version("ada")
    sitting.send("ada", offer, answer)
    assert sitting.table.version("ada") == version + 1
    assert {seat: shown(sitting, seat) for seat in before} == before


def test_an_unseen_move_does_not_show_in_the_undo_of_an_edit(sitting):
    sitting.send("bo", "tools", 1)
    sitting.agree()
    before = shown(sitting, "bo")
    sitting.send("ada", "trap", [3, 3])
    assert shown(sitting, "bo") == before


def test_many_unseen_edits_do_not_show_in_the_undo_of_a_move(sitting):
    sitting.send("bo", "sneak", [[0, 1]])
    before = shown(sitting, "bo")
    for count in range(UNDO_DEPTH):
        sitting.send("ada", "note", f"Draft {count}")
    assert shown(sitting, "bo") == before


def test_undoing_a_private_edit_is_private(sitting):
    before = shown(sitting, "bo")
    sitting.send("ada", "note", "Oops")
    sitting.send("ada", "table.undo")
    assert sitting.match.seen_by("ada")["note"] == ""
    assert shown(sitting, "bo") == before


def test_a_sealed_answer_looks_the_same_to_others_whatever_it_is(sitting):
    other = Sitting(heist(1, 6, 6))
    for table, grabs in [(sitting, True), (other, False)]:
        reach_the_split(table)
        table.send("cy", "grab", grabs)
    for seat in ("ada", "bo", SPECTATOR):
        assert shown(sitting, seat) == shown(other, seat)


def test_a_hidden_roll_stays_out_of_the_log_and_the_tally(sitting):
    reach_the_split(sitting)
    assert [entry.text() for entry in sitting.log("bo") if entry.dice] == ["Cracking: 6, 6"]
    assert sitting.table.room.tally == {6: [0, 0, 0, 0, 0, 2]}


def test_the_host_sees_no_secrets(sitting):
    sitting.send("ada", "note", "Cy is bluffing")
    sitting.send("ada", "trap", [3, 3])
    sitting.send("bo", "crack")
    assert set(sitting.outlook(SPECTATOR)["view"]) == {"warden", "safes", "helpers", "thieves"}
    assert sitting.log(SPECTATOR) == []
    with pytest.raises(Illegal):
        sitting.send(SPECTATOR, "note", "Mine now")


def test_the_next_gm_gets_the_trap_but_not_the_notes_of_the_last(sitting):
    sitting.send("ada", "note", "Cy is bluffing")
    end_the_night(sitting)
    sitting.reopen()
    assert sitting.outlook("bo")["view"]["trap"] == [1, 1]
    assert "bluffing" not in str(shown(sitting, "bo"))
    assert "bluffing" in str(shown(sitting, "ada"))


def test_the_gm_corrects_without_consent_and_the_log_says_so(sitting):
    sitting.send("ada", "safes", 3)
    assert (sitting.match.state.safes, asked(sitting), sitting.log("cy")[-1].text()) == (3, [], "3 safes.")


def test_the_gm_alone_consents_to_a_correction(sitting):
    sitting.send("bo", "safes", 3)
    assert (sitting.match.state.safes, asked(sitting)) == (2, ["ada"])
    with pytest.raises(Illegal):
        sitting.send("cy", f"table.agree:{sitting.table.room.proposals[0].id}")
    sitting.agree()
    assert sitting.match.state.safes == 3


def test_consent_moves_with_the_role(sitting):
    end_the_night(sitting)
    sitting.send("ada", "safes", 3)
    assert (sitting.match.state.safes, asked(sitting)) == (2, ["bo"])


def test_even_the_gm_cannot_correct_the_open_prompt_away(sitting):
    sitting.send("bo", "crack")
    with pytest.raises(Illegal, match="no way on"):
        sitting.send("ada", "safes", 0)
    assert sitting.match.state.safes == 2


def test_the_gm_undoes_across_a_roll_without_consent(sitting):
    sitting.send("ada", "trap", [3, 3])
    sitting.send("bo", "crack")
    sitting.send("ada", "table.undo")
    assert (sitting.match.state.trap, sitting.match.suspended, asked(sitting)) == ((1, 1), False, [])
    assert "taking back a roll" in sitting.log("bo")[-1].text()


def test_undo_is_free_while_nothing_was_revealed_and_keeps_later_notes_private(sitting):
    sitting.send("bo", "sneak", [[0, 1]])
    sitting.send("ada", "note", "Cy is bluffing")
    sitting.send("bo", "table.undo")
    assert (sitting.match.state.thieves["bo"].at, sitting.match.seen_by("ada")["note"]) == ((0, 0), "Cy is bluffing")
    assert "bluffing" not in str(shown(sitting, "bo"))


def test_undo_across_a_reveal_needs_the_gm(sitting):
    sitting.send("bo", "sneak", ONTO_THE_TRAP)
    sitting.send("bo", "table.undo")
    assert (sitting.match.state.thieves["bo"].tools, asked(sitting)) == (0, ["ada"])
    sitting.agree()
    assert sitting.match.state.thieves["bo"].tools == 3
    assert "taking back something revealed" in sitting.log("cy")[-1].text()


def test_the_last_to_give_a_sealed_answer_cannot_peek_and_undo(sitting):
    reach_the_split(sitting)
    sitting.send("cy", "grab", True)
    sitting.send("bo", "grab", False)
    sitting.send("bo", "table.undo")
    assert (sitting.match.state.thieves["cy"].loot, asked(sitting)) == (2, ["ada"])
