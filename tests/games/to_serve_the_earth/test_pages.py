from xml.etree import ElementTree

import pytest
from markupsafe import Markup

from tablewright.games.to_serve_the_earth.pages import EarthPages, chart, library
from tablewright.web.kit import Scene, whole
from tests.games.to_serve_the_earth.situations import play_until, turn, unit

PAGES = EarthPages()
NASTY = '<script>"&'


def scene(match, seat="p1"):
    names = {each: match.game.seat_name(match.state, each) for each in match.seats}
    return Scene(seat, match.game.seen_by(match.state, seat), names, match.waiting, match.offers(seat))


def regions(match):
    found = {}

    def region(name, html):
        found[name] = html
        return Markup("<div></div>")

    PAGES.board(scene(match), region)
    return found


def test_a_move_on_a_large_map_redraws_only_its_strip():
    match = turn()
    for pages in ("around", "2,0"):
        match.play("p4", "grow_map", {"pages": pages})
    before = regions(match)
    match.play("p1", "move", {"unit": unit(match, "Trowel Crew").id, "to": "A32"})
    changed = [name for name, html in regions(match).items() if html != before[name]]
    assert (sum(name.startswith("strip") for name in before), changed) == (50, ["strip-A21", "faction-p1"])


def test_the_export_is_an_svg_of_every_hex_in_which_text_stays_text():
    match = turn()
    match.play("p1", "describe", {"at": "A12", "name": NASTY, "terrain": "water"})
    kind, data = PAGES.file(scene(match), "map.svg")
    root = ElementTree.fromstring(data)
    assert (kind, len(root.findall(".//*[@class='hex']"))) == ("image/svg+xml", 70)
    assert NASTY in [text.text for text in root.findall(".//{*}text")]
    shown = (
        PAGES.board(scene(match), whole) + PAGES.card(scene(match), "A12") + PAGES.panel(scene(match), "library", {})
    )
    assert "<script>" not in shown


def test_the_library_has_six_kinds_of_card_and_can_be_searched():
    match = play_until(turn(), lambda world: world.episode == 2)
    assert {card.kind for card in library.every_card(match.state)} == set(library.KINDS) - {"Fact"}
    found = PAGES.panel(scene(match), "library", {"q": "siege WALKER", "kind": "Character"})
    assert ("Rampart" in found, "Dibble" in found, "To serve the Earth" in found) == (True, False, True)


def test_every_phase_has_a_board():
    match, boards = turn(), {}
    play_until(match, lambda w: boards.setdefault(w.phase, PAGES.board(scene(match), whole)) and w.episode == 2)
    assert "Before the council" in boards["council"] and "Dibble-9" in boards["play"]


@pytest.mark.parametrize(
    ("name", "lines", "short"),
    [
        ("Dry Dock", ["Dry Dock"], "Dry Dock"),
        ("The Stacks", ["The Stacks"], "Stacks"),
        ("Mirror Flats", ["Mirror", "Flats"], "Mirror"),
        ("The Drowned Observatory", ["The Drowned", "Observatory"], "Drowned"),
        ("Llanfairpwllgwyngyll", ["Llanfairpwllg", "wyngyll"], "Llanfai…"),
    ],
)
def test_a_hexs_name_wraps_and_has_a_short_form(name, lines, short):
    assert chart.lettering(name)[::2] == (lines, short)
