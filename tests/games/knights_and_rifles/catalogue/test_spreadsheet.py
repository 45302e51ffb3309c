import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tablewright import Illegal
from tablewright.games.knights_and_rifles.catalogue.entry import decoded
from tablewright.games.knights_and_rifles.catalogue.items import Armour, Gear
from tablewright.games.knights_and_rifles.catalogue.shelves import ITEMS
from tablewright.games.knights_and_rifles.catalogue.spreadsheet import read_sheet, write_sheet

CLEAN = """name,period,impact,damage,range,ammo,load,expense,keywords
Épée Gun,mid steam,9,5,1500,4 mgz,0.5,3,"auto 2 (-1), small"
"""


def read(data, known=ITEMS):
    return read_sheet("gear.csv", decoded("gear.csv", data.encode() if isinstance(data, str) else data), known)


def only(data):
    (item,) = read(data).items.values()
    return item


def test_a_row_becomes_an_item():
    gun = only(CLEAN)
    assert (gun.id, gun.kind, gun.range, gun.ammo, gun.ammunition) == (
        "homebrew/epee-gun",
        "weapon",
        1500,
        4,
        "magazine",
    )
    assert (gun.load, gun.has.auto, gun.has.small) == (0.5, 2, True)


EUROPEAN = (
    "Our gear;;\r\n;;\r\nNAME;Era;Imp.;Dmg.;Range (m);Ammo;LOAD;Cost;Keywords;\r\n\r\n"
    " Épée Gun ;Mid Steam;9,00;+5;1.500;4 MGZ;{};3;Auto 2 (-1), Small;\r\n;;;;\r\n"
)


@pytest.mark.parametrize(
    "saved",
    [
        EUROPEAN.format("0,5").encode("utf-8-sig"),
        EUROPEAN.format("½").encode("cp1252"),
        EUROPEAN.format("1/2").replace(";", "\t").encode("utf-16"),
        "sep=;\n" + EUROPEAN.format("1⁄2").replace("1.500", "1,5 km"),
        CLEAN.replace("1500", '"1,500"').replace("\n", "\r"),
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(saved):
    assert only(saved) == only(CLEAN)


def test_the_figures_decide_the_kind():
    items = read("name,resistance,grade,use,load\nBuff Coat,3,,,1\nSextant,,2,Map,1\n").items
    assert [type(item) for item in items.values()] == [Armour, Gear]


def test_cells_may_be_written_as_the_book_prints_them():
    bow = only("Name,Impact,Damage,Range,Ammo\nHorn Bow,3*,3*,×70,1 arrow\n")
    assert (bow.adds_valor, bow.range_for(2), bow.ammunition) == (True, 140, "arrow")


def test_a_known_name_changes_only_the_figures_given_and_settles_their_doubts():
    pistol = only("name,damage,impact,period\npistol,7,,late steam\n")
    assert (pistol.id, pistol.damage, pistol.impact, pistol.doubtful) == ("small-arms/pistol", 7, 9, ())


def test_the_whole_catalogue_comes_back_as_it_went_out():
    assert read(write_sheet(ITEMS.values())) == ({}, [])


def test_emptying_a_cell_of_an_exported_row_removes_the_figure():
    saved = write_sheet([ITEMS["melee/rapier"]]).replace(b'"light, pointed"', b"")
    assert only(saved) == replace(ITEMS["melee/rapier"], keywords=())


@pytest.mark.parametrize("text", ["=SUM(A1)", "+1 sword", "-2+3", "@cmd", "'=1"])
def test_an_exported_cell_is_never_a_formula(text):
    item = replace(only(CLEAN), name=text, note=text)
    saved = write_sheet([item])
    cells = [cell for row in csv.reader(io.StringIO(saved.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert (only(saved).name, only(saved).note) == (text, text)


def test_what_is_not_understood_is_kept_or_listed():
    sheet = read("name,load,source\nTools\nAwl,0,page 4\n")
    assert sheet.items["homebrew/awl"].note == "source: page 4"
    assert len(sheet.warnings) == 2


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        ("Gear\n\nname,load\nAwl,0\nSaw,heavy\n", "gear.csv, row 5: load: 'heavy' is not a number"),
        ("name,load\nAwl,02-Jan\n", "turned 1/2 into a date"),
        ("name,load\nAwl,0,5\n", "row 2: it has a cell under no heading"),
        ("name,load\nAwl,0.3\n", "row 2: load: .* multiple of 0.5"),
        ("name,expense\nAwl,-1\n", "row 2: expense: .* at least 0"),
        ("name,load\nAwl,1\nawl,2\n", "row 3: awl is already in row 2"),
        ("name,load,damge\nAwl,1,2\n", "row 1: .*did you mean 'damage'"),
        ("name,period\nAwl,mid stem\n", "did you mean 'mid steam'"),
        ("name,damage,keywords\nAwl,1,auto\n", "should look like 'auto 3"),
        ("name,resistance\nPistol,3\n", "there is no figure 'resistance'"),
        ("name,like\nAwl,Pistl\n", "did you mean 'Pistol'"),
        ("name,load,expense\n,1,1\n", "needs a name"),
        ("name,load\n", "no items"),
        ("", "no header"),
        (b"PK\x03\x04", "workbook"),
        (b"\x89PNG\x00\x01", "not a text file"),
        (b"a" * 1_000_001, "larger than"),
    ],
    ids=range(17),
)
def test_a_faulty_sheet_is_refused_with_its_row_and_cause(saved, complaint):
    with pytest.raises(Illegal, match=complaint):
        read(saved)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text('019,.;"-½/e*× km\nA', max_size=6), min_size=7, max_size=7))
def test_any_cells_give_items_or_a_refusal(cells):
    try:
        assert read("name,load,range,ammo,also,damage,like\n" + ",".join(cells), {}).items
    except Illegal as refusal:
        assert str(refusal).startswith("gear.csv")


def test_names_that_differ_only_in_a_scripts_own_marks_are_different_things():
    names = ["バス", "パス", "माल", "मेल"]
    sheet = read_sheet("gear.csv", "Name,Load\n" + "".join(f"{name},1\n" for name in names), {})
    assert [item.name for item in sheet.items.values()] == names
