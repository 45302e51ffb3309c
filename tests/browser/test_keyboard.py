"""Playing by keys alone: every control is reached by Tab, Esc and the arrows, and the focus is never lost."""

import json

from playwright.sync_api import expect

from tests.browser.entering import enter
from tests.browser.seats import MOLES, OWLS, Typist, table
from tests.browser.test_drowned_earth import Board, models, skirmish
from tests.browser.test_game_night import each_game, mover, settled, under_way


def typist(visit, url):
    return Typist(visit(url).page).live()


@each_game
def test_moves_are_near_and_keep_the_focus(server, visit, game):
    seats, pages = under_way(server, game), {}
    for _ in range(6):
        player, move = mover(seats)
        seat = pages.get(player.url) or pages.setdefault(player.url, typist(visit, player.url))
        settled(seat, player)
        enter(seat, move["offer"], move["answer"])
        settled(seat, player)
        assert (seat.has_focus(), seat.longest < 25) == (True, True)
    expect(seat.page.locator("#announcer")).not_to_be_empty()
    seat.page.locator("#message").press("Escape")
    expect(seat.status).to_be_focused()


def test_a_model_is_moved_by_way_of_any_place(server, visit):
    player, _ = skirmish(server)
    seat, model = typist(visit, player.url), models(player)[0]
    Board(seat)
    seat.reach(seat.page.locator("#view"))
    for _ in range(6):
        seat.keys("n")
        if model["name"] in seat.page.locator("#announcer").inner_text():
            break
    seat.keys("Enter")
    path = seat.page.locator("form[data-offer=move] input[type=hidden]")
    expect(path).to_be_attached()
    settled(seat, player)
    inward = "ArrowRight" if model["at"][0] < 800 else "ArrowLeft"
    seat.keys(inward, inward, "Enter")
    expect(seat.page.get_by_role("button", name="Add a waypoint")).to_be_visible()
    goal = json.loads(path.input_value())[0]
    assert abs(goal[0] - model["at"][0]) >= 100
    seat.keys("w", "ArrowUp" if model["at"][1] > 800 else "ArrowDown", "Enter")
    expect(seat.page.get_by_role("button", name="Clear waypoints")).to_be_visible()
    with seat.page.expect_response("**/commands*") as sent:
        seat.keys("Enter")
    command = sent.value.request.post_data_json
    assert (command["offer"], str(goal) in str(command["answer"])) == ("move", True)


def test_a_figure_walks_and_a_wall_is_drawn(server, visit):
    _, (gm, galawa, *_) = server.demo(game="knights-and-rifles")
    gm.do("select", "p1")
    gm.do("put:p1", {"at": [4, 7]})
    seat = typist(visit, galawa.url)
    seat.reach(seat.page.locator("#view"))
    seat.keys("ArrowRight", "Enter", "Enter")
    expect(seat.page.locator("#token-p1")).to_have_attribute("data-square", "5,7")
    desk = typist(visit, gm.url)
    desk.touch(desk.page.locator("#map-tools summary"))
    desk.select(desk.page.locator("#map-tool"), "map.wall wall")
    desk.reach(desk.page.locator("#view"))
    with desk.page.expect_response("**/commands*") as sent:
        desk.keys("Enter", "ArrowDown", "ArrowDown", "Enter")
    (x, y), end = sent.value.request.post_data_json["answer"]["line"]
    assert (sent.value.ok, end) == (True, [x, y + 2])


def test_a_line_is_drawn_on_a_sketch(server, visit):
    seat = typist(visit, server.demo(game="ten-million-ad")[1][-1].url)
    seat.press("Add a secret")
    seat.write(seat.field("Name or title"), "The cove")
    seat.touch(seat.dialog.get_by_role("radio", name="Map"))
    seat.press("Save")
    seat.touch(seat.page.locator(".notes button", has_text="The cove"))
    seat.press("Draw")
    seat.reach(seat.dialog.locator(".trace"))
    seat.keys("Enter", "ArrowUp", "Enter", "Backspace", "ArrowDown", "Shift+ArrowRight", "Enter")
    with seat.page.expect_response("**/commands*") as sent:
        seat.press("Save")
    (x, y), (east, south) = sent.value.request.post_data_json["answer"]["points"]
    assert (sent.value.ok, east > x, south) == (True, True, y)


def test_a_dialog_keeps_the_focus_while_the_table_moves(server, visit):
    _, seats = server.demo()
    seat = typist(visit, seats[1].url)
    seat.open("People")
    switch = seat.dialog.get_by_role("switch", name="Pass for me")
    seat.touch(switch)
    expect(switch).to_be_checked()
    with seat.page.expect_response("**/people*"):
        seats[0].do("pass")
    expect(switch).to_be_focused()
    seat.keys("Escape")
    expect(seat.page.get_by_role("button", name="People").first).to_be_focused()


def test_a_crew_is_built(server, visit):
    seat = Typist(visit(f"{server.url}/crews/drowned-earth").page)
    members = seat.page.locator("#members li")
    seat.touch(seat.page.locator("#candidates [id^=add-]").first)
    expect(members).to_have_count(1)
    assert seat.has_focus()
    seat.touch(members.get_by_role("button", name="Remove"))
    expect(members).to_have_count(0)
    assert seat.has_focus()


def test_a_hex_is_picked_by_typing_its_code(server, visit):
    seat = typist(visit, server.demo(game="to-serve-the-earth")[1][0].url)
    seat.tab("Move")
    form = seat.dock.locator("form[data-offer=move]")
    seat.reach(form.get_by_role("button", name="list them").last)
    seat.keys("a", "3", "2")
    expect(form.locator("input[data-for=A32]")).to_be_checked()


def test_letters_go_by_names_and_begin_afresh_in_each_list(server, visit):
    _, (owls, _) = table(server, OWLS, MOLES)
    seat = typist(visit, owls.url)
    seat.reach(seat.field("What do they set out to do?"))
    seat.keys(*["Tab"] * 5)
    expect(seat.dock.get_by_role("button", name="list them")).to_be_focused()
    seat.keys("n", "Tab", "h")
    expect(seat.field("Hunger")).to_be_focused()
    seat.tab("Attack")
    expect(seat.dock.get_by_role("radio", name="Moles")).to_be_checked()


def test_a_turn_is_passed_in_three_keys(server, visit):
    _, (owls, _) = table(server, OWLS, MOLES)
    seat = typist(visit, owls.url)
    seat.keys("Escape", "End", "Enter")
    expect(seat.status).to_contain_text("Waiting for Moles")


def test_a_letter_typed_again_goes_to_the_next_choice(server, visit):
    seat = typist(visit, server.demo(game="ten-million-ad")[1][-1].url)
    seat.tab("Deal a card")
    seat.keys("w")
    expect(seat.field("Watch drone")).to_be_checked()
    seat.keys("w")
    expect(seat.field("Clearance walker")).to_be_checked()
    seat.keys("ArrowUp", "s")
    expect(seat.field("Settler militia")).to_be_checked()


def test_the_guide_and_the_panes_keep_the_focus(server, visit):
    seat = Typist(visit(server.url).page).choose_game("Knights + Rifles")
    seat.press("Learn by playing")
    seat.live().press("Begin", seat.page.locator("#guide"))
    assert seat.has_focus()
    gm = typist(visit, server.demo(game="knights-and-rifles")[1][0].url)
    gm.press("Screen")
    gm.touch(gm.page.locator(".tile", has_text="Gate Guard"))
    expect(gm.page.locator(".tile.chosen")).to_contain_text("Gate Guard")
    assert gm.has_focus()
