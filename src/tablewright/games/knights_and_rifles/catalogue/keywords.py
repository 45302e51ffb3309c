"""The keywords of weapons and armour, from the way they are written: `auto 3 (-1)`, `sealed (6h)`."""

import re
from functools import lru_cache
from typing import Any

from tablewright.engine.log import Fixed
from tablewright.engine.refusals import shown


class Keywords(Fixed, frozen=True):
    """What one keyword implies is filled in: fabric is soft, a heavy shield is a shield, and so on."""

    # Armour
    composite: bool = False
    fabric: bool = False
    full: bool = False
    partial: bool = False
    powered: int = 0  # levels of Super Strong
    pressurized: bool = False
    sealed: int = 0  # hours
    soft: bool = False
    # Melee
    edged: bool = False
    energy: bool = False
    heavy_shield: bool = False
    light: bool = False
    long_polearm: bool = False
    marching: int = 0  # Grade
    optional_polearm: bool = False
    padded: bool = False
    pointed: bool = False
    polearm: bool = False
    shield: int = 0  # the penalty to disable it
    small: bool = False
    smashing: bool = False
    tool: int = 0  # Grade
    two_handed: bool = False
    # Ranged
    auto: int = 1  # attacks in a turn
    auto_modifier: int = 0  # to each, if more than one is made
    canister: bool = False
    canister_modifier: int = 0
    chain: bool = False
    destroyer: bool = False
    heat: bool = False
    heat_plus: bool = False
    incinerating: bool = False
    indirect: bool = False
    missile: int = 0  # Sluggishness
    missile_speed: int = 0  # metres a turn
    permeating: bool = False
    reload: int | None = None  # turns, where the ammunition's own time does not apply
    set_up: bool = False
    shotgun: bool = False
    stabilized: bool = False
    tangling: bool = False
    torpedo: int = 0  # metres a turn


_PLAIN = (
    *("composite", "fabric", "full", "partial", "pressurized", "soft", "edged", "energy", "light", "long polearm"),
    *("optional polearm", "padded", "pointed", "polearm", "small", "smashing", "two-handed", "canister", "chain"),
    *("destroyer", "heat", "incinerating", "indirect", "permeating", "set-up", "shotgun", "stabilized", "tangling"),
)
_NUMBERED = ("powered", "marching", "shield", "heavy shield", "tool", "reload", "torpedo")
_EXAMPLES = {"auto": "auto 3 (-1)", "missile": "missile 8 (1,000)", "sealed": "sealed (6h)"} | {
    word: f"{word} 2" for word in _NUMBERED
}
_FIELDS = {word: re.sub("[ -]", "_", word) for word in _PLAIN}
_SPELLINGS = {
    "two handed": "two-handed",
    "2h": "two-handed",
    "set up": "set-up",
    "setup": "set-up",
    "pressurised": "pressurized",
    "stabilised": "stabilized",
}


def split_keywords(text: str) -> tuple[str, ...]:
    """A list as people write it, with commas or semicolons, in the spelling that the catalogue uses."""
    tidy = (" ".join(word.lower().replace("−", "-").replace("–", "-").split()) for word in _listed(text))
    return tuple(_SPELLINGS.get(word, word) for word in tidy if word)


def _listed(text: str) -> list[str]:
    return re.split(r"[;\n]|(?<!\d),|,(?!\d{3})", text)


def _read(word: str) -> dict[str, Any]:
    if word in _FIELDS:
        return {_FIELDS[word]: True}
    if word == "heat+":
        return {"heat": True, "heat_plus": True}
    if (found := re.fullmatch(r"([a-z ]+?) ?([0-9]{1,4})", word)) and found[1] in _NUMBERED:
        if found[1] == "heavy shield":
            return {"heavy_shield": True, "shield": int(found[2])}
        return {found[1]: int(found[2])}
    if found := re.fullmatch(r"auto ?([1-9][0-9]?) ?\(([+-]?[0-9]{1,2})\)", word):
        return {"auto": int(found[1]), "auto_modifier": int(found[2])}
    if found := re.fullmatch(r"canister ?\(?(-[0-9])\)?", word):
        return {"canister": True, "canister_modifier": int(found[1])}
    if found := re.fullmatch(r"missile ?([1-9][0-9]?) ?\(([1-9][0-9,]{0,7})\)", word):
        return {"missile": int(found[1]), "missile_speed": int(found[2].replace(",", ""))}
    if found := re.fullmatch(r"sealed ?\(([1-9][0-9]{0,3}) ?(h|hours?|d|days?)\)", word):
        return {"sealed": int(found[1]) * (24 if found[2][0] == "d" else 1)}
    for start, example in _EXAMPLES.items():
        if word.startswith(start):
            raise ValueError(f"the keyword {shown(word)} should look like {example!r}")
    raise ValueError(f"there is no keyword {shown(word)}")


@lru_cache(maxsize=1024)
def read_keywords(words: tuple[str, ...]) -> Keywords:
    found: dict[str, Any] = {}
    for word in words:
        found |= _read(word)
    if found.get("fabric"):
        found["soft"] = True
    if found.get("sealed") and found.get("powered"):
        found["pressurized"] = True
    if found.get("sealed") or found.get("pressurized"):
        found["full"] = True
    return Keywords(**found)
