"""Lantern Run: race through a dark mine. More dice go further, but a pair blows your lantern out."""

from functools import partial

from tablewright.engine.dice import MostAlike, Roll, roll
from tablewright.engine.game import Game, Rule
from tablewright.engine.log import Kind, Record, tell
from tablewright.engine.odds import Chance, Forecast, OddsRoll, percent
from tablewright.engine.offers import Move, Offer
from tablewright.engine.prompts import window
from tablewright.engine.questions import Form, Number

DAYLIGHT = 30


class Runner(Record):
    paces: int = 0
    gusts: int = 2


class Mine(Record):
    runners: dict[str, Runner]
    turn: int = 0
    extra_dice: int = 0

    @property
    def mover(self):
        return list(self.runners)[self.turn % len(self.runners)]


def dash(dice):
    """One function decides the roll in play, and gives its odds."""
    return Roll(MostAlike(dice, 10), lambda alike: "lit" if alike < 2 else "out")


def forecast(dice):
    lit = dash(dice).odds().chances["lit"]
    return Forecast(f"{percent(lit)} to go {dice} paces", [Chance("The lantern stays lit", lit, "good")])


def gust(mine, seat):
    mine.runners[seat].gusts -= 1
    mine.extra_dice += 1
    tell(Kind.EVENT, f"{seat} opens a shaft, and the draught adds a die.", by=seat, rule="gust")


async def run(mine, seat, dice):
    tell(Kind.HEADING, f"{seat} runs for {dice}", by=seat)

    def meddling(rival):
        return [Offer("gust", "Send a gust", partial(gust, mine, rival))] if mine.runners[rival].gusts else []

    await window("Gusts", lambda: [rival for rival in mine.runners if rival != seat], meddling)
    lantern, _ = await roll(seat, "The dash", dash(dice + mine.extra_dice), rule="dash")
    mine.runners[seat].paces += dice if lantern == "lit" else 0
    tell(Kind.EVENT, f"The lantern is {lantern}. {seat} has come {mine.runners[seat].paces} paces.", by=seat)
    mine.turn, mine.extra_dice = mine.turn + 1, 0


class LanternRun(Game[Mine]):
    id = "lantern-run"
    title = "Lantern Run"
    blurb = "Race through a dark mine. More dice go further, but a pair blows your lantern out."
    state_type = Mine
    seat_range = (2, 4)
    usual_seats = 3
    secrets = False

    def begin(self, start):
        return Mine({name: Runner() for name in ("Amber", "Jet", "Opal", "Flint")[: start.seats]})

    def seats(self, state):
        return list(state.runners)

    def actions(self, state, seat):
        dice = partial(Number, "How many dice?", 1, 6, initial=3)
        offer = Offer("run", "Run", partial(run, state, seat), dice, rule="dash", forecast=forecast)
        return [offer] if seat == state.mover else []

    def seen_by(self, state, seat):
        return state

    def chapter(self, state):
        return state.turn + 1

    def winners(self, state):
        return [seat for seat, runner in state.runners.items() if runner.paces >= DAYLIGHT] or None

    def advise(self, state, seat, offers, rng):
        if offers[0].id == "run":
            return Move("run", 3)
        return Move("gust" if state.runners[state.mover].paces > DAYLIGHT - 7 else "pass")

    def rules(self):
        return {
            "dash": Rule(
                "The dash", f"With no pair, go a pace for each die that you chose. Daylight is at {DAYLIGHT}."
            ),
            "gust": Rule("Gusts", "Twice a game, add a die to a rival's dash. It earns them nothing."),
        }

    def odds(self):
        form = Form("dash", {"dice": Number("dice", 1, 10)}, lambda dice: dash(dice).odds())
        return {"dash": OddsRoll("Whether the lantern stays lit", form)}
