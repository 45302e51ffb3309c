"""Figures and weapons, from text as it is printed on a card or typed into a catalogue."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from tablewright.engine.refusals import Illegal, shown
from tablewright.games.drowned_earth.community.spelling import key, nearest, tidy, weapon_name
from tablewright.games.drowned_earth.crews import weapon_faults
from tablewright.games.drowned_earth.profiles import Template, Weapon

Note = Callable[[str], None]
_FLAGS = ("blind", "choke", "finite", "knockdown", "natural", "primitive", "smoke", "spray")
_COUNTED = ("armour", "deviate", "fire", "pierce", "reach", "scarce", "sneaky", "stun", "sunder")
_ALIASES = {"flame": "fire", "armor": "armour"}
_PROPERTY = re.compile(r"([^\W\d_][^\W_]*(?:-[^\W_]+)*)[ \t]*(?:[(\[]([^)\]\n]*)[)\]]?|(\d(?:/\d)?))?")


def clean(text: str | None) -> str:
    return tidy(unicodedata.normalize("NFKC", text or ""))


def absent(text: str | None) -> bool:
    return not clean(text).strip("-–—− ")


def number(text: str | None, least: int, most: int) -> int | None:
    found = re.fullmatch(r"\+?([0-9]{1,4})(?:[.,]0*)?[\"″”]?", clean(text))
    return int(found[1]) if found and least <= int(found[1]) <= most else None


def pair(text: str | None, most: int) -> tuple[int, int] | None:
    """`4/6`, `3[5]`, or one figure for both."""
    parts = [number(part, 0, most) for part in re.split(r"[/\[(]", clean(text).rstrip("*]) "))]
    first, last = parts[0], parts[-1]
    return (first, last) if len(parts) < 3 and first is not None and last is not None else None


def _properties(special: str, repaired: Note, unknown: Note) -> Iterator[tuple[str, Any]]:
    tokens = []
    for found in _PROPERTY.finditer(unicodedata.normalize("NFKC", special)):
        word, inside, written = found[1], clean(found[2] or found[3]), tidy(found[0])
        name = _ALIASES.get(key(word)) or nearest(word, (*_FLAGS, *_COUNTED, "slow", "template"))
        value: Any
        if name == "template":
            value = nearest(inside, Template) or ("large" if key(inside).startswith("la") else None)
        else:
            value = pair(inside, 9) if name == "slow" else name in _FLAGS or number(inside.replace("!", "1"), 0, 9)
        if name is None or value is None:
            tokens.append(f"{word.title()}({inside})"[:20] if inside else word.title()[:20])
            unknown(f"no rule defines {written}, so it is not enforced; a hit leaves a token")
            continue
        figure = "" if value is True else "/".join(map(str, value)) if name == "slow" else str(value).title()
        if key(word + inside) != key(name + figure) and key(word) != "armor":
            repaired(f"read {written} as {name.title()}{f'({figure})' * bool(figure)}")
        yield name, value
    yield "tokens", tokens[:4]


def weapon(name: str, range: str, damage: str, special: str, repaired: Note, unknown: Note) -> Weapon:
    fields = dict(_properties(special, repaired, unknown))
    if (title := weapon_name(clean(name))[:40]) != clean(name):
        repaired(f"shown as {title}")
    if (dealt := pair(damage, 9)) is None:
        raise Illegal(f"{title or 'A weapon'} has Damage {shown(clean(damage))}, which should look like 2/3.")
    if key(range) == "autohit":
        fields["template"] = Template.TEARDROP
    elif not absent(range):
        if (reach := pair(range, 60)) is None:
            raise Illegal(f"{title} has the range {shown(clean(range))}, which should look like 12/18.")
        fields["range"] = reach
        if clean(range).endswith("*") and "template" not in fields:
            fields["template"] = Template.TEARDROP
            repaired("its starred range makes it a Teardrop, placed at a spot in range")
    if fields.get("choke") and not fields.get("smoke"):
        repaired("Choke lays Smoke, though Smoke is not listed")
    try:
        made = msgspec.convert({"name": title, "damage": dealt, **fields}, Weapon)
    except msgspec.ValidationError as error:
        raise Illegal("A weapon needs a name.") from error
    if fault := next(weapon_faults(made), None):
        raise Illegal(f"{title}: {fault}.")
    return made
