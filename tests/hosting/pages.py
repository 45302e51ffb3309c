"""A page's live socket, without a browser."""

import json
import time
from urllib.parse import urlsplit

from websockets.sync.client import connect

from tests.hosting.tables import browser, here


class Page:
    """Opens a demo seat's link at `server`, which need not be the one that made it."""

    def __init__(self, player, server=None):
        self.server = server or player.server
        with browser(self.server) as laptop:
            self.here = here(laptop.get(urlsplit(player.url).path))
            self.cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in laptop.cookies.items())}

    def connect(self, **more):
        url = f"{self.server.url.replace('http', 'ws')}{self.here}/live"
        more |= {"ssl": self.server.tls} if url.startswith("wss") else {}
        return connect(url, additional_headers=self.cookie, origin=self.server.url, proxy=None, close_timeout=1, **more)

    def __enter__(self):
        self._connecting = self.connect()
        self.socket = self._connecting.__enter__()
        self.first = json.loads(self.socket.recv(30))
        return self

    def __exit__(self, *error):
        self._connecting.__exit__(*error)

    def until(self, holds):
        """The next message for which it holds."""
        deadline = time.monotonic() + 30
        while not holds(message := json.loads(self.socket.recv(deadline - time.monotonic()))):
            pass
        return message

    def reads(self, text):
        return self.until(lambda message: text in message.get("log", ""))
