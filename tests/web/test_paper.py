import io
import re

import pytest
from pypdf import PdfReader

from tablewright.registry import find_game, game_ids
from tablewright.web.kit import Section, Sheet
from tablewright.web.paper import sheets_pdf
from tests.hosting.tables import here, inside


@pytest.mark.parametrize(("lines", "pages"), [(5, 1), (55, 1), (90, 2)])
def test_a_sheet_that_is_a_little_too_long_keeps_to_one_page(lines, pages):
    sheet = Sheet("Character", "Ann", [Section("Deeds", [f"Deed {n}." for n in range(lines)])])
    printed = PdfReader(io.BytesIO(sheets_pdf(find_game("change"), [sheet]))).pages
    assert len(printed) == pages
    assert f"Deed {lines - 1}." in printed[-1].extract_text()


@pytest.mark.parametrize(
    ("words", "font"),
    [
        ("Γλαύκες Совы", "Libertinus"),
        ("وادي", "Naskh"),
        ("घाटी", "Devanagari"),
        ("หุบเขา", "Thai"),
        ("🐉", "Emoji"),
        ("竜の谷 용", ""),
    ],
)
def test_every_script_has_letters_to_print_with(words, font):
    sheet = Sheet("Character", "Ann", [Section("", [words])])
    (page,) = PdfReader(io.BytesIO(sheets_pdf(find_game("change"), [sheet]))).pages
    assert any(font in each["/BaseFont"] for each in page["/Resources"]["/Font"].values())
    # Glyph 0 is the empty box.
    assert not re.search(rb"\((?:\\000\\000)+\)", page.get_contents().get_data())


@pytest.mark.filterwarnings("ignore:The base_url")
def test_a_table_where_nothing_has_happened_yet_has_a_book(tmp_path):
    with inside(tmp_path) as server:
        for game in game_ids():
            page = here(server.http.post("/tables", data={"game": game}, follow_redirects=True))
            cover = PdfReader(io.BytesIO(server.http.get(f"{page}/chronicle.pdf").raise_for_status().content)).pages[0]
            assert "A chronicle" in cover.extract_text()
