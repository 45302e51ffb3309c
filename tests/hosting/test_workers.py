"""`serve --workers`: several processes behind one port."""

import json
import re
import socket
import sys
import time
from contextlib import ExitStack
from zlib import crc32

import psutil
import pytest

from tests.hosting.pages import Page
from tests.servers import Player, Server, play_suggestions

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="--workers needs Linux")


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("workers"), "--workers", "2")
    yield server
    server.stop()


def one_table_each(server):
    """The seats of a table of the first worker, and of one of the second."""
    found = {}
    while len(found) < 2:
        host, seats = server.demo()
        found.setdefault(crc32(host.table.encode()) % 2, seats)
    return found[0], found[1]


def figure(server, worker, name):
    text = server.http.get("/metrics", params={"worker": worker}).raise_for_status().text
    return sum(float(value) for value in re.findall(rf"^{name}(?:{{.*}})? (\S+)$", text, re.MULTILINE))


def asking(seat):
    return f"GET /api/tables/{seat.table} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {seat.token}\r\n\r\n"


def reply(stream):
    status, length = int(stream.readline().split()[1]), 0
    while (line := stream.readline().lower()) != b"\r\n":
        length = int(line.split()[1]) if line.startswith(b"content-length") else length
    return status, json.loads(stream.read(length))


def test_one_connection_plays_at_tables_of_both_workers_and_each_stores_its_own(team):
    first, second = one_table_each(team)
    before = [figure(team, worker, "tablewright_steps_total") for worker in (1, 2)]
    for _ in range(4):
        first[0].do("table.chat", "Here")
        second[0].do("table.chat", "There")
        second[1].do("table.chat", "And again")
    after = [figure(team, worker, "tablewright_steps_total") for worker in (1, 2)]
    assert (after[0] - before[0], after[1] - before[1]) == (4, 8)


def test_pages_open_at_their_tables_home_and_see_its_moves(team):
    for worker, seats in enumerate(one_table_each(team), 1):
        with Page(seats[0]) as page, Page(seats[1]) as other:
            assert figure(team, worker, "tablewright_sockets") == 2
            seats[2].do("table.chat", "Good evening")
            assert page.reads("Good evening") and other.reads("Good evening")


def test_bots_move_at_both(team):
    for seats in one_table_each(team):
        for seat in seats[:2]:
            seat.do("table.bot", True)
        deadline = time.monotonic() + 30
        while seats[2].suggestion() is None:
            assert time.monotonic() < deadline
    assert figure(team, 1, "tablewright_races_total") == figure(team, 2, "tablewright_races_total") == 0


def test_requests_sent_without_waiting_are_answered_in_order(team):
    first, second = one_table_each(team)
    with socket.create_connection(("127.0.0.1", team.port), 30) as line, line.makefile("rb") as stream:
        line.sendall((asking(first[0]) + asking(second[1]) + asking(first[2])).encode())
        assert [reply(stream)[1]["seat"] for _ in range(3)] == ["p1", "p2", "p3"]


def test_a_body_that_looks_like_a_request_is_only_a_body(team):
    first, second = one_table_each(team)
    body = asking(second[0])
    head = asking(first[0]).replace("\r\n\r\n", f"\r\nContent-Length: {len(body)}\r\n\r\n")
    with socket.create_connection(("127.0.0.1", team.port), 30) as line, line.makefile("rb") as stream:
        line.sendall(head.encode())
        assert reply(stream)[1]["seat"] == "p1"
        line.sendall(body.encode())
        time.sleep(0.1)
        line.sendall(asking(second[2]).encode())
        assert reply(stream)[1]["seat"] == "p3"


def test_a_crowd_that_comes_while_a_worker_is_busy_is_all_answered(team):
    _, seats = one_table_each(team)
    (second,) = psutil.Process(team.process.pid).children()
    request = asking(seats[0]).replace("\r\n\r\n", f"\r\nX-Padding: {'x' * 8000}\r\n\r\n").encode()
    with ExitStack() as stack:
        second.suspend()
        try:
            lines = [stack.enter_context(socket.create_connection(("127.0.0.1", team.port), 30)) for _ in range(80)]
            for line in lines:
                line.sendall(request)
            time.sleep(0.3)
        finally:
            second.resume()
        assert {reply(stack.enter_context(line.makefile("rb")))[0] for line in lines} == {200}


@pytest.mark.parametrize(("ending", "code"), [("sigterm", 0), ("first killed", -9), ("second killed", 1)])
def test_the_workers_end_together_and_lose_nothing(tmp_path, ending, code):
    server = Server(tmp_path, "--workers", "2")
    try:
        tables = one_table_each(server)
        for seats in tables:
            play_suggestions(seats, 3)
        views = [seats[0].look() for seats in tables]
        (second,) = psutil.Process(server.process.pid).children()
        {"sigterm": server.process.terminate, "first killed": server.process.kill, "second killed": second.kill}[
            ending
        ]()
        assert server.process.wait(20) == code
        # The second worker has the same pipe, so this waits for it too.
        assert server.process.stdout.read() == b""
        server.stop()
        server.start()
        assert [seats[0].look() for seats in tables] == views
    finally:
        server.stop()


def test_workers_share_postgresql_with_another_server(tmp_path, postgres):
    url = postgres.database()
    with ExitStack() as stack:
        stack.callback((team := Server(tmp_path / "team", "--workers", "2", "--database", url)).stop)
        stack.callback((other := Server(tmp_path / "other", "--database", url)).stop)
        for seats in one_table_each(team):
            with Page(seats[0]) as here, Page(seats[1], other) as there:
                seats[2].do("table.chat", "From the workers")
                Player(other, seats[2].table, seats[2].token).do("table.chat", "From the other")
                assert here.reads("From the other") and there.reads("From the other")
