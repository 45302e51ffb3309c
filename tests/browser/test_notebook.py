from PIL import Image
from playwright.sync_api import expect


def test_a_secret_map_is_drawn_over_a_picture_and_then_revealed(server, visit, tmp_path):
    _, seats = server.demo(game="ten-million-ad")
    mc, player = visit(seats[-1].url).live(), visit(seats[0].url, phone=True).live()
    Image.new("RGB", (500, 310), "khaki").save(tmp_path / "coast.png")
    mc.press("Add a secret")
    mc.field("Name or title").fill("The hidden cove")
    mc.touch(mc.dialog.get_by_role("radio", name="Map"))
    mc.field("A picture").set_input_files(tmp_path / "coast.png")
    expect(mc.dialog).to_contain_text("Ready.")
    mc.press("Save")
    expect(mc.dialog).to_be_hidden()
    mc.touch(mc.page.locator(".notes button", has_text="The hidden cove"))
    expect(mc.dialog).to_contain_text("Only you can see it")
    mc.press("Add a label")
    mc.field("The label").fill("Landing site")
    mc.dialog.locator(".trace").click(position={"x": 200, "y": 100})
    mc.press("Save")
    expect(mc.dialog.locator(".sketch text")).to_have_text("Landing site")
    assert "hidden cove" not in player.page.content()

    with player.page.expect_response("**/pictures/*") as picture:
        mc.press("Reveal to everybody")
    assert picture.value.ok
    player.touch(player.page.locator(".notes button", has_text="The hidden cove"))
    expect(player.dialog.locator(".sketch text")).to_have_text("Landing site")
    assert not player.overflows()
