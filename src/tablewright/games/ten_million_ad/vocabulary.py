"""The game's own words: stats, moves, damage lines and tags."""

from enum import StrEnum
from functools import cached_property

SIZES = {1: "Small", 2: "Medium", 3: "Large", 4: "Huge"}


class Word(StrEnum):
    @cached_property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Stat(Word):
    SAVAGE = "savage"
    CUNNING = "cunning"
    GREGARIOUS = "gregarious"
    WISE = "wise"


class Deed(Word):
    """A player move that is rolled."""

    ASSAULT = "assault"
    COVERT = "covert"
    SABOTAGE = "sabotage"
    REPAIR = "repair"
    TECHNOLOGY = "technology"
    SOURCE = "source"
    SURVEY = "survey"
    STUDY = "study"
    DEMAND = "demand"
    DANGER = "danger"
    HELP = "help"


# On Python 3.11 looking a member up in its enum is slow, and these are needed at most steps.
ASSAULT, HELP = Deed.ASSAULT, Deed.HELP


class Result(Word):
    MISS = "miss"
    WEAK = "weak_hit"
    STRONG = "strong_hit"


class Line(Word):
    SCRATCH = "scratch"
    DAZED = "dazed"
    SHAKEN = "shaken"
    LIMPING = "limping"
    BLEEDING = "bleeding"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


class UnitLine(Word):
    SHAKEN = "shaken"
    DISORGANISED = "disorganised"
    BLOODIED = "bloodied"
    WALKING_WOUNDED = "walking_wounded"
    ROUTED = "routed"
    ANNIHILATED = "annihilated"


class Range(Word):
    TOUCH = "touch"
    CLOSE = "close"
    FAR = "far"


class Tag(Word):
    """Of a weapon."""

    VOLLEY = "volley"
    BARRAGE = "barrage"
    DEADLY = "deadly"
    WEAK = "weak"
    SLOW = "slow"


class UnitTag(Word):
    ARMOUR = "armour"
    TOUGH = "tough"
    MOBILE = "mobile"
    CUMBERSOME = "cumbersome"


class Effect(Word):
    STAT = "stat"
    TRUST = "trust"
    DIE = "die"
    DEADLY = "deadly"
    TOUGH = "tough"
    SCRATCH = "scratch"
    ABILITY = "ability"


class Stage(Word):
    WORLD = "world"
    CHARACTERS = "characters"
    TRUST = "trust"
    POLITICS = "politics"
    RELATIONS = "relations"
    PLAY = "play"


class Due(Word):
    """The kinds of thing that a seat can owe."""

    WORLD = "world"
    CHARACTER = "character"
    TRAIT = "trait"
    CONSENT = "consent"
    LEADER = "leader"
    BOND = "bond"
    SIZE_UP = "size_up"
    POLITICS = "politics"
    LORE = "lore"
    RELATION = "relation"
    CAMPAIGN = "campaign"
    JUDGE = "judge"
    PICK = "pick"
    ANSWER = "answer"
    MC_MOVE = "mc_move"
    MARK = "mark"
    MARK_UNIT = "mark_unit"
    STRAIN = "strain"
    TREAT = "treat"
    HEAL = "heal"
    FAVOUR = "favour"
    RELOAD = "reload"
    PAUSE = "pause"
    REFRESH = "refresh"
    DISCLOSE = "disclose"
    NOTICE = "notice"
