"""Gear and creatures that a table adds to the catalogue, or puts in place of the book's."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from tablewright.engine.refusals import shown
from tablewright.games.knights_and_rifles.catalogue.cast import Animal, Npc
from tablewright.games.knights_and_rifles.catalogue.entry import Fault, converted, find_named, suggestion
from tablewright.games.knights_and_rifles.catalogue.items import Ammo, AnyItem, Armour, Gear, Item, Weapon
from tablewright.games.knights_and_rifles.catalogue.keywords import split_keywords
from tablewright.games.knights_and_rifles.catalogue.periods import Era
from tablewright.games.knights_and_rifles.catalogue.rows import Row, slug
from tablewright.games.knights_and_rifles.catalogue.shelves import AMMUNITION

R = TypeVar("R", bound=Row)
HOMEBREW = "homebrew"
SHAPES: Mapping[str, type[Row]] = {
    **dict.fromkeys(("weapon", "shield", "explosive", "vehicle-weapon", "firearm-alias", "attack-mode"), Weapon),
    **dict.fromkeys(("armour", "helmet"), Armour),
    **dict.fromkeys(("gear", "extraordinary-gear", "force-field"), Gear),
    "npc": Npc,
    "animal": Animal,
}


def _tidy(figure: str, value: Any) -> Any:
    """The catalogue's spelling of a word that has a fixed set of choices."""
    if isinstance(value, list) and figure in ("keywords", "features", "temperatures", "two_hands", "knacks"):
        return [word for each in value for word in (split_keywords(each) if isinstance(each, str) else [each])]
    if not isinstance(value, str):
        return value
    if figure in ("keywords", "features", "temperatures", "two_hands", "knacks"):
        return list(split_keywords(value))
    word = " ".join(value.lower().replace("_", " ").split())
    if figure == "period":
        word = word.replace("-", " ").removesuffix(" era").replace("middle ", "mid ")
        return Era(word).start.value if word in list(Era) else word
    if figure == "ammunition":
        short = {each.abbreviation: each.name for each in AMMUNITION.rows if each.abbreviation}
        return short.get(word) or (word[:-1] if word[:-1] in list(Ammo) else word)
    return word if figure in ("use", "material", "signal", "expertise") else value


def kind_called(word: str) -> str:
    kind = slug(word).replace("armor", "armour")
    kind = kind.removesuffix("s") if kind not in SHAPES else kind
    if kind not in SHAPES:
        raise Fault(f"there is no kind {shown(word)}{suggestion(kind, SHAPES) or ' (weapon, armour or gear)'}", "kind")
    return kind


def _likely_kind(figures: Mapping[str, Any]) -> str:
    if "resistance" in figures:
        return "armour"
    return "weapon" if figures.keys() & {"impact", "damage", "accuracy", "deflection", "blast_impact"} else "gear"


def brewed(written: Mapping[str, Any], known: Mapping[str, R], *, whole: bool = False) -> R:
    """An entry with the id or the name of a known one replaces it, and one `like` a known one copies it.

    Either way it keeps the figures that it does not give, unless it is `whole`.
    """
    figures = {figure: _tidy(figure, value) for figure, value in written.items()}
    for figure in ("id", "name", "like", "kind"):
        if not isinstance(figures.get(figure, ""), str):
            raise Fault(f"{figure} should be text", figure)
    name = figures["name"] = " ".join(figures.get("name", "").split())
    if not slug(name) or not name.replace("\u200d", "").isprintable():
        raise Fault("it needs a name", "name")
    old = known.get(figures.pop("id", "")) or find_named(known.values(), name)
    model = None
    if like := figures.pop("like", ""):
        if (model := find_named(known.values(), like)) is None:
            hint = suggestion(like, (row.name for row in known.values()))
            raise Fault(f"there is no {shown(like)} for it to be like{hint}", "like")
        if isinstance(model, Item):
            figures["like"] = model.id
    base = old if whole else model or old
    kind = kind_called(figures["kind"]) if "kind" in figures else base.kind if base else _likely_kind(figures)
    shape = type(base) if base is not None and kind == base.kind else SHAPES[kind]
    for other in filter(None, (old, model)):
        if shape is not type(other):
            raise Fault(f"{other.name} is in the catalogue as {other.kind}, not {kind}", "name")
    kept = {} if base is None else msgspec.json.decode(msgspec.json.encode(base))
    doubts = [
        figure for figure in kept.get("doubtful", ()) if figures.get(figure, kept.get(figure)) == kept.get(figure)
    ]
    labels = {
        "id": old.id if old else f"{HOMEBREW}/{slug(name)}",
        "kind": old.kind if old else kind,
        "doubtful": doubts,
    }
    row: Any = converted(({} if whole else kept) | figures | labels, shape)
    _check(row)
    return row  # type: ignore[no-any-return]


def _check(row: AnyItem | Npc | Animal) -> None:
    if isinstance(row, Npc | Animal) and row.critical < row.serious:
        raise Fault("critical cannot be below serious", "critical")
    if isinstance(row, Weapon) and row.ammunition not in (None, Ammo.MELEE, Ammo.POWER) and not row.ammo:
        raise Fault("a weapon with ammunition needs ammo, its turns of fire", "ammunition")
