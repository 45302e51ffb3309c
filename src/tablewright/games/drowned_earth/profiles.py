"""What is printed on a model's card. Distances here are whole inches, as on the card."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from tablewright.engine.log import Record
from tablewright.games.drowned_earth.abilities import Ability

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Score = Annotated[int, Meta(ge=1, le=9)]
Figure = Annotated[int, Meta(ge=0, le=9)]
Inches = Annotated[int, Meta(ge=0, le=60)]


class Type(StrEnum):
    CHARACTER = "character"
    TROOP = "troop"
    CAVALRY = "cavalry"
    BEAST = "beast"


class Role(StrEnum):
    LEADER = "leader"
    MEDIC = "medic"
    SCOUT = "scout"
    MECH = "mech"
    TOUGH = "tough"


class Attribute(StrEnum):
    CC = "cc"
    AGILITY = "agility"
    MARKSMANSHIP = "marksmanship"
    INTELLIGENCE = "intelligence"

    @property
    def label(self) -> str:
        return "Close Combat" if self == "cc" else self.title()


class Template(StrEnum):
    SMALL = "small"
    LARGE = "large"
    TEARDROP = "teardrop"


class Weapon(Record):
    """One with neither `range` nor `template` is for close combat. Each other field is the property of that name."""

    name: Name
    damage: tuple[Figure, Figure]
    range: tuple[Inches, Inches] | None = None
    template: Template | None = None
    armour: Figure = 0
    blind: bool = False
    choke: bool = False
    deviate: Figure = 0
    finite: bool = False
    fire: Figure = 0
    knockdown: bool = False
    natural: bool = False
    pierce: Figure = 0
    primitive: bool = False
    reach: Figure = 0
    scarce: Figure = 0
    slow: tuple[Figure, Figure] | None = None
    smoke: bool = False
    sneaky: Figure = 0
    spray: bool = False
    stun: Figure = 0
    sunder: Figure = 0
    # Properties that nothing defines, such as Venom(1). A hit leaves a token of that name for the players.
    tokens: Annotated[tuple[Annotated[str, Meta(max_length=20)], ...], Meta(max_length=4)] = ()

    @property
    def ranged(self) -> bool:
        return self.range is not None or self.template is not None

    @property
    def clouds(self) -> bool:
        return self.smoke or self.choke

    @property
    def harmful(self) -> bool:
        return any(self.damage) or bool(self.fire)

    @property
    def properties(self) -> list[str]:
        """As a card would print them."""
        printed = []
        for name in self.__struct_fields__[3:-1]:
            if value := getattr(self, name):
                figure = "/".join(map(str, value)) if isinstance(value, tuple) else str(value).title()
                printed.append(name.title() + ("" if value is True else f"({figure})"))
        return [*printed, *(f"{token} (not enforced)" for token in self.tokens)]


REVEAL = Weapon("Reveal", (0, 0), (8, 14))


class Profile(Record):
    """`ap` is the gain each Turn and the most held. An attribute that is left out cannot be tested.

    Cavalry has a `rider` and a `mount`, each half's card once they part. A mount's Wounds, Toughness and Armour
    may differ while it is `ridden`. `version_of` names the person of whom only one version may be in a crew. A model
    costs less beside its `captain`, and can be taken only beside the one that it `needs`.
    """

    name: Name
    ap: tuple[Figure, Score]
    speed: tuple[Inches, Inches]
    wounds: Annotated[int, Meta(ge=1, le=20)]
    toughness: Figure
    type: Type = Type.CHARACTER
    role: Role | None = None
    faction: str = ""
    frequency: Annotated[int, Meta(ge=1, le=15)] = 1
    points: Annotated[int, Meta(ge=0, le=200)] = 0
    size: Literal["A", "B", "C", "D", "E"] = "A"
    cc: Score | None = None
    agility: Score | None = None
    marksmanship: Score | None = None
    intelligence: Score | None = None
    armour: Figure = 0
    stealth: bool = False
    skills: Annotated[tuple[Name, ...], Meta(max_length=12)] = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=8)] = ()
    version_of: str = ""
    captain: str = ""
    needs: str = ""
    rider: "Profile | None" = None
    mount: "Profile | None" = None
    ridden: tuple[Annotated[int, Meta(ge=1, le=20)], Figure, Figure] | None = None

    def score(self, attribute: Attribute) -> int | None:
        value: int | None = getattr(self, attribute)
        return value


class Crew(Record):
    """`points` is the size of game that it is built for. A model without a Faction has the crew's."""

    name: Name
    faction: Name
    models: Annotated[list[Profile], Meta(max_length=30)]
    points: Annotated[int, Meta(ge=1, le=500)] = 100
    about: Annotated[str, Meta(max_length=300)] = ""
    leader_ability: Annotated[str, Meta(max_length=40)] = ""
    cards: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()
    # Skills and cards of its own.
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=60)] = ()
