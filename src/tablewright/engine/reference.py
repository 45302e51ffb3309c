"""What people can look up in a game, and a search that forgives case, accents and slips of the finger."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from tablewright.engine.questions import Json
from tablewright.engine.refusals import Illegal, shown

LONGEST_QUERY = 200
_EXACT, _BEGUN, _SLIP, _ELSEWHERE = 0, 1, 4, 10


class Listing(Struct, frozen=True):
    """`table` is the heading that it stands under. One that is not `listed` is found only by name."""

    id: str
    name: str
    kind: str
    figures: dict[str, Json]
    table: str = ""
    full_name: str = ""
    listed: bool = True

    @property
    def title(self) -> str:
        return self.full_name or self.name

    def plain(self) -> dict[str, Json]:
        labels = {"full_name": self.full_name, "table": self.table}
        named = {"name": self.name, "kind": self.kind, "id": self.id}
        return named | {key: text for key, text in labels.items() if text} | self.figures


def words(text: str) -> list[str]:
    """`Patient's Knife (3rd)` gives `patients`, `knife` and `3rd`."""
    if text.isascii():
        return re.findall(r"[a-z0-9]+", re.sub(r"'|(?<=\d),(?=\d)", "", text.lower()))
    # Accents go, but the marks of Japanese or Hindi tell words apart.
    text = re.sub(r"['’\u0300-\u036f\ufe0f]|(?<=\d),(?=\d)", "", unicodedata.normalize("NFKD", text).casefold())
    return "".join(
        c if unicodedata.category(c)[0] in "LMN" else " " for c in unicodedata.normalize("NFC", text)
    ).split()


def label(figure: str) -> str:
    return figure.replace("_", " ")


def written(value: Json) -> str:
    """A figure, for people."""
    match value:
        case bool():
            return "yes" if value else "no"
        case None:
            return "–"
        case int() | float():
            return {0.25: "¼", 0.5: "½"}.get(value) or f"{value:,}".removesuffix(".0").replace("-", "−")
        case dict():
            parts = ", ".join(f"{label(key)} {written(part)}" for key, part in value.items() if key != "name")
            return (f"{value['name']} ({parts})" if parts else value["name"]) if "name" in value else parts
        case list() | tuple():
            return ("; " if any(isinstance(part, dict) for part in value) else ", ").join(map(written, value))
    return str(value)


class Index:
    def __init__(self, listings: Iterable[Listing]) -> None:
        self.listings = tuple(listings)

    @cached_property
    def kinds(self) -> list[str]:
        return sorted({listing.kind for listing in self.listings})

    @cached_property
    def _names(self) -> list[set[str]]:
        return [{"".join(words(name)) for name in (each.name, each.title, each.id)} for each in self.listings]

    @cached_property
    def _places(self) -> dict[str, dict[int, int]]:
        """For each word, the listings that have it, and how far from their names."""
        places: dict[str, dict[int, int]] = {}
        for number, listing in enumerate(self.listings):
            for word in words(f"{listing.table} {listing.kind}"):
                places.setdefault(word, {})[number] = _ELSEWHERE
            own = words(listing.title)
            # Neighbours are also joined, for those who write `greatsword`.
            for word in (*words(listing.name), *own, *map(str.__add__, own, own[1:])):
                places.setdefault(word, {})[number] = _EXACT
        return places

    def kind_called(self, text: str) -> str:
        wanted = "-".join(words(text)).replace("armor", "armour")
        for kind in self.kinds:
            if wanted in (kind, f"{kind}s"):
                return kind
        raise Illegal(f"There is no kind {shown(text)}; the kinds are {', '.join(self.kinds)}.")

    def find(self, query: str = "", kind: str = "") -> list[Listing]:
        """Best first. Slips count only where nothing has the words as they were typed."""
        if len(query) > LONGEST_QUERY:
            raise Illegal(f"A search has at most {LONGEST_QUERY} characters.")
        kind = kind and self.kind_called(kind)
        among = [number for number, listing in enumerate(self.listings) if kind in ("", listing.kind)]
        if not query.strip():
            return [self.listings[number] for number in among if self.listings[number].listed]
        typed = words(query)
        whole = "".join(typed)
        named = {number: -1 for number in among if whole in self._names[number]}
        for wanted, slips in ((typed, False), ([whole], False), (typed, True), ([whole], True)):
            if costs := self._costs(wanted, among, slips) | named:
                order = sorted(
                    costs, key=lambda number: (costs[number], len(words(self.listings[number].name)), number)
                )
                return [self.listings[number] for number in order]
        return []

    def _costs(self, wanted: list[str], among: list[int], slips: bool) -> dict[int, int]:
        costs = dict.fromkeys(among if any(wanted) else (), 0)
        for word in dict.fromkeys(wanted):
            best: dict[int, int] = {}
            for known, cost in self._readings(word, slips) if costs else ():
                for number, distance in self._places[known].items():
                    best[number] = min(cost + distance, best.get(number, 99))
            costs = {number: cost + best[number] for number, cost in costs.items() if number in best}
        return costs

    def _readings(self, word: str, slips: bool) -> list[tuple[str, int]]:
        found = [(known, _EXACT if known == word else _BEGUN) for known in self._places if known.startswith(word)]
        if slips and len(word) >= 3 and not word[0].isdigit():
            from rapidfuzz import process
            from rapidfuzz.distance import OSA

            most = 1 if len(word) < 5 else 2
            near = process.extract(word, list(self._places), scorer=OSA.distance, score_cutoff=most, limit=None)
            found += [(known, _SLIP * int(distance)) for known, distance, _ in near]
        return found
