"""Searching and browsing the catalogue, and the list of a table's own entries."""

from collections import Counter
from collections.abc import Mapping

from tablewright.games.knights_and_rifles.cast.recruits import roster
from tablewright.games.knights_and_rifles.catalogue.listings import table_notes
from tablewright.games.knights_and_rifles.homebrew.brews import brew_of
from tablewright.games.knights_and_rifles.lookup import index_with
from tablewright.games.knights_and_rifles.state import Campaign
from tablewright.games.knights_and_rifles.trade.orders import wares
from tablewright.web.kit import Scene

MOST_SHOWN = 40


def search(scene: Scene, query: Mapping[str, str]) -> dict[str, object]:
    state: Campaign = scene.view
    index, text, table = index_with(brew_of(state)), query.get("q", "").strip(), query.get("table", "")
    if not text and not table:
        contents: dict[str, Counter[str]] = {}
        for listing in index.listings:
            contents.setdefault(listing.kind.replace("-", " ").capitalize(), Counter())[listing.table] += 1
        return {"contents": contents}
    found = index.find(text) if text else [listing for listing in index.listings if listing.table == table]
    return {
        "contents": {},
        "found": found[:MOST_SHOWN] if text else found,
        "more": max(0, len(found) - MOST_SHOWN) if text else 0,
        "notes": table_notes(),
        "sold": wares(state.world, state.options.period) if state.played_by(scene.seat or "") else {},
        "cast": roster(state.world) if scene.offer("summon") else {},
    }


def homebrew(scene: Scene, query: Mapping[str, str]) -> dict[str, object]:
    parts = brew_of(scene.view).parts
    return {
        "own": [
            (f"{n}:{key}", each.name, getattr(each, "kind", "task"))
            for n, part in enumerate(parts)
            for key, each in part.items()
        ]
    }
