"""Names as the community's files spell them."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA

_WEAPON_WORDS = {
    "handpick": "Handpick",
    "Grenadas": "Grenades",
    "Granade": "Grenades",
    "Wavepulsor": "Wavepulser",
    "Assult": "Assault",
    "Ancienat": "Ancient",
    "Tanq-Rifle": "Tranq Rifle",
    "Schock-Rifle": "Shock Rifle",
    "Schock-Punch": "Shock-Punch",
    "Schock": "Shock",
    "Machette": "Machete",
    "Melle": "Melee",
    "nIP": "Nip",
}


def tidy(text: str | None) -> str:
    return " ".join((text or "").split())


def key(text: str | None) -> str:
    """What is left of a name without case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", (text or "").casefold())


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this is, or is a slip of the finger away from."""
    slips = 0 if len(key(word)) < 5 else 1 if len(key(word)) < 9 else 2
    distances = {one: OSA.distance(key(word), key(one), score_cutoff=slips) for one in known}
    return min((one for one in distances if distances[one] <= slips), key=distances.__getitem__, default=None)


def weapon_name(written: str) -> str:
    return " ".join(_WEAPON_WORDS.get(word, word) for word in written.split())
