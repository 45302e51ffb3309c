"""Playing To Serve the Earth as people do."""

import pytest
from playwright.sync_api import expect

from tests.servers import play_suggestions

GAME = "to-serve-the-earth"


def hex_at(seat, at):
    return seat.page.locator(f".hex[data-ref={at}]")


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_unit_explores_by_a_tap_on_the_map_and_then_works(server, visit, phone):
    _, players = server.demo(game=GAME)
    me = visit(players[0].url, phone).live()
    me.tab("Move")
    me.touch(hex_at(me, "A21"))
    me.touch(me.dock.locator("form[data-offer=move] .primary"))
    me.pick("Swamp")
    me.move("Put it on the map")
    expect(hex_at(me, "A21").locator("> title")).to_contain_text("Raw swamp; held by Verdant Loop; Trowel Crew")
    me.tab("Do Work")
    me.field("To do what?").fill("Drain it")
    me.touch(me.dock.locator("form[data-offer=work] .primary"))
    expect(me.status).to_contain_text("Waiting for Tide Callers")
    players[3].do("usual")
    expect(me.headline).to_have_text("37% to succeed")
    me.move("1")
    expect(me.headline).to_have_text("31% to succeed")
    me.move("Roll")
    expect(me.page.locator(".cast .pip")).to_have_count(5)
    assert not me.overflows()


def test_a_refusal_keeps_what_was_typed_and_the_gm_awards_with_one_click(server, visit):
    _, players = server.demo(game=GAME)
    me, gm = visit(players[0].url).live(), visit(players[3].url).live()
    me.tab("Construct a unit")
    me.field("Its Directive").fill("Guard the tree")
    me.touch(me.dock.locator("form[data-offer=construct] .primary"))
    expect(me.dock.locator("form[data-offer=construct] .refusal")).to_contain_text("choose one")
    gm.press("Give Verdant Loop 1 Karma")
    expect(me.page.locator("#faction-p1 .karma")).to_have_text("7 Karma")
    expect(me.field("Its Directive")).to_have_value("Guard the tree")


def test_the_story_keeps_up_with_quick_play_and_the_library_export_and_history_open(server, visit):
    _, players = server.demo(game=GAME)
    me = visit(players[0].url).live()
    play_suggestions(players, 50)
    players[1].do("table.chat", "The last word")
    expect(me.log.get_by_text("The last word")).to_be_in_viewport()
    me.open("Card library")
    me.field("Search the cards").fill("siege walker")
    expect(me.dialog.locator(".index-card h3")).to_have_text(["Rampart"])
    me.press("Close")
    with me.page.expect_download() as download:
        me.press("Export SVG")
    assert "Zero Prime" in download.value.path().read_text(encoding="utf-8")
    me.press("Map history")
    me.page.locator("#step").fill("1")
    expect(hex_at(me, "A22").locator("> title")).to_contain_text("Cultivated plains")
