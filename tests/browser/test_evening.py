"""Playing CHANGE as people do."""

import re

from playwright.sync_api import expect

from tests.browser.seats import FOXES, MOLES, OWLS, table


def test_one_person_is_playing_against_bots_after_one_click(server, visit):
    me = visit(server.url).choose_game("CHANGE")
    me.press("Play now, with bots")
    me.live()
    expect(me.status).to_have_text("Your move")
    me.move("Pass the turn")
    expect(me.log).to_contain_text("Turn 2")
    expect(me.log).to_contain_text(re.compile("took on|attacked"))


def test_friends_join_by_link_stop_in_mid_challenge_and_go_on_after_a_restart(own_server, visit):
    host = visit(own_server.url).choose_game("CHANGE")
    host.touch(host.card.get_by_text("Start a table"))
    expect(host.card.get_by_role("button", name="Make the table")).to_be_in_viewport(ratio=1)
    host.field("Your name").fill("Ada")
    host.touch(host.card.get_by_label("4", exact=True))
    host.press("Make the table")
    links = host.dialog.locator(".invitations input")
    expect(links).to_have_count(4)
    urls = [link.input_value() for link in links.all()]
    host.press("To the table")
    friends = [visit(url, phone=url == urls[0]) for url in urls[:3]]
    for friend, name in zip(friends, ("Ben", "Cy", "Di"), strict=True):
        friend.field("Your name").fill(name)
        friend.press("Take your seat")
        friend.live().tab("Take a ready-made people")
        friend.touch(friend.dock.get_by_role("radio").first)
        friend.move("Enter history")
        expect(friend.status).to_contain_text("Waiting for")
    expect(visit(urls[0]).page.get_by_text("has been used")).to_be_visible()

    boxes = host.dock.locator("form:not([hidden]) input[type=text]")
    for box, text in zip(
        boxes.all(), ("Owls", "", "Flying", "Wise", "Frail", "Archers", "Nests", "Hunger"), strict=True
    ):
        box.fill(text)
    host.move("Enter history")
    ben, cy, di = friends
    expect(ben.status).to_have_text("Your move")
    ben.tab("Challenge")
    ben.field("What do they set out to do?").fill("We cross the sea.")
    ben.move("Attempt it")
    cy.move("Pass")
    expect(cy.status).to_have_text(re.compile("Waiting for"))

    own_server.stop()
    expect(di.page.locator("#offline")).to_be_visible()
    own_server.start()
    di.page.goto(urls[2])
    host.page.goto(own_server.url)
    host.touch(host.page.get_by_role("link", name=re.compile("Your move")))
    expect(di.live().stage).to_contain_text("We cross the sea.")
    di.move("Pass")
    host.live().move("Pass")
    expect(ben.stage).to_contain_text(re.compile("Success|Failure"))
    expect(ben.status).to_have_text("Your move")


def test_odds_move_as_traits_are_tapped_and_the_changed_cells_are_marked(server, visit):
    _, (owls, moles) = table(server, OWLS, MOLES, real_dice=True)
    me, rival = visit(owls.url).live(), visit(moles.url).live()
    expect(me.headline).to_have_text("70% to win")
    me.move("Medium 7")
    expect(me.headline).to_have_text("30% to win")
    me.tap("Flying", "Archers")
    expect(me.headline).to_have_text("50% to win")
    me.tap("Flying")
    expect(me.headline).to_have_text("40% to win")
    me.touch(me.dock.get_by_text("What each Aftermath die would do").locator("visible=true"))
    expect(me.dock.get_by_text("Archers rises to +")).to_be_visible()
    me.move("Attempt it")

    rival.tap("Hunger")
    expect(rival.headline).to_have_text("30% for Owls")
    rival.move("Weigh in")
    me.move("Roll the die")
    me.roll(8)
    me.roll(2, 9)
    expect(rival.stage).to_contain_text("Success")
    expect(rival.trait("Nests")).to_have_class(re.compile("changed"))
    expect(rival.trait("Wise")).not_to_have_class(re.compile("changed"))

    rival.move("Suggest a name")
    rival.field("Your idea").fill("Sky roads")
    rival.press("Suggest it")
    me.move("Sky roads")
    me.move("Write it down")
    expect(rival.trait("Sky roads")).to_be_visible()
    expect(rival.log).to_contain_text("Owls gained Sky roads (+)")
    result = rival.log.locator(".line", has_text="prevailed")
    rival.touch(result.get_by_text("why?"))
    expect(result).to_contain_text("8 on the die + 1 Archers = 9")
    expect(result).to_contain_text("Medium 7")


def test_a_whole_attack_is_played_on_phones_by_touch(server, visit):
    _, (owls, moles, foxes) = table(server, OWLS, MOLES, FOXES, real_dice=True)
    moles.do("table.standing_pass", True)
    me, victim = visit(owls.url, phone=True).live(), visit(foxes.url, phone=True).live()
    me.tab("Attack")
    me.tap("Flying", "Wise", "Vain")
    expect(me.field("Foxes").and_(me.dock.get_by_role("radio"))).to_be_checked()
    assert not me.overflows()
    me.move("Attack")
    victim.move("Let them roll")
    me.roll(9)
    expect(victim.dock).to_contain_text("Owls came with 12")
    victim.tap("Spies")
    expect(victim.headline).to_have_text("0% to win")
    victim.move("Stand against them")
    me.move("Let them roll")
    victim.roll(5)
    me.roll(2)
    me.roll(7, 7)
    me.field("New Defining −− trait for Foxes, row 7").fill("Cowards")
    me.move("Write it down")
    expect(victim.trait("Cowards")).to_contain_text("−−")
    victim.touch(victim.page.locator("button[data-tab=story]"))
    expect(victim.log.get_by_text("12 against 6")).to_be_visible()
    assert not victim.overflows()


def test_institutions_and_arenas_are_built_and_contested(server, visit):
    _, (owls, moles) = table(server, OWLS, MOLES, real_dice=True)
    me, rival = visit(owls.url).live(), visit(moles.url).live()
    for seat, traits, name in (
        (me, ("Flying", "Archers", "Nests"), "Wings"),
        (rival, ("Many", "Tunnels", "Mines"), "Guild"),
    ):
        seat.tab("Institution")
        seat.tap(*traits)
        seat.field("What is it called?").fill(name)
        seat.move("Make the Institution")
        seat.touch(seat.page.get_by_role("button", name="Regular 5, empty", disabled=False))
        seat.move("Put it there")
        if seat is me:
            me.tab("Found an Arena")
            me.move("trade")
            me.move("Found an Arena")
            me.roll(1)
            me.move("End the turn")
    rival.tab("Shape an Arena")
    rival.field("The new Segment").fill("by night")
    rival.touch(rival.dock.get_by_text("Another").first)
    rival.field("The new Segment").last.fill("in secret")
    rival.move("Propose it")
    me.move("Be against it")
    rival.tap("Digging")
    rival.move("Press it")
    me.move("Pass")
    rival.roll(10)
    me.pick("Use the Founder's Bonus: +5")
    me.move("Weigh in")
    rival.move("Let them roll")
    me.roll(4)
    expect(me.page.locator(".segment")).to_have_text([re.compile(text) for text in ("trade", "by night", "in secret")])
    expect(me.page.locator("#arenas")).to_contain_text("Founder's Bonus of 4")


def test_a_disputed_trait_is_voted_out(server, visit):
    _, (owls, moles) = table(server, OWLS, MOLES, real_dice=True)
    me, rival = visit(owls.url).live(), visit(moles.url).live()
    me.tap("Archers")
    me.move("Attempt it")
    rival.tab("Object")
    rival.touch(rival.dock.get_by_role("radio", name="Archers"))
    rival.move("Call a vote")
    me.pick("It does not fit")
    expect(rival.log).to_contain_text("Archers was struck out, 2 to 0")
    expect(me.trait("Archers").locator("b")).to_have_text("+")


def test_one_person_runs_several_groups_and_the_page_follows_the_move(server, visit):
    me = visit(server.url).choose_game("CHANGE")
    me.touch(me.card.get_by_text("Start a table"))
    me.pick("I do, on this device")
    me.pick("Skip the set-up")
    me.press("Make the table")
    first, second, _ = me.live().page.locator(".seats b").all_inner_texts()
    expect(me.status).to_have_text(f"Your move, {first}")
    me.move("Attempt it")
    expect(me.status).to_have_text(f"Your move, {second}")
    me.move("Pass for all my seats")
    me.move("Skip")
    expect(me.log).to_contain_text(f"Turn 2: {second}")
    me.open("More")
    me.press("Let the bots run ahead")
    me.field("For how many turns?").fill("5")
    me.pick("Have my own seats pass")
    me.press("Let the bots run ahead")
    expect(me.log).to_contain_text("Turn 7")
    expect(me.status).to_contain_text("Your move")


def test_the_map_biographies_history_and_chronicle(server, visit):
    _, (owls,) = table(server, OWLS, real_dice=True)
    me = visit(owls.url).live()
    me.press("Add a place")
    me.field("What is it called?").fill("<script>Keep</script>")
    me.dialog.locator(".trace").click(position={"x": 100, "y": 100})
    me.press("Save")
    expect(me.page.locator("main .map text")).to_have_text("<script>Keep</script>")
    me.press("Draw a line")
    me.dialog.locator(".trace").drag_to(me.dialog.locator(".trace"), target_position={"x": 400, "y": 60})
    me.press("Save")
    expect(me.page.locator("main .map .river")).to_have_count(1)

    me.field("What do they set out to do?").fill("We build higher.")
    me.move("Attempt it")
    me.roll(9)
    me.roll(1)
    me.move("Skip")
    me.touch(me.page.locator(".trait.placeholder"))
    expect(me.page.locator(".trait.placeholder")).to_have_attribute("aria-pressed", "true")
    me.pick("Tap a trait to read its story")
    me.touch(me.page.locator(".trait.placeholder"))
    expect(me.dialog).to_contain_text("Archers (+) gave way to")
    me.press("Rename")
    me.field("The new name").fill("Marksmen")
    me.press("Save")
    expect(me.log).to_contain_text("Archers (+) gave way to Marksmen (+)")

    me.open("More")
    me.touch(me.dialog.get_by_text("Replay"))
    expect(me.trait("Marksmen").or_(me.page.locator(".trait.placeholder"))).to_be_visible()
    me.page.get_by_role("slider").press("Home")
    expect(me.page.locator("#when")).to_contain_text("step 0 of")
    expect(me.trait("Archers")).to_have_class(re.compile("ready"))
    me.touch(me.page.get_by_text("Back to the table"))
    me.press("Chronicle")
    expect(me.page.locator("blockquote")).to_have_text("We build higher.")
    with me.page.expect_download() as download:
        me.touch(me.page.get_by_text("Download as Markdown"))
    assert "| 1 | Flying (++) | Marksmen (+) | Archers (+) |" in download.value.path().read_text(encoding="utf-8")


def test_a_turn_is_played_by_keyboard_and_announced(server, visit):
    _, (owls,) = table(server, OWLS)
    me = visit(owls.url).live()
    me.trait("Flying").press("Space")
    expect(me.headline).to_have_text("80% to win")
    me.dock.get_by_role("button", name="Attempt it").press("Enter")
    expect(me.page.get_by_role("log")).to_contain_text("The Challenge die")
    expect(me.page.locator("#announcer")).to_contain_text("Writing the chronicle")
    expect(me.status).to_be_focused()


def test_a_destroyed_trait_keeps_its_biography(server, visit):
    _, (owls,) = table(server, {**OWLS, "peripheral": {1: "Slings0"}}, real_dice=True)
    for offer, answer in (("challenge", {"level": 1}), ("real_dice", {"die1": 9}), ("real_dice", {"die1": 1})):
        owls.do(offer, answer)
    me = visit(owls.url).live()
    me.touch(me.log.get_by_role("link", name="Slings").last)
    expect(me.dialog.locator("li")).to_have_text(
        [re.compile("Owls entered history"), re.compile(r"Turn 1 Slings \(0\) was forgotten, crowded out by Archers")]
    )
