"""The actions that a model has at a real table. They mirror `actions`, with the players' word in place of the board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, OneOf, Option, Question, SomeOf, labelled
from tablewright.games.drowned_earth import actions, movement, skills, witness
from tablewright.games.drowned_earth.abilities import Knack
from tablewright.games.drowned_earth.deeds import Deed, Play
from tablewright.games.drowned_earth.movement import Style
from tablewright.games.drowned_earth.objections import objection
from tablewright.games.drowned_earth.profiles import REVEAL, Weapon
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.sightings import sighting, sighting_fields
from tablewright.games.drowned_earth.state import INCH, Act, Model, Scenario, inches
from tablewright.games.drowned_earth.terrain import Gait, Stance


def _ways(ruler: Ruler, model: Model, style: Style) -> OneOf[Gait]:
    slow, fast = map(inches, movement.speed(ruler.battle, model, style))
    ways = {Gait.NORMAL: f"Run {fast}", Gait.SWIM: f"Swim {inches(movement.pace(ruler.battle, model, style)[0])}"}
    if model.profile.agility is not None:
        ways |= {Gait.LEAP: f"Leap {slow}/{fast}", Gait.CLIMB: f"Climb {slow}/{fast}"}
    if style is Style.RUN and not (model.beast or model.mounted):
        ways[Gait.CRAWL] = f"Crawl {inches(movement.speed(ruler.battle, model, Style.CRAWL)[0])}"
    first = {Stance.SWIMMING: Gait.SWIM, Stance.CLIMBING: Gait.CLIMB}.get(model.stance, Gait.NORMAL)
    return OneOf("How?", labelled(ways), optional=True, initial=first if first in ways else Gait.NORMAL)


def _planned(ruler: Ruler, model: Model, style: Style, gait: Gait | None, meets: Sequence[Model] = ()) -> Play:
    battle, own = ruler.battle, witness.Witness(ruler.battle)
    own.meets = [foe.id for foe in meets]
    act, speed = Act.CHARGE if style is Style.CHARGE else Act.MOVE, movement.speed(battle, model, style)
    play = Play(battle, own, model, act, None, witness.way(gait or Gait.NORMAL), speed, style.ends_prone)
    play.dismounts, play.remounts, play.leaves = style is Style.DISMOUNT, style is Style.REMOUNT, style is Style.LEAVE
    return play


def _move(ruler: Ruler, model: Model, id: str, label: str, style: Style, nests: bool = False) -> Offer:
    def make(how: Gait | None, ends: Stance | None = None, nest: bool = False) -> Play:
        ends = ends or {Gait.SWIM: Stance.SWIMMING, Gait.CRAWL: Stance.PRONE}.get(how or Gait.NORMAL, Stance.STANDING)
        manners = (Style.CREEP, Style.CRAWL) if how is Gait.CRAWL else (style, Style.DIVE)
        play = _planned(ruler, model, manners[ends is Stance.PRONE], how)
        play.ends, play.nests = ends, nest
        return play

    def form() -> Form[Play]:
        fields: dict[str, Question[Any]] = {"how": _ways(ruler, model, style)}
        if style is Style.RUN:
            stances = [s for s in Stance if s is not Stance.PRONE or not (model.beast or model.mounted)]
            fields["ends"] = OneOf("It ends", labelled({s: s.title() for s in stances}), True, hint="if not as it went")
        return Form(label, fields | ({"nest": Flag("Shoot or Dodge on the way, for 1 AP more")} if nests else {}), make)

    return Offer(
        id, label, actions.same, form, rule="movement", weight=2 if id == "move" else 0.3, forecast=actions.foresee
    )


def plain_move(ruler: Ruler, model: Model) -> Offer:
    return _move(ruler, model, "move", "Move", Style.RUN)


def moves(ruler: Ruler, model: Model, nests: bool) -> Iterator[Offer]:
    battle = ruler.battle
    yield _move(ruler, model, "move", "Move", Style.RUN, nests)
    if model.mounted:
        yield _move(ruler, model, "manoeuvre", "Dismount", Style.DISMOUNT, nests)
    if movement.may_remount(battle, model):
        yield _move(ruler, model, "remount", "Remount", Style.REMOUNT)
    if battle.scenario is Scenario.COURIERS:
        yield _move(ruler, model, "leave", "Leave by the enemy's edge", Style.LEAVE)
    if not model.grounded and (source := skills.rule(battle, model, Knack.BLINK_MOVE)):
        most = source.effect.amount * INCH
        jump = replace(_planned(ruler, model, Style.RUN, None), speed=(most, most), blinks=True)
        jump.ends = Stance.PRONE if model.stance is Stance.PRONE else Stance.STANDING
        yield Offer("blink", f"{source.ability.name}, {inches(most)}", lambda: jump, rule="skills")


def charges(ruler: Ruler, model: Model) -> Iterator[Offer]:
    foes = [Option(m.id, m.name, m, m.id) for m in ruler.models if m.seat != model.seat and not m.stealthed]
    if not (weapons := model.melee_weapons) or not foes:
        return

    def make(
        target: Model, how: Gait | None, also: Sequence[Model] = (), weapon: int | None = 0, far: bool = False
    ) -> Play:
        chosen = weapons[weapon or 0]
        play = _planned(ruler, model, Style.CHARGE, how, [*also, *[target] * (not (far and chosen.reach))])
        play.own = Deed(model, Act.FIGHT, chosen, target, play.length)
        return play

    def form() -> Form[Play]:
        fields: dict[str, Question[Any]] = {
            "target": OneOf("Charge whom?", foes),
            "how": _ways(ruler, model, Style.CHARGE),
        }
        if len(weapons) > 1:
            fields["weapon"] = OneOf("With", labelled(dict(enumerate(w.name for w in weapons))), True, initial=0)
        if any(weapon.reach for weapon in weapons):
            fields["far"] = Flag("Stop within Reach, short of contact")
        if len(foes) > 1:
            fields["also"] = SomeOf("It will also touch", [Option(o.id, o.label, o.value) for o in foes], most=2)
        return Form("Charge", fields, make)

    yield Offer("charge", "Charge", actions.same, form, rule="charge", forecast=actions.foresee)


def attack(still: Play, id: str, weapon: Weapon, dice: int = 2) -> Iterator[Offer]:
    battle, ruler, model = still.battle, still.ruler, still.actor
    if not weapon.ranged:
        yield from actions.attack(still, id, weapon)
        return
    foes = [foe for foe in ruler.models if foe.seat != model.seat and (foe.stealthed or weapon is not REVEAL)]
    deeds = [Deed(model, Act.SHOOT, weapon, foe, dice=dice) for foe in ([None] if weapon.template else foes)]
    if not (deeds := [deed for deed in deeds if objection(still, deed) is None]):
        return

    def make(target: Deed = deeds[0], **seen: Any) -> Play:
        return Play(battle, ruler, model, Act.SHOOT, replace(target, said=sighting(**seen)))

    options = [Option(deed.target.id, deed.target.name, deed, deed.target.id) for deed in deeds if deed.target]
    only = options[0].id if len(options) == 1 else None
    fields = {"target": OneOf("At whom?", options, initial=only)} if options else {}
    form = Form(weapon.name, fields | sighting_fields(battle, [weapon]), make)
    rule = "templates" if weapon.template else "shooting"
    yield Offer(
        id, weapon.name, actions.same, lambda: form, verb="Shoot", rule=rule, weight=3, forecast=actions.foresee
    )
