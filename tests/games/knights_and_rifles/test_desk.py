"""The catalogue's dialog and its uploads, over HTTP."""

import base64
import io
import json

import pytest
from PIL import Image

from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.pages.reckoner import answers
from tablewright.games.knights_and_rifles.pages.routes import read_map
from tests.hosting.tables import here, inside, refusal, view

pytestmark = pytest.mark.filterwarnings("ignore:The base_url")

MARKUP = "<script>alert(1)</script>"


class Visit:
    def __init__(self, server):
        _, (self.gm, self.player, *_) = server.demo(game="knights-and-rifles")
        self.http = server.http
        self.gms_page, self.players_page = (here(server.http.get(each.url)) for each in (self.gm, self.player))

    def panel(self, name, page=None, **query):
        return self.http.get(f"{page or self.gms_page}/panel/{name}", params=query)

    def upload(self, route, content, page=None, **query):
        return self.http.post(f"{page or self.gms_page}/{route}", params=query, content=content)


@pytest.fixture(scope="module")
def server_inside(tmp_path_factory):
    with inside(tmp_path_factory.mktemp("desk")) as server:
        yield server


@pytest.fixture
def table(server_inside):
    return Visit(server_inside)


def test_a_search_marks_doubtful_figures(table):
    assert "cannot be read here: period" in table.panel("search", table.players_page, q="laser rifel").text


def test_the_shop_is_filtered_by_era_and_wealth(table):
    def shelf(**query):
        return table.panel("shop", table.players_page, **query).text

    assert ("Bastard Sword" in shelf(q="sword"), "Bastard Sword" in shelf(q="sword", means="easy")) == (True, False)
    assert ("Musket (1st)" in shelf(q="musket"), "Musket (1st)" in shelf(q="musket", later="on")) == (False, True)


def test_a_ware_is_priced_with_its_fittings(table):
    assert "Expense 7" in table.panel("ware", table.players_page, id="melee/bastard-sword", damage="1").text


@pytest.mark.parametrize("name", ["cast", "recruit", "fight", "homebrew"])
def test_players_do_not_get_the_panels_of_the_gm(table, name):
    assert (table.panel(name).status_code, table.panel(name, table.players_page).status_code) == (200, 404)


@pytest.mark.parametrize("name", ["search", "shop", "ware", "cast", "recruit", "world"])
@pytest.mark.parametrize("text", [MARKUP, "nan", "9" * 500])
def test_any_query_gives_a_page_and_stays_text(table, name, text):
    for keys in (("q", "table", "aisle", "means", "amount", "unit", "count"), ("id",)):
        reply = table.panel(name, **{"id": "melee/staff", **dict.fromkeys(keys, text)})
        assert (reply.status_code, MARKUP in reply.text) == (200, False)


def test_a_sheet_longer_than_a_command_goes_in_and_comes_out(table):
    rows = "".join(f"Trinket {number};½;{'very old ' * 20}\n" for number in range(500))
    sheet = f"Name;Load;Notes\n=Épée {MARKUP};1;\n{rows}".encode("cp1252")
    assert table.upload("pack", sheet, file="gear.csv").json() == {"said": "gear.csv: 501 entries added or changed."}
    assert f"'=Épée {MARKUP}" in table.http.get(f"{table.gms_page}/file/own-gear.csv").text
    for name in ("search", "shop", "homebrew"):
        page = table.panel(name, q="epee").text
        assert ("Épée &lt;script&gt;" in page, MARKUP in page) == (True, False)


def test_a_faulty_sheet_or_a_player_adds_nothing(table):
    reply = table.upload("pack", b"Name,Load\nRope,1\nAnvil,heavy\n", file="gear.csv")
    assert reply.json()["message"] == "gear.csv, row 3: load: 'heavy' is not a number."
    assert table.upload("pack", b"Name,Load\nRope,1\n", table.players_page, file="gear.csv").status_code >= 400
    assert "Rope" not in table.panel("homebrew").text


def two_rooms():
    """Ten squares by four, with a wall between a blue room and a red one."""
    picture, written = Image.new("RGB", (400, 160), "blue"), io.BytesIO()
    picture.paste("red", (200, 0, 400, 160))
    picture.save(written, "PNG")
    return json.dumps(
        {
            "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 10, "y": 4}, "pixels_per_grid": 40},
            "line_of_sight": [[{"x": 5, "y": 0}, {"x": 5, "y": 4}]],
            "image": base64.b64encode(written.getvalue()).decode(),
        }
    ).encode()


def test_players_get_no_pixel_of_what_they_have_not_seen(table):
    assert table.upload("map", two_rooms(), file="rooms.dd2vtt", name="Rooms").json()["size"] == [10, 4]
    whole, masked = (view(each)["map"]["picture"] for each in (table.gm, table.player))
    assert refusal(table.http.get(f"{table.players_page}/pictures/{whole}")) == (404, "not_found")
    tile = Image.open(io.BytesIO(table.http.get(f"{table.players_page}/map/{masked}/0/0/{'f' * 16}").content))
    assert (tile.getpixel((100, 80))[2] > 200, max(tile.getpixel((260, 80))) < 20) == (True, True)


def test_a_plain_picture_gets_a_grid_of_its_own_shape(table):
    written = io.BytesIO()
    Image.new("RGB", (600, 400)).save(written, "JPEG")
    assert table.upload("map", written.getvalue(), file="a.jpg", name="Field", across=30).json()["size"] == [30, 20]
    reply = table.upload("map", written.getvalue()[:300], file="a.jpg", name="Field", across=30)
    assert (reply.status_code, reply.json()["message"][:6]) == (422, "a.jpg:")


@pytest.mark.parametrize(
    ("amount", "unit", "answer"),
    [
        (500, "ly", ("FTL 3", "167 hours")),
        (200, "acceleration", ("Leaving a medium planet", "137 turns")),
        (2000, "kg", ("Load", "9")),
        (3, "rank", ("Nobility", "Knight")),
    ],
)
def test_the_reckoner(amount, unit, answer):
    assert answer in answers(Period.MID_COSMIC, amount, unit)


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "P"), ("PNG", "I;16"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGBA")]
)
def test_a_picture_in_any_mode_is_a_map(kind, mode):
    written = io.BytesIO()
    Image.new(mode, (300, 200)).save(written, kind)
    assert read_map(written.getvalue(), "Field", 15).map.height == 10


def test_a_photograph_of_a_map_is_turned_the_way_that_it_was_taken():
    written, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (300, 200)).save(written, "JPEG", exif=exif)
    assert read_map(written.getvalue(), "Field", 10).map.height == 15
