import io

import pytest
from PIL import Image

from tablewright.hosting import pictures
from tablewright.registry import registered
from tests.hosting.tables import here, inside, refusal, view
from tests.props.salon import Salon
from tests.web.test_secrets import play_an_evening

pytestmark = pytest.mark.filterwarnings("ignore:The base_url")


def file(kind="PNG", size=(30, 20), mode="RGB", colour="red", **more):
    written = io.BytesIO()
    Image.new(mode, size, colour).save(written, kind, **more)
    return written.getvalue()


@pytest.fixture
def salon(tmp_path):
    with registered(Salon()), inside(tmp_path) as server:
        _, (gm, guest) = server.demo(game="salon")
        yield server.http, gm, here(server.http.get(gm.url)), here(server.http.get(guest.url))


def test_a_secret_picture_reaches_others_only_once_it_is_revealed(salon):
    http, gm, gms_page, guests_page = salon
    picture = http.post(f"{gms_page}/pictures", content=file()).json()["id"]
    gm.do("notebook.add_secret", {"sort": "handout", "title": "<script>A letter", "picture": picture})
    assert Image.open(io.BytesIO(http.get(f"{gms_page}/pictures/{picture}").content)).size == (30, 20)
    assert refusal(http.get(f"{guests_page}/pictures/{picture}")) == (404, "not_found")
    assert "letter" not in http.get(f"{guests_page}/notebook").text
    gm.do("notebook.reveal", view(gm)["notebook"]["notes"][0]["id"])
    assert http.get(f"{guests_page}/pictures/{picture}").headers["content-type"] == "image/webp"
    assert "&lt;script&gt;A letter" in http.get(f"{guests_page}/notebook?find=LETTER").text
    assert "A letter" not in http.get(f"{guests_page}/notebook?find=map").text


@pytest.mark.parametrize(
    ("make", "status", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', 422, "not a PNG"),
        (lambda: b"", 422, "not a PNG"),
        (lambda: file("BMP", (300, 300))[:900], 422, "cut off"),
        (lambda: file(size=(8000, 7000), mode="1", colour=0), 422, "50 million pixels"),
        (lambda: bytes(pictures.MOST_BYTES + 1), 413, "12 MB"),
    ],
)
def test_a_bad_upload_is_refused_with_its_cause(salon, make, status, cause):
    http, _, page, _ = salon
    response = http.post(f"{page}/pictures", content=make())
    assert response.status_code == status
    assert cause in response.json()["message"]


def test_a_table_holds_only_so_many_pictures(salon, monkeypatch):
    http, _, page, _ = salon
    monkeypatch.setattr(pictures, "MOST_A_TABLE", 1)
    assert [http.post(f"{page}/pictures", content=file()).status_code for _ in range(2)] == [201, 422]


def test_a_photo_is_turned_upright_shrunk_and_stripped_of_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Taken at home"
    kept = pictures.reencode(file("JPEG", (3000, 1500), exif=exif) + b"trailing secret")
    assert Image.open(io.BytesIO(kept)).size == (1000, 2000)
    assert b"Taken at home" not in kept and b"secret" not in kept


@pytest.mark.parametrize(
    ("kind", "mode", "colour"), [("PNG", "I;16", 32896), ("GIF", "L", 128), ("JPEG", "CMYK", (0, 0, 0, 127))]
)
def test_mid_grey_stays_mid_grey_however_it_was_saved(kind, mode, colour):
    kept = Image.open(io.BytesIO(pictures.reencode(file(kind, mode=mode, colour=colour))))
    assert kept.convert("L").getpixel((5, 5)) == pytest.approx(128, abs=4)


def test_the_notebooks_pages_render_and_keep_secrets(tmp_path):
    evening = play_an_evening(Salon(), tmp_path)
    assert "notebook.edit_secret" in evening.forms
