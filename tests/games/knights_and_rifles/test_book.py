"""The campaign's book, as the GM, a player and the whole group get it."""

import io

import pytest
from pypdf import PdfReader

from tests.games.knights_and_rifles.test_desk import Visit, two_rooms
from tests.hosting.tables import inside

pytestmark = pytest.mark.filterwarnings("ignore:The base_url")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with inside(tmp_path_factory.mktemp("book")) as server:
        table = Visit(server)
        table.player.do("table.chat", "Stand aside.")
        table.upload("map", two_rooms(), file="rooms.dd2vtt", name="Two rooms").raise_for_status()
        yield table


def book(table, page, **query):
    response = table.http.get(f"{page}/chronicle.pdf", params=query).raise_for_status()
    pages = PdfReader(io.BytesIO(response.content)).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    return text, [each.image.convert("RGB") for page in pages for each in page.images]


def test_it_has_what_was_said_and_both_maps(table):
    text, (picture,) = book(table, table.gms_page)
    for words in ("Stand aside.", "The toll bridge.", "Two rooms.", "Poacher"):
        assert words in text
    assert (picture.getpixel((100, 80))[2] > 240, picture.getpixel((300, 80))[2] < 20) == (True, True)


@pytest.mark.parametrize("whose", ["players_page", "gms_page"])
def test_a_players_book_and_the_public_one_leave_out_what_the_party_has_not_seen(table, whose):
    text, (picture,) = book(table, getattr(table, whose), public=whose == "gms_page")
    assert ("Stand aside." in text, "Poacher" in text) == (True, False)
    assert (picture.getpixel((100, 80))[0] < 20, min(picture.getpixel((300, 80))) > 200) == (True, True)


def test_the_chronicle_has_every_line_on_request(table):
    table.gm.do("map.remove")
    story, full = (table.http.get(f"{table.gms_page}/chronicle", params={"full": it}).text for it in (False, True))
    assert ("The map is put away" in story, "The map is put away" in full) == (False, True)
