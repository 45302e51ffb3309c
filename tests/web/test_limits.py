import json
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from tablewright.hosting.errors import Crowded
from tablewright.web import limits
from tablewright.web.settings import Settings
from tests.hosting.pages import Page
from tests.hosting.tables import eventually, inside, refusal
from tests.servers import Server


def turned_away(page):
    with page.connect() as socket:
        trouble = json.loads(socket.recv(30))["trouble"]
        with pytest.raises(ConnectionClosed, match="1013"):
            socket.recv(30)
    return trouble


@pytest.mark.filterwarnings("ignore:The base_url")
def test_full_server_makes_no_table_until_one_is_deleted(tmp_path):
    with inside(tmp_path, most_tables=2) as server:
        (host, _), _ = server.demo(), server.demo()
        response = server.http.post("/api/tables", json={"game": "change"})
        assert refusal(response) == (409, "server_full") and "2 tables" in response.text
        host.request("DELETE").raise_for_status()
        server.demo()


def test_connection_past_the_limit_is_told_so_and_let_in_when_another_ends(tmp_path):
    server = Server(tmp_path, "--most-connections", "3")
    try:
        _, seats = server.demo()
        pages, late = [Page(seat) for seat in seats], Page(seats[0])
        with pages[0], pages[1], pages[2]:
            assert "3 connections" in turned_away(late)
            response = seats[0].request("GET")
            assert refusal(response) == (429, "too_many_requests") and response.headers["retry-after"] == "5"
        eventually(lambda: seats[0].request("GET").is_success)
    finally:
        server.stop()


def test_one_person_cannot_open_a_table_without_end(server):
    _, (ann, bob, _) = server.demo()
    page = Page(ann)
    with ExitStack() as stack:
        for _ in range(20):
            assert "regions" in json.loads(stack.enter_context(page.connect(max_queue=None)).recv(30))
        assert "20 times" in turned_away(page)
        assert stack.enter_context(Page(bob)).first["seat"] == "p2"


def test_addresses_minute_ends_and_it_is_forgotten(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(limits, "time", clock)
    counter, now = limits.Limits(Settings("key", most_requests=1)), 100
    counter.enter("a", counted=True)
    now = 130
    counter.enter("b", counted=True)
    with pytest.raises(Crowded) as refused:
        counter.enter("a", counted=True)
    assert refused.value.seconds == 30
    now = 160
    counter.enter("a", counted=True)
    with pytest.raises(Crowded):
        counter.enter("b", counted=True)


def test_one_address_gets_a_quarter_of_the_connections():
    counter = limits.Limits(Settings("key", most_connections=8))
    for client in "aab":
        counter.enter(client, counted=False)
    with pytest.raises(Crowded, match="2 connections from one address"):
        counter.enter("a", counted=False)
    counter.leave("a")
    counter.enter("a", counted=False)


def test_ipv6_household_counts_as_one_address():
    same, also, other = map(limits.household, ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1"))
    assert same == also != other
    assert limits.household("::ffff:192.0.2.1") == limits.household("192.0.2.1")
