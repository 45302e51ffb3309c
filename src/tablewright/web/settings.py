"""How a server is set up, and its limits."""

import ipaddress
from dataclasses import dataclass

from tablewright.hosting.club import MOST_TABLES

MOST_BODY_BYTES = 64 * 1024
MOST_PAGES_OF_A_MEMBER = 20


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


@dataclass(frozen=True)
class Settings:
    """With a `key` the server is open to others: making a table needs it, and limits for each address apply.

    `share_url` is the address that invitations carry, where that is not the one in the host's own browser.
    `most_requests` is for one address in a minute. `most_connections` counts sockets and requests in progress.
    """

    key: str = ""
    share_url: str = ""
    bot_pace: float = 1.8
    most_tables: int = MOST_TABLES
    most_connections: int = 4000
    most_requests: int = 6000
