from functools import partial

import pytest

from tablewright.engine.dice import roll
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import ask, choose, decide, sealed, window
from tablewright.engine.questions import Flag, Number, labelled
from tablewright.engine.refusals import Illegal
from tests.engine.scripts import begun, reloaded, texts
from tests.heist import GUARD, heist, ids, play

EVERYBODY = ("ada", "bo", "cy")


def at_the_help_window(*dice, smoke=()):
    match = heist(*dice, smoke=smoke)
    play(match, "bo crack", ("bo safe", 2))
    return match


def at_the_split():
    match = at_the_help_window(1, 6, 6)
    play(match, "bo pass", "cy pass")
    return match


def loot(match):
    return [thief.loot for thief in match.state.thieves.values()]


def test_only_the_seat_that_is_asked_may_answer():
    match = heist()
    play(match, "bo crack")
    assert (match.waiting, ids(match.moves("bo"))) == (["bo"], ["safe"])
    for seat, offer in [("cy", "safe"), ("ada", "trap"), ("bo", "crack")]:
        with pytest.raises(Illegal, match="not something that this seat can do"):
            match.play(seat, offer, 1)


def test_nobody_is_asked_a_question_with_one_answer():
    async def action(bank):
        bank.safes = await choose("cy", "How many?", labelled({3: "Three"}))
        bank.safes += await choose("cy", "How many more?", labelled({4: "Four", 5: "Five"}))

    match = begun(action)
    assert match.state.safes == 3
    play(match, ("cy choose", 5))
    assert match.state.safes == 8


def test_a_window_waits_for_everybody_in_any_order():
    match = at_the_help_window(1, 6, 6)
    assert match.waiting == ["bo", "cy"]
    play(match, "cy pass")
    assert match.waiting == ["bo"]
    assert texts(play(match, "bo pass")) == ["Cracking: 6, 6"]


def test_a_seat_that_has_passed_may_still_act_while_others_think():
    match = at_the_help_window()
    play(match, "cy pass")
    assert ids(match.moves("cy")) == ["help"]


def test_a_seat_with_nothing_to_do_is_passed_for():
    match = heist()
    play(match, ("cy tools", 0), "bo crack", ("bo safe", 1))
    assert (match.waiting, ids(match.moves("cy"))) == (["bo"], [])


def test_a_move_in_a_window_opens_another_and_then_those_who_passed_are_asked_again():
    match = at_the_help_window()
    play(match, "bo pass", "cy help")
    assert (match.prompt.title, match.waiting, ids(match.moves("cy"))) == ("Smoke?", ["ada", "bo"], [])
    play(match, "ada pass", "bo pass")
    assert (match.prompt.title, match.waiting, ids(match.moves("bo"))) == ("Help?", ["bo", "cy"], ["help", "pass"])


@pytest.mark.parametrize(
    ("inner", "cracked"), [(["ada pass", "bo pass"], True), (["ada foil", "ada pass", "bo pass"], False)]
)
def test_what_happens_in_the_inner_window_decides_the_roll(inner, cracked):
    # Against a guard of 4 it takes 8: the 7 needs the tool.
    match = at_the_help_window(4, 3, 4, smoke=["ada"])
    play(match, "cy help", *inner, "bo pass", "cy pass")
    assert match.state.thieves["bo"].owes_alibi is not cracked


def test_a_discreet_window_does_not_show_who_could_act():
    armed, unarmed = at_the_help_window(smoke=["ada"]), at_the_help_window()
    play(armed, "cy help")
    play(unarmed, "cy help")
    assert armed.waiting == unarmed.waiting == ["ada", "bo"]
    assert (ids(armed.moves("ada")), ids(unarmed.moves("ada"))) == (["foil", "pass"], ["pass"])


def test_a_move_may_say_who_is_asked_again():
    async def action(bank):
        await window("", lambda: EVERYBODY, lambda seat: [Offer("nudge", "Nudge", lambda: ["ada"])], passed=["ada"])

    match = begun(action)
    assert match.waiting == ["bo", "cy"]
    play(match, "bo pass", "cy nudge")
    assert match.waiting == ["ada"]


def test_an_offer_of_a_later_prompt_is_another_occasion():
    match = at_the_help_window()

    def occasion():
        return match.occasions("bo")[match.moves("bo")[-1].id]

    outer = occasion()
    play(match, ("ada note", "Hm"), "cy pass")
    assert occasion() == outer
    play(match, "cy help")
    assert occasion() != outer


def test_sealed_answers_show_nothing_until_all_are_in():
    match = at_the_split()
    before = match.seen_by("bo")
    assert play(match, ("cy grab", True)).entries == []
    assert (match.seen_by("bo"), match.waiting, ids(match.moves("cy"))) == (before, ["bo"], [])
    play(match, ("bo grab", False))
    assert loot(match) == [0, 0, 2]


def test_the_last_sealed_answer_exposes_the_others():
    match = at_the_split()
    assert play(match, ("cy grab", True)).exposes == ""
    assert play(match, ("bo grab", False)).exposes == "secret"


def test_sealed_answers_come_in_the_order_asked_without_those_who_abstain():
    bids = []

    async def action(bank):
        bids.extend((await sealed("", "bid", dict.fromkeys(EVERYBODY, Number("Bid", 0, 9)), abstain="No bid")).items())

    play(begun(action), ("cy bid", 0), "bo pass", ("ada bid", 4))
    assert bids == [("ada", 4), ("cy", 0)]


def test_a_market_where_the_seller_picks_among_bidders_and_a_reroll_follows():
    async def action(bank):
        def bid(seat):
            bank.helpers.append(seat)
            return ()

        def bids(seat):
            return [] if seat in bank.helpers else [Offer("bid", "Bid", partial(bid, seat))]

        async def reroll():
            bank.safes, _ = await roll("bo", "Again", GUARD)

        bank.safes, _ = await roll("bo", "First", GUARD)
        await window("Buy?", lambda: ["ada", "cy"], bids)
        buyer = await choose("bo", "Sell to whom?", labelled({seat: seat for seat in bank.helpers}))
        await decide(buyer, lambda: [Offer("reroll", "Roll again", reroll), Offer("keep", "Keep it", list)])
        bank.thieves[buyer].loot = bank.safes

    match = begun(action, 2, 5)
    for move in ("cy bid", "ada bid", ("bo choose", "cy"), "cy reroll"):
        match = reloaded(match)
        play(match, move)
    assert loot(match) == [0, 0, 5]


def test_a_chain_of_tasks_carries_each_result_into_the_next():
    async def task(bank, carried=0):
        effect, _ = await roll("bo", "Task", GUARD)
        if await ask("bo", "follow", Flag("Follow up?")):
            await task(bank, carried + effect)
        else:
            bank.thieves["bo"].loot = carried + effect

    match = begun(task, 1, 2, 4)
    for answer in (True, True, False):
        match = reloaded(match)
        play(match, ("bo follow", answer))
    assert loot(match) == [0, 7, 0]


def test_a_sealed_question_can_forecast_each_seat_its_own_answer():
    async def bid(bank):
        asking = dict.fromkeys(("bo", "cy"), Number("How much?", 0, 9))
        await sealed("Bids", "bid", asking, forecast=lambda seat, amount: Forecast(f"{seat} pays {amount}"))

    match = begun(bid)
    assert [match.moves(seat)[0].foresee(4).headline for seat in ("bo", "cy")] == ["bo pays 4", "cy pays 4"]
