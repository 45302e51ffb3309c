"""Who has each table open, at this server and at the others."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# A server repeats its lists this often, so those of one that has died can be forgotten.
REPEAT_SECONDS = 10
_BELIEVED_SECONDS = 2.5 * REPEAT_SECONDS

Wake = Callable[[], None]


class Audience:
    """`moved` is told the id of a table whose list of members at this server has changed."""

    def __init__(self, moved: Callable[[str], None]) -> None:
        self.pages: dict[str, dict[Wake, str]] = {}
        self.size = 0
        self._moved = moved
        self._elsewhere: dict[str, dict[str, tuple[list[str], float]]] = {}
        self._present: dict[str, frozenset[str]] = {}

    def present(self, table_id: str) -> frozenset[str]:
        """Safe from any thread."""
        return self._present.get(table_id, frozenset())

    def here(self, table_id: str) -> list[str]:
        """A member for each open page."""
        return list(self.pages.get(table_id, {}).values())

    def tell(self, table_id: str) -> None:
        for wake in self.pages.get(table_id, ()):
            wake()

    def tell_all(self) -> None:
        for table_id in self.pages:
            self.tell(table_id)

    @contextmanager
    def watching(self, table_id: str, member: str, wake: Wake) -> Iterator[None]:
        """`wake` is called whenever the page may have something new to show."""
        pages = self.pages.setdefault(table_id, {})
        pages[wake], self.size = member, self.size + 1
        self._recount(table_id)
        self._moved(table_id)
        try:
            yield
        finally:
            del pages[wake]
            self.size -= 1
            if not pages:
                del self.pages[table_id]
            self._recount(table_id)
            self._moved(table_id)

    def hear(self, table_id: str, server: str, members: list[str]) -> None:
        self._elsewhere.setdefault(table_id, {})[server] = members, time.monotonic() + _BELIEVED_SECONDS
        self._recount(table_id)

    def forget_the_silent(self) -> None:
        now = time.monotonic()
        for table_id, servers in list(self._elsewhere.items()):
            if silent := [server for server, (members, until) in servers.items() if until < now or not members]:
                for server in silent:
                    del servers[server]
                if not servers:
                    del self._elsewhere[table_id]
                self._recount(table_id)

    def _recount(self, table_id: str) -> None:
        others = (members for members, _ in self._elsewhere.get(table_id, {}).values())
        present = frozenset(self.here(table_id)).union(*others)
        if present != self.present(table_id):
            self._present[table_id] = present
            if not present:
                del self._present[table_id]
            self.tell(table_id)
