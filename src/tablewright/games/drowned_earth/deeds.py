"""One Action Sequence, and the Combat Actions declared in it: which are legal, which opposed, and what each needs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cached_property

from tablewright.engine.log import Term
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import skills
from tablewright.games.drowned_earth.profiles import REVEAL, Attribute, Template, Weapon
from tablewright.games.drowned_earth.rolls import Rolled
from tablewright.games.drowned_earth.ruler import Ruler, Shape
from tablewright.games.drowned_earth.state import INCH, Act, Battle, Model, Spot, inches
from tablewright.games.drowned_earth.terrain import Figure, Route, Sight, Stance
from tablewright.games.drowned_earth.trials import Trial, prepare


@dataclass(eq=False)
class Deed:
    """A shot, a blow or a Dodge, made when the active model is `along` its path. `cost` is the AP still to pay."""

    model: Model
    act: Act
    weapon: Weapon | None = None
    target: Model | None = None
    along: int = 0
    aim: Spot | None = None
    cost: int = 0
    rolled: Rolled | None = None
    shape: Shape | None = None

    @property
    def template(self) -> Template | None:
        return self.weapon.template if self.weapon else None

    @property
    def label(self) -> str:
        if self.weapon is None:
            return "Dodge"
        if self.weapon is REVEAL:
            return f"Reveal {self.target.name}" if self.target else "Reveal"
        return self.weapon.name + (f" at {self.target.name}" if self.target else "")


@dataclass
class Harm:
    """Wounds waiting to land together, and who dealt Damage to whom."""

    wounds: dict[str, int] = field(default_factory=dict)
    dealers: dict[str, list[str]] = field(default_factory=dict)

    def add(self, model: Model, wounds: int) -> None:
        if wounds:
            self.wounds[model.id] = self.wounds.get(model.id, 0) + wounds


@dataclass(eq=False)
class Play:
    """An Action Sequence. `own` is the active model's Combat Action, be it the action, nested or a Firefight."""

    battle: Battle
    ruler: Ruler
    actor: Model
    act: Act
    own: Deed | None = None
    route: Route | None = None
    speed: tuple[int, int] = (0, 0)
    ends_prone: bool = False
    dismounts: bool = False
    remounts: bool = False
    leaves: bool = False
    nests: bool = False
    separation: int | None = None
    errand: "Errand | None" = None
    reactions: list[Deed] = field(default_factory=list)
    reached: int = 0
    blundered: bool = False
    harm: Harm = field(default_factory=Harm)
    # Each attack that hit, with the model or half that it hit.
    hits: list[tuple[Deed, Model]] = field(default_factory=list)
    feats: list[Model] = field(default_factory=list)
    # What the Test step has decided, to be done in the Apply step.
    effects: list[Callable[[], None]] = field(default_factory=list)
    _poses: dict[int, Figure] = field(default_factory=dict)

    @cached_property
    def length(self) -> int:
        return self.route.length if self.route else 0

    @cached_property
    def stops(self) -> list[int]:
        """The points of the path at which something may be declared."""
        return self.route.marks() if self.route else [0]

    @cached_property
    def paces(self) -> list[int]:
        """The stops that are searched unasked. They are closer than a base is wide, so no glimpse is missed."""
        return self.route.marks(INCH) if self.route else [0]

    @property
    def deeds(self) -> list[Deed]:
        return [self.own, *self.reactions] if self.own else self.reactions

    def pose(self, model: Model, along: int) -> Figure:
        if model is not self.actor or self.route is None:
            return self.ruler.figure(model)
        if (pose := self._poses.get(along)) is None:
            pose = self.ruler.on_route(model, self.route, along)
            if along == self.length and pose.stance in (Stance.STANDING, Stance.PRONE):
                pose = pose.moved(pose.at, Stance.PRONE if self.ends_prone else Stance.STANDING)
            self._poses[along] = pose
        return pose

    def gap(self, one: Model, other: Model, along: int) -> int:
        return self.ruler.gap(self.pose(one, along), self.pose(other, along))

    def sight(self, viewer: Model, target: Model, along: int) -> Sight:
        return self.ruler.sight(self.pose(viewer, along), self.pose(target, along))

    def touch(self, one: Model, other: Model, along: int) -> bool:
        """Brushing past on the way is not contact."""
        if along < self.length and (one is self.actor or other is self.actor):
            return False
        return self.ruler.touch(self.pose(one, along), self.pose(other, along))

    def foes_touching(self, model: Model, along: int) -> list[Model]:
        return [m for m in self.ruler.models if m.seat != model.seat and m.wounds and self.touch(model, m, along)]

    def in_view(self, watcher: Model, along: int) -> bool:
        return self.sight(watcher, self.actor, along).seen or self.touch(watcher, self.actor, along)

    def opposes(self, reaction: Deed, own: Deed | None) -> bool:
        if own is None or own.template or reaction.template:
            return False
        return reaction.act is not Act.DODGE if own.act is Act.DODGE else own.target is reaction.model


@dataclass
class Errand:
    """Something to Interact for. `run` makes any test, and leaves what follows in `Play.effects`."""

    id: str
    label: str
    spot: str
    run: Callable[[Play], Awaitable[None]]
    rule: str
    tested: bool = False


def _reaction_objection(play: Play, deed: Deed) -> Illegal | None:
    actor, model = play.actor, deed.model
    if actor.stealthed and deed.weapon is not REVEAL:
        return Illegal(f"{actor.name} is Stealthed, and can be answered only with Reveal.", "stealth")
    if not play.in_view(model, deed.along):
        return Illegal(f"{model.name} cannot see {actor.name} at that point.", "reactions")
    bystander = play.act is Act.CHARGE and play.own is not None and play.own.target is not model
    if bystander and deed.act is not Act.SHOOT and not play.touch(model, actor, play.length):
        return Illegal(f"The Charge does not touch {model.name}, who can only shoot.", "charge")
    return None


def answers_reach(play: Play, deed: Deed) -> bool:
    """Whether this is a blow back at an enemy that strikes from a distance."""
    own = play.own
    struck = own is not None and own.act is Act.FIGHT and own.target is deed.model and deed.along == own.along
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
    if deed.act is not Act.SHOOT:
        return Attribute.CC if deed.act is Act.FIGHT else Attribute.AGILITY
    by_wit = deed.weapon is REVEAL and play.battle.options.reveal_by_intelligence
    return Attribute.INTELLIGENCE if by_wit else Attribute.MARKSMANSHIP


def objection(play: Play, deed: Deed) -> Illegal | None:
    """Why this cannot be declared. Where a template may go is checked when it is placed."""
    model, weapon, target = deed.model, deed.weapon, deed.target
    if deed.template is not Template.TEARDROP and model.profile.score(tested := attribute(play, deed)) is None:
        return Illegal(f"{model.name} has no {tested.label}.", "test")
    if model is not play.actor and (refusal := _reaction_objection(play, deed)):
        return refusal
    if model is play.actor and play.separation is not None and deed.along > play.separation:
        return Illegal("Nothing can be nested after the rider has dismounted.", "cavalry")
    if weapon is None:
        return None
    if not model.working(weapon):
        return Illegal(f"{weapon.name} is Jammed or used up.", "shooting")
    if deed.act is Act.SHOOT and (foes := play.foes_touching(model, deed.along)):
        return Illegal(f"{model.name} is in contact with {foes[0].name}, and can only fight or Dodge.", "close_combat")
    if target is None or weapon.template:
        return None
    if target.stealthed != (weapon is REVEAL):
        return Illegal(f"{target.name} is {'' if target.stealthed else 'not '}Stealthed.", "stealth")
    return (_blow_objection if deed.act is Act.FIGHT else _shot_objection)(play, deed, weapon, target)


def distance(play: Play, deed: Deed) -> int:
    if deed.aim is not None:
        return play.ruler.range_to(play.pose(deed.model, deed.along), deed.aim)
    return play.gap(deed.model, deed.target, deed.along) if deed.target else 0


def long_range(play: Play, deed: Deed) -> bool:
    weapon = deed.weapon
    return weapon is not None and weapon.range is not None and distance(play, deed) > weapon.range[0] * INCH


def cover(play: Play, deed: Deed) -> Sight:
    """What the target of a direct shot has. Blows and templates ignore it."""
    if deed.act is not Act.SHOOT or deed.target is None or deed.template:
        return Sight(True)
    return play.sight(deed.model, deed.target, deed.along)


def _charged(play: Play, deed: Deed) -> bool:
    if play.act is not Act.CHARGE or deed.model is not play.actor:
        return False
    if play.ruler.figure(play.actor).stance is Stance.SWIMMING:
        return False
    return not (play.battle.clouds and any(play.ruler.in_smoke(play.pose(play.actor, n)) for n in play.stops))


def trial_for(play: Play, deed: Deed, opposed: bool) -> Trial:
    model, weapon, along = deed.model, deed.weapon, deed.along
    stance = play.pose(model, along).stance
    if weapon is None:
        purpose, terms = "Dodge", {stance.title(): -(stance is not Stance.STANDING)}
    elif deed.act is Act.FIGHT:
        others = [foe for foe in play.foes_touching(model, along) if foe is not deed.target]
        purpose = "blow"
        terms = {
            "Charge": _charged(play, deed),
            "outnumbered": -sum(play.pose(foe, along).stance is Stance.STANDING for foe in others),
            stance.title(): -(stance is not Stance.STANDING),
            "Sneaky": 0 if opposed else weapon.sneaky,
        }
    else:
        sight, purpose = cover(play, deed), "Reveal" if weapon is REVEAL else "shot"
        terms = {
            "Hard Cover": -bool(sight.hard),
            "Soft Cover": -bool(sight.soft),
            "Smoke": -2 * sight.smoke,
            stance.title(): -(stance in (Stance.SWIMMING, Stance.CLIMBING)),
            "Spray": weapon.spray and not long_range(play, deed),
        }
    named = [Term(int(value), name) for name, value in terms.items() if value]
    return prepare(play.battle, model, attribute(play, deed), purpose, named, deed, opposed)


def armed(play: Play, deed: Deed) -> Weapon:
    """The weapon as it lands. Without Reach, a blow at a distant attacker can win but does nothing."""
    assert deed.weapon is not None
    weapon = deed.weapon
    if deed.act is Act.FIGHT and not weapon.reach and answers_reach(play, deed):
        return Weapon(weapon.name, (0, 0))
    for skill in skills.of(play.battle, deed.model):
        weapon = skill.weapon(play, deed, weapon)
    return weapon
