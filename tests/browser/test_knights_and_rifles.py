"""An evening of Knights + Rifles: the GM at a desk, and a player on a phone."""

import re

from playwright.sync_api import expect

GAME = "knights-and-rifles"


def real_dice(host, *players):
    host.do("table.allow_real_dice", True)
    for player in players:
        player.do("table.real_dice", True)


def test_a_character_is_built_past_the_rules_and_allowed(server, visit):
    gm = visit(server.url).choose_game("Knights + Rifles")
    gm.touch(gm.card.get_by_text("Start a table"))
    gm.press("Make the table")
    link = gm.live().dialog.locator("input[readonly]").first.input_value()
    gm.press("To the table")
    player = visit(link, phone=True)
    player.page.locator("input[type=text]").fill("Ann")
    player.page.keyboard.press("Enter")
    sheet = player.live().page.locator(".character")

    player.press("Warrior")
    expect(sheet.locator("#sheet-parry b")).to_have_text("11")
    player.touch(sheet.locator("[data-form^=restriction]"))
    player.dialog.locator("select").select_option(label="Phobia")
    expect(player.dialog).to_contain_text("Resist fear against 9")
    player.press("Add")
    player.field("Source").fill("<b>rats</b>")
    player.press("Save")
    expect(sheet).to_contain_text("Phobia (<b>rats</b>)")
    player.press("Ancestry", sheet)
    player.touch(player.dialog.locator("[data-key=wits] .nudge").last)
    expect(player.field("Wits")).to_have_value("2")
    player.press("Close")
    player.press("Raise Wits", sheet)
    expect(sheet).to_contain_text("The traits cost 8 points")

    player.page.reload()
    gm.press("Allow it")
    player.live().press("Start playing")
    expect(gm.log).to_contain_text("joins the party")
    assert not player.overflows()


def test_talk_fails_and_an_attack_is_two_taps(server, visit):
    host, (gm, galawa, *_) = server.demo(game=GAME)
    real_dice(host, galawa)
    desk, phone = visit(gm.url).live(), visit(galawa.url, phone=True).live()
    guard = phone.page.locator(".token", has_text="Gate Guard")
    expect(desk.page.locator(".tile", has_text="Poacher")).to_be_visible()
    assert "Poacher" not in phone.page.content()

    phone.tab("Task")
    phone.move("Assess Situation")
    phone.touch(guard)
    expect(phone.headline).to_have_text("58%")
    phone.move("Next")
    desk.press("Adjust the roll")
    desk.field("Add a line").fill("a friendly face")
    desk.press("2 easier")
    desk.press("Adjust")
    expect(phone.headline).to_have_text("83%")
    phone.move("Roll")
    phone.roll(3, 3)
    phone.move("Follow up: Persuade")
    phone.move("Roll")
    phone.roll(1, 1)
    phone.move("Keep this roll")

    desk.move("Begin a battle")
    expect(phone.page.locator(".order")).to_contain_text("Galawa")
    expect(desk.dock.locator("[data-move=call]")).to_have_attribute("aria-pressed", "true")
    expect(desk.dock.locator("form[data-offer=call]")).to_be_hidden()
    desk.touch(desk.page.locator(".tile", has_text="Galawa"))
    expect(desk.page.locator(".tile.chosen")).to_contain_text("Galawa")
    gm.do("put:p1", {"at": [10, 7]})
    expect(phone.dock).to_contain_text("Bastard Sword")
    phone.touch(guard)
    for outcome in ("Miss", "Armour holds", "Light wound", "Serious wound", "Critical wound"):
        expect(phone.dock.get_by_role("row", name=re.compile(outcome))).to_be_in_viewport()
    phone.move("Attack")
    phone.roll(4, 4)
    phone.roll(4, 4)
    expect(phone.page.locator(".result")).to_contain_text("Serious wound, 7 harm")
    expect(desk.page.locator(".tile", has_text="Gate Guard")).to_contain_text("2/9")
    assert not phone.overflows()


def test_closing_in_with_no_map(server, visit):
    _, (gm, galawa, *_) = server.demo(game=GAME)
    gm.do("map.remove")
    phone = visit(galawa.url, phone=True).live()
    gm.do("battle")
    expect(phone.page.locator(".order")).to_contain_text("Galawa")
    phone.touch(phone.page.locator(".counter", has_text="Gate Guard"))
    phone.press("Move", phone.dock.locator("form:not([hidden])"))
    expect(phone.page.locator(".line-of-battle .gap")).to_have_text(["8 m", "2 m"])
    expect(phone.dock).to_contain_text("Bastard Sword")
