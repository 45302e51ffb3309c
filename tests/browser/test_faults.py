"""Faults that players have met at other tabletops."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.seats import FOXES, MOLES, OWLS, table
from tests.servers import play_suggestions


def said(player, words):
    return sum(words in line["text"] for line in player.look()["log"])


def test_a_move_made_with_no_connection_shows_a_notice_and_then_happens_once(server, visit):
    _, (owls, moles) = table(server, OWLS, MOLES)
    me = visit(owls.url).live()
    me.page.context.set_offline(True)
    me.move("Attempt it")
    expect(me.page.locator("#offline")).to_be_visible()
    assert said(moles, "took on") == 0
    me.page.context.set_offline(False)
    expect(me.status).to_contain_text("Waiting for Moles")
    expect(me.page.locator("#offline")).to_be_hidden()
    assert said(moles, "took on") == 1


def test_a_move_whose_reply_is_lost_is_not_played_twice(server, visit):
    _, (owls,) = table(server, OWLS)
    me = visit(owls.url).live()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    me.page.route("**/commands*", lose_the_reply, times=1)
    with me.page.expect_response("**/commands*") as second_try:
        me.move("Pass the turn")
    assert second_try.value.ok
    assert owls.look()["view"]["turn"] == 2


def test_a_move_overtaken_while_offline_is_visibly_refused(server, visit):
    _, (owls, moles) = table(server, OWLS, MOLES)
    owls.do("challenge", {"level": 1})
    me = visit(moles.url).live()
    me.tap("Frail")
    me.page.context.set_offline(True)
    me.move("Weigh in")
    moles.do("pass")
    me.page.context.set_offline(False)
    expect(me.page.get_by_text("The table moved on before that arrived")).to_be_visible()
    assert said(owls, "turned Frail") == 0


def test_text_saved_with_no_connection_survives_a_reload_and_is_called_saved_only_once_stored(server, visit):
    _, (owls,) = table(server, OWLS)
    me = visit(owls.url).live()
    me.press("Set the tone")
    me.field("What kind of story").fill("Grim, and then hopeful.")
    me.page.route("**/commands*", lambda route: route.abort())
    me.press("Save")
    expect(me.page.locator("#offline")).to_be_visible()
    expect(me.page.locator("#toast")).to_be_empty()
    me.page.reload()
    me.live().press("Set the tone")
    expect(me.field("What kind of story")).to_have_value("Grim, and then hopeful.")
    expect(me.dialog).to_contain_text("not saved yet")
    assert "tone" not in owls.look()["view"]
    me.page.unroute("**/commands*")
    expect(me.page.locator("#toast")).to_contain_text("Saved")
    assert owls.look()["view"]["tone"] == "Grim, and then hopeful."


def test_a_half_made_move_survives_other_peoples_moves_and_a_reload(server, visit):
    _, (owls, moles, foxes) = table(server, OWLS, MOLES, FOXES)
    owls.do("challenge", {"level": 1})
    me = visit(moles.url).live()
    me.tap("Tunnels", "Frail")
    words = me.field("How do they come into it?")
    words.press_sequentially("We dig un")
    foxes.do("table.roll", {"dice": "2d6"})
    hunger = owls.look()["view"]["groups"]["p1"]["regular"][2]["id"]
    foxes.do("weigh_in", {"invoke": [hunger]})
    expect(me.log).to_contain_text("Foxes turned Hunger")
    me.page.keyboard.type("der them.")
    expect(words).to_have_value("We dig under them.")
    me.page.reload()
    expect(me.live().trait("Frail")).to_have_attribute("aria-pressed", "true")
    expect(words).to_have_value("We dig under them.")
    me.move("Weigh in")
    expect(me.log).to_contain_text("Moles brought Tunnels (+) to the aid of Owls")


def test_two_edits_of_one_field_clash_in_the_open(server, visit):
    _, (owls, moles) = table(server, OWLS, MOLES)
    me, other = visit(owls.url).live(), visit(moles.url).live()
    me.press("Describe the region")
    me.field("Where does it happen?").press_sequentially("A fro")
    other.press("Describe the region")
    other.field("Where does it happen?").fill("A desert.")
    other.press("Save")
    expect(me.page.locator("#world")).to_contain_text("A desert.")
    moles.do("tone", "Bleak.")
    expect(me.page.locator("#world")).to_contain_text("Bleak.")
    me.page.keyboard.type("zen coast.")
    me.press("Save")
    expect(me.dialog.locator(".refusal")).to_contain_text("Somebody else changed this")
    expect(me.dialog.locator(".refusal")).to_contain_text("A desert.")
    expect(me.field("Where does it happen?")).to_have_value("A frozen coast.")
    me.press("Save")
    expect(other.page.locator("#world")).to_contain_text("A frozen coast.")


def test_of_moves_sent_from_the_same_state_the_legal_ones_apply_and_the_rest_get_a_reason(server, visit):
    _, (owls, *others) = table(server, OWLS, MOLES, FOXES, {**FOXES, "name": "Hares", "defining": {}, "regular": {}})
    owls.do("challenge", {"level": 1})
    seats, held = [visit(player.url).live() for player in others], []
    for seat, trait in zip(seats, ("Frail", "Hunger", "Frail"), strict=True):
        seat.page.route("**/commands*", lambda route: held.append(route))
        seat.tap(trait)
        with seat.page.expect_request("**/commands*"):
            seat.move("Weigh in")
    expect(seats[2].dock).to_have_attribute("aria-busy", "true")
    for seat, route in zip(seats, held, strict=True):
        with seat.page.expect_response("**/commands*"):
            route.continue_()
    refusal = seats[2].page.locator(".refusal, #toast").filter(has_text=re.compile("already been used|moved on"))
    expect(refusal).to_be_visible()
    assert (said(owls, "turned Frail"), said(owls, "turned Hunger")) == (1, 1)


def test_a_refusal_can_be_asked_why(server, visit):
    _, (owls,) = table(server, OWLS)
    me = visit(owls.url).live()
    me.tab("Institution")
    me.tap("Flying", "Wise", "Archers")
    me.field("What is it called?").fill("Too grand")
    me.move("Make the Institution")
    refusal = me.dock.locator("form:not([hidden]) .refusal")
    expect(refusal).to_contain_text("one ++ trait at most")
    me.touch(refusal.get_by_text("why?"))
    expect(refusal).to_contain_text("For power 3, spend two and devote a ++")
    expect(me.field("What is it called?")).to_have_value("Too grand")


def test_undo_is_free_until_a_roll_and_then_needs_consent_and_stays_in_the_log(server, visit):
    _, (owls, moles) = table(server, OWLS, MOLES)
    me, rival = visit(owls.url).live(), visit(moles.url).live()
    me.tap("Archers")
    me.move("Attempt it")
    expect(me.trait("Archers").locator("b")).to_have_text("0")
    me.press("Undo")
    expect(me.trait("Archers").locator("b")).to_have_text("+")

    me.move("Attempt it")
    rival.move("Pass")
    expect(me.stage).to_contain_text(re.compile("Success|Failure"))
    me.press("Undo")
    expect(rival.dock).to_contain_text("takes back a roll")
    rival.move("Refuse")
    expect(me.log).to_contain_text("refused the undo")
    expect(me.stage).to_contain_text(re.compile("Success|Failure"))
    me.press("Undo")
    rival.move("Agree")
    expect(me.stage).to_contain_text("Turn 1: Owls")
    expect(rival.log.locator(".undone", has_text="The Challenge die")).to_be_visible()


def test_a_correction_needs_consent(server, visit):
    _, (owls, moles) = table(server, OWLS, MOLES)
    me, rival = visit(owls.url).live(), visit(moles.url).live()
    me.touch(me.trait("Floods"))
    me.press("Propose a correction")
    me.touch(me.dialog.get_by_role("group", name="Rank").get_by_label("0"))
    me.press("Propose it")
    expect(rival.dock).to_contain_text("Moles have Floods (0) in Regular row 3")
    expect(rival.trait("Floods").locator("b")).to_have_text("−")
    rival.move("Agree")
    expect(me.trait("Floods").locator("b")).to_have_text("0")


def test_the_table_shows_its_own_tally_of_faces(server, visit):
    _, players = table(server, OWLS, MOLES)
    play_suggestions(players, 20)
    rolled = Counter(face for line in players[0].look(after=0)["log"] if line["dice"] for face in line["dice"]["faces"])
    me = visit(players[0].url).live()
    me.open("More")
    assert rolled
    expect(me.dialog.locator(".tally td span")).to_have_text([str(rolled[face]) for face in range(1, 11)])


def test_real_dice_need_leave_are_range_checked_and_are_marked(server, visit):
    host, (owls,) = table(server, OWLS)
    me = visit(owls.url).live()
    me.open("People")
    expect(me.dialog.get_by_role("switch", name="I roll real dice")).to_have_count(0)
    host.do("table.allow_real_dice", True)
    me.touch(me.dialog.get_by_role("switch", name="I roll real dice"))
    expect(me.dialog.get_by_role("switch", name="I roll real dice")).to_be_checked()
    me.press("Close")
    me.move("Attempt it")
    me.roll(11)
    expect(me.dock.locator(".refusal")).to_contain_text("from 1 to 10")
    me.roll(10)
    expect(me.log.locator(".line", has_text="The Challenge die")).to_contain_text("real dice")
    me.move("Roll for me")
    expect(me.log.locator(".line", has_text="winning die")).not_to_contain_text("real dice")


def test_chat_whispers_and_free_rolls_reach_the_right_screens(server, visit):
    _, players = table(server, OWLS, MOLES, FOXES)
    me, friend, third = (visit(player.url).live() for player in players)
    box = me.page.get_by_label("Message")
    for listener, text in (("Whisper to Moles", "a plot"), ("To all", "/roll 2d6+1"), ("To all", "<b>hello</b>")):
        me.page.get_by_label("Who hears it").select_option(label=listener)
        box.fill(text)
        box.press("Enter")
        expect(box).to_have_value("")
    expect(friend.log).to_contain_text("a plot")
    expect(third.log).to_contain_text("<b>hello</b>")
    expect(third.log).to_contain_text("rolled 2d6+1")
    assert "a plot" not in third.page.content()
