"""The parts of a page that live updates may send by themselves."""

import secrets
from functools import lru_cache
from typing import Protocol

from markupsafe import Markup, escape

# Stands in for the version since when a form has been offered, which is in all its ids. No user's text can hold it.
SINCE = secrets.token_hex(8)
# The hash of a part's HTML, and its `since`.
Mark = tuple[int, int | None]


class Region(Protocol):
    def __call__(self, region_id: str, html: Markup, since: int | None = None, /) -> Markup:
        """Wraps a part of the page. `since` takes the place of `SINCE` in it."""


def whole(region_id: str, html: Markup, since: int | None = None) -> Markup:
    inner = html if since is None else str.replace(html, SINCE, str(since))
    return Markup(f'<div id="{escape(region_id)}" data-region>{inner}</div>')


@lru_cache(4096)
def _empty(region_id: str) -> Markup:
    return whole(region_id, Markup())


class Apart:
    """A `Region` that keeps each part and leaves an empty one in its place. Inner parts come before outer ones."""

    __slots__ = ("html", "marks")

    def __init__(self) -> None:
        self.html: dict[str, Markup] = {}
        self.marks: dict[str, Mark] = {}

    def __call__(self, region_id: str, html: Markup, since: int | None = None, /) -> Markup:
        self.html[region_id], self.marks[region_id] = html, (hash(html), since)
        return _empty(region_id)

    def include(self, other: "Apart") -> None:
        self.html |= other.html
        self.marks |= other.marks
