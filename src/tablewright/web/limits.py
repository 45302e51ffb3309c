"""How many requests and connections one address, and everybody together, may have."""

import ipaddress
import math
import time
from collections import Counter
from functools import lru_cache

from tablewright.hosting.errors import Crowded
from tablewright.web.settings import Settings

_MINUTE = 60
# No address may take more than this share of the connections.
_SHARE = 4


@lru_cache(4096)
def household(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    try:
        found = ipaddress.ip_address(address)
    except ValueError:
        return address[:64]
    if isinstance(found, ipaddress.IPv4Address):
        return address
    return str(found.ipv4_mapped or ipaddress.ip_network((int(found), 64), strict=False))


class Limits:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._minutes: dict[str, tuple[float, int]] = {}
        self._open: Counter[str] = Counter()
        self.connections = 0

    def enter(self, client: str, counted: bool) -> None:
        """Raise, or else `leave` must follow. A request that is not `counted` is free of the rate limit."""
        settings = self._settings
        if self.connections >= settings.most_connections:
            raise Crowded(f"This server takes {settings.most_connections:,} connections at most.")
        if settings.key:
            if self._open[client] >= (most := math.ceil(settings.most_connections / _SHARE)):
                raise Crowded(f"This server takes {most:,} connections from one address at most.")
            if counted:
                self._count(client)
        self.connections += 1
        self._open[client] += 1

    def leave(self, client: str) -> None:
        self.connections -= 1
        self._open[client] -= 1
        if not self._open[client]:
            del self._open[client]

    def _count(self, client: str) -> None:
        now, minutes, most = time.monotonic(), self._minutes, self._settings.most_requests
        # Minutes end in the order in which they began, which is the dictionary's.
        while minutes and minutes[oldest := next(iter(minutes))][0] <= now:
            del minutes[oldest]
        ends, used = minutes.get(client) or (now + _MINUTE, 0)
        if used >= most:
            raise Crowded(f"One address may make {most:,} requests a minute.", math.ceil(ends - now))
        minutes[client] = ends, used + 1
