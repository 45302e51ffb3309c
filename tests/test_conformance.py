"""Every installed game passes every check, and every check can fail."""

import itertools

import pytest

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, tell
from tablewright.engine.offers import Move, Offer, Role
from tablewright.engine.prompts import ask
from tablewright.engine.questions import Flag, Number, OneOf
from tablewright.engine.refusals import Illegal
from tablewright.lab.conformance import CHECKS
from tablewright.registry import find_game, game_ids
from tests.heist import GUARD, SQUARES, Heist, end_turn


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("game", [*map(find_game, game_ids()), Heist()], ids=lambda game: game.id)
def test_game_conforms(game, check, seed):
    CHECKS[check](game, seed)


def with_action(run, ask=None):
    class Variant(Heist):
        def actions(self, state, seat):
            extra = Offer("extra", "Extra", lambda *answer: run(state, seat), ask, weight=3)
            return [*super().actions(state, seat), extra]

    return Variant


def with_edit(run):
    class Variant(Heist):
        def edits(self, state, seat):
            return [*super().edits(state, seat), Offer("extra", "Extra", lambda: run(state, seat), role=Role.EDIT)]

    return Variant


def notes(state):
    return " ".join(thief.note for thief in state.thieves.values())


async def ask_for_ever(state, seat):
    while True:
        await ask(seat, "again", Flag("Again?"))


async def roll_for_ever(state, seat):
    while True:
        await roll(seat, "Again", GUARD)


async def ask_the_impossible(state, seat):
    await ask(seat, "nothing", OneOf("Which?", []))


def refuse(state, seat):
    raise Illegal(f"Not while the notes say {notes(state)}.")


serials = itertools.count()


def count_outside_the_state(state, seat):
    state.thieves[seat].loot = next(serials)


async def count_and_ask(state, seat):
    count_outside_the_state(state, seat)
    await ask(seat, "sure", Flag("Sure?"))


class Misdescribed(Number):
    def shape(self):
        return {"type": "string"}


class NobodyMoves(Heist):
    def actions(self, state, seat):
        return super().actions(state, seat) if state.night < 2 else []


class OverAtOnce(Heist):
    def winners(self, state):
        return [] if state.night else None


class AdvisesAnEdit(Heist):
    def advise(self, state, seat, offers, rng):
        return Move("tools", 3)


class ShowsNotes(Heist):
    def seen_by(self, state, seat):
        return {**super().seen_by(state, seat), "notes": notes(state)}


class HandsNotesToTheNextWarden(Heist):
    def seen_by(self, state, seat):
        return {**super().seen_by(state, seat), "notes": notes(state) if seat == state.warden else ""}


class ShowsTheTrap(Heist):
    def seen_by(self, state, seat):
        return {**super().seen_by(state, seat), "trap": state.trap}


class OffersBetrayTheTrap(Heist):
    def edits(self, state, seat):
        return [*super().edits(state, seat), Offer("look", f"Look at row {state.trap[0]}", list, role=Role.EDIT)]


class ForgetsToRedrawTheTrap(Heist):
    def redraw(self, state, seat, rng):
        trap = state.trap
        super().redraw(state, seat, rng)
        state.trap = trap


class ForgetsToRedrawNotes(Heist):
    def redraw(self, state, seat, rng):
        state.trap = state.trap if seat == state.warden else rng.choice(SQUARES)


class DeniesItsSecrets(Heist):
    secrets = False


class KeepsAPurseOutsideTheState(Heist):
    spent = 0

    def actions(self, state, seat):
        def spend():
            self.spent += 1

        return [*super().actions(state, seat), Offer("spend", f"Spend coin {self.spent}", spend)]


BROKEN = {
    "crash": (with_action(lambda state, seat: 1 / 0), "random_play", "ZeroDivisionError"),
    "no move": (NobodyMoves, "random_play", "dead end"),
    "no answer": (with_action(ask_the_impossible), "random_play", "dead end"),
    "asks for ever": (with_action(ask_for_ever), "random_play", "endless action"),
    "rolls for ever": (with_action(roll_for_ever), "random_play", "endless action"),
    "refused sample": (with_action(refuse), "random_play", "sampled move was refused"),
    "wrong schema": (with_action(lambda state, seat: None, lambda: Misdescribed("N", 1, 2)), "random_play", "schema"),
    "short demo": (OverAtOnce, "suggestions", "demo is over after"),
    "advises an edit": (AdvisesAnEdit, "suggestions", "not one of the moves"),
    "leaky view": (ShowsNotes, "secrecy", "in the view of"),
    "inherited notes": (HandsNotesToTheNextWarden, "secrecy", "in the view of"),
    "leaky log": (with_action(lambda state, seat: tell(Kind.EVENT, notes(state))), "secrecy", "in the log of"),
    "leaky refusal": (with_edit(refuse), "secrecy", "in the refusals of"),
    "bots read notes": (ForgetsToRedrawNotes, "secrecy", "in the imagined state of"),
    "leaky number": (ShowsTheTrap, "fair_advice", "view of"),
    "leaky offer": (OffersBetrayTheTrap, "fair_advice", "list of offers of"),
    "bots know the trap": (ForgetsToRedrawTheTrap, "fair_advice", "imagined state of"),
    "denies its secrets": (DeniesItsSecrets, "fair_advice", "no secrets"),
    "module state, stored": (with_action(count_outside_the_state), "same_dice", "outside the state"),
    "module state, reopened": (with_action(count_and_ask), "reopening", "does not replay"),
    "module state, archived": (with_action(count_outside_the_state), "archiving", "different state"),
    "no refund": (KeepsAPurseOutsideTheState, "undoing", "on undoing"),
}


@pytest.mark.parametrize(("variant", "check", "message"), BROKEN.values(), ids=BROKEN)
def test_a_broken_game_is_caught(variant, check, message):
    with pytest.raises(AssertionError, match=f"Heist fails {check} with seed 1.*{message}"):
        CHECKS[check](variant(), 1)


def test_a_secret_may_be_read_out_by_an_entry_that_says_it_reveals():
    def read_out(state, seat):
        tell(Kind.EVENT, notes(state), reveals=True)
        end_turn(state)

    CHECKS["secrecy"](with_action(read_out)(), 1)


def test_a_check_leaves_the_registry_as_it_was():
    before = game_ids()
    CHECKS["suggestions"](Heist(), 1)
    assert game_ids() == before
