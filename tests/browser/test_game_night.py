"""What every game has: a guided first play, a replay, paper, and pages that everybody can use."""

import gzip
import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tablewright.registry import find_game, game_ids
from tablewright.web.guide import course_of
from tablewright.web.kit import pages_of
from tests.browser.entering import enter
from tests.browser.seats import FOXES, OWLS, table
from tests.servers import play_suggestions

AXE = Path(__file__).parents[1] / "vendor" / "axe.min.js"
each_game = pytest.mark.parametrize("game", game_ids())


def faults(seat):
    """What axe-core finds serious, in either theme."""
    seat.page.evaluate(AXE.read_text())
    found = []
    for theme in ("dark", "light"):
        seat.page.emulate_media(color_scheme=theme)
        for fault in seat.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]:
            if fault["impact"] in ("serious", "critical"):
                found += [
                    f"{theme} {fault['id']} {node['target']}: {node['failureSummary'][25:170]}"
                    for node in fault["nodes"][:4]
                ]
    return found + ["It overflows"] * seat.overflows()


def mover(seats):
    return next((seat, move) for seat in seats if (move := seat.suggestion()))


def under_way(server, game, steps=25):
    _, seats = server.demo(game=game)
    play_suggestions(seats, steps)
    return seats


def settled(seat, player):
    expect(seat.page.locator("body")).to_have_attribute("data-version", str(player.look()["version"]))
    expect(seat.dock).not_to_have_attribute("aria-busy", "true")


@each_game
def test_the_guide_teaches_by_doing(server, visit, game):
    seat = visit(server.url, phone=True).choose_game(find_game(game).title)
    seat.press("Learn by playing")
    guide = seat.live().page.locator("#guide")
    seat.press("Begin", guide)
    for _ in range(40):
        if re.search(r"[2-9] of \d learnt|heart of it", guide.inner_text()):
            break
        expect(seat.dock).not_to_have_attribute("aria-busy", "true")
        with seat.page.expect_response(lambda response: "/example" in response.url):
            seat.touch(guide.get_by_role("button", name="Show me"))
        with seat.page.expect_response(lambda response: "/commands" in response.url) as sent:
            seat.touch(seat.dock.locator(".suggested"))
        assert sent.value.ok or sent.value.status == 409, sent.value.text()
    else:
        pytest.fail("Two lessons were not learnt in 40 moves.")
    seat.page.reload()
    seat.press("Leave the guide", guide)
    expect(guide).to_be_empty()


@each_game
def test_every_lesson_is_about_a_real_move(game):
    source = "".join(path.read_text() for path in pages_of(find_game(game)).folder.parent.rglob("*.py"))
    lessons = course_of(pages_of(find_game(game))).lesson
    assert [kind for one in lessons for kind in one.offers if kind not in source] == []
    assert len(lessons) > 3


@each_game
def test_by_touch_alone_with_nothing_serious_for_axe(server, visit, game):
    seats, pages = under_way(server, game), {}
    for _ in range(8):
        player, move = mover(seats)
        seat = pages.get(player.url) or pages.setdefault(player.url, visit(player.url, phone=True).live())
        settled(seat, player)
        enter(seat, move["offer"], move["answer"])
        assert not seat.overflows()
    assert faults(seat) == []
    seat.open("More")
    assert faults(seat) == []
    desk = visit(mover(seats)[0].url).live()
    assert faults(desk) == []
    for path in ("history", "chronicle"):
        seat.page.goto(f"{server.url}{seat.page.locator('body').get_attribute('data-here')}/{path}")
        assert faults(seat) == []


@pytest.mark.parametrize("path", ["/", "/odds/drowned-earth?roll=shot", "/crews/drowned-earth"])
def test_pages_away_from_a_table(server, visit, path):
    seat = visit(server.url + path, phone=True)
    seat.page.wait_for_load_state("networkidle")
    assert faults(seat) == []


@each_game
def test_a_first_visit_is_light(server, visit, game):
    seat, bodies, frames = visit("about:blank"), [], []
    seat.page.on("response", bodies.append)
    seat.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    seat.page.goto(under_way(server, game, 40)[0].url)
    seat.live().page.wait_for_load_state("networkidle")
    fetched = sum(len(gzip.compress(response.body(), 5)) for response in bodies)
    assert 50_000 < fetched + sum(map(len, frames)) < 300_000
    assert 1000 < sum(map(len, frames)) < 35_000


def pdf_text(seat, path):
    response = seat.page.request.get(path)
    assert response.ok, response.text()
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(response.body())).pages)


@each_game
def test_paper(server, visit, game):
    seat = visit(under_way(server, game, 40)[0].url).live()
    title = find_game(game).title
    for path in (f"{server.url}/blank/{game}", f"{seat.page.url}/sheets.pdf", f"{seat.page.url}/chronicle.pdf"):
        text = pdf_text(seat, path)
        assert (title.lower() in text.lower(), len(text) > 200) == (True, True)


def test_paper_gives_each_models_fate_and_each_weapons_damage(server, visit):
    battle = visit(server.demo(game="drowned-earth")[1][0].url).live()
    assert re.search("Unhurt|In reserve", pdf_text(battle, f"{battle.page.url}/chronicle.pdf"))
    war = visit(server.demo(game="ten-million-ad")[1][0].url).live()
    assert re.search(r"Weapon\s*Damage\s*Range", pdf_text(war, f"{war.page.url}/sheets.pdf"))


def test_users_words_print_as_text(server, visit):
    name = '#read("/x") *Совы* $x$ Γλαύκες'
    _, (player, _) = table(server, OWLS | {"name": name}, FOXES)
    seat = visit(player.url).live()
    assert all(name in pdf_text(seat, f"{seat.page.url}/{file}.pdf") for file in ("sheets", "chronicle"))


def test_the_odds_follow_a_slider(server, visit):
    page = visit(f"{server.url}/odds/drowned-earth").page
    page.get_by_role("slider", name="Attribute").fill("7")
    expect(page.locator("#chances tr", has_text="Nailed it")).to_contain_text("42.0%")


@each_game
def test_each_roll_opens_on_a_case_that_can_go_either_way(server, game):
    for roll in find_game(game).odds():
        assert server.http.get(f"/odds/{game}", params={"roll": roll}).text.count('<th scope="row">') > 1, roll


def test_outcomes_run_from_worst_to_best_and_a_figure_may_pass_its_slider(server, visit):
    page = visit(f"{server.url}/odds/knights-and-rifles").page
    expect(page.locator("#chances tr").first).to_have_text("Failure41.7%")  # 2d6 + 3 misses 10 on 6 or less: 15 in 36.
    page.get_by_label("Target, as a number").fill("40")
    expect(page.locator("#chances tr")).to_have_text(["Failure100.0%"])


def test_the_first_tap_after_typing_lands_on_a_phone(server, visit):
    seat = visit(server.demo()[1][0].url, phone=True).live()
    seat.tab("Attack")
    form = seat.dock.locator("form[data-offer=attack]")
    form.locator("textarea").first.fill("We march.")
    seat.touch(form.locator("[data-key=traits] [data-list]"))
    expect(form.locator(".listed")).to_be_visible()


def test_real_dice_are_one_tap_each(server, visit):
    _, (owls, foxes) = table(server, OWLS, FOXES, real_dice=True)
    owls.do("challenge", {"level": 1, "aim": "We try."})
    while "real_dice" not in [offer["id"] for offer in owls.look()["offers"]]:
        mover([foxes, owls])[0].do("pass")
    seat = visit(owls.url, phone=True).live()
    seat.press("7", seat.dock.locator(".keypad"))
    expect(seat.log.locator(".die.typed").first).to_have_text("7")


@pytest.mark.parametrize("phone", [True, False])
def test_real_dice_take_the_place_of_the_roll_button_and_a_slip_can_be_mended(server, visit, phone):
    host, (kesh, *_, mc) = server.demo(game="ten-million-ad")
    host.do("table.allow_real_dice", True)
    kesh.do("table.real_dice", True)
    seat = visit(kesh.url, phone).live()
    seat.tab("Assault")
    seat.move("Make the move")
    expect(seat.dock.locator("form[data-offer=roll] #keypad")).to_contain_text("2d6")
    expect(seat.dock).not_to_have_attribute("aria-busy", "true")
    if phone:
        seat.move("3 and 5")
    else:
        for key in ("4", "Backspace", "9", "3", "5"):
            seat.page.keyboard.press(key)
    expect(seat.log.locator(".die.typed")).to_have_text(["3", "5"])
    seat.press("Undo")
    visit(mc.url).live().move("Agree")
    expect(seat.dock.locator("form[data-offer=real_dice]")).to_be_visible()
    seat.move("6 and 5")
    expect(seat.log.locator(".line:not(.undone) .die.typed")).to_have_text(["6", "5"])


def squad_with_real_dice(server):
    host, (kesh, other, *_, mc) = server.demo(game="ten-million-ad")
    host.do("table.allow_real_dice", True)
    for player in (kesh, other):
        player.do("table.real_dice", True)
    return kesh, other, mc


def declare_assault(visit, player):
    seat = visit(player.url).live()
    seat.tab("Assault")
    seat.move("Make the move")
    expect(seat.dock.locator("form[data-offer=roll] #keypad")).to_contain_text("2d6")
    expect(seat.dock).not_to_have_attribute("aria-busy", "true")
    return seat


def test_words_picks_and_focus_outlast_somebody_elses_real_dice(server, visit):
    kesh, _, mc = squad_with_real_dice(server)
    roller, seat = declare_assault(visit, kesh), visit(mc.url).live()
    seat.tab("Narrate")
    seat.pick("Limit their options")
    words = seat.field("What do the players see?")
    words.press_sequentially("The gate ")
    roller.move("Roll")
    expect(seat.status).to_contain_text("Waiting for")
    seat.page.keyboard.type("swings ")
    seat.page.keyboard.press("Control+Enter")
    expect(seat.page.locator("#toast")).to_contain_text("entering their dice")
    kesh.do("real_dice", {"die1": 6, "die2": 6})
    expect(seat.dock.locator(".moves:not(.paused)")).to_be_visible()
    seat.page.keyboard.type("shut.")
    expect(words).to_have_value("The gate swings shut.")
    expect(seat.field("Limit their options")).to_be_checked()
    seat.page.keyboard.press("Control+Enter")
    expect(seat.log).to_contain_text("The gate swings shut.")


def test_half_a_roll_outlasts_somebody_elses(server, visit):
    kesh, other, _ = squad_with_real_dice(server)
    first, second = declare_assault(visit, kesh), declare_assault(visit, other)
    second.page.keyboard.press("4")
    first.move("Roll")
    expect(second.dock.locator(".moves.paused")).to_be_visible()
    with second.page.expect_response("**/dice*"):
        kesh.do("real_dice", {"die1": 6, "die2": 6})
    expect(second.dock.locator(".moves:not(.paused) #keypad")).to_contain_text("4, and 1 more")
    second.page.keyboard.press("5")
    expect(second.log.locator(".die.typed")).to_have_text(["6", "6", "4", "5"])


def test_a_name_is_typed_once(server, visit):
    seat = visit(server.url).choose_game("CHANGE")
    seat.press("Start a table")
    seat.page.keyboard.type("Zoë; 川\n")
    seat.live().page.goto(server.url)
    seat.choose_game("10 Million A.D.").press("Start a table")
    expect(seat.field("Your name")).to_have_value("Zoë; 川")


@pytest.mark.parametrize(("aim", "way"), [("جاء رسل Moles يطلبون الماء.", "rtl"), ("ليلى leads us uphill.", "ltr")])
def test_a_passage_runs_the_way_of_most_of_its_letters(server, visit, aim, way):
    _, (owls, _) = table(server, OWLS, FOXES)
    owls.do("challenge", {"level": 1, "aim": aim})
    expect(visit(owls.url).log.get_by_text(aim)).to_have_css("direction", way)


def test_a_shared_screen_shows_the_way_in_and_no_secret(server, visit):
    host = visit(server.url).choose_game("The Drowned Earth")
    host.touch(host.card.get_by_text("Start a table"))
    host.touch(host.card.get_by_text("Table options"))
    host.pick("Grudge Match")
    host.press("Make the table")
    host.live().press("To the table")
    host.open("More")
    host.press("Set up a shared screen")
    screen = visit(host.dialog.get_by_label("Open this on the screen").input_value())
    screen.press("Come in")
    expect(screen.live().page.locator("#ways-in")).to_contain_text("Scan to play Reed Stalkers")
    host.press("Close")
    enter(host, "grudge", {"holder": "red1", "target": "blue1"})
    expect(host.log).to_contain_text("holds it, against")
    expect(screen.log).to_contain_text("have sworn a Grudge")
    expect(screen.log).not_to_contain_text("holds it")
    assert not screen.page.locator("#chat").is_visible()


def test_coming_back_shows_what_was_missed_and_replays_it(server, visit):
    seats = under_way(server, "change", 5)
    seat = visit(seats[0].url).live()
    here = seat.page.url
    seat.page.goto(server.url)
    play_suggestions(seats, 20)
    seat.page.add_init_script("const now = Date.now; Date.now = () => now() + 3600e3")
    seat.page.goto(here)
    expect(seat.dialog).to_contain_text("While you were away")
    seat.dialog.get_by_role("link", name="Replay it").click()
    step = int(seat.page.locator("#step").input_value())
    seat.press("A step on")
    expect(seat.page.locator("#when")).to_contain_text(f"step {step + 1} of")


def test_a_notification_says_that_it_is_your_move(server, visit):
    _, (owls, foxes) = table(server, OWLS, FOXES)
    seat = visit(foxes.url).live()
    seat.page.evaluate("""() => {
        window.Notification = class { static permission = "granted"; static requestPermission = async () => "granted";
                                      constructor(title) { document.body.dataset.notified = title; } };
        Object.defineProperty(document, "hidden", {value: true});
    }""")
    seat.open("More")
    seat.page.get_by_role("switch", name="Notify me").click()
    owls.do("pass")
    expect(seat.page.locator("body")).to_have_attribute("data-notified", "Your move")
    expect(seat.page).to_have_title(re.compile("^Your move"))


def test_a_hint_gives_a_reason_and_a_strong_bot_moves(server, visit):
    seat = visit(server.url).choose_game("The Drowned Earth")
    seat.press("Play now, with bots")
    seat.live().open("More")
    seat.press("How well the bots play")
    seat.pick("Hardest")
    seat.press("Save")
    expect(seat.log).to_contain_text("at the level Hardest")
    for _ in range(4):
        expect(seat.dock).not_to_have_attribute("aria-busy", "true")
        with seat.page.expect_response(lambda response: "/hint" in response.url) as hint:
            seat.move("Hint")
        assert hint.value.json()["reason"].endswith(".")
        seat.touch(seat.dock.locator(".suggested"))
    expect(seat.log.locator(".line.seat-1", has_text="activates").first).to_be_attached()


@pytest.mark.parametrize(
    ("game", "marked", "mark"),
    [
        ("drowned-earth", ".token.seat-1", ".points"),
        ("knights-and-rifles", ".token.foes", ".points"),
        ("to-serve-the-earth", ".hex[data-spot=A23]", ".emblem"),
    ],
)
def test_sides_on_a_map_differ_by_more_than_colour(server, visit, game, marked, mark):
    page = visit(under_way(server, game)[0].url).live().page
    expect(page.locator(marked).first.locator(mark)).to_be_visible()
