"""Small situations at a hosted table of CHANGE, and a server inside the test's process for planting faults."""

import re
import time
from contextlib import contextmanager

import httpx
from litestar.testing import TestClient

from tablewright.hosting.storage import Storage
from tablewright.web.app import create_app
from tablewright.web.settings import Settings
from tests.servers import Player, Server

EASY = {"level": 1}


class Inside(Server):
    def __init__(self, http, storage):
        self.http, self.storage, self.url = http, storage, "http://127.0.0.1"


@contextmanager
def inside(folder, **settings):
    storage = Storage.in_folder(folder)
    app = create_app(storage, Settings(bot_pace=0, **settings))
    with TestClient(app, base_url="http://127.0.0.1", raise_server_exceptions=False) as http:
        yield Inside(http, storage)
    storage.close()


def empty_table(server, **more):
    """The host, and the invitations by seat. The one to watch is under None."""
    made = server.http.post("/api/tables", json={"game": "change", **more}).raise_for_status().json()
    return Player(server, made["id"], made["host_token"]), {way["seat"]: way for way in made["invitations"]}


def invitations(host):
    return {way["seat"]: way for way in host.request("POST", "/invitations").raise_for_status().json()}


def accept(host, way, name="Ann"):
    return host.server.http.post(f"/api/tables/{host.table}/members", json={"invitation": way["token"], "name": name})


def join(host, seat, name="Ann"):
    return Player(
        host.server, host.table, accept(host, invitations(host)[seat], name).raise_for_status().json()["token"]
    )


def browser(server):
    """A client with cookies of its own."""
    return httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, verify=False)


def here(page):
    return re.search(r'data-here="([^"]+)"', page.text)[1]


def offers(player, **query):
    return [offer["id"] for offer in player.look(**query)["offers"]]


def story(player):
    return [line["text"] for line in player.look()["log"]]


def view(player):
    return player.look()["view"]


def waiting(player):
    return player.look()["waiting"]


def decide(player, verb):
    """Agree to, refuse or withdraw the oldest request."""
    player.do(next(offer for offer in offers(player) if offer.startswith(f"table.{verb}:")))


def roll_a_challenge(seats):
    seats[0].do("challenge", EASY)
    for seat in seats[1:]:
        seat.do("pass")


def refusal(response):
    assert response.is_error, response.text
    problem = response.json()
    assert isinstance(problem["message"], str) and problem["message"]
    return response.status_code, problem["code"]


def eventually(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
