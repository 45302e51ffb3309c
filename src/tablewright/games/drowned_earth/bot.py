"""The `rules` bot. It values each offer in Wounds or their like, and walks towards what the scenario pays for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import atan2, cos, dist, sin
from random import Random
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.offers import Move, Offer, random_move
from tablewright.engine.places import Point
from tablewright.engine.questions import Form, OneOf, Option, SomeOf
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import forecasts, movement, templates
from tablewright.games.drowned_earth.bearings import Bearings
from tablewright.games.drowned_earth.deeds import Deed, Errand, Play, long_range
from tablewright.games.drowned_earth.exchanges import mean_wounds
from tablewright.games.drowned_earth.movement import Style
from tablewright.games.drowned_earth.objections import objection
from tablewright.games.drowned_earth.placing import Somewhere, spot
from tablewright.games.drowned_earth.profiles import REVEAL
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.state import INCH, MARKER_RADIUS, Act, Battle, Marker, Model, Scenario, Spot, other
from tablewright.games.drowned_earth.terrain import Route
from tablewright.games.drowned_earth.witness import ruler_of

Valued = Iterator[tuple[float, Move]]
# Ways to try: the turn from the straight line, in radians, and the share of a full move.
_FAN = ((0, 0.99), (0.45, 0.99), (-0.45, 0.99), (0, 0.6), (0.9, 0.9), (-0.9, 0.9), (1.5, 0.8), (-1.5, 0.8))
_IN_RANGE = 20 * INCH  # from how far it begins to look for a place to shoot from
_FINISHING_BLOW = 0.2  # what the chance of Taking Out a Down model is worth, against a Wound


def _options(offer: Offer, field: str = "") -> Sequence[Option[Any]]:
    question = offer.question.fields[field] if isinstance(offer.question, Form) else offer.question
    assert isinstance(question, OneOf | SomeOf)
    return question.options


def _quarry(battle: Battle, seat: Seat) -> list[Model]:
    """The enemies that the scenario pays for."""
    foes, side = [m for m in battle.present() if m.seat != seat], battle.sides[seat]
    if battle.scenario is Scenario.ASSASSINATE:
        return [foe for foe in foes if foe.leader]
    return [foe for foe in foes if foe.id == side.target or battle.carried(foe)]


def _attack_value(play: Play, deed: Deed) -> float:
    battle, model, target = play.battle, deed.model, deed.target
    if deed.template:
        return 0.8 * (target is not None and bool(target.wounds))
    if target is None:
        return forecasts.promise(play, deed) - 0.08 if play.rivals(deed) else _dodge_value(play, deed)
    wanted = target in _quarry(battle, model.seat)
    if deed.weapon is REVEAL:
        return 0.3 + 0.5 * wanted
    if not target.wounds:
        side = forecasts.side(play, deed)
        return mean_wounds(side._replace(damage=(1, 1))) * (8 if wanted else _FINISHING_BLOW)
    value = forecasts.promise(play, deed) * (1 + 1.5 * wanted + 0.5 * (target.wounds <= 2))
    if play.act is Act.CHARGE and model is play.actor and not wanted:
        # A fight ties it down, away from whatever scores.
        return value * (0.3 if _precious(battle, model) or _wanted_markers(battle, model) else 0.6)
    return value


def _dodge_value(play: Play, deed: Deed) -> float:
    """A Dodge that nothing opposes is worth making only from under a template."""
    threats = [d for d in play.deeds if d.aim and d.weapon and d.weapon.harmful and d.model.seat != deed.model.seat]
    return 0.5 * any(d.aim and deed.model in templates.under(play, d, d.aim) for d in threats)


def _wanted_markers(battle: Battle, model: Model) -> list[Marker]:
    seat, side = model.seat, battle.sides[model.seat]
    lying = [marker for marker in battle.markers.values() if marker.at is not None]
    if battle.scenario is Scenario.ASSASSINATE:
        return lying if (battle.turn >= 5 or not _quarry(battle, seat)) and not model.leader else []
    if model.beast or model.mounted:
        return []
    if battle.scenario is Scenario.ATTACK_AND_DEFEND:
        return [marker for marker in lying if marker.control != seat]
    if battle.scenario is Scenario.SCAVENGER_HUNT:
        known = [m for m in battle.markers.values() if (seat in m.seen or m.loose) and m.number == side.sought]
        return [m for m in lying if m.loose or m in known or (not known and seat not in m.seen)]
    return lying if not battle.carried(model) else []


def _goal(ruler: Ruler, model: Model) -> tuple[Spot, int, float]:
    """Where it wants to be, how near is near enough, and what a full move towards there is worth."""
    battle, seat = ruler.battle, model.seat

    def nearest(spots: list[Spot]) -> Spot:
        return min(spots, key=lambda at: dist(at, model.at))

    markers = [marker.at for marker in _wanted_markers(battle, model) if marker.at is not None]
    if battle.scenario is Scenario.COURIERS:
        (x, y, _), table = model.at, battle.table
        exit = ((x, 0, 0), (table.width, y, 0), (x, table.depth, 0), (0, y, 0))[battle.sides[other(seat)].edge or 0]
        if markers and dist(nearest(markers), model.at) < 14 * INCH:
            return nearest(markers), 0, 2
        if battle.carried(model) or (model.character and not _near(model, _quarry(battle, seat), 14)):
            return exit, 0, 3 if battle.carried(model) else 0.9
    elif markers:
        friends = [
            friend for friend in battle.standing(seat) if friend is not model and _wanted_markers(battle, friend)
        ]
        slack = 0 if battle.scenario is Scenario.ASSASSINATE else 2 * INCH
        mine = [at for at in markers if all(dist(at, model.at) <= dist(at, f.at) + slack for f in friends)]
        if mine or battle.scenario is not Scenario.ASSASSINATE:
            return nearest(mine or markers), 0, 1.6 if mine else 0.7
    quarry, standing = _quarry(battle, seat), battle.standing(other(seat))
    if not (quarry or standing):
        return model.at, 0, 0
    if _precious(battle, model) and standing and (model.wounds <= 2 or not quarry):
        width, depth = battle.table.width - 2 * INCH, battle.table.depth - 2 * INCH
        corners = [(x, y, 0) for x in (2 * INCH, width) for y in (2 * INCH, depth)]
        threat = nearest([foe.at for foe in standing])
        return max(corners, key=lambda at: dist(at, threat) - dist(at, model.at)), 0, 0.9
    return nearest([foe.at for foe in quarry or standing]), INCH, 1.0 if quarry else 0.6


def _precious(battle: Battle, model: Model) -> bool:
    """Whether losing it costs VP."""
    return model.id == battle.sides[model.seat].holder or (model.leader and battle.scenario is Scenario.ASSASSINATE)


def _near(model: Model, others: list[Model], reach: int) -> bool:
    return any(dist(model.at, one.at) < reach * INCH for one in others)


def _moves(ruler: Ruler, model: Model, best: float, rng: Random) -> Valued:
    """The best way towards its goal, unless no move could be worth more than `best`."""
    goal, enough, worth = _goal(ruler, model)
    speed, far, figure = movement.pace(ruler.battle, model), dist(model.at, goal), ruler.figure(model)
    if worth <= best or far <= max(enough, INCH) or not speed[1]:
        return
    bearings, prey = Bearings(ruler.table, figure, goal), [foe for foe in ruler.models if foe.at == goal and enough]
    guns = [weapon for weapon in model.profile.weapons if weapon.range and not weapon.template]

    def planned(way: list[Spot] | Route) -> Play | None:
        try:
            play = movement.plan(ruler, model, Style.RUN, way)
        except Illegal:
            return None
        return play if ruler.stance_at(model, play.pose(model, play.length).at) else None

    def merit(play: Play) -> float:
        end = play.pose(model, play.length).at
        gain = (bearings.left(model.at) - bearings.left(end)) / min(speed[1], max(far - enough, INCH))
        progress = 1.3 if not enough and dist(end, goal) <= figure.radius + MARKER_RADIUS else min(1, gain)
        if prey and guns and far < _IN_RANGE:
            shot = Deed(model, Act.SHOOT, REVEAL if prey[0].stealthed else guns[0], prey[0], play.length)
            progress = progress * 0.6 + (0 if objection(play, shot) else 0.4 if long_range(play, shot) else 0.8)
        return progress * (0.3 + 0.7 * float(forecasts.reaching(play, play.length)))

    def plays() -> Iterator[Play | None]:
        (x, y, z), close = model.at, not enough and far <= speed[1] + INCH
        for end in [goal, *ruler.beside(model, replace(figure, at=goal, radius=50), model.at)[:2]] if close else ():
            yield planned([end]) if dist(end, model.at) <= speed[1] else None
        lead = bearings.ahead(model.at, min(speed[1], max(far - enough, 2 * INCH)))
        angle, aims = atan2(lead[1] - y, lead[0] - x), [lead]
        for turn, share in _FAN:
            reach = min(speed[1], max(far - enough, 2 * INCH)) * share
            u, v = round(x + cos(angle + turn) * reach), round(y + sin(angle + turn) * reach)
            for at in ruler.surfaces(u, v, goal[2] if far < 2 * speed[1] else z)[:1]:
                route = ruler.toward(model, at, speed)
                aims += [] if route else [at]
                yield planned(route) if route else None
        # Searching for a way round is dear, so it comes last.
        aims.insert(1, bearings.ahead(model.at, speed[0] * 0.8))
        yield from (planned([at]) for at in aims[:3] if not any(value > 0.5 for value, _ in found))
        if not any(value > 0.2 for value, _ in found):
            yield from (planned([way[1]]) for n in range(8) if (way := ruler.heading(model, n, speed)))

    found: list[tuple[float, Spot]] = []
    for play in filter(None, plays()):
        found.append((merit(play) + rng.random() * 0.1, play.pose(model, play.length).at))
        if found[-1][0] > 0.85:
            break
    for value, end in sorted(found, reverse=True):
        if dist(end, model.at) > INCH / 2 and planned([end]):
            # A little for any move at all, so that it wanders out of dead ends.
            yield worth * (max(0, value) * 0.8 + 0.25), Move("move", [list(end)])
            return


def _errand_value(battle: Battle, model: Model, errand: Errand) -> float:
    if errand.id in battle.markers:
        return 4 * (battle.markers[errand.id] in _wanted_markers(battle, model))
    if errand.rule == "first_aid":
        return 0.9 if battle.models[errand.spot].wounds else 2.5
    return {"repair": 1.5, "stealth": 0.7}.get(errand.rule, 0)


def _activation(battle: Battle, offers: Sequence[Offer], rng: Random) -> Move:
    model, ruler = battle.models[battle.active], ruler_of(battle)
    threatened = any(not foe.activated and _near(model, [foe], 14) for foe in battle.standing(other(model.seat)))
    ids = [offer.id for offer in offers]
    if "end" not in ids:
        found = [(0.1, Move("pass"))]
    else:
        ending = "regroup" if "regroup" in ids and threatened else "end"
        found = [(0.3 if threatened and model.ap == 1 else 0.05, Move(ending))]
    for offer in offers:
        kind = offer.id.partition(":")[0]
        if kind in ("shoot", "fight", "reveal", "charge"):
            found += [(_attack_value(o.value, o.value.own), Move(offer.id, o.id)) for o in _options(offer)]
        elif kind == "interact":
            found += [(_errand_value(battle, model, o.value), Move(offer.id, o.id)) for o in _options(offer)]
        elif kind == "leave" and (battle.carried(model) or model.character):
            found.append((9 if battle.carried(model) else 1.5, Move(offer.id, offer.question.sample(rng))))
        elif kind == "dive" and threatened:
            found.append((1, Move(offer.id)))
        elif kind == "blink" and isinstance(offer.question, Point) and (goal := _goal(ruler, model))[2]:
            at = min((at for _, at in offer.question.sensible()), key=lambda at: dist(at, goal[0]))
            found.append(
                (goal[2] * (dist(model.at, goal[0]) - dist(at, goal[0])) / (6 * INCH), Move("blink", list(at)))
            )
        elif kind == "boon" and model.stance == "swimming" and _goal(ruler, model)[2] > 0.8:
            found.append((2, Move(offer.id)))
        elif kind == "dodge" and battle.carried(model) and ruler.engaged(model):
            found.append((0.7, Move(offer.id)))
        elif kind == "blast" and isinstance(offer.question, Point):
            weapon, play = model.profile.weapons[int(offer.id[6:])], Play(battle, ruler, model, Act.SHOOT)
            for _, aim in offer.question.sensible() if weapon.harmful or weapon.choke else ():
                under = templates.under(play, Deed(model, Act.SHOOT, weapon), spot(aim))
                count = sum(1 if one.seat != model.seat else -2 for one in under if one.wounds)
                found.append((count * (0.4 + 0.3 * weapon.damage[0]), Move(offer.id, list(aim))))
    if any(offer.id == "move" for offer in offers):
        found += _moves(ruler, model, max(value for value, _ in found), rng)
    _, move = max(found, key=lambda pair: pair[0])
    needy = [m for m in battle.standing(model.seat) if not m.activated and battle.carried(m)]
    return Move("command") if needy and move.offer != "end" and any(o.id == "command" for o in offers) else move


def _declaration(battle: Battle, offers: Sequence[Offer]) -> Move:
    """Reactions, Firefights and Nested Actions."""
    found: list[tuple[float, Move]] = []
    for offer in offers:
        kind, _, id = offer.id.partition(":")
        if kind in ("ambush", "swap", "blink"):
            answer = _options(offer)[0].id if kind == "ambush" else None
            found.append(
                (0.6 if kind == "blink" else 0.15 * (battle.models[id].profile.cc or 0), Move(offer.id, answer))
            )
        elif isinstance(offer.question, Form) and "choice" in offer.question.fields:
            for option in _options(offer, "choice"):
                play, deed = option.value
                # An AP is cheap once the model has activated, and dear while it has somewhere to be.
                busy = battle.carried(deed.model) or _wanted_markers(battle, deed.model)
                spent = deed.model.activated and deed.model.id != battle.active
                price = 0.1 if spent else 1.3 if busy else 0.7
                price /= 3 if deed.act is Act.DODGE and (_precious(battle, deed.model) or deed.model.wounds <= 3) else 1
                found.append((_attack_value(play, deed) - price * deed.cost, Move(offer.id, {"choice": option.id})))
    return max([(0.0, Move("pass")), *found], key=lambda pair: pair[0])[1]


def _order(battle: Battle, offer: Offer) -> Move:
    for recipient in _options(offer, "recipient"):
        model = recipient.value
        for donor in _options(offer, "donor"):
            answer = {"donor": donor.id, "recipient": recipient.id}
            if battle.carried(model) and model.ap < model.profile.ap[1] and not battle.carried(donor.value):
                try:
                    offer.question.parse(answer)
                except Illegal:
                    continue
                return Move(offer.id, answer)
    return Move("pass")


def _place(battle: Battle, seat: Seat, offer: Offer) -> Move:
    assert isinstance(offer.question, Somewhere)
    ruler, places = ruler_of(battle), offer.question.first()
    if offer.id == "dodge_move":
        action = battle.action
        model = next(m for m in battle.standing(seat) if offer.label == f"Move {m.name}")
        aims = [d.aim for d in action.declared if d.aim and battle.models[d.model].seat != seat] if action else []
        if aims:
            return Move(offer.id, list(max(places, key=lambda at: dist(at, aims[0]))))
        goal = _goal(ruler, model)[0]
    else:
        goals = [marker.at for marker in battle.markers.values() if marker.at and marker.owner != seat]
        goal = goals[0] if goals and offer.id.startswith("deploy") else ruler.centre()
    return Move(offer.id, list(min(places, key=lambda at: dist(at, goal))))


def advise(battle: Battle, seat: Seat, offers: Sequence[Offer], rng: Random) -> Move:
    by_id, first = {offer.id: offer for offer in offers}, offers[0]
    kind = first.id.partition(":")[0]
    if kind == "reroll":
        return Move(best.id if (best := max(offers, key=lambda offer: offer.weight)).weight > 1 else "pass")
    if kind == "boon" and "pass" in by_id:
        model = battle.models[first.id.split(":")[1]]
        return Move(first.id if "Wound" not in first.label or model.wounds > 3 else "pass")
    if battle.options.companion:
        # It cannot see a real table.
        return random_move([offer for offer in offers if offer.question.possible], rng)
    if "end" in by_id or kind in ("shoot", "move"):
        return _activation(battle, offers, rng)
    if kind in ("pack", "party"):
        return Move(kind, [option.id for option in _options(first)[:4]])
    if kind == "borrow":
        return Move(kind, "play" if battle.turn >= 4 else "keep")
    if kind in ("react", "firefight", "nest", "ambush", "swap", "blink"):
        return _declaration(battle, offers)
    if "deploy_all" in by_id:
        return Move("deploy_all")
    if first.id == "activate":
        foes = battle.standing(other(seat))

        def urgency(option: Option[Model]) -> float:
            return min((dist(option.value.at, foe.at) for foe in foes), default=0) - option.value.ap * INCH

        return Move("activate", min(_options(first), key=urgency).id)
    if first.id == "order":
        return _order(battle, first)
    if first.id == "grudge":
        holder = max(
            _options(first, "holder"), key=lambda option: option.value.wounds + option.value.armour + rng.random() * 2
        )
        target = min(
            _options(first, "target"),
            key=lambda o: o.value.wounds + o.value.armour + 3 * o.value.stealthed + rng.random(),
        )
        return Move("grudge", {"holder": holder.id, "target": target.id})
    if first.id == "courier":
        return Move("courier", max(_options(first), key=lambda o: o.value.card.speed[1] * o.value.card.ap[0]).id)
    if first.id == "hold_back":
        return Move("hold_back", [option.id for option in _options(first)[:2]])
    if first.id == "aim" and isinstance(first.question, Point):
        return Move("aim", list(first.question.sensible()[0][1]))
    if isinstance(first.question, Point):
        return _place(battle, seat, first)
    if isinstance(first.question, OneOf) and first.id not in ("edge", "corner", "fall_point"):
        return Move(first.id, first.question.options[0].id)
    return random_move(offers, rng)
