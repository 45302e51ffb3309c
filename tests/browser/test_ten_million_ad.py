"""Playing 10 Million A.D. as people do."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("phone", [False, True])
def test_a_player_sees_the_damage_preview_and_rolls_and_only_the_mc_sees_the_reserve(server, visit, phone):
    _, seats = server.demo(game="ten-million-ad")
    me, mc = visit(seats[0].url, phone).live(), visit(seats[-1].url).live()
    me.tab("Assault")
    expect(me.dock).to_contain_text("Survey party: 3 damage")
    me.move("Make the move")
    expect(me.dock.locator("form[data-offer=roll]")).to_be_visible()
    expect(me.dock).not_to_have_attribute("aria-busy", "true")
    me.move("Roll")
    expect(mc.stage.locator(".cast")).to_contain_text("Kesh: Assault Survey party")
    expect(mc.page.locator("#screen")).to_contain_text("Marine section")
    assert "Marine section" not in me.page.content()
    assert not me.overflows()
    me.page.get_by_label("Search the lore").fill("crows")
    expect(me.page.locator(".lore li:visible")).to_have_count(1)
