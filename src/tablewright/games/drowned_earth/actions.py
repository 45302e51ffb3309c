"""The actions that the board allows a model. Each offer gives the sequence that it would begin."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import dist
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.places import Position
from tablewright.engine.questions import Flag, Form, Json, OneOf, Option, Question, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import dodging, forecasts, movement, skills, templates
from tablewright.games.drowned_earth.abilities import Knack
from tablewright.games.drowned_earth.deeds import Deed, Play, furthest
from tablewright.games.drowned_earth.movement import STYLE_OF, Style, plan, way
from tablewright.games.drowned_earth.objections import objection
from tablewright.games.drowned_earth.placing import bearing, spot, where
from tablewright.games.drowned_earth.profiles import REVEAL, Weapon
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.state import (
    CHARGE,
    FIGHT,
    INCH,
    MOVE,
    SHOOT,
    Model,
    Scenario,
    Spot,
    inches,
)
from tablewright.games.drowned_earth.terrain import PRONE, Gait, Route, Stretch

_STYLES = {
    Style.RUN: "Run",
    Style.DIVE: "Run, then drop Prone",
    Style.CRAWL: "Crawl, and stay Prone",
    Style.CREEP: "Crawl, then stand up",
    Style.DISMOUNT: "Dismount on the way",
}
_RULES = {"charge_by": "charge", "leave": "couriers", "remount": "cavalry"}
_COURIERS, _CHARGING = Scenario.COURIERS, Style.CHARGE
_MOUNTED, _ON_FOOT = [Style.DISMOUNT], [Style.CRAWL, Style.CREEP, Style.DIVE]


def same(play: Play) -> Play:
    return play


def foresee(play: Play) -> Forecast:
    if play.act is CHARGE:
        return forecasts.charge(play, play.own or movement.blows(play, play.length)[0])
    if play.own is not None:
        return forecasts.attack(play, play.own)
    return forecasts.move(play)


class _Mover(Struct):
    """A model about to be given a path."""

    ruler: Ruler
    model: Model
    style: Style
    nests: bool

    def plan(self, path: list[Position]) -> Play:
        play = plan(self.ruler, self.model, self.style, path)
        play.nests = self.nests
        return play

    def question(self) -> movement.Way:
        return way(self.ruler, self.model, self.style)

    def foresee(self, path: list[Position]) -> Forecast:
        return foresee(self.plan(path))

    def draw(self, rng: Random) -> list[Spot]:
        return movement.somewhere(self.ruler, self.model, self.style, rng)


def _path_offer(ruler: Ruler, model: Model, id: str, label: str, weight: float = 1.0) -> Offer:
    mover, rule = _Mover(ruler, model, STYLE_OF[id], id == "move_and_act"), _RULES.get(id, "movement")
    return Offer(
        id, label, mover.plan, mover.question, rule=rule, weight=weight, forecast=mover.foresee, drawn=mover.draw
    )


def _manoeuvre(ruler: Ruler, model: Model, styles: list[Style]) -> Form[Play]:
    def make(style: Style, path: list[Position], nest: bool = False) -> Play:
        play = plan(ruler, model, style, path)
        play.nests = nest
        return play

    def sample(rng: Random) -> Json:
        style = rng.choice(styles)
        return {"style": style.value, "path": [list(at) for at in movement.somewhere(ruler, model, style, rng)]}

    fields: dict[str, Question[Any]] = {
        "style": OneOf("How?", labelled({style: _STYLES[style] for style in styles}), initial=styles[0]),
        "path": way(ruler, model, styles[0], checked=False),
    }
    if model.ap > 1:
        fields["nest"] = Flag("Shoot or Dodge on the way, for 1 AP more")
    return Form("", fields, make, sampler=sample)


def _blink(ruler: Ruler, model: Model, name: str, most: int) -> Offer:
    check = dodging.jump_to(ruler, model, most)

    def planned(at: Position) -> Play:
        jump = Stretch(Gait.NORMAL, model.at, spot(at), max(1, round(dist(model.at, at))))
        route, prone = Route(model.at, (jump,)), model.stance is PRONE
        return Play(ruler.battle, ruler, model, MOVE, None, route, (most, most), prone, blinks=True)

    ideas, label = partial(dodging.round_about, ruler, model, most), f"Jump where, within {inches(most)}?"
    question = partial(where, ruler, label, ideas, check, "skills", partial(bearing, model.at))
    return Offer("blink", name, planned, question, rule="skills", forecast=lambda at: foresee(planned(at)))


def plain_move(ruler: Ruler, model: Model) -> Offer:
    return _path_offer(ruler, model, "move", "Stand and move" if model.stance is PRONE else "Move", 3)


def moves(ruler: Ruler, model: Model, nests: bool) -> list[Offer]:
    battle, found = ruler.battle, [plain_move(ruler, model)]
    if nests:
        found.append(_path_offer(ruler, model, "move_and_act", "Move and act", 0.5))
    if not model.beast:
        styles = _MOUNTED if model.mounted else _ON_FOOT
        label, rule = ("Dismount", "cavalry") if model.mounted else ("Crawl or dive", "movement")
        form = partial(_manoeuvre, ruler, model, styles)
        found.append(Offer("manoeuvre", label, same, form, rule=rule, weight=0.3, forecast=foresee))
    if (
        model.partner
        and movement.may_remount(battle, model)
        and any(movement.destinations(ruler, model, Style.REMOUNT))
    ):
        found.append(_path_offer(ruler, model, "remount", "Remount"))
    if battle.scenario is _COURIERS and movement.may_leave(ruler, model):
        found.append(_path_offer(ruler, model, "leave", "Leave the table"))
    if battle.kits and not model.grounded and (source := skills.rule(battle, model, Knack.BLINK_MOVE)):
        found.append(_blink(ruler, model, source.ability.name, source.effect.amount * INCH))
    return found


def charges(ruler: Ruler, model: Model) -> Iterator[Offer]:
    if not (weapons := model.melee_weapons):
        return
    speed, reach = movement.pace(ruler.battle, model, _CHARGING), max([weapon.reach for weapon in weapons]) * INCH
    if not (foes := ruler.foes_within(model, speed[1] + reach + INCH)):
        return
    options, through = [], bool(skills.rule(ruler.battle, model, Knack.CHARGE_THROUGH))
    for foe in foes:
        if foe.stealthed or not (route := ruler.approach(model, foe, speed, reach, through)):
            continue
        try:
            play = plan(ruler, model, Style.CHARGE, route)
        except Illegal:
            continue
        for deed in movement.blows(play, play.length):
            if deed.weapon and deed.target is foe:
                id = foe.id if len(weapons) == 1 else f"{foe.id}:{weapons.index(deed.weapon)}"
                options.append(Option(id, deed.label, replace(play, own=deed), foe.id, inches(play.length)))

    def why_not(id: str | int) -> Illegal | None:
        foe = next((m for m in ruler.models if m.id == id and m.seat != model.seat), None)
        if foe is None or foe.stealthed:
            return Illegal(f"{foe.name} is Stealthed.", "stealth") if foe else None
        gap = inches(ruler.gap(ruler.figure(model), ruler.figure(foe)))
        return Illegal(f"{foe.name} is {gap} away, and no path of {inches(speed[1])} or less gets there.", "charge")

    if options:
        question = OneOf("Charge whom?", options, why_not=why_not)
        yield Offer("charge", "Charge", same, lambda: question, rule="charge", weight=2, forecast=foresee)
        if (by_path := _path_offer(ruler, model, "charge_by", "Charge by a path", 0.2)).question.possible:
            yield by_path


def attack(still: Play, id: str, weapon: Weapon, dice: int = 2) -> Iterator[Offer]:
    battle, ruler, model = still.battle, still.ruler, still.actor
    act = SHOOT if weapon.ranged else FIGHT
    if weapon.template:
        deed = Deed(model, act, weapon)
        if objection(still, deed) is None and (aiming := templates.aiming(still, deed)).possible:
            yield Offer(
                id,
                weapon.name,
                lambda aim: Play(battle, ruler, model, act, replace(deed, aim=spot(aim))),
                lambda: aiming,
                verb="Fire",
                rule="templates",
                weight=0.5,
                forecast=lambda aim: forecasts.blast(still, deed, spot(aim)),
            )
        return
    options = []
    for foe in ruler.foes_within(model, furthest(weapon)):
        if (weapon is REVEAL and not foe.stealthed) or not ruler.may_see(model, foe):
            continue
        if objection(still, deed := Deed(model, act, weapon, foe, dice=dice)) is None:
            options.append(Option(foe.id, foe.name, Play(battle, ruler, model, act, deed), spot=foe.id))

    def why_not(id: str | int) -> Illegal | None:
        foes = [foe for foe in ruler.models if foe.seat != model.seat and (foe.stealthed or weapon is not REVEAL)]
        return next((objection(still, Deed(model, act, weapon, foe)) for foe in foes if foe.id == id), None)

    if options:
        question = OneOf("At whom?", options, initial=options[0].id if len(options) == 1 else None, why_not=why_not)
        verb, rule = ("Shoot", "shooting") if weapon.ranged else ("Strike", "close_combat")
        yield Offer(id, weapon.name, same, lambda: question, verb=verb, rule=rule, weight=3, forecast=foresee)
