"""Small positions in CHANGE, played through the public API with names in place of ids."""

from collections.abc import Iterable
from fractions import Fraction

import pytest

import tablewright
from tablewright.engine.log import Kind

ANTS, BEES, CROWS, DEER = "p1", "p2", "p3", "p4"
_GROUP_NAMES = ("Ants", "Bees", "Crows", "Deer")
_COLUMNS = ("defining", "regular", "peripheral")
_ID_FIELDS = {"traits", "invoke", "support", "target", "arena", "institution", "trait", "thing", "claim", "holder"}
_ID_FIELDS |= {"segment", "parts"}
_BEFORE_A_DIE = {"weigh_in", "add", "object", "pass"}


def sheet(defining=None, regular=None, peripheral=None):
    return {"defining": defining or {}, "regular": regular or {}, "peripheral": peripheral or {}}


def add(text, to="fight"):
    return {"target": f"arena {to}", "text": text}


def change(old, new):
    return {"target": old, "text": new}


def chances(forecast):
    return {row.label: row.chance for row in forecast.chances}


def chance_to_win(forecast):
    return sum((row.chance for row in forecast.chances if row.tone == "good"), Fraction(0))


def table_of(*sheets, dice=(), seed=None, **options):
    """Ants, Bees, Crows and Deer, in that order. Without a seed, a die that was not scripted fails the test."""
    groups = [{"name": name, **cells} for name, cells in zip(_GROUP_NAMES, sheets, strict=False)]
    match = tablewright.new("change", seed=seed or 0, options=options, setup={"groups": groups}, dice=dice)
    return Table(match, len(dice) if seed is None else None)


def empty_table(groups, **rest):
    return table_of(*[sheet()] * groups, **rest)


class Table:
    def __init__(self, match, scripted=None):
        self.match, self.scripted = match, scripted
        self.log = list(match.opening)

    # Looking

    @property
    def world(self):
        return self.match.seen_by(None)

    @property
    def actor(self):
        return self.world.get("actor")

    @property
    def waiting(self):
        return list(self.match.waiting)

    @property
    def won(self):
        return self.world["contest"]["won"]

    @property
    def bonuses(self):
        """All that each side adds, the actor's first. A self-set Challenge's difficulty is in the second."""
        sides = self.world["contest"]["sides"]
        return tuple(sum(use.get("value", 1) for use in side.get("uses", ())) for side in sides)

    @property
    def rolls(self):
        return [entry.dice.faces for entry in self.log if entry.kind is Kind.ROLL]

    @property
    def rollers(self):
        return [entry.by for entry in self.log if entry.kind is Kind.ROLL]

    def said(self, words):
        return any(words in entry.text() for entry in self.log)

    def moves(self, seat):
        return {offer.id for offer in self.match.offers(seat) if offer.plays}

    def offered(self, seat):
        return {offer.id for offer in self.match.offers(seat)}

    def offer(self, seat, offer_id):
        return next(offer for offer in self.match.offers(seat) if offer.id == offer_id)

    def fields(self, seat, offer_id):
        return self.offer(seat, offer_id).schema["properties"]

    def sheet(self, seat):
        group = self.world["groups"][seat]
        return {c: {row: t["name"] + t["rank"] for row, t in enumerate(group[c], 1) if t} for c in _COLUMNS}

    def defining(self, seat):
        return self.sheet(seat)["defining"]

    def regular(self, seat):
        return self.sheet(seat)["regular"]

    def peripheral(self, seat):
        return self.sheet(seat)["peripheral"]

    def institutions(self, seat):
        return {i["name"]: i["power"] for i in self.world["groups"][seat].get("institutions", ())}

    def sentence(self, index=0):
        return [(segment["text"], segment["holder"]) for segment in self.world["arenas"][index]["segments"]]

    def founders_bonus(self, index=0):
        return self.world["arenas"][index]["bonus"]

    def to_name(self, seat):
        """The fields for the names that `seat` owes, in the order in which the traits were made."""
        return {key: field for key, field in self.fields(seat, "tell").items() if key != "story"}

    def ids(self):
        """An Arena goes by `arena VERB`."""
        world, ids = self.world, {}
        for group in world["groups"].values():
            things = [thing for key in (*_COLUMNS, "institutions") for thing in group.get(key, ()) if thing]
            ids |= {thing["name"]: thing["id"] for thing in things}
        for arena in world.get("arenas", ()):
            ids |= {segment["text"]: segment["id"] for segment in arena["segments"]}
            ids |= {f"arena {segment['text']}": arena["id"] for segment in arena["segments"] if segment.get("verb")}
        return ids | {place["name"]: place["id"] for place in world.get("places", ())}

    def _with_ids(self, answer):
        ids = self.ids()

        def translate(value):
            if isinstance(value, list):
                return [translate(item) for item in value]
            if isinstance(value, dict):
                return {key: translate(item) if key in _ID_FIELDS else item for key, item in value.items()}
            return ids.get(value, value)

        return translate(answer)

    def foresee(self, seat, offer_id, **answer):
        return self.offer(seat, offer_id).foresee(self._with_ids(answer))

    # Playing

    def play(self, seat, offer_id, value=None, /, **answer):
        step = self.match.play(seat, offer_id, self._with_ids(answer) if answer else value)
        self.log += step.entries
        assert self.scripted is None or sum(map(len, self.rolls)) <= self.scripted, f"unscripted dice: {self.rolls}"
        return step

    def refusal(self, seat, offer_id, value=None, /, **answer):
        """Play what must be refused, and see that nothing has changed."""
        before = self.world, self.waiting, self.moves(seat)
        with pytest.raises(tablewright.Illegal) as refused:
            self.play(seat, offer_id, value, **answer)
        assert (self.world, self.waiting, self.moves(seat)) == before
        assert not refused.value.rule or refused.value.rule in self.match.game.rules()
        return refused.value

    def _pass_before_a_die(self):
        if not self.match.suspended or not self.moves(seat := self.waiting[0]) <= _BEFORE_A_DIE:
            return False
        self.play(seat, "pass")
        return True

    def roll(self):
        """Nobody adds anything, until somebody has a real decision to make."""
        while self._pass_before_a_die():
            pass

    def roll_first_die(self):
        """In a proposal, stop where the Arena's side can be added to."""
        while not self.world["contest"]["sides"][0].get("die"):
            assert self._pass_before_a_die()

    def name(self, seat, *names):
        """Traits beyond those given are called New."""
        keys = list(self.to_name(seat))
        assert len(names) <= len(keys)
        self.play(seat, "tell", dict.fromkeys(keys, "New") | dict(zip(keys, names, strict=False)))

    def finish(self, *names):
        """End the action with nothing more committed. `names` go to whoever owes some."""
        self.roll()
        while self.match.suspended:
            seat = self.waiting[0]
            if "tell" in self.moves(seat):
                self.name(seat, *(names if self.to_name(seat) else ()))
            else:
                (plain,) = self.moves(seat) & {"defend", "press"}
                self.play(seat, plain)
            self.roll()

    def pass_turns(self, *seats):
        for seat in seats:
            assert not self.match.suspended
            self.play(seat, "pass")

    # Setting the scene

    def give_institution(self, seat, name, power=1):
        self.play(seat, "add_institution", group=seat, name=name, power=power)

    def give_arena(self, seat, institution, verb="fight", *, power=1):
        self.give_institution(seat, institution, power)
        self.play(seat, "correct_segment", segment="new", text=verb, holder=institution)

    def give_segments(self, seat, institution, texts: Iterable[str], *, power=3, to="fight"):
        self.give_institution(seat, institution, power)
        for text in texts:
            self.play(seat, "correct_segment", segment=f"arena {to}", text=text, holder=institution)
