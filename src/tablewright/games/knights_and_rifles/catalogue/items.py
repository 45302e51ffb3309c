"""Things that a character can own. Distances are in metres."""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from tablewright.games.knights_and_rifles.catalogue.keywords import Keywords, read_keywords
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.rows import Amount, Count, Figure, Load, Measure, Row, Word


class Feature(StrEnum):
    """What the footnotes say of an item."""

    FIXED_IN_PLACE = "fixed in place"  # it has no Load and cannot be carried
    LEAST_LOAD = "least load"  # it may be made heavier
    # Clothes, camps and ropes
    NEVER_SUITABLE = "never suitable"
    HAS_ACCESSORIES = "has accessories"  # five, each worth Expense − 2
    INCONVENIENT = "inconvenient"
    RECYCLES_WATER = "recycles water"
    SEALED_SHELTER = "sealed shelter"
    HEMP_ROPE = "hemp rope"
    SYNTH_ROPE = "synth rope"
    # Lights and traps
    OPEN_FLAME = "open flame"
    BEAM = "beam"
    ENTANGLING = "entangling"
    USES_UP_A_ROPE = "uses up a rope"
    USES_UP_TEN_SPEARS = "uses up ten spears"
    # Sensors
    CLOSE_UP_ONLY = "close up only"  # within 10 cm
    HELD_IN_ONE_HAND = "held in one hand"
    HELD_IN_BOTH_HANDS = "held in both hands"  # and standing still
    SCOPE = "scope"
    CRUDE_SCOPE = "crude scope"  # 1 less to aim
    FINE_SCOPE = "fine scope"  # 1 more
    EXTRA_SENSITIVE_VISION = "extra sensitive vision"
    WIDE_SPECTRUM_VISION = "wide spectrum vision"
    STABILIZED = "stabilized"
    FEELS_THE_WAY = "feels the way"
    READS_MARKERS = "reads markers"
    CORRECTS_NEAR_SIGHT = "corrects near sight"
    CORRECTS_BLINDNESS = "corrects blindness"
    ADDS_SIZE_TO_DEPTH = "adds size to depth"
    # Radios and computers
    INTERCEPTS = "intercepts"
    QUANTUM = "quantum"
    NEEDS_NO_SOFTWARE = "needs no software"
    ONE_FIXED_PROGRAM = "one fixed program"
    REPROGRAMMED_BY_ASSEMBLING = "reprogrammed by assembling"
    ONE_PROGRAM_AT_A_TIME = "one program at a time"
    NO_CABLE = "no cable"
    # Arts and medicine
    WRITTEN = "written"  # its materials cost 4, or nothing from the steam era
    BUILT_IN = "built in"  # to a vehicle or a building
    TREATS_THE_MIND = "treats the mind"
    REVERSES_AGE = "reverses age"
    # Protection
    HARD_HELMET = "hard helmet"
    RESISTS_DESTRUCTIVE_AIR = "resists destructive air"
    ADDS_ONE_SIZE = "adds one size"
    AS_ITS_SUIT = "as its suit"  # a helmet with the period and Resistance of its armour
    FAILS_IN_FIRE = "fails in fire"
    FAILS_IN_THIN_AIR = "fails in thin air"  # and in air that cannot be breathed
    NOT_FLAMMABLE = "not flammable"
    STOPS_FALLOUT = "stops fallout"
    # Weapons
    CRAFTS_AND_REPAIRS = "crafts and repairs"
    MOUNTS_ON_A_GUN = "mounts on a gun"
    RETURNS_ON_A_MISS = "returns on a miss"
    AS_MELEE_WEAPON = "as melee weapon"  # thrown with the Impact and Damage that it has in the hand
    CAN_BE_SAWN_OFF = "can be sawn off"
    TAKES_RIFLE_CHARGES = "takes rifle charges"
    MAY_BE_PERMEATING = "may be permeating"
    SUPPORT_WEAPON = "support weapon"
    INCLUDES_TRIPOD = "includes tripod"
    MAY_USE_TRIPOD = "may use tripod"
    EXPLOSION_ONLY = "explosion only"
    EXTRA_BURNING = "extra burning"
    SILENCED = "silenced"
    STUN_SETTING = "stun setting"
    FLASH = "flash"
    SMOKE = "smoke"
    IRRITANT = "irritant"
    ACCELERATES = "accelerates"  # the missile's speed is its Acceleration


class Use(StrEnum):
    """What gear is for, which decides the tasks that its Grade helps."""

    OTHER = "other"
    AMMUNITION = "ammunition"
    PARTS = "parts"
    CLOTHING = "clothing"
    CAMPING = "camping"
    CLIMBING = "climbing"
    LIGHT = "light"
    PARACHUTE = "parachute"
    PROVISIONS = "provisions"
    TRAP = "trap"
    WATER = "water"
    PURIFIER = "purifier"
    OPTICAL_SENSOR = "optical sensor"
    OPTICAL_AID = "optical aid"
    METAL_DETECTOR = "metal detector"
    RADIATION_DETECTOR = "radiation detector"
    DIRECTION_FINDER = "direction finder"
    LIBRARY = "library"
    COMMUNICATION = "communication"
    COMPUTER = "computer"
    SOFTWARE = "software"
    ART = "art"
    SURVEILLANCE = "surveillance"
    REMEDY = "remedy"
    DIAGNOSIS = "diagnosis"
    FIRST_AID = "first aid"
    SURGERY = "surgery"
    INTENSIVE_CARE = "intensive care"
    TOOLKIT = "toolkit"
    ENVIRONMENT = "environment"
    FORCE_FIELD = "force field"
    BEACON = "beacon"
    CHARM = "charm"
    PORTENT = "portent"
    MARKER = "marker"
    # The book gives no table for these.
    MAP = "map"
    FARM = "farm"
    SWIMMING = "swimming"
    NET = "net"
    INSTRUMENT = "instrument"
    BROADCASTING = "broadcasting"
    TORTURE = "torture"


class Ammo(StrEnum):
    ARROW = "arrow"
    BALL = "ball"
    BATTERY_PACK = "battery pack"
    BELT = "belt"
    BOLT = "bolt"
    BULLET = "bullet"
    FUEL = "fuel"
    GRENADE = "grenade"
    MAGAZINE = "magazine"
    MELEE = "melee"
    MISSILE = "missile"
    SHELL = "shell"
    SHOT = "shot"
    STONE = "stone"
    THROWN = "thrown"
    POWER = "power"  # never runs out
    TORPEDO = "torpedo"


class Temperature(StrEnum):
    ABYSMAL = "abysmal"
    FRIGID = "frigid"
    FREEZING = "freezing"
    COLD = "cold"
    COOL = "cool"
    BALMY = "balmy"
    WARM = "warm"
    HOT = "hot"
    SEARING = "searing"
    BLAZING = "blazing"
    INFERNAL = "infernal"


class Item(Row, frozen=True, kw_only=True, tag_field="record", tag=str.lower):
    """`like` is the id of the entry that this one is a variant of."""

    period: Period = Period.EARLY_FORAGING
    load: Load = 0
    expense: Amount = 0
    material: Word = ""
    features: tuple[Feature, ...] = ()
    like: Word = ""


class _WithKeywords(Item, frozen=True, kw_only=True):
    keywords: Annotated[tuple[Word, ...], Meta(max_length=20)] = ()

    def __post_init__(self) -> None:
        read_keywords(self.keywords)

    @property
    def has(self) -> Keywords:
        """The keywords, typed: `weapon.has.edged`, `weapon.has.auto`."""
        return read_keywords(self.keywords)


class Weapon(_WithKeywords, frozen=True, kw_only=True):
    """Also shields, explosives, vehicles' weapons and other ways to attack with a weapon."""

    impact: Figure = 0
    damage: Figure = 0
    accuracy: Figure = 0
    deflection: Figure = 0
    adds_valor: bool = False  # to Impact and Damage
    two_hands: tuple[Literal["impact", "damage", "accuracy", "deflection"], ...] = ()  # what a second hand improves
    two_hands_bonus: Figure = 1
    range: Count = 0
    range_per_valor: Count = 0
    range_turns: Count = 0
    ammo: Amount = 0  # turns of fire
    ammunition: Ammo | None = None
    blast_impact: Amount = 0
    blast_radius: Count = 0
    radiation: Count = 0
    bane: Word = ""  # the sort of monster against which it has these two bonuses
    bane_impact: Amount = 0
    bane_damage: Amount = 0

    @property
    def ranged(self) -> bool:
        return bool(self.range or self.range_per_valor or self.range_turns)

    @property
    def energy(self) -> bool:
        return self.has.energy or self.ammunition is Ammo.BATTERY_PACK

    @property
    def reach(self) -> tuple[int, int]:
        """In melee, from the first distance to just under the second."""
        has = self.has
        return (5, 7) if has.long_polearm else (3, 5) if has.polearm else (0, 5) if has.optional_polearm else (0, 3)

    def range_for(self, valor: int) -> int:
        return self.range + self.range_per_valor * valor


class Armour(_WithKeywords, frozen=True, kw_only=True):
    """Suits and helmets."""

    resistance: Amount = 0


class Gear(Item, frozen=True, kw_only=True):
    """`also` gives the Grade at which it serves other uses."""

    use: Use = Use.OTHER
    grade: Figure = 0
    also: dict[Use, Figure] = field(default_factory=dict)
    expertise: Word = ""
    temperatures: tuple[Temperature, ...] = ()
    rope: Count = 0
    range: Count = 0
    signal: Literal["", "line of sight", "cell", "wi-fi", "orbit"] = ""
    hours: Count = 0  # of light or air; or of wear, before it harms the eyes
    days: Count = 0  # for one person
    keeps_months: Count = 0
    uses: Count = 0
    depth: Measure = 0
    camouflage: Figure = 0
    sense: Figure = 0
    stealth: Figure = 0
    spirit: Amount = 0  # when it works by itself
    expense_from_defense: Figure | None = None  # a remedy costs the ailment's Defense and this
    serves: Word = ""  # the task of a program, the ailment of a remedy, the weapon of a reload, a library's subject
    complexity: Amount = 0
    security: Amount = 0
    people: Amount = 1
    stamina: Count = 0
    critical: Amount = 0
    armor: Amount = 0


AnyItem: TypeAlias = Weapon | Armour | Gear
