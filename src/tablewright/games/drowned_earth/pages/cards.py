"""Stat cards and crew sheets, for print."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tablewright.games.drowned_earth import crews
from tablewright.games.drowned_earth.abilities import Ability, Sort, bind
from tablewright.games.drowned_earth.profiles import Crew, Profile
from tablewright.games.drowned_earth.state import Battle, Place
from tablewright.web.kit import Section, Sheet

_FIGURES = ("AP", "Speed", "Wounds", "Size", "CC", "A", "M", "I", "T", "Armour")
_WEAPONS = ("Weapon", "Range", "Damage", "Properties")
_CREW = ("Model", "AP", "Speed", "CC", "A", "M", "I", "T", "Arm", "Wounds", "Pts")


def _pair(figures: tuple[int, int] | None) -> str:
    return "/".join(map(str, figures)) if figures else "–"


def _figures(card: Profile) -> list[str]:
    scores = [str(score or "–") for score in (card.cc, card.agility, card.marksmanship, card.intelligence)]
    armour = card.armour + sum(weapon.armour for weapon in card.weapons)
    return [
        f"{card.ap[0]}[{card.ap[1]}]",
        _pair(card.speed),
        str(card.wounds),
        card.size,
        *scores,
        str(card.toughness),
        str(armour),
    ]


def explained(ability: Ability) -> str:
    return ability.help + f" Not enforced: {ability.unenforced.lower()}." * bool(ability.unenforced)


def _entries(names: Iterable[str], sort: Sort, own: Sequence[Ability]) -> list[tuple[str, str]]:
    found = [(name, bind(name, sort, own)) for name in names if name]
    return [(one.name, explained(one)) if one else (name, "Not enforced.") for name, one in found]


def _cards(card: Profile, own: Sequence[Ability]) -> Iterator[Sheet]:
    weapons = [(w.name, _pair(w.range), _pair(w.damage), ", ".join(w.properties) or "–") for w in card.weapons]
    tracks = [("", False)] * card.wounds
    sections = [
        Section("", figures=list(zip(_FIGURES, _figures(card), strict=True))),
        Section("", table=[_WEAPONS, *weapons] if weapons else (), entries=_entries(card.skills, "skill", own)),
        Section("Wounds lost", boxes=tracks),
    ]
    if mount := card.mount:
        wounds, toughness, armour = mount.ridden or (mount.wounds, mount.toughness, mount.armour)
        sections.append(Section(f"Mount: T {toughness}, Armour {armour}", boxes=[("", False)] * wounds))
    kind = " · ".join(filter(None, (card.role or card.type, f"{card.points} points" * bool(card.points))))
    yield Sheet(kind, card.name, sections, small=True)
    for half in filter(None, (card.rider, card.mount)):
        yield from _cards(half, own)


def crew_sheets(crew: Crew) -> list[Sheet]:
    """One page for the crew, and a card for each kind of model."""
    kinds, copies = {card.name: card for card in crew.models}.values(), Counter(card.name for card in crew.models)
    rows = []
    for card in kinds:
        ap, speed, wounds, _, *scores = _figures(card)
        name = f"{copies[card.name]} × " * (copies[card.name] > 1) + card.name
        rows.append((name, ap, speed, *scores, wounds, str(crews.price(crew, card) * copies[card.name])))
    arms = [(card.name, ", ".join([*(w.name for w in card.weapons), *card.skills]) or "–") for card in kinds]
    taken = _entries([crew.leader_ability], "leader", crew.abilities) + _entries(crew.cards, "card", crew.abilities)
    sections = [
        Section("", [f"{crew.faction}, {crews.cost(crew)} of {crew.points} points."], [_CREW, *rows]),
        Section("Weapons and skills", entries=arms),
        *[Section("Leader ability and Effect Cards", entries=taken)] * bool(taken),
    ]
    return [Sheet("Crew", crew.name, sections), *(sheet for card in kinds for sheet in _cards(card, crew.abilities))]


def crew_in_play(battle: Battle, seat: str) -> Crew:
    own = [m for m in battle.crew(seat) if m.place is not Place.RIDDEN and not (m.partner and m.card.mount is None)]
    side, kit = battle.sides[seat], battle.kits.get(seat)
    crew = Crew(side.name[:40], own[0].faction, [model.card for model in own], side.points)
    if leader := battle.leader(seat):
        crew.faction = leader.faction
    if kit:
        crew.leader_ability, crew.cards = kit.leader.name if kit.leader else "", tuple(c.name for c in kit.cards)
        crew.abilities = (*kit.skills.values(), *kit.cards, *([kit.leader] if kit.leader else []))
    return crew


def blanks() -> list[Sheet]:
    sections = [
        Section("", figures=[(name, "") for name in _FIGURES]),
        Section("", table=[_WEAPONS, *[("",) * 4] * 2], entries=[("Skills", "\n")]),
    ]
    crew = [
        Section("", entries=[("Faction", ""), ("Points", "")], table=[_CREW, *[("",) * len(_CREW)] * 15]),
        Section("Leader ability and Effect Cards", entries=[("", "\n\n")]),
        Section("Victory Points", figures=[(f"Turn {turn}", "") for turn in range(1, 7)]),
    ]
    return [Sheet("Crew", "", crew), *[Sheet("Model", "", sections, small=True)] * 6]
