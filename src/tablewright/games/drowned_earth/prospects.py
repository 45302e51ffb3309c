"""How a battle looks for one side: the `search` bot's judgment, and no rule. One healthy model is worth about 1."""

from collections.abc import Callable, Iterable
from math import dist, exp, prod

from tablewright.engine.log import Seat
from tablewright.games.drowned_earth.bearings import Bearings
from tablewright.games.drowned_earth.scenarios import LAST_TURN
from tablewright.games.drowned_earth.state import INCH, Battle, Model, Place, Scenario, Spot, other

_VP, _VICTORY = 0.8, 3.0
_CONTACT = 120


def _health(model: Model) -> float:
    return min(1, model.wounds / model.profile.wounds)


def _fit(model: Model) -> float:
    """About the chance that it will still be up when it matters."""
    return 0.95 - 0.5 * exp(-model.wounds * (1 + model.armour / 4) / 4) if model.wounds else 0.1


def _any_of(chances: Iterable[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


class Prospects:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.standing = {seat: battle.standing(seat) for seat in battle.sides}

    def ap(self, model: Model) -> int:
        """What it can still spend on its own actions in this Turn."""
        return model.ap if not model.activated or model.id == self.battle.active else 0

    def arrives(self, model: Model, way: float, turn: int = LAST_TURN, spare: int = 0) -> float:
        """The chance that it goes that far by the end of `turn`, with `spare` AP left. Nearer is always better."""
        moves = self.ap(model) + model.profile.ap[0] * max(0, turn - self.battle.turn) - spare
        if way <= 0 or moves <= 0:
            return _fit(model) * (way <= 0 and moves >= 0)
        reach = moves * (sum(model.profile.speed) * INCH * 0.4 + 1)
        in_time = 1 / (1 + exp(min(30, 5 * (way / reach - 1))))
        return _fit(model) * in_time * (0.3 + 0.6 * exp(-way / (22 * INCH)))

    def reaches(self, model: Model, at: Spot, turn: int = LAST_TURN, spare: int = 1) -> float:
        way = dist(model.at, at)
        if way > 3 * INCH:
            way = Bearings(self.battle.table, model.figure(self.battle.options), at).left(model.at)
        return self.arrives(model, way - _CONTACT, turn, spare)

    def handlers(self, seat: Seat) -> list[Model]:
        return [model for model in self.standing[seat] if not model.beast and not model.mounted]

    def falls(self, model: Model, hunters: Iterable[Model] | None = None) -> float:
        """The chance that it is felled before the end."""
        if not model.present:
            return 0
        time = max(0, LAST_TURN - self.battle.turn)
        harm = sum(
            (time + self.ap(foe) / 2) * _fit(foe) * exp(-dist(foe.at, model.at) / ((8 + 2 * time) * INCH))
            for foe in (self.standing[other(model.seat)] if hunters is None else hunters)
        )
        if not model.wounds:
            return 0.95 - 0.6 * exp(-harm)
        return 0.85 * (1 - exp(-0.8 * harm / (1 + model.wounds * (1 + model.armour / 3))))

    # The VP that each scenario has yet to pay a side

    def assassinate(self, seat: Seat) -> float:
        leader, centre = self.battle.leader(other(seat)), self.battle.markers["centre"].at
        points = 0.0
        if leader is not None and leader.present:
            points = 3 + 2.8 * self.falls(leader) if leader.down else 5 * self.falls(leader)
        if centre is not None:
            points += 2 * _any_of(0.8 * self.reaches(model, centre, spare=0) for model in self.standing[seat])
        return points

    def grudge_match(self, seat: Seat) -> float:
        side, models = self.battle.sides[seat], self.battle.models
        if not side.sworn:
            return 0
        holder, target = models[side.holder], models[side.target]
        points = 2 * (1 - 0.7 * self.falls(holder)) if holder.conscious else 0.3 * holder.down
        if not side.grudge_done and target.present:
            by_holder = self.falls(target, [holder]) if holder.conscious else 0
            points += (2.8 * self.falls(target) + 2.2 * by_holder) * (1 if target.down else 0.8)
        return points

    def attack_and_defend(self, seat: Seat) -> float:
        points = 0.0
        for marker in self.battle.markers.values():
            for turn in range(self.battle.turn + self.battle.turn % 2, LAST_TURN + 1, 2):
                if (at := marker.at) is None:
                    continue
                ours, theirs = (
                    _any_of(0.8 * self.reaches(model, at, turn) for model in self.handlers(one))
                    for one in (seat, other(seat))
                )
                held = 1 - theirs * (1 - 0.6 * ours) if marker.control == seat else ours * (1 - 0.5 * theirs)
                points += (
                    held * (0.9 if marker.control == other(seat) else 1) * (3 if marker.owner == other(seat) else 1)
                )
        return points

    def couriers(self, seat: Seat) -> float:
        battle, edge, points = self.battle, self.battle.sides[other(seat)].edge or 0, 0.0

        def to_go(at: Spot) -> float:
            return (at[1], battle.table.width - at[0], battle.table.depth - at[1], at[0])[edge] + INCH

        for model in self.standing[seat]:
            away = self.arrives(model, to_go(model.at))
            for prize in (prizes := battle.carried(model)):
                safe = 1 - 0.5 * self.falls(model)
                points += safe * (4.4 * away + (2 * (1 - away) if prize.owner != seat else 0))
            points += 0.8 * away * (model.character and not prizes)
        for prize in battle.markers.values():
            if (at := prize.at) is not None:
                free = [model for model in self.handlers(seat) if not battle.carried(model)]
                fetched = _any_of(0.7 * self.reaches(model, at) for model in free)
                away = max((self.arrives(m, dist(m.at, at) + to_go(at), spare=1) for m in free), default=0)
                points += fetched * (prize.owner != seat) + 2 * away
        return points

    def scavenger_hunt(self, seat: Seat) -> float:
        side, points = self.battle.sides[seat], 0.0
        for marker in self.battle.markers.values():
            points += 0.45 * (seen := seat in marker.seen or marker.loose)
            if marker.carrier:
                carrier = self.battle.models[marker.carrier]
                risk = self.falls(carrier)
                points += 1.2 - 0.6 * risk if carrier.seat == seat else 0.6 * risk
            elif (at := marker.at) is not None:
                wanted = marker.loose or (seen and side.seeking and side.sought == marker.number)
                near = _any_of(0.8 * self.reaches(model, at) ** 2 for model in self.handlers(seat))
                points += near * (0.9 if wanted else 0.15 if seen else 0.55)
        return points

    def skirmish(self, seat: Seat) -> float:
        return 0

    def crew(self, seat: Seat) -> float:
        """Models matter less as the Turns run out."""
        models = self.battle.crew(seat)
        usual = sum(model.card.points + 5 for model in models) / len(models)
        worth = 0.0
        for model in models:
            if model.place not in (Place.TAKEN_OUT, Place.LEFT):
                whole = (0.4 + 0.6 * _health(model) - 0.1 * bool(model.fire)) if model.wounds else 0.12
                worth += whole * (model.card.points + 5) / usual
        if self.battle.scenario is Scenario.SKIRMISH:
            return worth
        return worth * (0.15 + 0.85 * max(0, LAST_TURN - self.battle.turn) / (LAST_TURN - 1))

    def readiness(self, seat: Seat) -> float:
        return sum(0.1 * self.ap(model) + 0.02 * model.ap for model in self.standing[seat])


def standing(battle: Battle, seat: Seat) -> dict[str, float]:
    foe, view = other(seat), Prospects(battle)
    lead = _VP * (battle.sides[seat].score - battle.sides[foe].score)
    if battle.winners is not None:
        return {"the score": lead + _VICTORY * ((seat in battle.winners) - (foe in battle.winners))}
    to_come: Callable[[Seat], float] = getattr(view, battle.scenario)
    return {
        "the score": lead,
        "your objectives": _VP * to_come(seat),
        "thwarting the enemy": -_VP * to_come(foe),
        "your crew's safety": view.crew(seat),
        "wearing the enemy down": -view.crew(foe),
        "the AP left on each side": view.readiness(seat) - view.readiness(foe),
    }
