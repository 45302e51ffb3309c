"""To Serve the Earth's index cards, for print."""

from tablewright.games.to_serve_the_earth.pages.library import Card
from tablewright.games.to_serve_the_earth.sheets import Asset, Stat, Upgrade
from tablewright.web.kit import Section, Sheet


def printed(card: Card, blank: bool = False) -> Sheet:
    lines = [(name, text) for name, text in card.lines if text or blank]
    section = Section("", figures=[(name, str(n)) for name, n in card.figures], entries=lines, boxes=card.boxes)
    return Sheet(card.kind, card.title, [section], small=True)


def _blank(kind: str, figures: list[str], *lines: str) -> Card:
    return Card(kind, "", [(name, "\n" * name.endswith("s")) for name in lines], [(name, "") for name in figures])


BLANKS = (
    _blank("Character", list(Stat), "Model", "Dream", "Directive", "Desire", "Parts", "Quirks"),
    _blank("Faction", list(Asset), "Leader", "Dream", "Work units", "Notes"),
    _blank("Player", ["Karma", "Darma"], "Faction", "Characters"),
    _blank("Special Part", ["Value"], "Owner", "Use")._replace(boxes=[(upgrade, False) for upgrade in Upgrade]),
    _blank("Territory", [], "Hex", "Claim", "Facilities", "Problems"),
    _blank("Story", [], "GM", "Place", "Synopsis", "Consequences"),
)
