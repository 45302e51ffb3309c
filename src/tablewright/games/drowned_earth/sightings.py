"""What the players at a real table say of a shot: its range band, and the target's cover."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tablewright.engine.questions import Flag, OneOf, Question, labelled
from tablewright.games.drowned_earth.profiles import Weapon
from tablewright.games.drowned_earth.state import Battle
from tablewright.games.drowned_earth.terrain import Sight

_COVER = {"open": "None", "soft": "Soft", "hard": "Hard", "both": "Both"}


class Sighting(NamedTuple):
    far: bool
    sight: Sight


def sighting(range: str | None = None, cover: str | None = None, smoke: bool = False) -> Sighting:
    hard, soft = "terrain" * (cover in ("hard", "both")), "terrain" * (cover in ("soft", "both"))
    return Sighting(range == "far", Sight(True, hard, soft, smoke))


def sighting_fields(battle: Battle, weapons: Sequence[Weapon]) -> dict[str, Question[Any]]:
    fields: dict[str, Question[Any]] = {}
    ranges = {weapon.range for weapon in weapons if weapon.range}
    if any(near < far for near, far in ranges):
        (near, far), *others = ranges
        bands = ("Pass range", "Nailed It range") if others else (f"Within {near}″", f"{near}″ to {far}″")
        fields["range"] = OneOf("Range", labelled({"near": bands[0], "far": bands[1]}), True, initial="near")
    if any(weapon.ranged and not weapon.template for weapon in weapons):
        fields["cover"] = OneOf("The target's cover", labelled(_COVER), True, initial="open")
        if battle.clouds:
            fields["smoke"] = Flag("Through Smoke")
    return fields
