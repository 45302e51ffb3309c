"""Putting models and markers on the table."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import repeat
from math import dist
from random import Random

from tablewright.engine.log import Kind, Seat, in_words, tell
from tablewright.engine.offers import Offer
from tablewright.engine.offers import Role as OfferRole
from tablewright.engine.places import Position
from tablewright.engine.questions import Option, SomeOf
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import skills, zones
from tablewright.games.drowned_earth.abilities import Knack
from tablewright.games.drowned_earth.placing import Somewhere, spot, where
from tablewright.games.drowned_earth.ruler import Ruler, marker_figure
from tablewright.games.drowned_earth.scenarios import RULES
from tablewright.games.drowned_earth.state import (
    INCH,
    MARKER_RADIUS,
    Area,
    Battle,
    Chore,
    Model,
    Place,
    Scenario,
    Spot,
    Task,
    Zone,
    inches,
)
from tablewright.games.drowned_earth.witness import HERE, ruler_of

_ON_EDGE = 25


@lru_cache(maxsize=64)
def _places(areas: tuple[Area, ...], radius: int) -> list[Spot]:
    places = []
    for area in areas:
        xs = [*range(area.left + radius, area.right - radius, 130), area.right - radius]
        ys = [*range(area.top + radius, area.bottom - radius, 130), area.bottom - radius]
        places += [(x, y, 0) for x in xs for y in ys if zones.holds(area, x, y, radius)]
    return places


@lru_cache(maxsize=1024)
def _shuffled(count: int, seed: str) -> Sequence[int]:
    order = list(range(count))
    Random(seed).shuffle(order)
    return array("H", order)


def _spread(zone: Zone, radius: int, seed: str) -> Iterator[tuple[str, Spot]]:
    """Places all over a zone, in an order that depends only on `seed`."""
    places = _places(tuple(zone.areas), radius)
    return zip(repeat(""), map(places.__getitem__, _shuffled(len(places), seed)))


def _address(ruler: Ruler, at: Spot) -> str:
    return f"{inches(at[0])} east, {inches(at[1])} south, {ruler.describe(at)}"


def deploying(ruler: Ruler, model: Model, task: Task) -> Somewhere:
    zone, figure = task.zone, ruler.figure(model)
    assert zone is not None
    berths = list(RULES[ruler.battle.scenario].berths(ruler, model, task.infiltrating)) if not task.crowded else []

    def check(at: Spot) -> None:
        there = figure.moved(at)
        if at[2]:
            raise Illegal(f"Models deploy at ground level, and that spot is {inches(at[2])} up.", "deployment")
        inside = False
        for area in zone.areas:
            inside = inside or zones.holds(area, at[0], at[1], figure.radius)
        if not inside or (zone.on_edge and min(ruler.to_edge(there, edge) for edge in range(4)) > _ON_EDGE):
            raise Illegal(f"{model.name}'s whole base must be {zone.name}.", "deployment")
        for name, thing, least in berths:
            if dist(at, thing.at) <= least + figure.radius + thing.radius and (gap := ruler.gap(there, thing)) < least:
                need = f"{'more than' if least % INCH else 'at least'} {least // INCH}″"
                raise Illegal(f"That is {inches(gap)} from {name}, and must be {need}.", ruler.battle.scenario)
        if task.beside and not task.crowded:
            guide = ruler.battle.models[task.beside[0]]
            if not ruler.within(there, ruler.figure(guide), task.beside[1]):
                raise Illegal(f"{model.name} must be within {task.beside[1]}″ of {guide.name}.", "skills")
        ruler.check_rest(model, at)

    ideas = partial(_spread, zone, figure.radius, f"{model.id}{len(ruler.table.pieces) % 3}")
    return where(ruler, f"Place {model.name} {zone.name}", ideas, check, "deployment", partial(_address, ruler))


def _deploy(battle: Battle, task: Task, model: Model, at: Position) -> None:
    ruler = ruler_of(battle)
    model.stance = ruler.check_rest(model, spot(at))
    model.at, model.place, model.due = spot(at), Place.TABLE, 0
    task.models.remove(model.id)
    task.least, task.most = max(0, task.least - 1), task.most - 1
    tell(Kind.DETAIL, model.ref, f" deploys {ruler.describe(model.at)}.", by=model.seat, rule="deployment")
    party, source = battle.parties.pop(model.id, []), skills.rule(battle, model, Knack.ADVANCE_PARTY)
    for id in party:
        battle.models[id].first_ap = -1
    if party:
        beside = model.id, source.effect.amount if source else 8
        battle.agenda.insert(
            1, Task(Chore.PLACE, model.seat, party, task.zone, len(party), len(party), infiltrating=True, beside=beside)
        )


def make_room(battle: Battle, task: Task) -> None:
    """A zone with no room for a model grows to the whole table, so that no table can stop a game."""
    ruler, models = ruler_of(battle), [battle.models[id] for id in task.models]
    kinds = {(model.profile.size, model.leader): model for model in models}
    for drastic in () if battle.options.companion else (False, True):
        if all(deploying(ruler, model, task).possible for model in kinds.values()):
            return
        task.zone, task.crowded = zones.anywhere(battle), drastic
        tell(Kind.DETAIL, "There is no room left in the zone, so the rest may go anywhere.", rule="deployment")


def _deploy_all(battle: Battle, task: Task) -> None:
    x, y, _ = ruler_of(battle).centre()
    while task.least:
        model = battle.models[task.models[0]]
        if battle.options.companion:
            _deploy(battle, task, model, HERE)
            continue
        ruler = ruler_of(battle)
        if not (places := deploying(ruler, model, task).first(6)):
            make_room(battle, task)
            places = deploying(ruler, model, task).first()
        places.sort(key=lambda at: abs(at[0] - x) + abs(at[1] - y))
        dry = (at for at in places if ruler.stance_at(model, at) == "standing")
        _deploy(battle, task, model, next(dry, places[0]))


def marker_zone(battle: Battle, seat: Seat) -> tuple[Zone, int]:
    if battle.scenario is Scenario.ATTACK_AND_DEFEND:
        span = f"{battle.options.marker_zone_from}″ to {battle.options.marker_zone_to}″"
        return Zone(f"{span} from your edge", [zones.marker_strip(battle, seat)]), 8 * INCH
    inner = Area(5 * INCH, 5 * INCH, battle.table.width - 5 * INCH, battle.table.depth - 5 * INCH)
    return Zone("at least 5″ from every edge", [inner]), 5 * INCH + 1


def marker_question(battle: Battle, task: Task) -> Somewhere:
    ruler, (zone, least) = ruler_of(battle), marker_zone(battle, task.seat)

    def check(at: Spot) -> None:
        if not zones.holds(zone.areas[0], at[0], at[1], MARKER_RADIUS):
            raise Illegal(f"The whole marker must be {zone.name}.", battle.scenario)
        for marker in battle.markers.values():
            if marker.at is None or dist(at, marker.at) > least + 2 * MARKER_RADIUS:
                continue
            if (gap := ruler.gap(marker_figure(at), marker_figure(marker.at))) < least:
                need = f"{'more than' if least % INCH else 'at least'} {least // INCH}″"
                raise Illegal(f"That is {inches(gap)} from {marker.name}, and must be {need}.", battle.scenario)
        if ruler.check_rest(None, at) == "climbing":
            raise Illegal("A marker must lie on a surface.", battle.scenario)

    ideas = partial(_spread, zone, MARKER_RADIUS, f"{task.marker}{len(battle.table.pieces)}")
    label = f"Place {battle.markers[task.marker].name} {zone.name}"
    return where(ruler, label, ideas, check, battle.scenario, partial(_address, ruler))


def _placing_by_hand(battle: Battle, task: Task, zone: Zone) -> list[Offer]:
    models, ruler = [battle.models[id] for id in task.models], ruler_of(battle)
    berths = list(RULES[battle.scenario].berths(ruler, models[0], task.infiltrating))
    limits = [f"{berths[0][2] // INCH}″ from {in_words([name for name, _, _ in berths])}"] if berths else []
    limits += [f"within {task.beside[1]}″ of {battle.models[task.beside[0]].name}"] if task.beside else []
    hint = f"On the table, {', '.join([zone.name, *limits])}."

    def placed(chosen: list[Model]) -> None:
        for model in chosen:
            _deploy(battle, task, model, HERE)
        task.least = task.most = 0

    if task.least == len(models):
        label = f"I have placed {in_words([model.name for model in models])}"
        return [Offer("deploy_all", label, partial(placed, models), hint=hint, rule="deployment")]
    question = SomeOf("Whom have you placed?", [Option(m.id, m.name, m) for m in models], max(1, task.least), task.most)
    return [Offer("deploy_some", question.label, placed, lambda: question, hint=hint, rule="deployment")]


def placing_offers(battle: Battle, task: Task) -> list[Offer]:
    ruler, offers = ruler_of(battle), []
    if battle.options.companion and task.zone:
        offers = _placing_by_hand(battle, task, task.zone)
    for model in () if offers else map(battle.models.__getitem__, task.models):
        run, question = partial(_deploy, battle, task, model), partial(deploying, ruler, model, task)
        offers.append(Offer(f"deploy:{model.id}", model.name, run, question, verb="Deploy", rule="deployment"))
    if task.least > 1 and not battle.options.companion:
        offers.append(Offer("deploy_all", "Place them for me", partial(_deploy_all, battle, task)))
    if not task.least:
        label = (
            "Wait, and come on at an edge later" if battle.scenario is Scenario.COURIERS else "Enough in this corner"
        )
        offers.append(Offer("stay_back", label, partial(battle.agenda.pop, 0), role=OfferRole.PASS))
    return offers
