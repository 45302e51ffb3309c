"""The host's controls, and what players see when nothing can be saved."""

import resource

import pytest
from playwright.sync_api import expect

from tests.hosting.tables import story


@pytest.mark.parametrize("phone", [False, True])
def test_host_replaces_a_lost_link_and_deletes_the_table(server, visit, phone):
    operator, (ann, *_) = server.demo()
    host, lost = visit(f"{server.url}/join/{ann.table}/{operator.token}", phone).live(), visit(ann.url).live()
    host.open("People")
    host.press("Replace a lost link")
    host.press("New link for Player 1")
    link = host.dialog.get_by_role("textbox", name="Player 1").input_value()
    assert not host.overflows()
    expect(lost.page.locator("main")).to_contain_text("no place at that table")
    found = visit(link, phone)
    found.touch(found.page.locator("form .primary"))
    expect(found.live().log).to_contain_text("made a new link for Player 1")

    host.press("To the table")
    host.open("People")
    host.press("Delete this table")
    host.press("Delete the table")
    assert operator.request("GET").is_success
    host.pick("I want it gone for good")
    assert not host.overflows()
    host.press("Delete the table")
    expect(host.page).to_have_url(f"{server.url}/")
    expect(found.page.locator("main")).to_contain_text("no such table")
    assert operator.request("GET").status_code == 404


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It limits the size of the server's files.")
def test_players_see_why_nothing_is_saved_and_their_words_arrive_afterwards(own_server, visit):
    def allow(size):
        resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    _, (ann, bob, _) = own_server.demo()
    writer, watcher = visit(ann.url).live(), visit(bob.url, phone=True).live()
    allow(1)
    writer.page.get_by_label("Message").fill("Hello")
    writer.press("Send")
    for seat in (writer, watcher):
        expect(seat.page.locator("#offline")).to_contain_text("disk I/O error")
        expect(seat.page.locator("#offline")).to_be_visible()
    allow(resource.RLIM_INFINITY)
    expect(watcher.log).to_contain_text("Hello")
    for seat in (writer, watcher):
        expect(seat.page.locator("#offline")).to_be_hidden()
    assert story(ann).count("Hello") == 1
