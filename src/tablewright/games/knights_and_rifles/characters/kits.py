"""What somebody's gear brings to their sheet."""

from functools import cache

import msgspec

from tablewright.games.knights_and_rifles.catalogue.items import Armour, Feature, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.keywords import Keywords, read_keywords
from tablewright.games.knights_and_rifles.catalogue.measures import stacked
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.state import (
    Carried,
    Held,
    Place,
    Source,
)

_OF_HULLS = ("spaced", "dynamic", "reactive")
_VISION = {
    Feature.EXTRA_SENSITIVE_VISION: "extra-sensitive-vision",
    Feature.WIDE_SPECTRUM_VISION: "wide-spectrum-vision",
}


@cache
def keyword_facts(has: Keywords) -> dict[str, int]:
    return {name: int(value or 0) for name, value in msgspec.structs.asdict(has).items()}


class Kit:
    """`loads` are those of each thing borne, `grades` the best Grade for each use, and `granted` what things confer."""

    def __init__(self, gear: tuple[Carried, ...], keywords: tuple[str, ...]) -> None:
        self.values: dict[str, int] = {}
        self.grades: dict[str, int] = {}
        self.loads: list[float] = []
        values = self.values
        self.suit: Armour | None = None
        self.helmet: Armour | None = None
        self.hands = [each for each in gear if each.place is Place.WIELDED]
        self.stowed = [each for each in gear if each.place in (Place.PACKED, Place.WORN)]
        self.granted: list[Held] = []
        features: set[Feature] = set()
        for each in gear:
            if each.place is Place.ELSEWHERE:
                continue
            item = each.item
            self.loads.append(stacked(item.load, 0, each.count)[0])
            self.granted += each.grants
            if isinstance(item, Armour):
                if each.place is not Place.WORN:
                    self.loads.append(item.kind is RowKind.ARMOUR)
                elif item.kind is RowKind.HELMET:
                    self.helmet = item
                else:
                    self.suit = item
            elif isinstance(item, Weapon):
                self._grade("tool", item.has.tool or None)
            elif item.use is not Use.CLOTHING or each.place is Place.WORN:
                features.update(item.features)
                self._note_gear(item, each)
        hide = tuple(word for word in keywords if word not in _OF_HULLS) if keywords else ("soft",)
        self.cover = self.suit.has if self.suit is not None else read_keywords(hide)
        # A helmet of its own takes the place of the one that comes with the suit.
        self.own_helmet = self.helmet if self.helmet and Feature.AS_ITS_SUIT not in self.helmet.features else None
        self.head_cover = self.own_helmet.has if self.own_helmet is not None else self.cover
        if self.cover.powered:
            self.granted.append(Held("super-strong", levels=self.cover.powered, source=Source.FREE))
        self.granted += [
            Held(key, source=Source.FREE) for mark, key in _VISION.items() if mark in features or self.cover.powered
        ]
        if Feature.NOT_FLAMMABLE in features:
            values["immune.burning"] = 1
        held = [each.item for each in self.hands]
        shields = [item for item in held if isinstance(item, Weapon) and item.kind is RowKind.SHIELD]
        values |= {name: keyword_facts(self.cover)[name] for name in ("soft", "fabric", "full", "composite")}
        values |= {word: int(word in keywords) for word in _OF_HULLS}
        values |= {
            "unarmored": self.suit is None,
            "shielded": bool(shields),
            "shield_number": max((item.has.shield for item in shields), default=0),
            "heavy_shield": any(item.has.heavy_shield for item in shields),
            "inconvenient": Feature.INCONVENIENT in features,
            "scope": Feature.SCOPE in features,
            "glasses": Feature.CORRECTS_NEAR_SIGHT in features,
            "sight_restored": Feature.CORRECTS_BLINDNESS in features,
            "charm": "charm" in self.grades,
            "sensor": "optical sensor" in self.grades,
        }

    def _note_gear(self, item: Gear, each: Carried) -> None:
        if Feature.NEVER_SUITABLE not in item.features and Feature.CLOSE_UP_ONLY not in item.features:
            self._grade(item.use, item.grade)
        for use, grade in item.also.items():
            self._grade(use, grade)
        if item.use is Use.TOOLKIT:
            self._grade("tool", item.grade)
        if Feature.CORRECTS_NEAR_SIGHT in item.features and "lenses" in item.id:
            self.values["can.lens_hours"] = item.hours

    def _grade(self, use: str, grade: int | None) -> None:
        if grade is not None:
            self.grades[str(use)] = max(grade, self.grades.get(use, grade))
