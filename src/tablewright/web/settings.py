"""How a server is set up, and its limits."""

import ipaddress
from dataclasses import dataclass

MOST_BODY_BYTES = 64 * 1024
REQUESTS_A_MINUTE = 1200


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


@dataclass(frozen=True)
class Settings:
    """With a `key` the server is open to others: making a table needs it, and rate limits apply.

    `share_url` is the address that invitations carry, where that is not the one in the host's own browser.
    """

    key: str = ""
    share_url: str = ""
    bot_pace: float = 1.8
