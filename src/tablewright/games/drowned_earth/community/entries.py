"""One BattleScribe entry or roster selection, as a model's card."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

import msgspec

from tablewright.engine.refusals import Illegal, shown
from tablewright.games.drowned_earth.community import figures
from tablewright.games.drowned_earth.community.collection import Listing, Report
from tablewright.games.drowned_earth.community.spelling import key, nearest, tidy
from tablewright.games.drowned_earth.profiles import Profile, Role, Type, Weapon

Index = Mapping[str, Element]
_IDS = {
    "e5fe": "cc", "049c": "marksmanship", "7d44": "agility", "ccc1": "intelligence", "6454": "toughness",
    "ffb5": "armour", "dd84": "ap", "dd97": "speed", "c433": "wounds", "e0bc": "frequency", "a564": "size",
}  # fmt: skip
_NAMES = {
    "Close Combat": "cc", "CC": "cc", "Marksmanship": "marksmanship", "Agility": "agility",
    "Intelligence": "intelligence", "Toughness": "toughness", "Armour": "armour", "AP": "ap", "Speed": "speed",
    "Wounds": "wounds", "Frequency": "frequency", "Line of Sight Template": "size", "LoS": "size", "Weapon": "weapon",
    "Rng": "range", "Range": "range", "Dmg": "damage", "Damage": "damage", "Special": "special",
}  # fmt: skip
LABELS = {field: label for label, field in reversed(_NAMES.items())}
ATTRIBUTES = ("cc", "agility", "marksmanship", "intelligence")
# The least and the most of each plain figure.
RANGES = {"wounds": (1, 20), "toughness": (0, 9), "armour": (0, 9), "frequency": (1, 15)}
FORMS = {"ap": "like 2[4]", "speed": "like 4/6", "size": "A to E"} | {
    n: "{} to {}".format(*r) for n, r in RANGES.items()
}


def name_of(element: Element) -> str:
    return tidy(element.get("name"))


def linked(entry: Element, index: Index, own: str, links: str) -> Iterator[Element]:
    """Its own children of one tag, and those that it links to."""
    yield from entry.iterfind(f"{own}s/{own}")
    for link in entry.iterfind(f"{links}s/{links}"):
        if (target := index.get(link.get("targetId", ""))) is not None and target.tag == own:
            yield target


def characteristics(profile: Element) -> dict[str, str]:
    """By the field that each fills. Version 2.01 keeps the text in an attribute."""
    found = {}
    for one in profile.iter("characteristic"):
        type_id = one.get("typeId") or one.get("characteristicTypeId") or ""
        field = _IDS.get(type_id[:4]) or _NAMES.get(nearest(name_of(one), _NAMES) or "") or name_of(one)
        found[field] = one.text or one.get("value") or ""
    return found


def profiles(entry: Element, index: Index) -> list[dict[str, str]]:
    return [characteristics(profile) for profile in linked(entry, index, "profile", "infoLink")]


def has_stats(entry: Element, index: Index) -> bool:
    return any("ap" in profile and "speed" in profile for profile in profiles(entry, index))


def categories(entry: Element, index: Index) -> set[str]:
    links = [*entry.iterfind("categoryLinks/categoryLink"), *entry.iterfind("categories/category")]
    return {key(name_of(index.get(link.get("targetId", ""), link))).removesuffix("s") for link in links}


def points(entry: Element, type_id: str = "") -> float:
    """Its cost of one type, or else the one that is called points."""
    costs = entry.findall("costs/cost")
    wanted = [c for c in costs if type_id and type_id in (c.get("typeId"), c.get("costTypeId"))]
    wanted = wanted or [c for c in costs if key(c.get("name")) in ("points", "pts", "punkte")]
    try:
        return min(10**6, max(-(10**6), float(wanted[0].get("value", "0").replace(",", ".")))) if wanted else 0
    except ValueError:
        return 0


def weapons(entry: Element, index: Index, report: Report) -> list[Weapon]:
    found: list[Weapon] = []
    for row in (row for row in profiles(entry, index) if "weapon" in row or "damage" in row):
        subject = f"{name_of(entry)}, {tidy(row.get('weapon'))}"
        notes = partial(report.add, "repair", subject), partial(report.add, "unknown", subject)
        try:
            name, range, damage, special = (row.get(field, "") for field in ("weapon", "range", "damage", "special"))
            made = figures.weapon(name, range, damage, special, *notes)
        except Illegal as refusal:
            report.add("unknown", subject, f"left out. {refusal.message}")
            continue
        if any(other.name == made.name for other in found):
            made = msgspec.structs.replace(made, name=f"{made.name[:30]} ({'ranged' if made.ranged else 'close'})")
        found += [made] * all(other.name != made.name for other in found)
    return found[:8]


def stats(name: str, written: dict[str, str], report: Report, vehicle: bool) -> tuple[dict[str, Any], list[str]]:
    """The figures, with stand-ins for those that cannot be read, and the names of those."""
    card: dict[str, Any] = {}
    for field in ATTRIBUTES:
        if not figures.absent(written.get(field)):
            card[field] = figures.number(written[field], 1, 9)
    for field, (least, most) in RANGES.items():
        blank = figures.absent(written.get(field)) and (field in ("armour", "frequency") or (vehicle and not least))
        if blank and not vehicle and not tidy(written.get(field)):
            report.add("repair", name, f"its {LABELS[field]} is empty, and read as {least}")
        card[field] = least if blank else figures.number(written.get(field), least, most)
    ap, speed = figures.pair(written.get("ap"), 9), figures.pair(written.get("speed"), 60)
    card["ap"] = (0, 1) if figures.absent(written.get("ap")) else ap if ap and ap[0] <= ap[1] > 0 else None
    card["speed"] = (
        (0, 0) if figures.absent(written.get("speed")) else speed if speed and speed[0] <= speed[1] else None
    )
    size = figures.clean(written.get("size"))
    card["size"] = size.upper() if size.upper() in tuple("ABCDE") else "E" if vehicle else None
    if card["size"] and size != card["size"]:
        report.add("repair", name, f"its line of sight template {shown(size)} is read as {card['size']}")
    missing = [field for field, value in card.items() if value is None]
    for field in missing:
        report.add("doubt", name, f"its {LABELS[field]} is {shown(tidy(written.get(field)))}. Enter a value to play it")
        card[field] = {
            "ap": (0, 1),
            "speed": (0, 0),
            "size": "A",
            "wounds": 1,
            "frequency": 1,
            "toughness": 0,
            "armour": 0,
        }.get(field)
    return card, missing


def _frequency(entry: Element, stated: int, report: Report) -> int:
    limits = [c for c in entry.iterfind("constraints/constraint") if c.get("type") == "max"]
    most = min((n for limit in limits if (n := figures.number(limit.get("value"), 1, 99))), default=stated)
    if most != stated:
        report.add("repair", name_of(entry), f"its Frequency is {stated} and its limit {most}; the lower is used")
    return min(most, stated)


def skills(entry: Element, index: Index) -> list[Element]:
    """Its rules, less the footnotes and the Captain's discount."""
    rules = linked(entry, index, "rule", "infoLink")
    return [
        rule for rule in rules if name_of(rule) and not re.match(r"\*|note\b|captain\b", name_of(rule), re.IGNORECASE)
    ]


def ridden(entry: Element, index: Index) -> tuple[int, int, int] | None:
    """The Wounds, Toughness and Armour of its mount, if it is Cavalry."""
    for row in profiles(entry, index):
        if "wounds" in row and "toughness" in row and "ap" not in row:
            wounds, toughness, armour = (
                figures.number(row.get(n), *RANGES[n]) for n in ("wounds", "toughness", "armour")
            )
            return wounds or 1, toughness or 0, armour or 0
    return None


def read_model(entry: Element, index: Index, report: Report, cost_type: str = "", mount: bool = False) -> Listing:
    """Without its Faction, its versions or its mount, which depend on other entries."""
    name, rows, kinds = name_of(entry)[:40] or "Nameless", profiles(entry, index), categories(entry, index)
    written = {field: text for row in rows if "ap" in row or "cc" in row for field, text in row.items()}
    card, missing = stats(name, written, report, vehicle=mount and figures.absent(written.get("ap")))
    if swapped := figures.absent(written.get("agility")) and card.get("marksmanship") is not None:
        card["agility"] = card.pop("marksmanship")
        report.add("repair", name, "it had Marksmanship and no Agility, so the two are exchanged")
    rules = [name_of(rule) for rule in linked(entry, index, "rule", "infoLink")]
    captains = [found[1] for rule in rules if (found := re.match(r"captain\W*(.+?)\)?$", rule, re.IGNORECASE))]
    if nearest("Adjutant", kinds):
        report.add(
            "doubt", name, "the files let an Adjutant stand in for a Leader. The book does not, so a Leader is needed"
        )
    if entry.get("type") == "upgrade" and not mount:
        report.add("repair", name, "it is filed as an upgrade, but has a model's figures")
    beast, cost = mount or "beast" in kinds, round(points(entry, cost_type))
    card |= {
        "name": name,
        "type": Type.BEAST if beast else Type.TROOP if "troop" in kinds else Type.CHARACTER,
        "role": next((role for role in Role if role in kinds), None),
        "points": min(200, max(0, cost)),
        "frequency": _frequency(entry, card["frequency"], report),
        "skills": list(dict.fromkeys(name_of(rule)[:40] for rule in skills(entry, index)))[:12],
        "captain": tidy(captains[0]) if captains else "",
    }
    profile = msgspec.structs.replace(msgspec.convert(card, Profile), weapons=tuple(weapons(entry, index, report)))
    words = {LABELS.get(field, field): tidy(text) for field, text in written.items()}
    words |= {tidy(row["weapon"]): ", ".join(map(tidy, list(row.values())[1:])) for row in rows if "weapon" in row}
    return Listing(entry.get("id", name), profile, [], missing, swapped, words)


def saddle(listing: Listing, rider: Profile, mount: Listing, figures: tuple[int, int, int], report: Report) -> None:
    """Make it Cavalry."""
    loose = mount.profile
    if differs := figures != (loose.wounds, loose.toughness, loose.armour):
        both = f"{'/'.join(map(str, figures))} ridden and {loose.wounds}/{loose.toughness}/{loose.armour} loose"
        report.add(
            "doubt",
            loose.name,
            f"its Wounds, Toughness and Armour are {both}. Both are kept, and Wounds lost carry over",
        )
    if loose.size in "AC":
        report.add("doubt", loose.name, f"its line of sight template is {loose.size}, which is small for a mount")
    steed = msgspec.structs.replace(loose, ridden=figures if differs else None)
    listing.profile = msgspec.structs.replace(listing.profile, type=Type.CAVALRY, rider=rider, mount=steed)
