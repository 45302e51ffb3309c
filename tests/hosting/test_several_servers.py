"""Two servers on one PostgreSQL database."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tablewright.hosting import archive, transfer
from tablewright.hosting.storage import Storage
from tests import services
from tests.conftest import needs
from tests.hosting.pages import Page
from tests.hosting.tables import EASY, browser, eventually, refusal, story, view, waiting
from tests.servers import Player, Server, play_suggestions

# Without its rounds, a server learns of the other's moves by notices alone.
NO_ROUNDS = "from tablewright.hosting import rounds; rounds.EVERY_SECONDS = 3600"


def two_servers(folder, *arguments, **more):
    """Both start at once on an empty database, so they also race to make its schema."""
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda name: Server(folder / name, *arguments, **more), "ab"))


@pytest.fixture(scope="module")
def url(postgres):
    return postgres.database()


@pytest.fixture(scope="module")
def pair(url, tmp_path_factory):
    servers = two_servers(tmp_path_factory.mktemp("pair"), "--database", url, prelude=NO_ROUNDS)
    yield servers
    for server in servers:
        server.stop()


def at(server, player):
    return Player(server, player.table, player.token, player.url)


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: job(), jobs))


def verified(url, table):
    with closing(Storage(url)) as storage:
        record = transfer.export(storage, table)
    archive.verify(record)
    return record


def test_move_on_one_server_appears_on_the_others_socket(pair):
    _, (ann, bob, _) = pair[0].demo()
    with Page(bob, pair[1]) as page:
        ann.do("challenge", EASY)
        assert page.reads("Easy Challenge")["up"]


def test_player_may_go_from_server_to_server_with_every_request(pair):
    _, seats = pair[0].demo()
    for step in range(20):
        here, there = ([at(server, seat) for seat in seats] for server in pair[:: 1 if step % 2 else -1])
        play_suggestions(here, 1)
        assert there[0].look() == here[0].look()


def test_racing_commands_are_each_applied_once(pair, url):
    _, (ann, bob, _) = pair[0].demo()

    def chatter(player, name):
        return lambda: [player.send("table.chat", f"#{name}{n}", 1).raise_for_status() for n in range(30)]

    together(chatter(ann, "a"), chatter(at(pair[1], bob), "b"))
    said = [text for text in story(ann) if text.startswith("#")]
    for name in "ab":
        assert [text for text in said if text[1] == name] == [f"#{name}{n}" for n in range(30)]
    assert story(at(pair[1], ann)) == story(ann)
    races = (re.search(r"races_total (\d+)", server.http.get("/metrics").text)[1] for server in pair)
    assert sum(map(int, races)) > 0
    verified(url, ann.table)


def test_same_key_at_both_servers_has_one_effect(pair):
    _, (ann, *_) = pair[0].demo()
    for n in range(10):
        jobs = [lambda s=server, n=n: at(s, ann).send("table.roll", {"dice": "d6"}, 1, f"k{n}") for server in pair]
        first, second = together(*jobs)
        assert (first.status_code, first.json()) == (200, second.json())
    assert sum("rolled d6" in text for text in story(ann)) == 10


def test_of_two_moves_for_one_turn_the_loser_gets_a_reason(pair):
    for _ in range(5):
        _, (ann, *_) = pair[0].demo()
        seen = at(pair[1], ann).look()["version"]
        replies = together(*(partial(at(server, ann).send, "challenge", EASY, seen) for server in pair))
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        assert sum("Easy Challenge" in text for text in story(ann)) == 1


def test_bots_seat_moves_once_though_both_servers_have_the_table_open(pair, url):
    host, (ann, bob, cat) = pair[0].demo()
    with Page(bob, pair[0]), Page(cat, pair[1]):
        for seat in ("p2", "p3"):
            host.do("table.seat", {"seat": seat, "to": "bot"})
        ann.do("table.run_ahead", {"count": 9, "sit_out": False})
        eventually(lambda: view(ann)["turn"] >= 10 and "p1" in waiting(ann))
    # A move that was stored twice would not replay.
    record = verified(url, ann.table)
    headings = Counter(entry.text() for entry in record.entries() if entry.kind == "heading")
    assert len(headings) >= 9 and set(headings.values()) == {1}


def test_player_at_another_server_counts_as_present(pair):
    _, (ann, bob, _) = pair[0].demo()
    ann.do("challenge", EASY)
    with browser(pair[0]) as laptop:
        people = f"{Page(ann).here}/people"
        laptop.get(ann.url)
        with Page(bob, pair[1]):
            eventually(lambda: laptop.get(people).text.count(", away") == 1)
            assert "is here" in ann.send("table.pass_for", "p2").json()["message"]
        eventually(lambda: laptop.get(people).text.count(", away") == 2)
    ann.do("table.pass_for", "p2")


def test_removal_and_deletion_reach_the_other_server(pair):
    host, (ann, bob, _) = pair[0].demo()
    with Page(ann, pair[1]) as anns, Page(bob, pair[1]) as bobs:
        for page, deed in (anns, lambda: host.do("table.remove", "m2")), (bobs, lambda: host.request("DELETE")):
            deed()
            with pytest.raises(ConnectionClosed, match="4403"):
                page.until(lambda _: False)
    assert refusal(at(pair[1], bob).request("GET")) == (404, "not_found")


def test_text_that_postgresql_cannot_hold_is_no_fault(pair):
    _, (ann, *_) = pair[0].demo()
    assert ann.send("table.chat", "Hello 🎲", key="\0").status_code == 200
    assert ann.send("table.chat", "a\0b").status_code in (200, 422)
    with browser(pair[0]) as laptop:
        laptop.get(ann.url)
        assert laptop.get(f"{Page(ann).here}/card", params={"thing": "\0%"}).status_code == 200


def test_evening_behind_nginx_outlives_either_server(postgres, tmp_path):
    needs(services.NGINX, "nginx")
    port, url = services.free_port(), postgres.database()
    public = ("--public-url", f"https://127.0.0.1:{port}", "--log-level", "debug")
    with (tmp_path / "servers.log").open("w") as log:
        servers = two_servers(tmp_path, "--database", url, *public, log=log)
    try:
        proxy = services.Nginx(tmp_path, port, servers)
        try:
            secrets = evening(proxy, servers)
        finally:
            proxy.stop()
    finally:
        for server in servers:
            server.kill()
    logs = [(tmp_path / f"{name}.log").read_text() for name in ("access", "error", "servers")]
    assert "/commands" in logs[0] and "/commands" in logs[2]
    assert not [secret for secret in secrets if secret in "".join(logs)]


def evening(proxy, servers):
    assert servers[0].key == servers[1].key
    host, seats = Server.demo(proxy)
    ann, bob, _ = seats
    assert ann.url.startswith(f"{proxy.url}/join/")
    assert "secure" in proxy.http.get(ann.url).headers["set-cookie"].lower()
    assert proxy.http.get("/", params={"key": proxy.key}).status_code == 303
    assert proxy.http.get("/api/games", headers={"Origin": "https://other.example"}).status_code == 403
    with Page(bob) as page:
        play_suggestions(seats, 8)
        ann.do("table.chat", "Over TLS")
        page.reads("Over TLS")
    assert all(
        "/commands" in s.http.get("/metrics", headers={"Authorization": f"Bearer {s.key}"}).text for s in servers
    )

    def chat(text):
        """As a page does it."""
        eventually(lambda: ann.send("table.chat", text, 1, text).status_code == 200)

    with ThreadPoolExecutor(1) as pool:
        talk = pool.map(chat, texts := [f"#{n}" for n in range(40)])
        eventually(lambda: "#5" in story(bob))
        servers[0].kill()
        list(talk)
    assert [text for text in story(bob) if text.startswith("#")] == texts
    with Page(bob) as page:
        play_suggestions(seats, 4)
        chat("Still here")
        page.reads("Still here")
    servers[1].kill()
    with pytest.raises(httpx.HTTPStatusError, match="502"):
        proxy.http.get(ann.url).raise_for_status()
    return [proxy.key, host.token, *(seat.token for seat in seats)]
