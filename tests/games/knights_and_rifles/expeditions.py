"""A table for the catalogue. The foe is a bystander until `fight`, so that no attack starts a battle."""

from tablewright.engine.cup import Cup
from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.state import GM, Side
from tablewright.games.knights_and_rifles.vehicles import crew
from tests.games.knights_and_rifles.situations import Table

# A qualified success that reaches 2 further than `QUAL`, and the best roll that there is.
HIGH, BEST = (5, 5), (6, 6)


class Expedition(Table):
    def __init__(self, *people, **more):
        super().__init__(*people, **more)
        self.foe.side = Side.BYSTANDERS

    gear = property(lambda self: [each.name for each in self.hero.build.gear])

    def fight(self):
        self.foe.side = Side.FOES
        return self.battle()

    def summon(self, what, **more):
        """The last of those added."""
        self.play(GM, "summon", {"what": what, **more})
        return self.state.cast[self.state.screen.chosen]

    def ride(self, what, **helm):
        """The hero is put at the controls of a new vehicle, or on a new mount."""
        ride = self.summon(what, side="party")
        ride.at = self.hero.at
        crew.embark(self.state, self.hero, ride)
        for name, value in helm.items():
            setattr(ride.helm, name, value)
        return ride

    def outdoors(self, hero=(1, 10), foe=(19, 19), ground=maps.Ground.ROAD):
        """A map of 10 m squares."""
        self.state.map, self.state.fog = maps.blank("Road", 20, 20, maps.Scale.OUTDOOR, ground), maps.Fog(off=True)
        self.hero.at, self.foe.at = hero, foe
        return self

    def give(self, order, to="p1"):
        self.state.screen.chosen = to
        return self.play(GM, "take", {"order": order})

    def land(self, *dice, **changes):
        return self.play(GM, "land", self.filled(GM, "land") | changes, dice)

    def filled(self, seat, offer):
        """A form as it first appears."""
        fields = self.offers(seat)[offer].question.fields
        return {name: field.initial for name, field in fields.items() if getattr(field, "initial", None) is not None}

    def begun(self, seat, offer, answer=None, dice=()):
        """As `play`, but what follows these dice is left to chance."""
        self._fresh().use(Cup(0, script=tuple(dice)))
        self.log += self.match.play(seat, offer, answer).entries
        return self

    def order(self, offer, text, *dice, **details):
        """Buy or make something, and roll for it if that is needed."""
        return self._rolling("p1", offer, {"order": text}, dice, details)

    def rolled(self, task):
        """The total and the target number of each roll of a task, by its name."""
        lines = [line for line in self.story.splitlines() if f": {task}" in line and " against " in line]
        return [tuple(map(int, line.rpartition(". ")[2].partition(":")[0].split(" against "))) for line in lines]
