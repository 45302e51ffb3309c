"""A match whose one action is written by the test."""

from functools import partial

from msgspec.json import decode, encode

from tablewright.engine.journal import Saved
from tablewright.engine.match import Match
from tablewright.engine.offers import Offer
from tests.heist import Heist, heist


def running(action):
    """Heist, but every seat may `go`, which calls `action(bank)`."""

    class Scripted(Heist):
        def actions(self, state, seat):
            return [Offer("go", "Go", partial(action, state))]

    return Scripted()


def begun(action, *dice, **more):
    match = heist(*dice, game=running(action), **more)
    match.play("bo", "go")
    return match


def stored(match):
    return encode(match.save())


def reloaded(match, game=None):
    return Match.load(game or match.game, decode(stored(match), type=Saved))


def texts(step, seat=None):
    return [entry.text() for entry in step.entries if entry.reaches(seat)]
