"""A small table to try a rule at. Everything goes through real offers, and every die is scripted and accounted for."""

from fractions import Fraction

from msgspec.structs import replace

from tablewright.engine.cup import Cup
from tablewright.engine.match import Match
from tablewright.games.knights_and_rifles import KnightsAndRifles, founding
from tablewright.games.knights_and_rifles.characters import builder
from tablewright.games.knights_and_rifles.characters.sheets import sheet_for, sheet_of, stamina
from tablewright.games.knights_and_rifles.state import (
    GM,
    Build,
    Campaign,
    Carried,
    Character,
    Held,
    Mode,
    Options,
    Place,
    Plan,
    Side,
)
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.reckoning import reckon

GAME = KnightsAndRifles()
# At rank 2 against 9: a failure, a qualified success, and a decisive one with effect die 3.
FAIL, QUAL, DEC = (1, 1), (4, 4), (6, 3)


def held(text):
    """`id`, `id:focus` or `id:focus:levels`. `~` in front makes it temporary, and `!` behind makes it a breakdown."""
    key, focus, levels = [*text.strip("~!").split(":"), "", ""][:3]
    mode = Mode.BREAKDOWN if text.endswith("!") else Mode.URGE
    return Held(key, focus, int(levels or 1), temporary=text.startswith("~"), mode=mode)


def person(valor=2, wits=2, spirit=2, has="", holds="", wears="", packs="", **more):
    """Without Endurance, so 2/2/2 has Stamina 13, passive traits of 9 and thresholds of 8 and 12. Gear is g1, g2…"""
    places = ((holds, Place.WIELDED), (wears, Place.WORN), (packs, Place.PACKED))
    things = [(key, place) for keys, place in places for key in keys.split()]
    gear = tuple(Carried(f"g{number}", key, place) for number, (key, place) in enumerate(things, 1))
    return Build(valor, wits, spirit, qualities=tuple(map(held, has.split())), gear=gear, **more)


def sheet(build, **options):
    return sheet_for(build, Options(**options))


class Table:
    """The players `p1` (`hero`) and, if given, `p2` (`friend`); and the GM's `foe`, `apart` metres off with no map."""

    def __init__(self, hero=None, foe=None, friend=None, apart=2, determination=0, **options):
        state = Campaign([GM], Options(**options))
        for name, build in (("Hero", hero or person()), ("Friend", friend)):
            if build is not None:
                founding.add_seat(state)
                who = state.cast[state.seats[-1]]
                who.name, who.build, who.determination = name, build, determination
                builder.enter_play(state, who)
        self.match, self.log = Match(GAME, state, Cup(0)), []
        self.add("foe", foe or person(), along=apart)

    state = property(lambda self: self.match.state)
    hero = property(lambda self: self.state.cast["p1"])
    friend = property(lambda self: self.state.cast["p2"])
    foe = property(lambda self: self.state.cast["foe"])
    story = property(lambda self: "\n".join(entry.text() for entry in self.log))

    def add(self, key, build=None, side=Side.FOES, **more):
        self.state.cast[key] = Character(key, key.title(), build or person(), side=side, **more)
        return self.state.cast[key]

    def _fresh(self):
        """Tests change the state by hand, so the offers are worked out anew."""
        if not self.match.suspended:
            self.match = Match(GAME, self.state, Cup(0))
        return self.match

    def offers(self, seat="p1"):
        return {offer.id: offer for offer in self._fresh().offers(seat)}

    def play(self, seat, offer, answer=None, dice=()):
        """It must throw exactly these dice."""
        cup = Cup(0, script=tuple(dice))
        self._fresh().use(cup)
        self.log += self.match.play(seat, offer, answer).entries
        assert (cup.script, cup.thrown) == ((), 0), f"{cup.script} unused, {cup.thrown} more thrown:\n{self.story}"
        return self

    def answer(self, answer, *dice):
        """Answer the one question that the table waits at, by an option's id or the start of its label."""
        (seat,) = self.match.waiting
        offer = self.match.moves(seat)[0]
        chosen = next(each for each in offer.question.options if answer == each.id or each.label.startswith(answer))
        return self.play(seat, offer.id, chosen.id, dice)

    def task(self, key, *dice, on=None, by="p1", **details):
        """Pick a task as its player does, and roll it."""
        seat, targets = self._seat(by), [on] if isinstance(on, str) else list(on or ())
        return self._rolling(seat, "task", {"task": key, "targets": targets}, dice, details)

    def follow(self, key, *dice, by="p1", **details):
        return self._rolling(self._seat(by), f"follow:{key}", None, dice, details)

    def call(self, key, *dice, on=None, by="p1", **details):
        """The GM calls for a task, and rolls it."""
        return self._rolling(GM, "call", {"who": by, "task": key, "targets": [on] if on else []}, dice, details)

    def _seat(self, key):
        if not self.state.cast[key].seat:
            self.state.screen.chosen = key
        return self.state.cast[key].player

    def _rolling(self, seat, offer, answer, dice, details):
        trial = self._fresh().copy()
        trial.play(seat, offer, answer)
        if seat not in trial.state.plans:
            return self.play(seat, offer, answer, dice)
        return self.play(seat, offer, answer).play(seat, "roll", details, dice)

    def attack(self, *dice, arm="g1", on="foe", by="p1", **more):
        return self.play(self._seat(by), f"attack:{arm}", {"target": on, **more}, dice)

    def odds(self, arm="g1", on="foe", **more):
        forecast = self.offers()[f"attack:{arm}"].foresee({"target": on, **more})
        return {row.label: Fraction(row.chance) for row in forecast.chances}

    def hurt(self, amount, *dice, what="harm", whom="p1"):
        return self.play(GM, "inflict", {"whom": [whom], "what": what, "amount": amount}, dice)

    def gain(self, restriction, *dice, whom="p1", lasting=False):
        return self.play(GM, "inflict", {"whom": [whom], "restriction": restriction, "lasting": lasting}, dice)

    def wait(self, amount, unit, *dice):
        return self.play(GM, "time", {"amount": amount, "unit": unit}, dice)

    def end_day(self, *dice):
        """The hero's day ends now, as it would after 24 hours."""
        next(timer for timer in self.hero.timers if timer.tag == "day").at = self.state.clock
        return self.wait(1, "turn", *dice)

    def deed(self, words, *dice):
        """Tell the table what has happened with one of the hero's restrictions."""
        chosen = next(each for each in self.offers()["deed"].question.options if words in each.label)
        return self.play("p1", "deed", chosen.id, dice)

    def battle(self, *dice):
        return self.play(GM, "battle", None, (1, *dice))

    def end_turn(self, *dice):
        return self.play(self.state.acting().player, "end_turn", None, dice)

    def session(self, *dice, refund=False):
        return self.play(GM, "session", refund, dice)

    def attempt(self, key, on=None, by="p1", subject="", claims=(), levels=None, **given):
        cast = self.state.cast
        plan = Plan(by, key, subject=subject, claims=list(claims), levels=levels or {}, given=given)
        return Attempt(self.state, cast[by], self.state.task(key), [cast[on]] if on else [], plan)

    def check(self, key, on=None, **more):
        """The bonus, target number and flags that a task would be rolled with."""
        return reckon(self.attempt(key, on, **more)).check

    def values(self, key="p1"):
        return sheet_of(self.state, self.state.cast[key]).values

    def stamina(self, key="p1"):
        return stamina(self.state, self.state.cast[key])

    def has(self, key="p1"):
        """Strengths and restrictions, written as for `held` but without focus and mode."""
        qualities = self.state.cast[key].build.qualities
        return {"~" * each.temporary + each.id + (f"::{each.levels}" if each.levels > 1 else "") for each in qualities}

    def timer(self, tag, key="p1"):
        """Minutes until it falls due, or None."""
        timers = self.state.cast[key].timers
        return next(((each.at - self.state.clock) / 600 for each in timers if each.tag == tag), None)

    def change(self, key="p1", **figures):
        self.state.cast[key].build = replace(self.state.cast[key].build, **figures)
        return self
