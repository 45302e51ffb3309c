"""What an import gives: models to build crews from, and a report."""

from typing import Literal

import msgspec
from msgspec import field

from tablewright.engine.log import Record
from tablewright.engine.refusals import Unreadable
from tablewright.games.drowned_earth.abilities import Ability
from tablewright.games.drowned_earth.profiles import Profile, Weapon


class Remark(Record):
    """A `doubt` is for the user to settle. What is `unknown` has no effect in play."""

    kind: Literal["repair", "doubt", "unknown"]
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}"


class Report(list[Remark]):
    def add(self, kind: Literal["repair", "doubt", "unknown"], subject: str, text: str) -> None:
        if (remark := Remark(kind, subject, text)) not in self:
            self.append(remark)


class Listing(Record):
    """A model, and the `factions` whose crews may take it. `written` keeps the file's own words.

    It cannot be played while any figure is `missing`. `swapped` says that Agility and Marksmanship were exchanged.
    """

    id: str
    profile: Profile
    factions: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    swapped: bool = False
    written: dict[str, str] = field(default_factory=dict)


class Collection(Record):
    """`abilities` has a record for each skill and card met, and `texts` the files' own words for them."""

    format: Literal[1]
    models: list[Listing] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    report: list[Remark] = field(default_factory=list)


def read_collection(text: str | None) -> Collection | None:
    try:
        return msgspec.json.decode(text, type=Collection) if text else None
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"The models imported earlier cannot be read: {error}.") from error
