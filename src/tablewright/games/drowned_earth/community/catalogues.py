"""A game system and its catalogues, as a collection."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from tablewright.engine.log import in_words
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.abilities import Ability, Sort, bind
from tablewright.games.drowned_earth.community import entries
from tablewright.games.drowned_earth.community.collection import Collection, Listing, Report
from tablewright.games.drowned_earth.community.entries import Index, name_of
from tablewright.games.drowned_earth.community.figures import number
from tablewright.games.drowned_earth.community.files import CATALOGUE, SYSTEM, Document
from tablewright.games.drowned_earth.community.spelling import key, nearest, tidy
from tablewright.games.drowned_earth.crews import BEASTS, WAYFARERS
from tablewright.games.drowned_earth.profiles import Profile, Type

SYSTEM_ID, TITLE = "sys-45d8-568f-21de-b0db", "The Drowned Earth"
_FACTIONS = {
    "artefacter": "Artefacters",
    "bondsman": "Bondsmen",
    "corsair": "Corsairs",
    "firm": "Firm",
    "militia": "Militia",
}


def ours(system_id: str | None, name: str | None) -> bool:
    return system_id == SYSTEM_ID or "drownedearth" in key(name)


def faction_named(name: str) -> str:
    known = (*_FACTIONS.values(), WAYFARERS)
    return next((one for one in known if key(one) in key(name)), None) or nearest(name, known) or tidy(name)[:40]


def _newest(documents: Sequence[Document], tag: str, report: Report) -> list[Document]:
    found: dict[str, Document] = {}
    for one in sorted(documents, key=lambda d: (number(d.root.get("revision"), 0, 9999) or 0, d.source)):
        if one.root.tag == tag:
            if older := found.get(id := one.root.get("id") or name_of(one.root)):
                report.add("repair", name_of(one.root), f"given twice, so {older.source} is left aside")
            found[id] = one
    return sorted(found.values(), key=lambda document: name_of(document.root))


def _system(documents: Sequence[Document], catalogues: Sequence[Document], report: Report) -> Element:
    systems = _newest(documents, SYSTEM, report)
    for source, root in systems:
        if not ours(root.get("id"), root.get("name")):
            raise Illegal(f"{source} is for {name_of(root) or 'another game'}, not for {TITLE}.")
    for source, root in catalogues:
        if root.get("gameSystemId") not in (SYSTEM_ID, *(system.root.get("id") for system in systems)):
            raise Illegal(f"{source}, {name_of(root)}, is a catalogue of another game, not of {TITLE}.")
    if not systems:
        raise Illegal(f"The catalogues only point into the game system. Import “{TITLE}.gst” together with them.")
    if not catalogues:
        raise Illegal("The game system does not say who may take what. Import the .cat files together with it.")
    return systems[-1].root


def _offered(catalogue: Element, index: Index, report: Report) -> Iterator[Element]:
    yield from catalogue.iterfind("selectionEntries/selectionEntry")
    for link in catalogue.iterfind("entryLinks/entryLink"):
        if (target := index.get(link.get("targetId", ""))) is None:
            report.add("unknown", name_of(link), f"{name_of(catalogue)} links to it, and the game system lacks it")
            continue
        if key(name_of(link)) != key(name_of(target)):
            report.add("repair", name_of(target), f"{name_of(catalogue)} calls it {name_of(link)}")
        yield target


def faction(entry: Element, listing: Listing, index: Index) -> str:
    """The catalogue that owns it, unless it is neutral."""
    kinds, owners = entries.categories(entry, index), [name for name in listing.factions if name != WAYFARERS]
    stated = [name for category, name in _FACTIONS.items() if category in kinds]
    if listing.profile.type is Type.BEAST and (len(owners) > 1 or not (stated or entry.get("hidden") == "true")):
        return BEASTS
    if "wayfarer" in kinds or len(owners) > 1:
        return WAYFARERS
    return next(iter([*owners, *stated, *listing.factions]), "")


def _misfiled(entry: Element, card: Profile, index: Index, report: Report) -> None:
    """Say where its Faction or Type is not what its categories give."""
    kinds = entries.categories(entry, index)
    stated = [name for category, name in _FACTIONS.items() if category in kinds]
    if card.faction in _FACTIONS.values() and stated != [card.faction]:
        filed = in_words(stated) if stated else "no Faction"
        report.add("repair", card.name, f"it is filed under {filed}, but its catalogue is {card.faction}")
    if entries.ridden(entry, index) and "cavalry" not in kinds:
        report.add("repair", card.name, "it is not filed as Cavalry, but has a mount's figures")


def _conditions(entry: Element, listings: dict[str, Listing]) -> Iterator[tuple[bool, Listing]]:
    """Each model whose presence changes this one: True where it shows it, False where it lowers its limit."""
    limits = {limit.get("id") for limit in entry.iterfind("constraints/constraint") if limit.get("type") == "max"}
    for modifier in entry.iter("modifier"):
        shows = (modifier.get("field"), modifier.get("value")) == ("hidden", "false")
        for condition in modifier.iter("condition") if shows or modifier.get("field") in limits else ():
            if other := listings.get(condition.get("childId", "")):
                yield shows, other


def _relate(entry: Element, listing: Listing, listings: dict[str, Listing], report: Report) -> None:
    for shows, other in _conditions(entry, listings):
        own, name = listing.profile, other.profile.name
        if shows:
            listing.profile = replace(own, needs=name)
        elif key(name) == key(own.captain):
            report.add("repair", own.name, f"{name} lowers its limit in the files; it lowers its cost instead")
        elif other is not listing:
            person, variant = sorted((listing, other), key=lambda one: len(one.profile.name))
            variant.profile = replace(variant.profile, version_of=person.profile.name)


def _mount(entry: Element, listing: Listing, listings: dict[str, Listing], index: Index, report: Report) -> None:
    if (ridden := entries.ridden(entry, index)) is None:
        return
    own = listing.profile
    mounts = [m for m in entries.linked(entry, index, "selectionEntry", "entryLink") if entries.has_stats(m, index)]
    afoot = (one.profile for one in listings.values() if one.profile.name == own.version_of)
    rider = next(afoot, replace(own, size="A"))
    if mounts:
        steed = entries.read_model(mounts[0], index, report, mount=True)
    else:
        report.add("doubt", own.name, "its mount has no card of its own, so on its own it does nothing")
        wounds, toughness, armour = ridden
        bare = Profile("Mount", (0, 1), (0, 0), wounds, toughness, Type.BEAST, size="D", armour=armour)
        steed = Listing("", bare)
    entries.saddle(listing, rider, steed, ridden, report)


def record(name: str, sort: Sort, cost: int, report: Report) -> Ability:
    """Tablewright's record for a skill or a card, under the files' name for it and at their price."""
    if (found := bind(name, sort)) is None:
        report.add("unknown", name, "Tablewright has no rule for it, so it is not enforced")
        return Ability(name[:40], sort, points=min(50, max(0, cost)), unenforced="All of it")
    if found.unenforced:
        report.add("unknown", name, f"no rule is published for {found.unenforced}, so that is left to the players")
    if key(found.name) != key(name):
        report.add("repair", name, f"read as {found.name}")
    return replace(found, points=min(50, max(0, cost)))


def card_sort(entry: Element, group: str = "") -> Sort | None:
    kinds = key(
        " ".join(
            [group, *(p.get("typeName") or p.get("profileTypeName") or "" for p in entry.iterfind("profiles/profile"))]
        )
    )
    return "leader" if "leaderabilit" in kinds else "card" if "effectc" in kinds else None


def _abilities(collection: Collection, roots: Sequence[Element], index: Index, cost_type: str, report: Report) -> None:
    found: list[tuple[Sort, Element]] = []
    for entry in (entry for root in roots for entry in root.iter("selectionEntry")):
        found += [("skill", rule) for rule in entries.skills(entry, index)]
        collection.weapons += [w for w in entries.weapons(entry, index, report) if w not in collection.weapons]
    for group in (group for root in roots for group in root.iter("selectionEntryGroup")):
        members = entries.linked(group, index, "selectionEntry", "entryLink")
        found += [
            (sort, e)
            for e in [*group.iterfind("selectionEntries/selectionEntry"), *members]
            if (sort := card_sort(e, name_of(group)))
        ]
    for sort, element in found:
        ability = record(name_of(element) or "Nameless", sort, round(entries.points(element, cost_type)), report)
        if (title := f"{sort}:{ability.name}") not in collection.texts:
            collection.abilities.append(ability)
            words = [part.text or "" for part in element.iter() if part.tag in ("description", "characteristic")]
            collection.texts[title] = tidy(" ".join(words))[:1000]


def _odd_prices(listings: Sequence[Listing], report: Report) -> None:
    prices = {one.profile.name: one.profile.points for one in listings}
    for name, price in prices.items():
        plain = name.removesuffix("Alpha").strip(" -")
        if plain != name and prices.get(plain, 0) > price:
            report.add(
                "doubt", name, f"at {price} points it costs less than {plain}, at {prices[plain]}. Both are kept"
            )


def collect(documents: Sequence[Document], report: Report) -> Collection:
    catalogues = _newest(documents, CATALOGUE, report)
    system = _system(documents, catalogues, report)
    roots = [system, *(document.root for document in catalogues)]
    index = {id: element for root in roots for element in root.iter() if (id := element.get("id"))}
    cost_type = next((kind.get("id", "") for kind in system.iter("costType")), "")
    listings: dict[str, Listing] = {}
    for catalogue in roots[1:]:
        for entry in _offered(catalogue, index, report):
            if not (id := entry.get("id")) or not entries.has_stats(entry, index):
                report.add("unknown", name_of(entry), "it has no Stats profile, so it is not taken for a model")
                continue
            listing = listings.get(id) or listings.setdefault(id, entries.read_model(entry, index, report, cost_type))
            listing.factions = sorted({*listing.factions, faction_named(name_of(catalogue))})
    for id, listing in listings.items():
        listing.profile = replace(listing.profile, faction=faction(index[id], listing, index))
        _relate(index[id], listing, listings, report)
        _misfiled(index[id], listing.profile, index, report)
    for id, listing in listings.items():
        _mount(index[id], listing, listings, index, report)
    models = sorted(listings.values(), key=lambda one: (one.profile.name, one.id))
    collection = Collection(1, models)
    _abilities(collection, roots, index, cost_type, report)
    _odd_prices(models, report)
    if swapped := [one.profile.name for one in models if one.swapped]:
        words = f"they were plainly exchanged for {len(swapped)} models, such as {swapped[0]}"
        report.add(
            "doubt",
            "Agility and Marksmanship",
            f"{words}, and may be for the rest, which are left as labelled",
        )
    return collection
