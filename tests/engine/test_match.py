from random import Random

import pytest

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, tell
from tablewright.engine.match import Match
from tablewright.engine.offers import Offer, Role
from tablewright.engine.prompts import ask, window
from tablewright.engine.questions import Flag, Number, OneOf, labelled
from tablewright.engine.refusals import Illegal
from tests.engine.scripts import begun, reloaded, running, stored, texts
from tests.heist import GUARD, NIGHTS, Heist, heist, ids, play

TO_THE_ROLL = ("bo crack", ("bo safe", 2), "bo pass", "cy pass")


def test_moves_come_before_edits_and_only_the_gm_takes_notes():
    match = heist()
    assert ids(match.offers("bo")) == ["sneak", "crack", "safes", "tools"]
    assert ids(match.offers("ada")) == ["trap", "note", "safes", "tools"]


def test_an_unknown_seat_or_number_of_seats_is_refused():
    match = heist()
    for call in (match.offers, match.seen_by, match.suggest, match.imagine, lambda seat: match.play(seat, "crack")):
        with pytest.raises(Illegal, match="no seat 'eve'; the seats are ada, bo, cy"):
            call("eve")
    with pytest.raises(Illegal, match="from 3 to 4"):
        Match.begin(Heist(), seats=5)


def test_a_view_is_a_copy():
    match = heist()
    match.seen_by("bo")["helpers"].append("cy")
    assert match.state.helpers == []


def test_the_gm_role_moves_on_with_the_trap_but_not_the_notes():
    match = heist()
    play(match, ("ada note", "Cy is bluffing"), ("bo sneak", [[0, 1]]), ("cy sneak", [[1, 0]]))
    assert (match.seen_by("bo")["trap"], match.seen_by("bo")["note"]) == ([1, 1], "")
    assert "trap" not in match.seen_by("ada")
    assert match.seen_by("ada")["note"] == "Cy is bluffing"


def test_a_step_says_what_it_exposed():
    assert play(heist(), ("bo sneak", [[0, 1]])).exposes == ""
    assert play(heist(), ("ada note", "Private, but an edit")).exposes == ""
    assert play(heist(), ("bo sneak", [[0, 1], [1, 1]])).exposes == "secret"
    assert play(heist(), "bo crack").exposes == "dice"


def test_only_a_seat_that_is_waited_for_gets_a_suggestion_and_asking_changes_nothing():
    match = heist()
    before = stored(match)
    assert match.suggest("ada") is match.suggest("cy") is None
    assert match.suggest("bo") == match.suggest("bo")
    assert stored(match) == before


def test_an_owed_move_blocks_nobody_and_can_be_made_during_an_action():
    match = heist(6, 1, 1)
    play(match, *TO_THE_ROLL, "cy crack")
    assert (match.waiting, ids(match.moves("bo"))) == (["cy", "bo"], ["alibi"])
    assert match.suggest("bo").offer == "alibi"
    play(match, ("bo alibi", "At the opera"))
    assert (match.waiting, ids(match.moves("cy"))) == (["cy"], ["safe"])


def test_after_the_end_there_are_winners_and_edits_but_no_moves():
    match = heist(1, 6, 6, 6, 1, 1)
    match.state.night = NIGHTS - 1
    play(match, *TO_THE_ROLL, ("bo grab", True), ("cy grab", False), "cy crack", ("cy safe", 1), "bo pass", "cy pass")
    assert (match.over, match.game.winners(match.state), list(match.waiting)) == (True, ["bo"], [])
    assert ids(match.offers("cy")) == ["safes", "tools"]
    with pytest.raises(Illegal):
        play(match, ("cy alibi", "Too late"))


# Edits while an action is suspended


def test_an_open_question_follows_a_correction():
    match = heist()
    play(match, "bo crack", ("cy safes", 3))
    assert match.moves("bo")[0].schema["enum"] == [1, 2, 3]
    assert reloaded(match).moves("bo")[0].schema["enum"] == [1, 2, 3]


def test_a_correction_that_makes_the_open_prompt_impossible_is_refused():
    match = heist()
    play(match, "bo crack", ("ada note", "Kept"))
    before = stored(match)
    with pytest.raises(Illegal, match="no way on"):
        play(match, ("cy safes", 0))
    assert stored(match) == before
    play(match, ("bo safe", 2), ("cy safes", 0))


def test_a_correction_that_makes_a_later_prompt_impossible_is_refused():
    async def action(bank):
        await ask("bo", "ready", Flag("Ready?"))
        await ask("bo", "safe", Number("Which safe?", 1, bank.safes))

    with pytest.raises(Illegal, match="no way on"):
        play(begun(action), ("cy safes", 0))


def test_a_bug_further_on_in_the_action_does_not_lock_out_edits():
    async def action(bank):
        await ask("bo", "safe", lambda: Number("Which safe?", 1, bank.safes))
        raise ZeroDivisionError

    match = begun(action)
    play(match, ("ada note", "Still mine to write"))
    with pytest.raises(Illegal, match="no way on"):
        play(match, ("cy safes", 0))


def test_a_correction_can_bring_a_seat_into_a_window_or_close_it():
    match = heist(1, 6, 6)
    play(match, ("cy tools", 0), "bo crack", ("bo safe", 1), ("cy tools", 1), "bo pass")
    assert match.waiting == ["cy"]
    assert texts(play(match, ("cy tools", 0))) == ["0 tools.", "Cracking: 6, 6"]
    assert reloaded(match).prompt.title == "The split"


def test_a_seat_added_during_an_action_joins_its_window():
    match = heist()
    play(match, "bo crack", ("bo safe", 1))
    match.add_seat()
    assert match.waiting == reloaded(match).waiting == ["bo", "cy", "di"]


# Rolling back


@pytest.mark.parametrize("answer", [[[2, 2]], [[0, 9]], "north", None])
def test_an_illegal_answer_changes_nothing(answer):
    match = heist()
    before = stored(match)
    with pytest.raises(Illegal):
        play(match, ("bo sneak", answer))
    assert stored(match) == before


@pytest.mark.parametrize("error", [Illegal("No."), KeyError("a bug")])
def test_a_rule_that_fails_midway_gives_back_state_and_dice_and_can_be_answered_again(error):
    async def action(bank):
        bank.safes = 3
        fails = await ask("bo", "fail", Flag("Fail?"))
        bank.thieves["bo"].loot += (await roll("bo", "Scripted", GUARD))[0] + (await roll("bo", "Seeded", GUARD))[0]
        if fails:
            raise error

    match, untroubled = begun(action, 4), begun(action, 4)
    with pytest.raises(type(error)):
        play(match, ("bo fail", True))
    assert stored(match) == stored(untroubled)
    assert play(match, ("bo fail", False)) == play(untroubled, ("bo fail", False))
    assert match.state == untroubled.state


@pytest.mark.parametrize("offer", ["go", "spoil"])
def test_a_first_step_or_an_edit_that_fails_keeps_the_edits_before_it(offer):
    def spoil(bank):
        bank.safes = 99
        raise KeyError

    class Spoilt(type(running(spoil))):
        def edits(self, state, seat):
            return [*super().edits(state, seat), Offer("spoil", "Spoil", lambda: spoil(state), role=Role.EDIT)]

    match = heist(game=Spoilt())
    play(match, ("bo safes", 1))
    with pytest.raises(KeyError):
        match.play("bo", offer)
    assert (match.state.safes, match.suspended) == (1, False)


def test_an_edit_may_not_await():
    class Awaiting(Heist):
        def edits(self, state, seat):
            return [Offer("slow", "Slow", lambda: roll(seat, "", GUARD), role=Role.EDIT)]

    with pytest.raises(TypeError, match="cannot await"):
        play(heist(game=Awaiting()), "bo slow")


@pytest.mark.parametrize("step", [lambda: roll("bo", "", GUARD), lambda: window("", list, list)])
def test_an_action_that_loops_without_asking_anybody_is_rolled_back(step):
    async def action(bank):
        for bank.safes in range(50_000):
            await step()

    match = heist(game=running(action))
    with pytest.raises(RuntimeError, match="endless"):
        play(match, "bo go")
    assert match.state.safes == 2


# Copying and imagining


def test_a_copy_in_mid_action_is_independent_and_rolls_the_same_dice():
    match = heist()
    play(match, "bo crack", ("bo safe", 2), "cy help", "ada pass")
    before, twin, rest = stored(match), match.copy(), ("bo pass", "bo pass", "cy pass")
    last = play(twin, *rest)
    assert stored(match) == before
    assert play(match, *rest) == last
    assert stored(match) == stored(twin)


def imagined(match, seat, count=60):
    return [match.imagine(seat, seed) for seed in range(count)]


def test_imagining_keeps_what_the_seat_knows_and_redraws_the_rest():
    match = heist(smoke=["bo", "cy"])
    play(match, ("ada note", "Private"))
    before, twins = stored(match), imagined(match, "bo", 200)
    assert all(twin.seen_by("bo") == match.seen_by("bo") for twin in twins)
    assert len({twin.state.trap for twin in twins}) == 16
    assert {twin.state.thieves["cy"].smoke for twin in twins} == {True, False}
    assert {twin.state.thieves["ada"].note for twin in twins} == {""}
    assert stored(match) == before


def test_the_same_seed_imagines_the_same_whatever_the_truth():
    one, other = heist(smoke=["cy"], seed=1), heist(seed=2)
    play(other, ("ada trap", [3, 3]))
    one, other = one.imagine("bo", 7), other.imagine("bo", 7)
    assert one.state == other.state
    assert play(one, *TO_THE_ROLL) == play(other, *TO_THE_ROLL)


def test_imagining_with_the_seed_of_the_match_foretells_neither_dice_nor_secrets():
    class Seeded(Heist):
        def begin(self, start):
            state = super().begin(start)
            self.redraw(state, None, start.rng)
            return state

    dice = traps = 0
    for seed in range(60):
        match = heist(game=Seeded(), seed=seed)
        twin = match.imagine("bo", seed)
        traps += twin.state.trap == match.state.trap
        dice += play(twin, "bo crack").events == play(match, "bo crack").events
    # By luck alone, about 10 and 4.
    assert (dice < 25, traps < 15) == (True, True)


def test_scripted_dice_are_not_imagined():
    assert len({texts(play(twin, "bo crack"), "ada")[0] for twin in imagined(heist(6), "bo")}) == 6


def test_the_sealed_answers_of_others_are_redrawn_and_ones_own_is_kept():
    match = heist(1, 6, 6)
    play(match, *TO_THE_ROLL, ("cy grab", True))

    def hauls_of_bo(seat):
        twins = [twin.copy() for twin in imagined(match, seat, 20)]
        for twin in twins:
            play(twin, ("bo grab", False))
        return {twin.state.thieves["bo"].loot for twin in twins}

    assert (hauls_of_bo("bo"), hauls_of_bo(None), hauls_of_bo("cy")) == ({0, 2}, {0, 2}, {0})


def test_an_imagined_sealed_answer_is_independent_of_the_imagined_secrets():
    match, worlds = heist(1, 6, 6), set()
    play(match, *TO_THE_ROLL, ("cy grab", True))
    for twin in imagined(match, "ada"):
        play(twin, ("bo grab", False))
        worlds.add((twin.state.thieves["bo"].smoke, twin.state.thieves["bo"].loot))
    assert len(worlds) == 4


def guards_imagined(seat, clue):
    """The guard rolls a hidden 5, `clue` may give something away, and then bo is asked."""

    async def action(bank):
        guard, _ = await roll("ada", "The guard", GUARD, to=("ada",))
        options = clue(bank, guard) or [1]
        await ask("bo", "on", OneOf("Go on?", labelled(dict.fromkeys(options, "Yes"))))
        bank.thieves["ada"].loot = guard

    twins = imagined(begun(action, 5), seat)
    for twin in twins:
        play(twin, ("bo on", 1))
    return {twin.state.thieves["ada"].loot for twin in twins}


def test_a_hidden_die_is_redrawn_for_everybody_who_did_not_see_it():
    assert guards_imagined("bo", lambda bank, guard: None) == {1, 2, 3, 4, 5, 6}
    assert guards_imagined("ada", lambda bank, guard: None) == {5}


@pytest.mark.parametrize(
    "clue",
    [
        lambda bank, guard: setattr(bank, "safes", int(guard > 3)),
        lambda bank, guard: tell(Kind.EVENT, "Footsteps." if guard > 3 else "Snoring."),
        lambda bank, guard: [1] if guard > 3 else [1, 2],
    ],
    ids=["view", "log", "offer"],
)
def test_a_redrawn_die_fits_what_the_seat_has_seen(clue):
    assert guards_imagined("bo", clue) == {4, 5, 6}


def test_an_imagined_match_goes_on_when_the_redraw_leaves_nobody_to_wait_for():
    async def action(bank):
        await window("", lambda: ["cy"], lambda seat: [Offer("smoke", "Smoke", list)] * bank.thieves[seat].smoke)
        await roll(None, "Then", GUARD)
        await ask("bo", "on", Flag("Go on?"))

    assert {tuple(twin.waiting) for twin in imagined(begun(action, smoke=["cy"]), "bo", 20)} == {("cy",), ("bo",)}


def test_a_bot_is_given_an_imagined_state():
    traps = set()

    class Peeking(Heist):
        def advise(self, state, seat, offers, rng):
            traps.add(state.trap)

    for seed in range(10):
        heist(game=Peeking()).suggest("bo", Random(seed))
    assert len(traps) > 1
