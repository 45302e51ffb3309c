"""What only the host may do: invite, replace a link, and delete the table."""

import re

from tests.hosting.pages import Page
from tests.hosting.tables import accept, browser, here, refusal, story
from tests.hosting.test_storage import sql
from tests.servers import Player


def test_replaced_link_keeps_the_seat_and_shuts_out_the_old_one(server):
    host, (ann, bob, _) = server.demo()
    bob.do("table.whisper", {"to": "p1", "text": "Between us"})
    old = Page(ann)
    member = next(person["id"] for person in host.request("GET", "/members").json() if person["seats"] == ["p1"])
    assert refusal(bob.request("POST", f"/members/{member}/invitation")) == (403, "forbidden")
    stale, way = (host.request("POST", f"/members/{member}/invitation").json() for _ in range(2))
    assert refusal(ann.request("GET")) == refusal(accept(host, stale)) == (403, "forbidden")
    assert server.http.get(old.here, headers=old.cookie).status_code == 403
    again = Player(server, ann.table, accept(host, way).json()["token"])
    assert again.look()["seat"] == "p1" and "Between us" in story(again)
    assert "new link for Player 1" in story(bob)[-1]
    assert refusal(accept(host, way)) == (403, "forbidden")


def test_host_cannot_lock_themselves_out(server):
    host, _ = server.demo()
    assert refusal(host.request("POST", "/members/m1/invitation")) == (422, "illegal")
    assert refusal(host.request("POST", "/members/nobody/invitation")) == (404, "not_found")
    assert host.request("GET").is_success


def test_deleted_table_leaves_no_row_and_spares_the_others(server):
    (host, (ann, *_)), (_, (other, *_)) = server.demo(), server.demo()
    guest = Page(ann)
    with browser(server) as laptop:
        for method, path in ("POST", "host/delete"), ("GET", "host/links"), ("POST", "invitations/again?member=m3"):
            assert laptop.request(method, f"{guest.here}/{path}", headers=guest.cookie).status_code == 403
    assert refusal(ann.request("DELETE")) == (403, "forbidden")
    assert host.request("DELETE").status_code == 204
    assert refusal(ann.request("GET")) == refusal(host.request("DELETE")) == (404, "not_found")
    for name in ("steps", "devices", "pictures"):
        assert sql(server.data, f"SELECT * FROM {name} WHERE table_id = ?", ann.table) == []
    other.do("table.chat", "Still here")


def test_the_link_for_an_empty_seat_comes_before_those_that_replace_a_bot(server):
    with browser(server) as laptop:
        page = laptop.post("/tables", data={"game": "change", "seats": 2, "company": "bots"})
        command = {"key": "add-a-seat", "version": 0, "offer": "table.add_seat", "answer": "open"}
        laptop.post(f"{here(page)}/commands", json=command).raise_for_status()
        labels = re.findall(r'<label for="link-\d">(.*)</label>', laptop.post(f"{here(page)}/invitations").text)
    assert (labels[0], labels[2]) == ("Group 3", "Watch")
    assert "in place of the bot" in labels[1]
