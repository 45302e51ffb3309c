"""Rosters from BattleScribe and New Recruit, as crews."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from tablewright.engine.refusals import Illegal, shown
from tablewright.games.drowned_earth import crews
from tablewright.games.drowned_earth.abilities import Ability, bind
from tablewright.games.drowned_earth.community import catalogues, entries, figures
from tablewright.games.drowned_earth.community.collection import Collection, Listing, Report
from tablewright.games.drowned_earth.community.entries import name_of
from tablewright.games.drowned_earth.community.files import Document
from tablewright.games.drowned_earth.community.spelling import key, tidy
from tablewright.games.drowned_earth.profiles import Crew, Profile

MOST_MODELS = 30


class Roster(NamedTuple):
    """Of any game. `points` are added up afresh, and a `limit` of 0 is none."""

    name: str
    system: str
    forces: list[Element]
    selections: list[Element]
    points: int
    limit: int


def read_roster(root: Element) -> Roster:
    forces, selections = list(root.iter("force")), list(root.iter("selection"))
    points = sum(entries.points(part) for part in (*forces, *selections))
    limits = [one for one in root.iter("costLimit") if key(one.get("name")) in ("points", "pts", "punkte")]
    limit = next((figures.number(one.get("value"), 0, 9999) or 0 for one in limits), 0)
    return Roster(name_of(root), tidy(root.get("gameSystemName")), forces, selections, round(points), limit)


def _listed(selection: Element, collection: Collection | None) -> Listing | None:
    models, id = collection.models if collection else [], selection.get("entryId", "").rpartition("::")[2]
    named = [one for one in models if key(one.profile.name) == key(name_of(selection))]
    return next((one for one in models if one.id == id), named[0] if len(named) == 1 else None)


def _embedded(selection: Element, faction: str, report: Report) -> Listing:
    """A model that the collection lacks, from the figures in the roster itself."""
    listing, count = entries.read_model(selection, {}, report), figures.number(selection.get("number"), 1, 99) or 1
    listing.factions = [faction]
    own = replace(listing.profile, faction=catalogues.faction(selection, listing, {}), captain="")
    listing.profile = replace(own, points=min(200, round(max(0, entries.points(selection)) / count)))
    mounts = [one for one in selection.iterfind("selections/selection") if entries.has_stats(one, {})]
    if mounts and (ridden := entries.ridden(selection, {})):
        mount = entries.read_model(mounts[0], {}, report, mount=True)
        # Only the catalogues say whose version it is, but its name does too.
        person = re.sub(r"(?i)\W+mounted\W*$", "", own.name) or own.name
        entries.saddle(listing, replace(listing.profile, name=person, size="A"), mount, ridden, report)
        listing.profile = replace(listing.profile, version_of=person)
    return listing


class _Muster:
    def __init__(self, faction: str, collection: Collection | None, report: Report) -> None:
        self.faction, self.collection, self.report = faction, collection, report
        self.models: list[Profile] = []
        self.taken: list[Ability] = []

    def _add_model(self, selection: Element, listing: Listing) -> None:
        card, count = listing.profile, figures.number(selection.get("number", "1"), 0, 9999)
        if count is None:
            raise Illegal(f"The roster's number of {card.name} is {shown(selection.get('number'))}, not a count.")
        if len(self.models) + count > MOST_MODELS:
            raise Illegal(f"The roster has too many models: a crew holds {MOST_MODELS}.")
        if card.faction not in (crews.WAYFARERS, crews.BEASTS) and self.faction in listing.factions:
            card = replace(card, faction=self.faction)
        for field in listing.missing:
            self.report.add("doubt", card.name, f"it has no {entries.LABELS[field]} until you enter one")
        if label := tidy(selection.get("customName")):
            self.report.add("unknown", card.name, f"your name for it, {label}, is not carried over")
        self.models += [card] * count

    def take(self, selection: Element, owner: Profile | None = None) -> None:
        name, sort = name_of(selection), catalogues.card_sort(selection, selection.get("group", ""))
        if not sort and (known := bind(name, "leader") or bind(name, "card")):
            sort = known.sort
        listing, stats = _listed(selection, self.collection), entries.has_stats(selection, {})
        if owner and owner.mount and (stats or key(name) == key(owner.mount.name)) and not listing:
            return
        if listing or stats:
            self._add_model(selection, listing := listing or _embedded(selection, self.faction, self.report))
        elif sort:
            self.taken.append(
                catalogues.record(name or "Nameless", sort, round(entries.points(selection)), self.report)
            )
        elif selection.get("type") != "unit" or selection.find("selections/selection") is None:
            whose = f"on {owner.name}, " if owner else ""
            self.report.add(
                "unknown", name, f"{whose}it is neither a model nor a card that Tablewright knows, and is left out"
            )
        for inner in selection.iterfind("selections/selection"):
            self.take(inner, listing.profile if listing else owner)

    def own_records(self) -> Iterator[Ability]:
        """Those that Tablewright does not ship as they are."""
        yield from (one for one in self.taken if one != bind(one.name, one.sort))
        cards = [half for card in self.models for half in (card, card.rider, card.mount) if half]
        for name in dict.fromkeys(name for card in cards for name in card.skills if not bind(name)):
            yield catalogues.record(name, "skill", 0, self.report)


def crew_of(document: Document, collection: Collection | None, report: Report) -> Crew:
    """It may not be legal; the report says why."""
    roster = read_roster(document.root)
    if not catalogues.ours(document.root.get("gameSystemId"), roster.system):
        game = f"for {roster.system}, not" if roster.system else "that does not say it is"
        raise Illegal(f"{document.source} is a roster {game} for {catalogues.TITLE}.")
    title = roster.name[:40] or "Roster"
    faction = catalogues.faction_named(roster.forces[0].get("catalogueName", "")) if roster.forces else ""
    muster = _Muster(faction or "Unaligned", collection, report)
    for force in roster.forces:
        for selection in force.iterfind("selections/selection"):
            muster.take(selection)
    if not muster.models:
        raise Illegal(f"{document.source} has no models that can be read. Import the game's catalogues with it.")
    sizes = [int(size) for force in roster.forces for size in re.findall(r"\b[0-9]{2,3}\b", name_of(force))]
    leading = [one.name for one in muster.taken if one.sort == "leader"]
    for extra in leading[1:]:
        report.add("unknown", extra, "a Leader has one ability, so this one is left out")
    cards = tuple(one.name for one in muster.taken if one.sort == "card")[:10]
    size = min(500, roster.limit or next(iter(sizes), 0) or 100)
    crew = Crew(
        title, muster.faction, muster.models, size, "", next(iter(leading), ""), cards, tuple(muster.own_records())[:60]
    )
    if (cost := crews.cost(crew)) != roster.points:
        report.add("doubt", title, f"the roster adds up to {roster.points} points, and by the rules it costs {cost}")
    for fault in crews.faults(crew):
        report.add("doubt", title, f"not legal as it stands: {fault}")
    return crew
