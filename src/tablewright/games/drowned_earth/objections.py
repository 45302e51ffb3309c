"""Why a Combat Action cannot be declared, or cannot land."""

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.deeds import Deed, Play
from tablewright.games.drowned_earth.profiles import REVEAL, Attribute, Template, Weapon
from tablewright.games.drowned_earth.state import CHARGE, DODGE, FIGHT, INCH, SHOOT, Model, inches

_TESTED = {SHOOT: Attribute.MARKSMANSHIP, FIGHT: Attribute.CC, DODGE: Attribute.AGILITY}


def _reaction_objection(play: Play, deed: Deed) -> Illegal | None:
    actor, model = play.actor, deed.model
    if actor.stealthed and deed.weapon is not REVEAL:
        return Illegal(f"{actor.name} is Stealthed, and can be answered only with Reveal.", "stealth")
    if not play.in_view(model, deed.along):
        return Illegal(f"{model.name} cannot see {actor.name} at that point.", "reactions")
    bystander = play.act is CHARGE and play.own is not None and play.own.target is not model
    if bystander and deed.act is not SHOOT and not play.touch(model, actor, play.length):
        return Illegal(f"The Charge does not touch {model.name}, who can only shoot.", "charge")
    return None


def answers_reach(play: Play, deed: Deed) -> bool:
    """Whether this is a blow back at an enemy that strikes from a distance."""
    own = play.own
    struck = own is not None and own.act is FIGHT and own.target is deed.model and deed.along == own.along
    return struck and not play.touch(deed.model, play.actor, deed.along)


def _blow_objection(play: Play, deed: Deed, weapon: Weapon, target: Model) -> Illegal | None:
    model, along = deed.model, deed.along
    if play.touch(model, target, along) or answers_reach(play, deed):
        return None
    if (gap := play.gap(model, target, along)) > weapon.reach * INCH or not weapon.reach:
        reach = f"reaches {weapon.reach}″" if weapon.reach else "needs contact"
        return Illegal(f"{target.name} is {inches(gap)} away, and {weapon.name} {reach}.", "close_combat")
    sight = play.sight(model, target, along)
    return None if sight.seen else Illegal(sight.reason, "cover")


def out_of_reach(play: Play, deed: Deed) -> bool:
    """Whether this is a blow that can win the roll and do no more."""
    if deed.act is not FIGHT or deed.weapon is None or deed.target is None:
        return False
    if play.sidestepped and deed.model is play.actor:
        return _blow_objection(play, deed, deed.weapon, deed.target) is not None
    return not deed.weapon.reach and answers_reach(play, deed)


def _shot_objection(play: Play, deed: Deed, weapon: Weapon, target: Model) -> Illegal | None:
    model, along, longest = deed.model, deed.along, (weapon.range or (0, 0))[1]
    if (gap := play.gap(model, target, along)) > longest * INCH:
        return Illegal(f"{target.name} is {inches(gap)} away, and {weapon.name} reaches {longest}″.", "shooting")
    if not (sight := play.sight(model, target, along)).seen:
        return Illegal(sight.reason, "cover")
    for screen in map(play.battle.models.__getitem__, sight.screens):
        if screen.seat != model.seat:
            return Illegal(f"{screen.name} hides part of {target.name}, and must be shot instead.", "cover")
    if target.wounds and (friends := play.foes_touching(target, along)):
        return Illegal(f"{target.name} is in contact with {friends[0].name}, and cannot be shot.", "shooting")
    return None


def attribute(play: Play, deed: Deed) -> Attribute:
    by_wit = deed.weapon is REVEAL and play.battle.options.reveal_by_intelligence
    return Attribute.INTELLIGENCE if by_wit else _TESTED[deed.act]


def objection(play: Play, deed: Deed, declared: bool = False) -> Illegal | None:
    """Why this cannot be declared, or if it is `declared` carried out. A template's place is checked as it is put."""
    model, weapon, target = deed.model, deed.weapon, deed.target
    if model.profile.score(tested := attribute(play, deed)) is None and deed.template is not Template.TEARDROP:
        return Illegal(f"{model.name} has no {tested.label}.", "test")
    if model is not play.actor and not declared and (refusal := _reaction_objection(play, deed)):
        return refusal
    if model is play.actor and play.separation is not None and deed.along > play.separation:
        return Illegal("Nothing can be nested after the rider has dismounted.", "cavalry")
    if weapon is None:
        return None
    if not model.working(weapon):
        return Illegal(f"{weapon.name} is Jammed or used up.", "shooting")
    if deed.act is SHOOT and (foes := play.foes_touching(model, deed.along)):
        return Illegal(f"{model.name} is in contact with {foes[0].name}, and can only fight or Dodge.", "close_combat")
    if target is None or weapon.template:
        return None
    if target.stealthed != (weapon is REVEAL) and not declared:
        return Illegal(f"{target.name} is {'' if target.stealthed else 'not '}Stealthed.", "stealth")
    return (_blow_objection if deed.act is FIGHT else _shot_objection)(play, deed, weapon, target)
