import io
import re

import pytest
from pypdf import PdfReader

from tablewright.registry import find_game
from tablewright.web.kit import Section, Sheet
from tablewright.web.paper import sheets_pdf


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
