import io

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
