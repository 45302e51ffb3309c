"""Skills, Leader abilities and Effect Cards as data. Distances are whole inches, as on a card."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from tablewright.content import read_data
from tablewright.engine.log import Fixed

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Words = Annotated[str, Meta(max_length=40)]
Amount = Annotated[int, Meta(ge=0, le=9)]
Change = Annotated[int, Meta(ge=-9, le=9)]
Inches = Annotated[int, Meta(ge=0, le=60)]
Sort: TypeAlias = Literal["skill", "leader", "card"]
Per: TypeAlias = Literal["earlier_shot", "packmate"]


class Fact(StrEnum):
    """What may be so of a test or an attack. `wounded` and `swimming` are about the model that has the effect."""

    SHOT = "shot"
    BLOW = "blow"
    DODGE = "dodge"
    LEAP = "leap"
    CLIMB = "climb"
    MOVEMENT = "movement"
    AGILITY = "agility"
    INTELLIGENCE = "intelligence"
    CHARGE = "charge"
    BY_LEAP = "by_leap"
    REACTION = "reaction"
    OPPOSED = "opposed"
    UNOPPOSED = "unopposed"
    LONG_RANGE = "long_range"
    KNOCKDOWN = "knockdown"
    AGAINST_BEAST = "against_beast"
    AGAINST_BURNING = "against_burning"
    WOUNDED = "wounded"
    SWIMMING = "swimming"


class Knack(StrEnum):
    """A departure from the rules that the sequence knows by name. The shipped skills' `help` says what each does."""

    IGNORE_COVER = "ignore_cover"
    IGNORE_SMOKE = "ignore_smoke"
    EVADE = "evade"
    SMOKE_ARMOUR = "smoke_armour"
    GRIEVOUS = "grievous"
    STEALTH = "stealth"
    RESTEALTH = "restealth"
    KINSHIP = "kinship"
    INANIMATE = "inanimate"
    COMMAND_BEASTS = "command_beasts"
    SLIP = "slip"
    COUNTERSTRIKE = "counterstrike"
    MOMENTUM = "momentum"
    SURE_KNOCKDOWN = "sure_knockdown"
    TRAMPLE = "trample"
    REGENERATE = "regenerate"
    LONGER_DODGE = "longer_dodge"
    DODGE_TO_COVER = "dodge_to_cover"
    SHOT_AFTER_DODGE = "shot_after_dodge"
    FOOTWORK_DAMAGE = "footwork_damage"
    BOOST = "boost"
    PASS_IS_NAILED = "pass_is_nailed"
    THROW = "throw"
    MOTIVATE = "motivate"
    SECOND_ORDER = "second_order"
    UNSEEN_ORDERS = "unseen_orders"
    STRIKE_FIRST = "strike_first"
    SWIM_FAST = "swim_fast"
    SUBMERGE = "submerge"
    PACK_CHARGE = "pack_charge"
    CHARGE_THROUGH = "charge_through"
    BLINK_MOVE = "blink_move"
    GRAPPLE = "grapple"
    CHAIN_ACTIVATION = "chain_activation"
    PACK_MOVE = "pack_move"
    ADVANCE_PARTY = "advance_party"
    REGROUP = "regroup"
    BORROW_AP = "borrow_ap"
    DIVE = "dive"


class Scope(Fixed, frozen=True):
    """The friends that an effect works for: those of the bearer's Faction, itself included, that pass every filter."""

    within: Inches | None = None
    any_faction: bool = False
    others: bool = False
    beasts: bool = False
    named: Words = ""
    having: Words = ""
    lacking: Words = ""
    needs_ap: bool = False


class Effect(Fixed, frozen=True, tag_field="does", tag=str.lower, kw_only=True):
    """It counts when all of `when` is so. Without a `scope` it works for its bearer alone."""

    when: tuple[Fact, ...] = ()
    scope: Scope | None = None

    @property
    def key(self) -> str:
        """What the rules look it up by."""
        return str(self.__struct_config__.tag)


class Reroll(Effect, frozen=True):
    die: Literal["attribute", "feat", "either", "armour"]
    count: Amount = 1


class Modifier(Effect, frozen=True):
    """To the model's own target number, or with `theirs` to that of an enemy who attacks it."""

    by: Change
    per: Per | None = None
    theirs: bool = False


class Armour(Effect, frozen=True):
    by: Change


class Speed(Effect, frozen=True):
    by: tuple[Change, Change]


class Cover(Effect, frozen=True):
    kind: Literal["hard", "soft"]


class Immunity(Effect, frozen=True):
    to: Literal["blind", "fire", "slow", "knockdown", "stun", "falling"]


class Arming(Effect, frozen=True):
    """Added to the model's attacks, or to those with a weapon whose name holds `weapon`."""

    damage: tuple[Change, Change] = (0, 0)
    per: Per | None = None
    pierce: Amount = 0
    sunder: Amount = 0
    fire: Amount = 0
    stun: Amount = 0
    slow: tuple[Amount, Amount] | None = None
    blind: bool = False
    choke: bool = False
    knockdown: bool = False
    token: Annotated[str, Meta(max_length=20)] = ""
    weapon: Words = ""


class Grant(Effect, frozen=True):
    role: Literal["leader", "medic", "scout", "mech"]


class Gear(Effect, frozen=True):
    """One more ranged weapon."""

    name: Name
    damage: tuple[Amount, Amount]
    range: tuple[Inches, Inches]
    template: Literal["small", "large"] | None = None
    deviate: Amount = 0
    stun: Amount = 0
    scarce: Amount = 0


class Splash(Effect, frozen=True):
    """An attack also strikes those `within` so far of the attacker, or with 0 those that it touched on its way."""

    damage: Amount
    within: Inches = 0
    always: bool = False
    friends: bool = False
    spares_target: bool = False
    push: Inches = 0


class Reaction(Effect, frozen=True):
    kind: Literal["free_shot", "return_fire", "free_dodge", "footwork", "ambush", "blink", "swap"]
    within: Inches = 0

    @property
    def key(self) -> str:
        return self.kind


class Rule(Effect, frozen=True):
    rule: Knack
    amount: Inches = 0
    named: Words = ""

    @property
    def key(self) -> str:
        return self.rule


Passing: TypeAlias = Reroll | Modifier | Armour | Speed | Cover | Immunity | Arming | Splash | Rule


class Choice(Effect, frozen=True):
    """Offered `at` a moment, for a price in `wounds`. Its `effects` then last until that sequence ends."""

    at: Literal["action", "attack", "defence", "movement"]
    effects: Annotated[tuple[Passing, ...], Meta(min_length=1, max_length=8)]
    label: Words = ""
    wounds: Amount = 0

    @property
    def key(self) -> str:
        return f"at_{self.at}"


class Budget(Fixed, frozen=True):
    """More points for building the crew, which can be spent `on` one thing only."""

    points: Annotated[int, Meta(ge=1, le=50)]
    on: Literal["beasts", "cards"]


_CHOSEN_RULES = (Knack.UNSEEN_ORDERS, Knack.REGROUP, Knack.BORROW_AP, Knack.DIVE, Knack.MOTIVATE, Knack.THROW)


class Ability(Fixed, frozen=True):
    """A skill, a Leader ability or an Effect Card. `uses` is per game, and 0 is no limit; a card has one use.

    `factions` and `leaders` say who may take a Leader ability. `unenforced` names what is left to the players.
    """

    name: Name
    sort: Sort = "skill"
    help: Annotated[str, Meta(max_length=300)] = ""
    effects: Annotated[tuple[Passing | Grant | Gear | Reaction | Choice, ...], Meta(max_length=8)] = ()
    aliases: tuple[Name, ...] = ()
    points: Annotated[int, Meta(ge=0, le=50)] = 0
    uses: Amount = 0
    lost_on_blunder: bool = False
    factions: tuple[Name, ...] = ()
    leaders: tuple[Name, ...] = ()
    budget: Budget | None = None
    unenforced: Annotated[str, Meta(max_length=80)] = ""

    def __post_init__(self) -> None:
        for effect in self.effects if self.limit else ():
            chosen = isinstance(effect, Choice | Reaction) or effect.key in _CHOSEN_RULES
            if not chosen and not (isinstance(effect, Reroll) and effect.die != "armour"):
                raise ValueError(f"{self.name} can be used up, so its `{effect.key}` effect must be inside a `choice`")

    @property
    def limit(self) -> int:
        return 1 if self.sort == "card" else self.uses


class _Library(Fixed, frozen=True):
    abilities: tuple[Ability, ...]


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


@cache
def library() -> tuple[Ability, ...]:
    """Tablewright's records for the game's published skills and cards."""
    return tuple(a for name in ("skills", "cards") for a in read_data(__name__, f"{name}.toml", _Library).abilities)


def _by_name(abilities: Iterable[Ability]) -> dict[tuple[Sort, str], Ability]:
    return {(one.sort, plain(name)): one for one in abilities for name in (*one.aliases, one.name)}


@cache
def _shipped() -> dict[tuple[Sort, str], Ability]:
    return _by_name(library())


def bind(name: str, sort: Sort = "skill", own: Iterable[Ability] = ()) -> Ability | None:
    """The record for a name or an alias. A crew's `own` records come before Tablewright's."""
    key = sort, plain(name)
    return _by_name(own).get(key) or _shipped().get(key)
