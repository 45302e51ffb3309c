import re
import sqlite3
from contextlib import closing

from tablewright.hosting import seating
from tablewright.hosting.storage import Storage
from tests.hosting.tables import (
    EASY,
    accept,
    browser,
    empty_table,
    here,
    inside,
    invitations,
    join,
    offers,
    refusal,
    story,
    view,
    waiting,
)
from tests.servers import Player


def test_host_gets_an_invitation_for_each_seat_and_one_to_watch(server):
    host, ways = empty_table(server, seats=2)
    assert list(ways) == ["p1", "p2", None]
    assert all(way["url"] == f"{server.url}/join/{host.table}/{way['token']}" for way in ways.values())
    assert host.look()["seat"] is None


def test_invitation_works_once(server):
    host, ways = empty_table(server)
    assert accept(host, ways["p2"]).json()["seat"] == "p2"
    assert refusal(accept(host, ways["p2"], "Bob")) == (403, "forbidden")
    with browser(server) as late:
        assert late.get(ways["p2"]["url"]).status_code == 403


def test_previewing_a_link_does_not_use_it_up(server):
    host, ways = empty_table(server)
    with browser(server) as preview, browser(server) as guest:
        assert [preview.get(ways["p1"]["url"]).status_code for _ in range(2)] == [200, 200]
        assert 'data-seat="p1"' in guest.post(ways["p1"]["url"], data={"name": "Ann"}).text
        assert 'data-seat="p1"' in guest.get(ways["p1"]["url"]).text
        assert preview.post(ways["p1"]["url"], data={"name": "Bob"}).status_code == 403
    assert story(host) == ["Ann sat down as Group 1."]


def test_refused_name_does_not_use_up_the_invitation(server):
    host, ways = empty_table(server)
    assert refusal(accept(host, ways["p1"], "x" * 41)) == (422, "illegal")
    assert accept(host, ways["p1"]).status_code == 201


def test_invitation_is_no_bearer_token_and_fits_no_other_table(server):
    (host, ways), (other, _) = empty_table(server), empty_table(server)
    assert accept(other, ways["p1"]).status_code == 403
    host.token = ways["p1"]["token"]
    assert host.request("GET").status_code == 403


def test_withdrawn_invitations_end_and_are_made_anew(server):
    host, old = empty_table(server)
    assert invitations(host) == old
    host.do("table.withdraw_invitations")
    assert accept(host, old["p1"]).status_code == 403
    assert accept(host, invitations(host)["p1"]).status_code == 201
    assert accept(host, old["p2"]).status_code == 403


def test_only_the_host_invites_and_hands_over_seats(server):
    _, (ann, *_) = server.demo()
    assert refusal(ann.request("POST", "/invitations")) == (403, "forbidden")
    assert refusal(ann.send("table.seat", {"seat": "p2", "to": "me"})) == (422, "illegal")


def test_freeing_a_seat_revokes_its_token_and_its_browsers(server):
    host, (ann, *_) = server.demo()
    with browser(server) as laptop:
        page = here(laptop.get(ann.url))
        host.do("table.seat", {"seat": "p1", "to": "open"})
        assert laptop.get(page).status_code == laptop.get(ann.url).status_code == 403
    assert ann.request("GET").status_code == 403
    join(host, "p1").do("challenge", EASY)


def test_removed_guest_is_shut_out(server):
    host, _ = server.demo()
    watcher = join(host, None, "Wanda")
    schema = next(offer["schema"] for offer in host.look()["offers"] if offer["id"] == "table.remove")
    host.do("table.remove", schema["enum"][schema["x-labels"].index("Wanda")])
    assert watcher.request("GET").status_code == 403


def test_tokens_invitations_and_cookies_are_stored_only_as_hashes(server):
    host, ways = empty_table(server)
    ann = join(host, "p1")
    ann.do("table.chat", "Hello")
    with browser(server) as laptop:
        laptop.post(ways["p2"]["url"], data={"name": "Bob"})
        cookies = [value for name, value in laptop.cookies.items() if name != "tablewright-name"]
        secrets = [host.token, ann.token, *cookies, *(way["token"] for way in ways.values())]
    with closing(sqlite3.connect(server.data / "tablewright.sqlite")) as database:
        stored = repr(database.execute("SELECT * FROM steps WHERE table_id = ?", [host.table]).fetchall())
        stored += repr(database.execute("SELECT * FROM devices").fetchall())
    with closing(Storage.in_folder(server.data)) as storage:
        stored += "".join(storage.snapshot(host.table, n).decode() for n in range(storage.last_step(host.table) + 1))
    assert len(secrets) == 7 and "Bob" in stored
    assert not [secret for secret in secrets if secret in stored]


def test_player_brings_in_another_device_once(server):
    _, (_, bob, _) = server.demo()
    with browser(server) as laptop, browser(server) as phone, browser(server) as stranger:
        page = here(laptop.get(bob.url))
        dialog = laptop.post(f"{page}/invitations", params={"own": True}).text
        link = re.search(r"http://[^\"<\s]+/join/[\w/-]+", dialog)[0]
        assert "<svg" in dialog
        assert here(phone.post(link)) == page
        assert stranger.post(link).status_code == stranger.get(page).status_code == 403
        assert laptop.get(page).status_code == bob.request("GET").status_code == 200


def test_demo_link_opens_its_seat_any_number_of_times(server):
    _, (_, bob, _) = server.demo()
    for _ in range(3):
        with browser(server) as visitor:
            assert 'data-seat="p2"' in visitor.get(bob.url).text
    assert bob.look()["seat"] == "p2"


def test_watcher_sees_and_talks_but_does_not_play(server):
    host, (ann, *_) = server.demo()
    watcher = join(host, None, "Wanda")
    assert view(watcher) == view(ann)
    assert sorted(offers(watcher)) == ["table.chat", "table.name", "table.roll"]
    assert watcher.suggestion() is None
    assert watcher.send("challenge", EASY).status_code == 422


def test_late_joiner_makes_a_group_in_the_middle_of_a_challenge(server):
    host, (ann, *_) = server.demo()
    ann.do("challenge", EASY)
    host.do("table.add_seat", "open")
    late = join(host, "p4")
    late.do(**late.suggestion())
    assert view(late)["order"] == ["p1", "p2", "p3", "p4"]
    assert waiting(late)[:2] == ["p2", "p3"]
    assert any("took on an Easy Challenge" in line["text"] for line in late.look(after=0)["log"])


def test_player_who_leaves_watches_and_the_seat_can_be_given_again(server):
    host, (ann, *_) = server.demo()
    ann.do("table.leave")
    assert ann.look()["seat"] is None
    assert "challenge" not in offers(ann)
    assert "challenge" in offers(join(host, "p1"))


def test_one_token_holds_several_seats(server):
    host, _ = empty_table(server, demo=True)
    for seat in ("p2", "p3"):
        assert host.send("table.seat", {"seat": seat, "to": "me"}).status_code == 422
        host.do("table.seat", {"seat": seat, "to": "open"})
        host.do("table.seat", {"seat": seat, "to": "me"})
    assert [host.look(**query)["seat"] for query in ({}, {"seat": "p3"})] == ["p2", "p3"]
    assert refusal(host.request("GET", params={"seat": "p1"})) == (403, "forbidden")
    for seat in ("p2", "p3"):
        body = {"key": "same", "version": 1, "offer": "about", "answer": "Mine"}
        host.request("POST", "/commands", params={"seat": seat}, json=body).raise_for_status()
    assert [group["about"] == "Mine" for group in view(host)["groups"].values()] == [False, True, True]


def test_screen_sees_what_a_spectator_does_and_can_do_nothing(tmp_path):
    def invite(table):
        tokens = [seating.invite(table, "secret", screen=screen) for screen in (False, True, True)]
        table.record()
        return tokens

    with inside(tmp_path) as server:
        host, (ann, *_) = server.demo()
        watch, show, again = server.http.blocking_portal.call(server.http.app.state.club.change, host.table, invite)
        assert watch != show == again
        screen = Player(server, host.table, accept(host, {"token": show}).json()["token"])
        ann.do("challenge", EASY)
        assert view(screen) == view(host) and offers(screen) == []
        assert refusal(screen.send("table.chat", "Hello")) == (422, "illegal")
