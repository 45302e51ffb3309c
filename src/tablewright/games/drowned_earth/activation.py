"""What the player whose go it is may do."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from tablewright.engine.log import Kind, Seat, counted, tell
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer, Role
from tablewright.engine.places import Position
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Flag, Form, Json, OneOf, Option, Question, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import forecasts, movement, objectives, roles, skills, templates, turns
from tablewright.games.drowned_earth.deeds import Deed, Errand, Play, objection
from tablewright.games.drowned_earth.movement import STYLE_OF, Style, plan, way
from tablewright.games.drowned_earth.placing import spot
from tablewright.games.drowned_earth.profiles import REVEAL, Attribute, Weapon
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.sequence import resolve
from tablewright.games.drowned_earth.state import Act, Battle, Model, Scenario, inches
from tablewright.games.drowned_earth.terrain import Stance
from tablewright.games.drowned_earth.trials import prepare

_HINTS = {
    "activate": "Tap one of your models. Each activates once a Turn, and AP that it keeps can pay for Reactions.",
    "move": "Tap where to go. Enemies that see any of the path may shoot, so look at who does before you confirm.",
    "move_and_act": "For 2 AP, shoot or Dodge part-way through a move: step out, fire, and get back behind cover.",
    "shoot": "Tap an enemy. If it has an AP it may shoot back or Dodge, and then only the better roll counts.",
    "charge": "One AP buys both the move and a blow, at +1.",
    "fight": "In contact you can only fight, or Dodge away.",
    "interact": "First Aid and objectives need base contact: move by tapping the model or the marker.",
    "end": "Keeping an AP lets this model answer the enemy's next action.",
}
_STYLES = {
    Style.RUN: "Run",
    Style.DIVE: "Run, then drop Prone",
    Style.CRAWL: "Crawl, and stay Prone",
    Style.CREEP: "Crawl, then stand up",
    Style.DISMOUNT: "Dismount on the way",
}


async def _go(play: Play) -> None:
    if play.act is Act.CHARGE and play.own is None:
        options = [Option(n, deed.label, deed) for n, deed in enumerate(movement.blows(play, play.length))]
        play.own = await choose(play.actor.seat, "Strike whom, and with what?", options, offer="strike")
    await resolve(play)


def _foresee(play: Play) -> Forecast:
    if play.act is Act.CHARGE:
        return forecasts.charge(play, play.own or movement.blows(play, play.length)[0])
    if play.own is not None:
        return forecasts.attack(play, play.own)
    return forecasts.move(play)


def _path_offer(ruler: Ruler, model: Model, id: str, label: str, weight: float = 1) -> Offer:
    style = STYLE_OF[id]

    def planned(path: list[Position]) -> Play:
        play = plan(ruler, model, style, path)
        play.nests = id == "move_and_act"
        return play

    rule = {Style.CHARGE: "charge", Style.LEAVE: "couriers", Style.REMOUNT: "cavalry"}.get(style, "movement")
    return Offer(
        id,
        label,
        lambda path: _go(planned(path)),
        partial(way, ruler, model, style),
        rule=rule,
        weight=weight,
        forecast=lambda path: _foresee(planned(path)),
    )


def _manoeuvre(ruler: Ruler, model: Model, styles: list[Style]) -> Form[Play]:
    def make(style: Style, path: list[Position], nest: bool = False) -> Play:
        play = plan(ruler, model, style, path)
        play.nests = nest
        return play

    def sample(rng: Random) -> Json:
        style = rng.choice(styles)
        return {"style": style.value, "path": way(ruler, model, style).sample(rng)}

    fields: dict[str, Question[Any]] = {
        "style": OneOf("How?", labelled({style: _STYLES[style] for style in styles}), initial=styles[0]),
        "path": way(ruler, model, styles[0], checked=False),
    }
    if model.ap > 1:
        fields["nest"] = Flag("Shoot or Dodge on the way, for 1 AP more")
    return Form("", fields, make, sampler=sample)


def _moves(ruler: Ruler, model: Model) -> Iterator[Offer]:
    battle = ruler.battle
    yield _path_offer(ruler, model, "move", "Stand and move" if model.stance is Stance.PRONE else "Move", 3)
    if model.ap > 1:
        yield _path_offer(ruler, model, "move_and_act", "Move and act", 0.5)
    if not model.beast:
        styles = [Style.DISMOUNT] if model.mounted else [Style.CRAWL, Style.CREEP, Style.DIVE]
        label, rule = ("Dismount", "cavalry") if model.mounted else ("Crawl or dive", "movement")
        form = partial(_manoeuvre, ruler, model, styles)
        yield Offer("manoeuvre", label, _go, form, rule=rule, weight=0.3, forecast=_foresee)
    afoot = model.card.mount is not None and not model.mounted and battle.models[model.partner].conscious
    if afoot and any(movement.destinations(ruler, model, Style.REMOUNT)):
        yield _path_offer(ruler, model, "remount", "Remount")
    if battle.scenario is Scenario.COURIERS and any(movement.destinations(ruler, model, Style.LEAVE)):
        yield _path_offer(ruler, model, "leave", "Leave the table")


def _charges(ruler: Ruler, model: Model) -> Iterator[Offer]:
    weapons = [weapon for weapon in model.profile.weapons if not weapon.ranged and model.working(weapon)]
    if not weapons or model.profile.cc is None:
        return
    speed, reach = movement.speed(ruler.battle, model, Style.CHARGE), max(weapon.reach for weapon in weapons) * 100
    options = []
    for foe in ruler.models:
        route = ruler.approach(model, foe, speed, reach) if foe.seat != model.seat and not foe.stealthed else None
        try:
            play = route and plan(ruler, model, Style.CHARGE, route)
        except Illegal:
            continue
        for deed in movement.blows(play, play.length) if play else ():
            if play and deed.weapon and deed.target is foe:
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
        yield Offer("charge", "Charge", _go, lambda: question, rule="charge", weight=2, forecast=_foresee)
        if (by_path := _path_offer(ruler, model, "charge_by", "Charge by a path", 0.2)).question.possible:
            yield by_path


def _attack(still: Play, id: str, weapon: Weapon) -> Iterator[Offer]:
    battle, ruler, model = still.battle, still.ruler, still.actor
    act = Act.SHOOT if weapon.ranged else Act.FIGHT
    if weapon.template:
        deed = Deed(model, act, weapon)
        if objection(still, deed) is None and (aiming := templates.aiming(still, deed)).possible:
            yield Offer(
                id,
                weapon.name,
                lambda aim: _go(Play(battle, ruler, model, act, replace(deed, aim=spot(aim)))),
                lambda: aiming,
                verb="Fire",
                rule="templates",
                weight=0.5,
                forecast=lambda aim: forecasts.blast(still, deed, spot(aim)),
            )
        return
    foes = [foe for foe in ruler.models if foe.seat != model.seat and (foe.stealthed or weapon is not REVEAL)]
    deeds = {foe.id: Deed(model, act, weapon, foe) for foe in foes}
    options = [
        Option(foe.id, foe.name, Play(battle, ruler, model, act, deeds[foe.id]), spot=foe.id)
        for foe in foes
        if objection(still, deeds[foe.id]) is None
    ]
    if options:
        only = options[0].id if len(options) == 1 else None
        question = OneOf(
            "At whom?", options, initial=only, why_not=lambda id: objection(still, deeds[id]) if id in deeds else None
        )
        verb, rule = ("Shoot", "shooting") if weapon.ranged else ("Strike", "close_combat")
        yield Offer(id, weapon.name, _go, lambda: question, verb=verb, rule=rule, weight=3, forecast=_foresee)


def _interactions(ruler: Ruler, model: Model) -> Iterator[Offer]:
    battle = ruler.battle

    def foresee(errand: Errand) -> Forecast:
        if not errand.tested:
            return Forecast("No roll is needed")
        return forecasts.test_forecast(prepare(battle, model, Attribute.INTELLIGENCE, errand.rule))

    def run(errand: Errand) -> object:
        return _go(Play(battle, ruler, model, Act.INTERACT, errand=errand))

    if found := [*objectives.errands(ruler, model), *roles.errands(ruler, model)]:
        question = OneOf("To do what?", [Option(e.id, e.label, e) for e in found], initial=found[0].id)
        label = found[0].label if len(found) == 1 else "Interact"
        yield Offer("interact", label, run, lambda: question, rule=found[0].rule, weight=3, forecast=foresee)


def _announce_command(battle: Battle, model: Model) -> None:
    battle.commanding = True
    tell(Kind.DETAIL, model.ref, " will Command with the next action.", by=model.seat, rule="command")


def _actions(battle: Battle, model: Model) -> Iterator[Offer]:
    ruler = Ruler(battle)
    still, free = Play(battle, ruler, model, Act.SHOOT), not ruler.engaged(model)
    if free:
        yield from _moves(ruler, model)
    for number, weapon in enumerate(model.profile.weapons):
        kind = "blast" if weapon.template else "shoot" if weapon.ranged else "fight"
        yield from _attack(still, f"{kind}:{number}", weapon)
    if free:
        yield from _attack(still, "reveal", REVEAL)
        yield from _charges(ruler, model)
        yield from () if model.mounted or model.beast else _interactions(ruler, model)
    if model.profile.agility is not None:
        dodge = Play(battle, ruler, model, Act.DODGE, Deed(model, Act.DODGE))
        yield Offer("dodge", "Dodge", partial(_go, dodge), rule="dodge", weight=0.3, forecast=partial(_foresee, dodge))
    if not battle.commanding and roles.may_command(battle, model):
        yield Offer(
            "command", "Announce Command", partial(_announce_command, battle, model), rule="command", weight=0.5
        )
    for skill in skills.of(battle, model):
        yield from skill.actions(battle, model)


def _between(battle: Battle, seat: Seat) -> Iterator[Offer]:
    if models := turns.ready(battle, seat):
        question = OneOf("Who activates?", [Option(m.id, m.name, m, m.id, f"{m.ap} AP") for m in models])
        yield Offer("activate", "Activate", partial(turns.activate, battle), lambda: question, rule="turn")
    else:
        # Only a correction can leave the mover with nobody to activate.
        yield Offer("carry_on", "Carry on", lambda: None, role=Role.PASS)
    if models and turns.may_pass(battle, seat):
        label = f"Spend a Pass Token ({battle.sides[seat].pass_tokens} left)"
        yield Offer("pass_token", label, partial(turns.spend_pass_token, battle, seat), rule="turn", weight=0.3)


def offers(battle: Battle, seat: Seat) -> list[Offer]:
    if seat != battle.mover:
        return []
    if not battle.active:
        found = list(_between(battle, seat))
    else:
        model = battle.models[battle.active]
        found = list(_actions(battle, model)) if model.conscious and model.ap else []
        label = f"Done, keeping {counted(model.ap, 'AP', 'AP')}"
        found.append(
            Offer("end", label, partial(turns.end_activation, battle), role=Role.PASS, rule="turn", weight=0.5)
        )
    for offer in found if battle.options.hints else ():
        offer.hint = _HINTS.get(offer.id.partition(":")[0], offer.hint)
    return found
