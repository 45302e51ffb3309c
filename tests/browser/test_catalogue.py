from playwright.sync_api import expect


def test_a_player_shops_and_boards_on_a_phone_while_the_gm_casts_simulates_and_travels(server, visit):
    _, seats = server.demo(game="knights-and-rifles")
    gm, player = visit(seats[0].url).live(), visit(seats[1].url, phone=True).live()

    player.open("Catalogue")
    player.field("Search").fill("halbred")
    expect(player.dialog.locator(".entry")).to_contain_text("Halberd")
    player.press("Shop")
    player.dialog.get_by_placeholder("What do you need?").fill("lantern")
    player.press("Buy Lantern")
    expect(player.dialog.get_by_role("status")).to_contain_text("buys Lantern")
    assert not player.overflows()
    player.page.keyboard.press("Escape")

    gm.open("Catalogue")
    gm.press("Homebrew")
    sheet = {"name": "gear.csv", "mimeType": "text/csv", "buffer": "Name;Load\nÉpée;½\n".encode("cp1252")}
    gm.field("Add a TOML pack").set_input_files(sheet)
    expect(gm.dialog.locator(".entry")).to_contain_text("Épée")
    gm.press("Cast")
    gm.field("How many").fill("2")
    gm.field("Search").fill("wolf")
    gm.press("Add Wolf")
    expect(gm.page.locator(".roster")).to_contain_text("Wolf 2")
    gm.press("Fight")
    expect(gm.dialog.locator(".fates")).to_contain_text("Wolf 2")

    gm.press("World")
    gm.press("Begin a journey")
    gm.field("Where to?").fill("the coast")
    gm.press("Set out")
    expect(player.page.locator(".journey")).to_contain_text("0 of 200 km")

    seats[0].do("summon", {"what": "Wagon", "side": "party"})
    player.tab("Get on")
    player.touch(player.dock.locator("form:not([hidden]) .primary"))
    expect(player.page.locator(".roster")).to_contain_text("driving Wagon")
    expect(player.page.locator(".traffic .bow")).to_have_count(1)
    assert not player.overflows()
