"""Everything on and around the table. Lengths are hundredths of an inch.

Offers, for whoever draws the board (options that are models or markers carry their id as `spot`):

- Setting up: `initiative`, `letter`, `grudge`, `courier`, `hold_back`, `edge`, `corner`, `place_marker` (a Point),
  `deploy:<model>` (a Point; the zone is `agenda[0].zone`), `deploy_all`, `infiltrate`, `stay_back`.
- Between activations: `activate` (one of the models), `pass_token`.
- The active model: `move`, `move_and_act`, `charge_by`, `leave` and `remount` (each a Path); `manoeuvre` (a form
  with a `path`, for crawling, diving and dismounting; `movement.preview` gives the route of any of these);
  `shoot:<weapon number>`, `fight:<weapon number>`, `charge`, `reveal` (one of the models); `blast:<weapon number>`
  (a Point); `dodge`; `interact`; `command`; `end`.
- In a sequence, which `Battle.action` shows: `react:<model>`, `firefight` and `nest` (each a form, whose `point`
  options have the spot `along:<n>` for the keys of `Action.stops`); `aim`, `dodge_move` and `set_down` (Points);
  `pass`; and single questions.
"""

from enum import StrEnum
from functools import cache, cached_property, lru_cache
from typing import TypeAlias

from msgspec import field
from msgspec.structs import replace

from tablewright.engine.log import Fixed, Record, Ref, Seat
from tablewright.games.drowned_earth.abilities import Ability, Effect
from tablewright.games.drowned_earth.profiles import Profile, Role, Type, Weapon
from tablewright.games.drowned_earth.terrain import Figure, Route, Stance, Table

Spot: TypeAlias = tuple[int, int, int]
INCH = 100
SEATS = ("red", "blue")
MARKER_RADIUS = 59
# Base and height in millimetres. The book's sheet of templates is missing, so these are Tablewright's own.
SIZES = {"A": (30, 40), "B": (40, 50), "C": (30, 25), "D": (50, 50), "E": (60, 70)}


@cache
def _bulk(size: tuple[int, int]) -> tuple[int, int]:
    """A base and a height in millimetres, as a radius and a height."""
    return round(size[0] / 0.508), round(size[1] / 0.254)


_USUAL_BULK = {name: _bulk(size) for name, size in SIZES.items()}


def other(seat: Seat) -> Seat:
    return SEATS[seat == SEATS[0]]


@lru_cache(maxsize=1024)
def inches(length: float) -> str:
    return f"{round(length / INCH, 2):g}″"


class Scenario(StrEnum):
    ASSASSINATE = "assassinate"
    GRUDGE_MATCH = "grudge_match"
    ATTACK_AND_DEFEND = "attack_and_defend"
    COURIERS = "couriers"
    SCAVENGER_HUNT = "scavenger_hunt"
    SKIRMISH = "skirmish"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title().replace(" And ", " and ")


class Options(Record):
    """House rules. The depths of zones are whole inches."""

    hints: bool = False
    # Played beside real miniatures, with no board.
    companion: bool = False
    narrative_feats: bool = False
    long_pass_fails: bool = False
    empty_activations: bool = False
    fail_capped: bool = False
    falls_round_up: bool = False
    stealth_lingers: bool = False
    reveal_by_intelligence: bool = False
    endless_grudge: bool = False
    open_hunt: bool = False
    edge_zone: int = 4
    corner_zone: int = 8
    infiltration_zone: int = 18
    marker_zone_from: int = 10
    marker_zone_to: int = 14
    small_template: int = 3
    large_template: int = 5
    teardrop_length: int = 8
    teardrop_width: int = 3
    # For a generated table: the percentages of terrain, of that which blocks sight, and of water.
    terrain_share: int = 50
    blocking_share: int = 30
    water_share: int = 33
    long_table_above: int = 150
    # Base and height in millimetres, for the sizes that differ from `SIZES`.
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)


class Place(StrEnum):
    RESERVE = "reserve"
    TABLE = "table"
    RIDDEN = "ridden"  # a mount, while it is part of its rider's model
    TAKEN_OUT = "taken_out"
    LEFT = "left"


_ON_TABLE, _RIDDEN, _LEADER, _BEAST = Place.TABLE, Place.RIDDEN, Role.LEADER, Type.BEAST


class Model(Record):
    """`at` is the centre of its base, and means nothing off the table.

    Cavalry is two models, each the other's `partner`. While `mounted`, the rider stands for both.
    """

    id: str
    seat: Seat
    name: str
    card: Profile
    wounds: int
    faction: str
    place: Place = Place.RESERVE
    at: Spot = (0, 0, 0)
    stance: Stance = Stance.STANDING
    ap: int = 0
    activated: bool = False
    stealthed: bool = False
    blind: bool = False
    fire: int = 0
    slow: tuple[int, int] | None = None
    # Slowed during its own activation, so that the token outlasts that one.
    newly_slowed: bool = False
    jammed: list[str] = field(default_factory=list)
    ruined: list[str] = field(default_factory=list)
    uses: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    commanded: bool = False
    first_ap: int = 0
    # The first Turn on which a late infiltrator comes on.
    due: int = 0
    partner: str = ""
    mounted: bool = False
    # A vehicle without its rider.
    inert: bool = False
    # The cards and modes chosen for the open sequence, or for the next one.
    boons: list[Ability] = field(default_factory=list)
    # Shots taken in the activation in progress.
    shots: int = 0
    # Its Blink Move is used up for the Turn.
    grounded: bool = False

    @property
    def profile(self) -> Profile:
        """The card in use just now."""
        card = self.card
        if card.ridden and self.place is _RIDDEN:
            return replace(card, wounds=card.ridden[0], toughness=card.ridden[1], armour=card.ridden[2])
        return card if self.mounted or card.rider is None else card.rider

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def present(self) -> bool:
        return self.place is _ON_TABLE

    @property
    def conscious(self) -> bool:
        """On the table, and not Down."""
        return self.wounds > 0 and self.place is _ON_TABLE

    @property
    def down(self) -> bool:
        return not self.wounds and self.place is _ON_TABLE

    @property
    def leader(self) -> bool:
        return self.card.role is _LEADER

    @property
    def beast(self) -> bool:
        return self.card.type is _BEAST

    @property
    def character(self) -> bool:
        return self.profile.type is Type.CHARACTER

    @property
    def armour(self) -> int:
        card = self.profile
        return card.armour + sum([weapon.armour for weapon in card.weapons])

    @property
    def melee_weapons(self) -> list[Weapon]:
        able = self.profile.cc is not None
        return [weapon for weapon in self.profile.weapons if able and not weapon.ranged and self.working(weapon)]

    def working(self, weapon: Weapon) -> bool:
        spent = weapon.scarce and self.uses.get(weapon.name, 0) >= weapon.scarce
        return not spent and weapon.name not in self.jammed and weapon.name not in self.ruined

    def figure(self, options: Options) -> Figure:
        size = (self.profile if self.partner else self.card).size
        radius, height = _bulk(options.sizes[size]) if size in options.sizes else _USUAL_BULK[size]
        return Figure(self.id, self.at, radius, height, self.stance)

    def end_activation(self) -> None:
        self.slow, self.newly_slowed = self.slow if self.newly_slowed else None, False

    def gain_ap(self, count: int) -> None:
        if self.conscious and not self.inert:
            self.ap = max(0, min(self.profile.ap[1], self.ap + count))


class Marker(Record):
    """An objective. It lies `at` a spot, has a `carrier`, or is out of play.

    `owner` placed it, or began with it. In a Scavenger Hunt its `number` is known only to the seats in `seen`, and
    reads 0 in every other view.
    """

    id: str
    name: str
    at: Spot | None = None
    carrier: str = ""
    owner: Seat = ""
    control: Seat = ""
    number: int = 0
    seen: list[Seat] = field(default_factory=list)
    # Once it has been found or carried, anybody may pick it up.
    loose: bool = False
    gone: bool = False


class Cloud(Record):
    at: Spot
    radius: int
    seat: Seat
    noxious: bool = False


class Award(Record):
    points: int
    reason: str


class Side(Record):
    """`edge` is 0 to 3 for y = 0, the far x, the far y and x = 0. Corner n is where edge n begins, going round.

    `holder`, `target` and `sought` are secret, and blank in the other seat's view until they are shown.
    """

    name: str
    letter: str = ""
    edge: int | None = None
    corners: list[int] = field(default_factory=list)
    pass_tokens: int = 0
    awards: list[Award] = field(default_factory=list)
    courier: str = ""
    holder: str = ""
    target: str = ""
    sworn: bool = False
    grudge_done: bool = False
    holder_shown: bool = False
    sought: int = 0
    seeking: bool = False
    # The size of game that its crew was built for.
    points: int = 100

    @property
    def score(self) -> int:
        return sum(award.points for award in self.awards)


class Kit(Record, dict=True, gc=True):
    """A crew's skills, by the names on its cards, and its Leader ability and Effect Cards. `spent` counts uses."""

    skills: dict[str, Ability] = field(default_factory=dict)
    leader: Ability | None = None
    cards: list[Ability] = field(default_factory=list)
    spent: dict[str, int] = field(default_factory=dict)

    @cached_property
    def index(self) -> dict[str, list[tuple[str, Ability, Effect]]]:
        """By each effect's key: the skill's name on the cards, if it is a skill, the ability, and the effect."""
        found: dict[str, list[tuple[str, Ability, Effect]]] = {}
        for name, ability in (*self.skills.items(), *(("", one) for one in (self.leader, *self.cards) if one)):
            for effect in ability.effects:
                found.setdefault(effect.key, []).append((name, ability, effect))
        return found

    def spend(self, ability: Ability, bearer: str) -> None:
        account = self.account(ability, bearer)
        self.spent[account] = self.spent.get(account, 0) + 1

    def used_up(self, ability: Ability, bearer: str = "") -> bool:
        """`bearer` is the model whose skill it is."""
        return bool(self.spent) and self.spent.get(self.account(ability, bearer), 0) >= (ability.limit or 1)

    def account(self, ability: Ability, bearer: str) -> str:
        return f"{bearer if ability.sort == 'skill' else ability.sort}:{ability.name}"


class Area(Fixed, frozen=True):
    """A box from (left, top) to (right, bottom), or with `radius` the part of it within that of `centre`."""

    left: int
    top: int
    right: int
    bottom: int
    centre: tuple[int, int] | None = None
    radius: int = 0


class Zone(Record):
    """Where a base may be put: wholly inside one of `areas`, and with `on_edge` touching the table's edge."""

    name: str
    areas: list[Area]
    on_edge: bool = False


class Chore(StrEnum):
    GRUDGE = "grudge"
    INITIATIVE = "initiative"
    LETTER = "letter"
    COURIER = "courier"
    HOLD_BACK = "hold_back"
    PARTY = "party"
    EDGE = "edge"
    CORNER = "corner"
    MARKER = "marker"
    DEPLOY_LEADER = "deploy_leader"
    DEPLOY_CREW = "deploy_crew"
    DEPLOY_HALF = "deploy_half"
    DEPLOY_COURIER = "deploy_courier"
    INFILTRATE = "infiltrate"
    ARRIVE = "arrive"
    PLACE = "place"
    NEW_TURN = "new_turn"


class Task(Record):
    """A step of setting up, or of opening a Turn. To `PLACE` is to put `least` to `most` of `models` in `zone`."""

    chore: Chore
    seat: Seat = ""
    models: list[str] = field(default_factory=list)
    zone: Zone | None = None
    least: int = 0
    most: int = 0
    marker: str = ""
    infiltrating: bool = False
    # The model that they must stay near, and within how many inches.
    beside: tuple[str, int] | None = None
    # There was no room anywhere at the scenario's distances, so they are waived.
    crowded: bool = False


class Act(StrEnum):
    MOVE = "move"
    INTERACT = "interact"
    SHOOT = "shoot"
    FIGHT = "fight"
    DODGE = "dodge"
    CHARGE = "charge"


MOVE, INTERACT, SHOOT, FIGHT, DODGE, CHARGE = Act


class Declared(Record):
    """Something declared in the open sequence. `at` is where on its path the active model is at that moment."""

    model: str
    act: Act
    label: str
    at: Spot
    target: str = ""
    aim: Spot | None = None


class Action(Record):
    """The open sequence, for everybody to see."""

    actor: str
    act: Act
    route: Route | None = None
    stops: dict[int, Spot] = field(default_factory=dict)
    declared: list[Declared] = field(default_factory=list)


class Battle(Record):
    """`turn` is 0 while setting up. While `agenda` has tasks the first is owed; otherwise `mover` plays."""

    table: Table
    scenario: Scenario
    options: Options
    sides: dict[Seat, Side]
    models: dict[str, Model]
    markers: dict[str, Marker] = field(default_factory=dict)
    clouds: list[Cloud] = field(default_factory=list)
    agenda: list[Task] = field(default_factory=list)
    held_back: list[str] = field(default_factory=list)
    turn: int = 0
    initiative: Seat = ""
    mover: Seat = ""
    active: str = ""
    # The active Leader has announced Command for its next action.
    commanding: bool = False
    action: Action | None = None
    busy: bool = False
    winners: list[Seat] | None = None
    # Only the crews that have skills or cards. Replaced whole when a crew is.
    kits: dict[Seat, Kit] = field(default_factory=dict)
    # The only models that `mover` may activate now, as an extra go that it may decline.
    chain: list[str] = field(default_factory=list)
    # Those held back to deploy with an infiltrator, by its id.
    parties: dict[str, list[str]] = field(default_factory=dict)
    # At a real table: the pairs of enemies in contact, and what the players have said since anything last moved.
    contacts: list[tuple[str, str]] = field(default_factory=list)
    said: dict[str, bool] = field(default_factory=dict)

    def crew(self, seat: Seat) -> list[Model]:
        return [model for model in self.models.values() if model.seat == seat]

    def standing(self, seat: Seat) -> list[Model]:
        """The Conscious models of one side, apart from loose vehicles."""
        return [m for m in self.models.values() if m.seat == seat and m.wounds and m.place is _ON_TABLE and not m.inert]

    def present(self) -> list[Model]:
        return [model for model in self.models.values() if model.place is _ON_TABLE]

    def leader(self, seat: Seat) -> Model | None:
        return next((model for model in self.models.values() if model.seat == seat and model.leader), None)

    def carried(self, model: Model) -> list[Marker]:
        return [marker for marker in self.markers.values() if marker.carrier == model.id]

    def held(self, seat: Seat) -> list[Marker]:
        return [m for m in self.markers.values() if m.carrier and self.models[m.carrier].seat == seat]

    def ref(self, seat: Seat) -> Ref:
        return Ref(seat, self.sides[seat].name)
