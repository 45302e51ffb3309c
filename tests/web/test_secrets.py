"""Through random play of every game, each page and dialog renders, and none holds another seat's secret."""

from contextlib import ExitStack, closing, contextmanager
from random import Random

import pytest
from litestar.testing import TestClient

from tablewright.engine.log import Ref
from tablewright.engine.match import Match
from tablewright.hosting import seating
from tablewright.hosting.room import SPECTATOR
from tablewright.hosting.storage import Storage
from tablewright.hosting.table import load_match, read_snapshot
from tablewright.lab.conformance import WRONG_ANSWERS, Markers, choices
from tablewright.registry import find_game, game_ids, registered
from tablewright.web.access import DEVICE_COOKIE
from tablewright.web.app import create_app
from tablewright.web.settings import Settings
from tests.heist import Heist

pytestmark = pytest.mark.filterwarnings("ignore:The base_url")

STEPS, STEPS_BETWEEN_TOURS = 75, 25
PAGES = ("", "/people", "/menu", "/recap", "/chronicle", "/chronicle.md", "/history", "/history?chapter=1")
PAGES += ("/history?at=3", "/history?at=20")


class Evening:
    """A seeded demo on the real application. Each seat has a browser and a token; so has the host, who watches."""

    def __init__(self, client, storage, game):
        self.client, self.storage, self.markers, self.sent, self.forms = client, storage, Markers(), 0, set()
        match = Match.begin(game, seed=1, demo=True)

        def furnish(table):
            people = {}
            for seat in [*match.seats, SPECTATOR]:
                member = seating.admit(table, f"Player {seat}", [seat] if seat else [], host=not seat)
                seating.add_device(member, device := member.id.ljust(24, "x"))
                headers = {
                    "Cookie": f"{DEVICE_COOKIE}={device}",
                    "Authorization": f"Bearer {seating.give_token(member)}",
                }
                people[seat] = f"/t/{table.id}/{member.id}", headers
            return people

        self.id, self.people = client.blocking_portal.call(client.app.state.club.create, match, furnish)
        self.api = f"/api/tables/{self.id}"
        self.seen = dict.fromkeys(self.people, "")

    def match(self):
        return load_match(read_snapshot(self.storage.snapshot(self.id, self.storage.last_step(self.id))))

    def entries(self, first=0):
        rows = self.storage.rows(self.id, first, self.storage.last_step(self.id) + 1 - first)
        return [entry for row in rows for entry in row.happening.entries]

    def note(self, seat, where, text):
        self.markers.require_absent(seat, where, text)
        self.seen[seat] += text

    def fetch(self, seat, path, body=None, statuses=(200,), **query):
        here, headers = self.people[seat]
        url, method = path if path.startswith("/api") else here + path, "GET" if body is None else "POST"
        response = self.client.request(method, url, json=body, headers=headers, params=query or None)
        assert response.status_code in statuses, f"{url} {query} {body}: {response.text}"
        self.note(seat, f"page {path}", response.text)
        return response

    def send(self, seat, offer, answer, statuses=(200, 422)):
        self.sent, last = self.sent + 1, self.storage.last_step(self.id)
        version = read_snapshot(self.storage.snapshot(self.id, last)).room.sights[seat].version
        body = {"key": str(self.sent), "version": version, "offer": offer, "answer": answer}
        self.fetch(seat, "/commands", body, statuses)
        self.markers.learn(self.entries(last))

    def agree(self):
        while (room := read_snapshot(self.storage.snapshot(self.id, self.storage.last_step(self.id))).room).proposals:
            proposal = room.proposals[0]
            self.fetch(seat := room.seats_of(proposal.waiting[0])[0], "")
            self.send(seat, f"table.agree:{proposal.id}", None, [200])

    def open_new_forms(self, seat, offers):
        for offer in offers:
            if offer not in self.forms:
                self.forms.add(offer)
                self.fetch(seat, "/form", offer=offer)

    def tour(self, seat, rng):
        for path in PAGES:
            self.fetch(seat, path)
        self.fetch(seat, self.api, after=0)
        self.fetch(seat, f"{self.api}/suggestion", statuses=(200, 204))
        offers = [offer["id"] for offer in self.fetch(seat, self.api).json()["offers"]]
        self.forms -= {offer for offer in offers if not offer.startswith("table.")}
        self.open_new_forms(seat, offers)
        things = sorted({part.id for entry in self.entries() for part in entry.parts if isinstance(part, Ref)})
        for thing in ["nothing", *rng.sample(things, min(2, len(things)))]:
            self.fetch(seat, "/card", thing=thing)
        for other in set(self.people) - {seat, SPECTATOR}:
            for path in ("", self.api):
                self.fetch(seat, f"{path}?seat={other}", statuses=[403])

    @contextmanager
    def watched(self):
        """Everybody's page is live. Only for a while: the test client's sockets spin, which slows all else down."""
        with ExitStack() as stack:
            sockets = {}
            for seat, (here, headers) in self.people.items():
                connection = self.client.websocket_connect(f"ws://localhost{here}/live", headers=dict(headers))
                sockets[seat] = stack.enter_context(connection)
            yield
            self.send(SPECTATOR, "table.chat", cue := f"Cue {self.sent}.", [200])
            for seat, socket in sockets.items():
                update = ""
                while cue not in update:
                    self.note(seat, "live updates", update := socket.receive_bytes(timeout=10).decode())

    def play(self, choice):
        seat, offer, answer = self.markers.plant(choice)
        self.open_new_forms(seat, [offer.id for offer in self.match().offers(seat)])
        if offer.forecast is not None:
            self.fetch(seat, "/forecast", {"offer": offer.id, "answer": answer})
        self.send(seat, offer.id, answer, [200] if offer.plays else [200, 422])
        self.agree()


def play_an_evening(game, folder):
    rng = Random(2)
    with (
        registered(game),
        closing(Storage.in_folder(folder)) as storage,
        TestClient(create_app(storage, Settings()), base_url="http://localhost") as client,
    ):
        evening = Evening(client, storage, game)
        for count, choice in enumerate(choices(evening.match, rng, STEPS)):
            if count % 5 == 0:
                evening.send(rng.choice(list(evening.people)), choice.offer.id, WRONG_ANSWERS[-1], [409, 422])
            if count % STEPS_BETWEEN_TOURS == 0:
                with evening.watched():
                    evening.play(choice)
                    for command in evening.markers.confidences(evening.match(), rng):
                        evening.send(*command)
            else:
                evening.play(choice)
            if (count + 1) % STEPS_BETWEEN_TOURS == 0 or evening.match().over:
                for viewer in evening.people:
                    evening.tour(viewer, rng)
    return evening


@pytest.mark.parametrize("game", [*map(find_game, game_ids()), Heist()], ids=lambda game: game.id)
def test_pages_render_and_keep_secrets(game, tmp_path):
    evening = play_an_evening(game, tmp_path)
    readers = evening.markers.readers
    arrived = [marker for marker in readers if all(marker in evening.seen.get(seat, "") for seat in readers[marker])]
    assert len(arrived) >= 2 * STEPS // STEPS_BETWEEN_TOURS, "Secrets should reach their own readers."


def test_a_page_that_shows_a_secret_is_caught(tmp_path):
    class Leaky(Heist):
        def seen_by(self, state, seat):
            return {"notes": [thief.note for thief in state.thieves.values()]}

    with pytest.raises(AssertionError, match=r"A secret of ada is in the (page|live updates)"):
        play_an_evening(Leaky(), tmp_path)
