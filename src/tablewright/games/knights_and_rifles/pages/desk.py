"""The catalogue's dialog. Each tab is a template and a function that gives its values."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from markupsafe import Markup

from tablewright.engine.reference import label, written
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem
from tablewright.games.knights_and_rifles.catalogue.shelves import ITEMS
from tablewright.games.knights_and_rifles.catalogue.spreadsheet import write_sheet
from tablewright.games.knights_and_rifles.pages import casting, entries, reckoner, shopfront
from tablewright.games.knights_and_rifles.state import GM
from tablewright.web.kit import Pages, Scene

Values: TypeAlias = Callable[[Scene, Mapping[str, str]], Mapping[str, object]]

# The moves that are made from this dialog, and so are left out of "your move".
MOVES = ("buy", "make", "journey", "land", "explode", "expose", "trap", "flesh_out")

_TABS = {"search": "Search", "shop": "Shop", "cast": "Cast", "fight": "Fight", "world": "World", "homebrew": "Homebrew"}
_OF_THE_GM = ("cast", "fight", "homebrew")
# Each panel's tab, and its values.
_PANELS: dict[str, tuple[str, Values]] = {
    "search": ("search", entries.search),
    "shop": ("shop", shopfront.shelves),
    "ware": ("shop", shopfront.ware),
    "cast": ("cast", casting.candidates),
    "recruit": ("cast", casting.recruit),
    "fight": ("fight", casting.fight),
    "world": ("world", reckoner.reckoned),
    "homebrew": ("homebrew", entries.homebrew),
}


def panel(pages: Pages, scene: Scene, name: str, query: Mapping[str, str]) -> Markup | None:
    """With `part` in the query, only what changes as people type."""
    tabs = {key: title for key, title in _TABS.items() if scene.seat == GM or key not in _OF_THE_GM}
    if name not in _PANELS or _PANELS[name][0] not in tabs:
        return None
    tab, values = _PANELS[name]
    shared = {
        "tabs": tabs,
        "tab": tab,
        "panel": name,
        "query": query,
        "offered": {offer.id: offer for offer in scene.offers},
        "label": label,
        "written": written,
    }
    try:
        return pages.render(f"desk/{name}.html", **shared, **values(scene, query))
    except Illegal as refusal:
        return pages.render("desk/refused.html", **shared, message=refusal.message)


def file(scene: Scene, name: str) -> tuple[str, bytes] | None:
    own: dict[str, AnyItem] = scene.view.world.items
    items = {"own-gear.csv": own, "all-gear.csv": {**ITEMS, **own}}.get(name)
    return None if items is None else ("text/csv; charset=utf-8", write_sheet(items.values()))
