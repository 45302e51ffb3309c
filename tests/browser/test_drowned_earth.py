"""The Drowned Earth's board, played by tapping it."""

import json
import math
import re
from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from tests.servers import play_suggestions

# A small table under one big floor: everybody sees everybody, and every edge is a leap from the top.
FLOOR = {"kind": "floor", "x": 800, "y": 800, "length": 760, "width": 760, "bottom": 280, "top": 300}
YARD = {"width": 1600, "depth": 1600, "pieces": [FLOOR], "name": "<i>Yard</i>"}


class Board:
    def __init__(self, seat):
        self.seat, self.page = seat.live(), seat.page
        self.aiming, self.choices = self.page.locator("#aiming"), self.page.locator("#choices")
        expect(self.page.locator("body")).to_have_attribute("data-board", "ready")

    def pixel(self, x, y, svg="#view .terrain"):
        return self.page.locator(svg).evaluate(
            "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y]; }",
            [x, y],
        )

    def tap(self, x, y, _height=0):
        expect(self.seat.dock).not_to_have_attribute("aria-busy", "true")
        (self.page.touchscreen.tap if self.seat.phone else self.page.mouse.click)(*self.pixel(x, y))

    def activate(self, model):
        self.tap(*model["at"])
        expect(self.page.locator("form[data-offer=move]")).to_be_attached()

    def window(self):
        return [float(n) for n in self.page.locator("#view .terrain").get_attribute("viewBox").split()]


def skirmish(server):
    """The player who is to move, and the other."""
    _, players = server.demo(game="drowned-earth", options={"scenario": "first_game"}, setup={"table": YARD})
    return sorted(players, key=lambda player: player.suggestion() is None)


def models(player, own=True):
    """Those of the side to move, or else of the other, the nearest to the middle first."""
    view = player.look()["view"]
    found = [model for model in view["models"].values() if (model["seat"] == view["mover"]) == own]
    return sorted(found, key=lambda model: math.dist(model["at"][:2], (800, 800)))


def onto_the_floor(model):
    return [max(500, min(1100, n)) for n in model["at"][:2]]


@pytest.mark.parametrize("phone", [False, True])
def test_a_move_takes_three_taps_and_the_other_player_is_offered_reactions(server, visit, phone):
    mover, other = skirmish(server)
    board, watcher, model = Board(visit(mover.url, phone)), Board(visit(other.url)), models(mover)[0]
    x, y = onto_the_floor(model)
    board.activate(model)
    board.tap(x, y)
    expect(board.seat.headline).to_contain_text("leap")
    expect(board.aiming).to_contain_text("Nailed It")
    expect(board.aiming.locator(".way.leap")).to_have_count(1)
    expect(board.aiming.locator(".threat").first).to_be_attached()
    board.seat.press("Under the floor", board.choices)
    expect(board.seat.headline).to_contain_text("no roll")
    assert not board.seat.overflows()
    board.seat.move("Move")
    expect(watcher.page.locator("#tokens .way").first).to_be_attached()
    expect(watcher.aiming.locator(".ghost")).to_be_attached()
    watcher.seat.move("No Reaction")
    where = watcher.page.get_by_label("The table in words").get_by_role("listitem").filter(has_text=model["name"])
    expect(where).to_contain_text("under the floor")
    assert mover.look()["view"]["models"][model["id"]]["at"] == pytest.approx([x, y, 0], abs=10)


def test_a_path_that_is_too_long_is_refused_and_can_be_cut_short_and_bent(server, visit):
    mover, _ = skirmish(server)
    board, model = Board(visit(mover.url)), models(mover)[0]
    everybody = [other["at"][:2] for other in (*models(mover), *models(mover, own=False))]
    clear = [at for at in product(range(200, 1401, 100), repeat=2) if all(math.dist(at, b) > 150 for b in everybody)]
    board.activate(model)
    board.seat.press("All floors")
    board.seat.press("Up to 3″")
    board.tap(*min(clear, key=lambda at: abs(math.dist(at, model["at"][:2]) - 850)))
    expect(board.seat.dock).to_contain_text("its Speed allows")
    board.seat.press("As far as it can go")
    expect(board.seat.headline).to_contain_text("no roll")
    board.seat.press("Add a waypoint")
    board.tap(*onto_the_floor(model))
    expect(board.choices).to_contain_text("Clear waypoints")
    assert len(json.loads(board.page.locator("form[data-offer=move] input[type=hidden]").input_value())) == 2


def test_tapping_an_enemy_shows_range_cover_and_odds_and_a_third_tap_shoots(server, visit):
    mover, _ = skirmish(server)
    board = Board(visit(mover.url))
    reach = {
        model["id"]: max(weapon.get("range", [0])[-1] for weapon in model["card"]["weapons"]) for model in models(mover)
    }
    board.activate(max(models(mover), key=lambda model: reach[model["id"]]))
    target = board.page.locator("form[data-offer^=shoot] input[data-for]").first.get_attribute("data-for")
    board.tap(*mover.look()["view"]["models"][target]["at"])
    expect(board.seat.headline).to_contain_text("to wound")
    expect(board.seat.dock).to_contain_text("Pass range")
    expect(board.seat.dock).to_contain_text("In the open")
    expect(board.aiming.locator(".sightline")).to_be_attached()
    board.seat.move("Shoot")
    expect(board.seat.log).to_contain_text("declares")


def test_the_board_pans_and_zooms_and_stays_put_as_the_game_goes_on(server, visit):
    players = skirmish(server)
    board = Board(visit(players[0].url))
    whole = board.window()
    board.page.mouse.move(*board.pixel(800, 800))
    board.page.mouse.wheel(0, -200)
    board.page.mouse.down()
    board.page.mouse.move(*board.pixel(600, 800), steps=4)
    board.page.mouse.up()
    closer = board.window()
    assert closer[2] < whole[2] * 0.7
    assert closer[0] + closer[2] / 2 == pytest.approx(1000, abs=15)
    play_suggestions(players, 1)
    expect(board.page.locator(".token.active")).to_be_attached()
    assert board.window() == closer


def test_two_fingers_zoom(server, visit):
    board = Board(visit(skirmish(server)[1].url, phone=True))
    whole, (x, y) = board.window(), board.pixel(800, 800)
    screen = board.page.context.new_cdp_session(board.page)
    for kind, apart in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": x + side * apart, "y": y} for side in (-1, 1) if apart]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert board.window()[2] == pytest.approx(whole[2] / 2, rel=0.05)


def test_the_3d_view_loads_only_when_opened_and_looks_through_a_model(server, visit):
    mover, other = skirmish(server)
    board, model = Board(visit(other.url)), models(mover)[0]
    assert not board.page.evaluate("performance.getEntriesByType('resource').some(r => r.name.includes('three.'))")
    if not board.page.evaluate("Boolean(document.createElement('canvas').getContext('webgl2'))"):
        pytest.skip("This Chromium has no WebGL.")
    board.seat.press("3D")
    canvas = board.page.locator("#relief canvas")
    expect(canvas).to_have_attribute("data-drawn", "above")
    board.seat.press("Map")
    board.tap(*model["at"])
    expect(board.seat.dialog).to_contain_text("Marksmanship")
    board.seat.press("Look through its eyes")
    expect(canvas).to_have_attribute("data-drawn", model["id"])


def test_a_tap_in_the_3d_view_is_a_tap_on_that_place(server, visit):
    mover, _ = skirmish(server)
    mover.do("activate", models(mover)[0]["id"])
    board = Board(visit(mover.url))
    if not board.page.evaluate("Boolean(document.createElement('canvas').getContext('webgl2'))"):
        pytest.skip("This Chromium has no WebGL.")
    board.seat.press("3D")
    canvas = board.page.locator("#relief canvas[data-drawn]")
    with board.page.expect_request(re.compile("panel/places")) as asked:
        canvas.click()
    # The camera looks at the middle of the table, from the south, over whatever floor is there.
    place = asked.value.post_data_json
    assert (int(place["x"]), int(place["y"])) == (pytest.approx(820, abs=40), pytest.approx(950, abs=170))


def test_the_editor_places_turns_raises_removes_saves_and_loads(server, visit, tmp_path):
    board = Board(visit(skirmish(server)[0].url))
    page, dialog = board.page, board.seat.dialog
    page.locator(".score button").click()
    expect(dialog.get_by_role("heading", name="<i>Yard</i>")).to_be_visible()
    board.seat.press("Open the table editor")
    expect(dialog.locator(".piece")).to_have_count(1)
    dialog.get_by_label("Kind of piece").select_option("wall")
    for name in ("Add", "Turn", "Raise"):
        board.seat.press(name)
    expect(dialog.get_by_label("Top")).to_have_value("2.5")
    page.mouse.move(*board.pixel(800, 800, "[data-handles]"))
    page.mouse.down()
    page.mouse.move(*board.pixel(300, 200, "[data-handles]"), steps=3)
    page.mouse.up()
    expect(dialog.get_by_label("East")).to_have_value("3")
    page.mouse.click(*board.pixel(1000, 1000, "[data-handles]"))
    board.seat.press("Remove")
    with page.expect_download() as saving:
        board.seat.press("Save to a file")
    wall = {"kind": "wall", "x": 300, "y": 200, "length": 400, "width": 40, "top": 250, "turn": 15}
    assert json.loads(saving.value.path().read_text())["pieces"] == [wall]
    file = tmp_path / "table.json"
    file.write_text(json.dumps({"pieces": [wall, {**wall, "top": 0}]}))
    dialog.get_by_label("Load a file").set_input_files(file)
    expect(dialog.get_by_role("alert")).to_contain_text("piece 2: the top of the wall")
    file.write_text(json.dumps({"pieces": [wall, wall, FLOOR]}))
    dialog.get_by_label("Load a file").set_input_files(file)
    expect(dialog.locator(".piece")).to_have_count(3)


def new_table(server, visit):
    """A first game against a bot, from its very beginning."""
    seat = visit(server.url)
    game = seat.page.locator("article").filter(has_text="The Drowned Earth")
    for heading, choice in (("Start a table", "Bots"), ("Table options", "First game")):
        game.get_by_text(heading, exact=True).click()
        game.get_by_label(choice).check()
    game.get_by_role("button", name="Make the table").click()
    return Board(seat)


def test_a_model_is_deployed_by_tapping_its_zone(server, visit):
    board = new_table(server, visit)
    page, form = board.page, board.page.locator("#dock form:not([hidden])")
    board.seat.move("Roll for initiative")
    expect(form).to_be_visible()
    while not form.get_attribute("data-offer").startswith("deploy:"):
        answered, at_once = form.get_attribute("id"), "at-once" in form.get_attribute("class")
        form.locator(".chip").first.click()
        if not at_once:
            form.locator(".primary").click()
        expect(page.locator(f'#dock form:not([hidden], [id="{answered}"])')).to_be_visible()
    board.tap(1800, 1800)
    expect(board.aiming.locator(".ghost.refused")).to_be_attached()
    expect(page.locator(".zone")).to_be_visible()
    board.tap(*json.loads(form.locator("option").last.get_attribute("value")))
    expect(board.aiming.locator(".ghost:not(.refused)")).to_be_attached()
    board.seat.move("Deploy")
    expect(page.locator(".token.own")).to_have_count(1)


def test_an_edited_table_is_played_on(server, visit):
    board = new_table(server, visit)
    board.seat.press("Editor")
    expect(board.seat.dialog.locator(".piece").first).to_be_attached()
    for name in ("Clear", "Add", "Play on this table"):
        board.seat.press(name)
    expect(board.page.locator("#view .piece")).to_have_count(1)


def test_in_a_huddle_every_label_shows_and_none_covers_another(server, visit):
    page = Board(visit(skirmish(server)[0].url, phone=True)).page
    page.evaluate("""() => {
        document.querySelectorAll('#tokens .token').forEach((token, n) => {
            const at = [500 + n * 105, 700];
            token.dataset.at = JSON.stringify(at);
            token.setAttribute('transform', `translate(${at})`);
            token.insertAdjacentHTML('beforeend', '<text class="note">Prone, Poisoned, Blind</text>');
        });
        document.dispatchEvent(new Event('table:update'));
    }""")
    labels = [label.bounding_box() for label in page.locator("#tokens .note:visible").all()]
    assert (len(labels), page.locator(".leader").count() > 0) == (6, True)
    for one, other in combinations(labels, 2):
        assert abs(one["x"] - other["x"]) > one["width"] * 0.9 or abs(one["y"] - other["y"]) > 10


def test_real_dice_are_asked_for_by_name(server, visit):
    host, players = server.demo(game="drowned-earth", options={"scenario": "first_game"}, setup={"table": YARD})
    mover, other = sorted(players, key=lambda player: player.suggestion() is None)
    host.do("table.allow_real_dice", True)
    mover.do("table.real_dice", True)
    board, model = Board(visit(mover.url, phone=True)), models(mover)[0]
    board.activate(model)
    board.tap(*onto_the_floor(model))
    expect(board.seat.headline).to_contain_text("leap")
    board.seat.move("Move")
    visit(other.url).live().move("No Reaction")
    pad = board.page.locator("#keypad")
    expect(pad).to_contain_text("Tap your Attribute Die")
    board.seat.press("9", pad)
    expect(pad).to_contain_text("9. Now your Feat Die")
    board.seat.press("Take back", pad)
    board.seat.press("2", pad)
    board.seat.press("1", pad)
    expect(board.seat.log.locator(".die.typed")).to_have_text(["2", "1"])
