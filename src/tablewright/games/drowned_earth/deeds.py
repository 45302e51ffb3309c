"""An Action Sequence under way: its path, the Combat Actions declared in it, and who sees whom."""

from collections.abc import Awaitable, Callable, Iterator

from msgspec import Struct, field

from tablewright.games.drowned_earth import skills
from tablewright.games.drowned_earth.abilities import Fact, Knack, Reaction
from tablewright.games.drowned_earth.profiles import REVEAL, Template, Weapon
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
)
from tablewright.games.drowned_earth.terrain import (
    PRONE,
    STANDING,
    SWIMMING,
    Figure,
    Gait,
    Route,
    Sight,
    Stance,
)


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


def distance(play: Play, deed: Deed) -> int:
    if deed.aim is not None:
        return play.ruler.range_to(play.pose(deed.model, deed.along), deed.aim)
    return play.gap(deed.model, deed.target, deed.along) if deed.target else 0


def long_range(play: Play, deed: Deed) -> bool:
    if deed.weapon is None or deed.weapon.range is None:
        return False
    near, far = deed.weapon.range
    return deed.said.far and near < far if deed.said else distance(play, deed) > near * INCH
