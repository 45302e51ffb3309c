"""Putting people, creatures and things on the table, and seeing how a fight with them would go."""

import threading
import time
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

import msgspec

from tablewright.engine.odds import Chance, Forecast
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.cast import recruits, rehearsal
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.homebrew.brews import brew_of
from tablewright.games.knights_and_rifles.lookup import OWN, index_with
from tablewright.games.knights_and_rifles.state import Campaign, Side
from tablewright.web.kit import Scene

# The table waits while fights are rehearsed, so they come in short batches.
BATCH_SECONDS = 0.5

_rehearsing = threading.Lock()


def candidates(scene: Scene, query: Mapping[str, str]) -> dict[str, object]:
    state: Campaign = scene.view
    index, roster, text = index_with(brew_of(state)), recruits.roster(state.world), query.get("q", "").strip()
    found = [listing for listing in (index.find(text) if text else index.listings) if listing.id in roster]
    groups = [(table, list(listings)) for table, listings in groupby(found, lambda listing: listing.table)]
    nearest = min(shelves.NPCS.rows, key=lambda npc: abs(npc.period.order - state.options.period.order))
    usual = (OWN, shelves.NPCS.tables[nearest.table].title)
    groups.sort(key=lambda group: not text and group[0] not in usual)
    return {"groups": groups, "most": recruits.MOST_AT_ONCE}


def recruit(scene: Scene, query: Mapping[str, str]) -> dict[str, object]:
    state: Campaign = scene.view
    if (row := recruits.roster(state.world).get(query.get("id", ""))) is None:
        raise Illegal("That is no longer in the catalogue.")
    listing = next(each for each in index_with(brew_of(state)).listings if each.id == row.id)
    return {"listing": listing, "twists": recruits.twists(row), "most": recruits.MOST_AT_ONCE}


@lru_cache(8)
def _rehearsal(packed: bytes) -> rehearsal.Rehearsal:
    return rehearsal.Rehearsal(msgspec.msgpack.decode(packed, type=Campaign))


def fight(scene: Scene, query: Mapping[str, str]) -> dict[str, object]:
    """Each request adds a few fights to those already fought from this position."""
    result, end = _rehearsal(msgspec.msgpack.encode(rehearsal.staged(scene.view))), time.monotonic() + BATCH_SECONDS
    with _rehearsing:
        while result.fights < rehearsal.USUAL_FIGHTS:
            result.fight()
            if time.monotonic() > end:
                break
    party, foes = (Fraction(result.wins[side], result.fights) for side in (Side.PARTY, Side.FOES))
    chances = [Chance("The party wins", party, "good"), Chance("The foes win", foes, "bad")]
    return {
        "result": result,
        "forecast": Forecast("", [*chances, Chance("Undecided", 1 - party - foes)]),
        "wanted": rehearsal.USUAL_FIGHTS,
        "longest": rehearsal.LONGEST_FIGHT,
    }
