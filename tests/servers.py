"""A real server in a process of its own, on a free loopback port."""

import json
import subprocess
import sys
import uuid

import httpx


class Server:
    """`prelude` is Python for its process to run first, `wrapper` a command that starts it, and `log` a file."""

    key = None

    def __init__(self, data, *arguments, prelude="", wrapper=(), log=None):
        self.data, self.arguments, self.port = data, arguments, 0
        self.program = [*wrapper, sys.executable, "-c", f"{prelude}\nfrom tablewright.cli import main\nmain()"]
        self.log = log
        self.start()

    def start(self):
        """Starting again after `stop` or `kill` keeps the port and the data."""
        command = [*self.program, "serve", "--no-browser", "--json", "--bot-pause", "0"]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port), "--data", str(self.data), *self.arguments],
            stdout=subprocess.PIPE,
            stderr=self.log,
        )
        announced = json.loads(self.process.stdout.readline())
        self.url, self.key = announced["url"], announced["key"]
        self.port = int(self.url.rsplit(":", 1)[1])
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        self.http.get("/healthz").raise_for_status()

    def stop(self):
        self.process.terminate()
        self._reap()

    def kill(self):
        self.process.kill()
        self._reap()

    def _reap(self):
        self.process.wait(20)
        self.process.stdout.close()

    def demo(self, **more):
        """Make a demo table of CHANGE, and give its host and its seats."""
        body, key = {"game": "change", "demo": True, **more}, {"Authorization": f"Bearer {self.key or 'none'}"}
        made = self.http.post("/api/tables", json=body, headers=key).raise_for_status().json()
        seats = [Player(self, made["id"], seat["token"], seat["url"]) for seat in made["seats"]]
        return Player(self, made["id"], made["host_token"]), seats


class Player:
    """Somebody at a table, through the HTTP API."""

    def __init__(self, server, table, token, url=None):
        self.server, self.table, self.token, self.url = server, table, token, url

    def request(self, method, path="", **more):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.server.http.request(method, f"/api/tables/{self.table}{path}", headers=headers, **more)

    def look(self, **query):
        return self.request("GET", params=query).raise_for_status().json()

    def suggestion(self):
        response = self.request("GET", "/suggestion").raise_for_status()
        return response.json() if response.status_code == 200 else None

    def send(self, offer, answer=None, version=None, key=None):
        version = self.look()["version"] if version is None else version
        body = {"key": key or uuid.uuid4().hex, "version": version, "offer": offer, "answer": answer}
        return self.request("POST", "/commands", json=body)

    def do(self, offer, answer=None):
        response = self.send(offer, answer)
        assert response.status_code == 200, response.text


def play_suggestions(seats, steps):
    for _ in range(steps):
        seat, move = next((seat, move) for seat in seats if (move := seat.suggestion()))
        seat.do(move["offer"], move["answer"])
