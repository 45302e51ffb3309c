"""Each seat's own version, which moves only when something that it can see does."""

from collections.abc import Mapping
from hashlib import blake2b

from tablewright.hosting.errors import Stale
from tablewright.hosting.room import Sight

_CHANGES_KEPT = 80
_MOVED_ON = "The table moved on before that arrived, so it was not played. Have another look."


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def look(sight: Sight, picture: str, marks: Mapping[str, str], news: bool, spent: str, written: str) -> None:
    """Take in a step. `spent` is an offer that this seat just took, and `written` a field that somebody overwrote."""
    known = sight.offers
    if picture == sight.digest and not news and not spent and marks == {key: had[1] for key, had in known.items()}:
        return
    sight.version, sight.digest = sight.version + 1, picture
    sight.offers = {
        key: known[key] if key in known and known[key][1] == mark and key != spent else (sight.version, mark)
        for key, mark in marks.items()
    }
    for key in [*(key for key in known if key not in marks), *([f"={written}"] if written else [])]:
        sight.changed.pop(key, None)
        sight.changed[key] = sight.version
    while len(sight.changed) > _CHANGES_KEPT:
        del sight.changed[next(iter(sight.changed))]


def check_offer(sight: Sight, version: int, offer: str) -> None:
    since = sight.offers[offer][0] if offer in sight.offers else sight.changed.get(offer, 0)
    if since > version:
        raise Stale(_MOVED_ON)


def check_stand_in(sight: Sight, version: int, written: str) -> None:
    """A second pass made for somebody, from the same view as the first, would land on their next decision."""
    if sight.changed.get(f"={written}", 0) > version:
        raise Stale(_MOVED_ON)


def check_field(sight: Sight, version: int, written: str) -> None:
    if sight.changed.get(f"={written}", 0) > version:
        raise Stale("Somebody else changed this while you were editing it.")
