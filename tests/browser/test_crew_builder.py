import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tablewright.games.drowned_earth import crews


def builder(server, visit, phone=False):
    seat = visit(f"{server.url}/crews/drowned-earth", phone)
    expect(seat.page.locator("body")).to_have_attribute("data-ready", "yes")
    return seat


def add(seat, *names):
    for name in names:
        count = seat.page.locator("#members li").count()
        seat.press(f"Add {name}")
        expect(seat.page.locator("#members li")).to_have_count(count + 1)


def saved(seat, button):
    with seat.page.expect_download() as download:
        seat.press(button)
    return download.value.path().read_bytes()


def test_import_settle_a_doubt_build_print_and_play(server, visit, samples):
    seat = builder(server, visit)
    page, folder = seat.page, samples / "battlescribe" / "drowned-earth"
    page.locator("#files").set_input_files([path for path in folder.iterdir() if path.suffix != ".md"])
    expect(page.locator("#report summary")).to_contain_text("95 models imported")
    add(seat, "Nix", "Slethssk", "Pathfinder")
    expect(page.locator("#candidates")).to_contain_text("A crew has only one Leader")
    seat.press("Add Kalhana")
    seat.dialog.get_by_label("Marksmanship").fill("58")
    seat.press("Save")
    expect(seat.dialog).to_contain_text("Marksmanship should be 1 to 9")
    seat.dialog.get_by_label("Marksmanship").fill("5")
    seat.press("Save")
    expect(page.locator("#candidates")).not_to_contain_text("Tap to enter")
    expect(seat.dialog).to_be_hidden()
    add(seat, "Kalhana")
    page.locator("#ability").select_option("Fire Arrows")
    seat.touch(page.locator("#members .about").first)
    seat.dialog.locator("[name=wounds]").first.fill("9")
    seat.press("Save")
    expect(seat.dialog).to_be_hidden()
    page.locator("#report").evaluate("report => report.open = true")
    seat.press("Exchange them for all")
    seat.press("Exchanged for all. Put them back")
    page.reload()
    expect(page.locator("#total")).to_have_text(re.compile(r"of 100 points · legal"))
    crew = crews.parse_crew(saved(seat, "Save as a file"))
    assert (crew.models[3].marksmanship, crew.leader_ability) == (5, "Fire Arrows")
    assert crew.models[0].wounds == 9
    sheet, *cards = (one.extract_text() for one in PdfReader(io.BytesIO(saved(seat, "Print cards and sheet"))).pages)
    assert "Fire Arrows" in sheet
    assert all(card.name in sheet and card.name in "".join(cards) for card in crew.models)
    page.get_by_label("Scenario").select_option("Couriers")
    page.get_by_label("Against").select_option("rust-barons")
    seat.press("Play a bot")
    expect(page.locator(".score")).to_contain_text(re.compile("Artefacters.*Couriers.*Rust Barons", re.DOTALL))
    expect(seat.live().page.locator("#roster")).to_contain_text("Kalhana")


def test_a_model_by_hand_on_a_phone_and_a_bad_file(server, visit):
    seat = builder(server, visit, phone=True)
    seat.page.locator("#files").set_input_files({"name": "x.rosz", "mimeType": "text/plain", "buffer": b"PK\x03\x04"})
    expect(seat.page.locator("#refusal")).to_contain_text("cut-off zip")
    seat.press("Enter a model")
    typed = {"name": "<Eel>", "ap": "2[4]", "speed": "4/6", "wounds": "4", "toughness": "3", "cc": "6", "points": "20"}
    for name, value in typed.items():
        seat.dialog.locator(f"[name={name}]").fill(value)
    seat.dialog.locator("[name=role]").select_option("leader")
    for box, value in zip(seat.dialog.locator(".weapon input").all(), ("Gaff", "", "2/3", "reach 1"), strict=True):
        box.fill(value)
    seat.dialog.locator("#learn").select_option("Savage")
    assert not seat.overflows()
    seat.press("Save")
    expect(seat.dialog).to_be_hidden()
    add(seat, "<Eel>")
    (eel,) = crews.parse_crew(saved(seat, "Save as a file")).models
    assert (eel.weapons[0].reach, eel.skills, seat.overflows()) == (1, ("Savage",), False)


def test_a_shot_beside_miniatures_is_a_few_taps(server, visit):
    options = {"board": "real", "scenario": "skirmish"}
    _, players = server.demo(game="drowned-earth", options=options)
    first, second = sorted(players, key=lambda player: player.suggestion() is None)
    shooter, target = (visit(player.url, phone=True).live() for player in (first, second))
    shooter.touch(shooter.page.locator(".companion [aria-pressed]").first)
    expect(shooter.dock).not_to_have_attribute("aria-busy", "true")
    shooter.touch(shooter.dock.locator("[data-move^=shoot]").first)
    shooter.touch(shooter.page.locator(".companion [aria-pressed]").first)
    shooter.pick("Hard")
    expect(shooter.headline).to_contain_text("to wound")
    shooter.move("Shoot")
    target.touch(target.dock.locator("[data-move^=react]").first)
    expect(target.headline).to_contain_text("%")
    assert not target.overflows()
    target.move("Declare")
    expect(shooter.log).to_contain_text("reacts")
