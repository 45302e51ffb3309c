"""One Action Sequence, and the Combat Actions declared in it: which are legal, which opposed, and what each needs."""

from collections.abc import Awaitable, Callable, Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from tablewright.engine.log import Term
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import skills
from tablewright.games.drowned_earth.abilities import Arming, Cover, Fact, Knack, Modifier, Reaction
from tablewright.games.drowned_earth.profiles import REVEAL, Attribute, Template, Weapon
from tablewright.games.drowned_earth.rolls import Rolled
from tablewright.games.drowned_earth.ruler import Ruler, Shape
from tablewright.games.drowned_earth.sightings import Sighting
from tablewright.games.drowned_earth.state import (
    CHARGE,
    DODGE,
    FIGHT,
    INCH,
    SHOOT,
    Act,
    Battle,
    Model,
    Spot,
    inches,
)
from tablewright.games.drowned_earth.terrain import (
    CLIMBING,
    PRONE,
    STANDING,
    SWIMMING,
    Figure,
    Gait,
    Route,
    Sight,
    Stance,
)
from tablewright.games.drowned_earth.trials import Trial, prepare

_TESTED = {SHOOT: Attribute.MARKSMANSHIP, FIGHT: Attribute.CC, DODGE: Attribute.AGILITY}


class Deed(Struct, eq=False):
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
    dice: int = 2
    # The skill or card that allows it.
    source: skills.Held[Reaction] | None = None
    # A blow that counts as a Charge without being one.
    charges: bool = False
    said: Sighting | None = None

    @property
    def template(self) -> Template | None:
        return self.weapon.template if self.weapon else None

    @property
    def label(self) -> str:
        if self.source is not None:
            return f"{self.weapon.name if self.weapon else 'Dodge'}, free with {self.source.ability.name}"
        if self.weapon is None:
            return "Dodge"
        if self.weapon is REVEAL:
            return f"Reveal {self.target.name}" if self.target else "Reveal"
        return self.weapon.name + (f" at {self.target.name}" if self.target else "")


def furthest(weapon: Weapon) -> int:
    """Somewhat more than any gap that it can attack across."""
    return (weapon.range[1] + 1 if weapon.range else weapon.reach + 2) * INCH


class Harm(Struct):
    """Wounds waiting to land together, and who dealt Damage to whom."""

    wounds: dict[str, int] = field(default_factory=dict)
    dealers: dict[str, list[str]] = field(default_factory=dict)

    def add(self, model: Model, wounds: int) -> None:
        if wounds:
            self.wounds[model.id] = self.wounds.get(model.id, 0) + int(wounds)


class Play(Struct, eq=False):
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
    blinks: bool = False
    # It costs the active model no AP.
    free: bool = False
    # At a real table, the stance in which the path ends.
    ends: Stance = STANDING
    separation: int | None = None
    errand: "Errand | None" = None
    reactions: list[Deed] = field(default_factory=list)
    reached: int = 0
    blundered: bool = False
    harm: Harm = field(default_factory=Harm)
    # Each attack that hit, with the model or half that it hit, and the weapon as it was then.
    hits: list[tuple[Deed, Model, Weapon]] = field(default_factory=list)
    feats: list[Model] = field(default_factory=list)
    # What the Test step has decided, to be done in the Apply step.
    effects: list[Callable[[], None]] = field(default_factory=list)
    # The attacks that hit their own targets, and the models that have made a Dodge move.
    landed: list[Deed] = field(default_factory=list)
    dodged: list[Model] = field(default_factory=list)
    # Throws and hauls, for once everybody has moved.
    shocks: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    # Those that have had their Reaction, here or in a sequence that shares its Reactions with this one.
    answered: list[Model] = field(default_factory=list)
    blinkers: list[Model] = field(default_factory=list)
    ambushed: bool = False
    # A target has moved since it was declared. After Footwork the blows are rolled even so.
    upset: bool = False
    sidestepped: bool = False
    _poses: dict[int, Figure] = field(default_factory=dict)
    # For each watcher, the paces at which it is known to see the active model, and those still to be tried.
    _views: dict[str, tuple[list[int], Iterator[int]]] = field(default_factory=dict)
    _paces: list[int] | None = None
    length: int = 0

    def __post_init__(self) -> None:
        self.length = self.route.length if self.route else 0

    @property
    def stops(self) -> list[int]:
        """The points of the path at which something may be declared."""
        return [0, self.length] if self.blinks else self.route.marks() if self.route else [0]

    @property
    def paces(self) -> list[int]:
        """The stops that are searched unasked. They are closer than a base is wide, so no glimpse is missed."""
        if self._paces is None:
            self._paces = self.route.marks(INCH) if self.route and not self.blinks else self.stops
        return self._paces

    @property
    def measured(self) -> bool:
        """Whether it has a path on the board."""
        return bool(self.length) and not self.battle.options.companion

    @property
    def deeds(self) -> list[Deed]:
        return [self.own, *self.reactions] if self.own else self.reactions

    def refresh(self) -> None:
        """Somebody has been moved."""
        self.ruler, self._poses, self._views = self.ruler.again(), {}, {}

    def cut(self, along: int) -> None:
        """That point becomes the destination."""
        assert self.route is not None and self.battle.action is not None
        self.route = self.battle.action.route = self.route.cut(along)
        self.length, self._paces, self._views = self.route.length, None, {}
        self._poses, self.battle.action.stops = {}, self.route.points(self.stops)

    def has_reacted(self, model: Model) -> bool:
        return model in self.answered or model in self.blinkers

    def pose(self, model: Model, along: int) -> Figure:
        if model is not self.actor or self.route is None:
            return self.ruler.figures.get(model.id) or self.ruler.figure(model)
        if (pose := self._poses.get(along)) is None:
            pose = self.ruler.on_route(model, self.route, along)
            if along == self.length and pose.stance in (STANDING, PRONE):
                pose = pose.moved(pose.at, PRONE if self.ends_prone else STANDING)
            self._poses[along] = pose
        return pose

    def gap(self, one: Model, other: Model, along: int) -> int:
        return self.ruler.gap(self.pose(one, along), self.pose(other, along))

    def sight(self, viewer: Model, target: Model, along: int) -> Sight:
        if self.actor in (viewer, target) and self._submerged(along):
            return Sight(False, "water")
        return self.ruler.sight(self.pose(viewer, along), self.pose(target, along))

    def _submerged(self, along: int) -> bool:
        if not self.battle.kits or not 0 < along < self.length:
            return False
        under = self.pose(self.actor, along).stance is SWIMMING
        return under and skills.rule(self.battle, self.actor, Knack.SUBMERGE) is not None

    def may_reach(self, deed: Deed) -> bool:
        """False if a direct attack is certainly out of range at every point. A blow may answer one with Reach."""
        weapon, figure = deed.weapon, self.ruler.figure
        if deed.target is None or weapon is None or weapon.template or (self.own and self.own.act is FIGHT):
            return True
        return self.ruler.gap(figure(deed.model), figure(deed.target)) <= furthest(weapon) + self.length

    def touch(self, one: Model, other: Model, along: int) -> bool:
        """Brushing past on the way is not contact."""
        if along < self.length and (one is self.actor or other is self.actor):
            return False
        return self.ruler.touch(self.pose(one, along), self.pose(other, along))

    def foes_touching(self, model: Model, along: int) -> list[Model]:
        actor = self.actor
        if self.route is None or (model is not actor and model.seat == actor.seat):
            return self.ruler.engaged(model)
        if model is not actor:
            standing = [foe for foe in self.ruler.engaged(model) if foe is not actor]
            return [*standing, actor] if self.touch(model, actor, along) else standing
        if along < self.length:
            return []
        foes = [m for m in self.ruler.models if m.seat != model.seat and m.wounds and not m.inert]
        return [m for m in foes if self.touch(model, m, along)]

    def in_view(self, watcher: Model, along: int) -> bool:
        if (known := self._views.get(watcher.id)) and along in known[0]:
            return True
        if self.ruler.sees(self.pose(watcher, along), self.pose(self.actor, along)) and not self._submerged(along):
            return True
        return self.touch(watcher, self.actor, along)

    def glimpses(self, watcher: Model) -> Iterator[int]:
        """The paces at which it sees or touches the active model."""
        count = 0
        while (along := self.glimpse(watcher, count)) is not None:
            yield along
            count += 1

    def glimpse(self, watcher: Model, number: int = 0) -> int | None:
        """One of its `glimpses`. It looks no further than it must."""
        if (known := self._views.get(watcher.id)) is None:
            known = self._views[watcher.id] = [], self.ruler.glimpses(watcher, self.actor, self.route, self.paces)
        seen, untried = known
        if number < len(seen):
            return seen[number]
        for along in untried:
            if self.in_view(watcher, along):
                seen.append(along)
                if number < len(seen):
                    return along
        return None

    def opposes(self, reaction: Deed, own: Deed | None) -> bool:
        if own is None or own.template or reaction.template:
            return False
        return reaction.act is not DODGE if own.act is DODGE else own.target is reaction.model

    def rivals(self, deed: Deed) -> list[Deed]:
        """The declared rolls that this one is compared with."""
        if deed.model is self.actor:
            return [reaction for reaction in self.reactions if self.opposes(reaction, deed)]
        return [self.own] if self.own and self.opposes(deed, self.own) else []

    def charging(self, deed: Deed) -> bool:
        return deed.charges or (self.act is CHARGE and deed.model is self.actor)

    def facts(self, deed: Deed) -> skills.Facts:
        """What skills may turn on."""
        opposed = Fact.OPPOSED if self.rivals(deed) else Fact.UNOPPOSED
        if not self.battle.kits:
            return {opposed}
        target, charging = deed.target, self.charging(deed)
        so = {
            Fact.SHOT: deed.act is SHOOT,
            Fact.BLOW: deed.act is FIGHT,
            Fact.DODGE: deed.act is DODGE,
            Fact.CHARGE: charging,
            Fact.BY_LEAP: charging
            and not deed.charges
            and self.route
            and any(s.gait is Gait.LEAP for s in self.route.stretches),
            Fact.REACTION: deed.model is not self.actor,
            Fact.LONG_RANGE: long_range(self, deed),
            Fact.KNOCKDOWN: deed.weapon and deed.weapon.knockdown,
            Fact.AGAINST_BEAST: target and target.beast,
            Fact.AGAINST_BURNING: target and target.fire,
        }
        return {opposed, *(fact for fact, holds in so.items() if holds)}


class Errand(Struct):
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


def distance(play: Play, deed: Deed) -> int:
    if deed.aim is not None:
        return play.ruler.range_to(play.pose(deed.model, deed.along), deed.aim)
    return play.gap(deed.model, deed.target, deed.along) if deed.target else 0


def long_range(play: Play, deed: Deed) -> bool:
    if deed.weapon is None or deed.weapon.range is None:
        return False
    near, far = deed.weapon.range
    return deed.said.far and near < far if deed.said else distance(play, deed) > near * INCH


def sheltered(battle: Battle, model: Model, sight: Sight) -> Sight:
    """With the cover that skills and cards give."""
    for source in skills.held(battle, model, Cover):
        if not getattr(sight, source.effect.kind):
            sight = (
                sight._replace(hard=source.ability.name)
                if source.effect.kind == "hard"
                else sight._replace(soft=source.ability.name)
            )
    return sight


def cover(play: Play, deed: Deed) -> Sight:
    """What the target of a direct shot has. Blows and templates ignore it."""
    if deed.act is not SHOOT or deed.target is None or deed.template:
        return Sight(True)
    sight = deed.said.sight if deed.said else play.sight(deed.model, deed.target, deed.along)
    if deed.said and play.pose(deed.target, deed.along).stance is SWIMMING:
        sight = sight._replace(soft="water")
    return sheltered(play.battle, deed.target, sight)


def evaded(play: Play, deed: Deed) -> bool:
    direct = deed.act is SHOOT and not deed.template
    return bool(direct and deed.target and skills.rule(play.battle, deed.target, Knack.EVADE))


def strikes_first(play: Play, deed: Deed) -> bool:
    return bool(
        deed.target and play.battle.kits and skills.rule(play.battle, deed.model, Knack.STRIKE_FIRST, play.facts(deed))
    )


def _counts(play: Play, deed: Deed) -> dict[str, int]:
    model, touching = deed.model, play.foes_touching(deed.target, deed.along) if deed.target else []
    pack = [m for m in touching if m is not model and (m.faction, m.card.type) == (model.faction, model.card.type)]
    return {"earlier_shot": model.shots, "packmate": len(pack)}


def _bowled_over(play: Play, model: Model) -> bool:
    """Whether a charger's Momentum has it on the ground for this fight."""
    chargers = [d.model for d in play.deeds if d.target is model and play.charging(d) and not out_of_reach(play, d)]
    firm = not chargers or model.mounted or skills.immune(play.battle, model, "knockdown")
    return not firm and any(skills.rule(play.battle, charger, Knack.MOMENTUM) for charger in chargers)


def _charged(play: Play, deed: Deed) -> bool:
    if not play.charging(deed) or play.ruler.figure(deed.model).stance is SWIMMING:
        return False
    return not (play.battle.clouds and any(play.ruler.in_smoke(play.pose(deed.model, n)) for n in play.stops))


def trial_for(play: Play, deed: Deed) -> Trial:
    battle, model, weapon, along = play.battle, deed.model, deed.weapon, deed.along
    stance, facts = play.pose(model, along).stance, play.facts(deed)
    if battle.kits and stance is STANDING and _bowled_over(play, model):
        stance = PRONE
    if weapon is None:
        purpose, terms = "Dodge", {stance.title(): -(stance is not STANDING)}
    elif deed.act is FIGHT:
        others = [foe for foe in play.foes_touching(model, along) if foe is not deed.target]
        purpose = "blow"
        terms = {
            "Charge": _charged(play, deed),
            "outnumbered": -sum(play.pose(foe, along).stance is STANDING for foe in others),
            stance.title(): -(stance is not STANDING),
            "Sneaky": 0 if Fact.OPPOSED in facts else weapon.sneaky,
        }
    else:
        sight, purpose = cover(play, deed), "Reveal" if weapon is REVEAL else "shot"
        minds = not ((sight.hard or sight.soft) and skills.rule(battle, model, Knack.IGNORE_COVER, facts))
        terms = {
            "Hard Cover": -bool(sight.hard and minds),
            "Soft Cover": -bool(sight.soft and minds),
            "Smoke": -2 * (sight.smoke and not skills.rule(battle, model, Knack.IGNORE_SMOKE, facts)),
            stance.title(): -(stance in (SWIMMING, CLIMBING)),
            "Spray": weapon.spray and not long_range(play, deed),
        }
    named = [Term(int(value), name) for name, value in terms.items() if value]
    for modifier, ability, _ in (
        skills.held(battle, deed.target, Modifier, facts) if deed.target and not deed.template else ()
    ):
        named += [Term(modifier.by, ability.name)] * modifier.theirs
    counts = _counts(play, deed) if model.seat in battle.kits else None
    trial = prepare(battle, model, attribute(play, deed), purpose, named, facts, counts)
    trial.dice = deed.dice
    return trial


def arm(weapon: Weapon, more: Arming, times: int = 1) -> Weapon:
    figures = {name: getattr(weapon, name) + getattr(more, name) for name in ("pierce", "sunder", "fire", "stun")}
    flags = {name: getattr(weapon, name) or getattr(more, name) for name in ("blind", "choke", "knockdown")}
    return replace(
        weapon,
        damage=(max(0, weapon.damage[0] + more.damage[0] * times), max(0, weapon.damage[1] + more.damage[1] * times)),
        slow=max(weapon.slow or (0, 0), more.slow) if more.slow else weapon.slow,
        tokens=(*weapon.tokens, more.token) if more.token else weapon.tokens,
        **figures,
        **flags,
    )


def armed(play: Play, deed: Deed) -> Weapon:
    """The weapon as it lands."""
    assert deed.weapon is not None
    weapon = deed.weapon
    if out_of_reach(play, deed):
        return Weapon(weapon.name, (0, 0))
    for source in (
        skills.held(play.battle, deed.model, Arming, play.facts(deed))
        if play.battle.kits and weapon is not REVEAL
        else ()
    ):
        if source.effect.weapon.casefold() in weapon.name.casefold():
            weapon = arm(weapon, source.effect, _counts(play, deed)[source.effect.per] if source.effect.per else 1)
    return weapon
