"""The log as one seat may read it."""

from collections.abc import Iterable
from typing import NamedTuple

from tablewright.engine.log import Entry, Kind, Ref, Seat, latest_names
from tablewright.hosting.room import Row
from tablewright.hosting.storage import Storage


class Line(NamedTuple):
    """`version` is the reader's own."""

    version: int
    at: int
    speaker: str
    entry: Entry
    undone: bool


def lines(rows: Iterable[Row], seat: Seat) -> list[Line]:
    return [
        Line(row.happening.version(seat), row.at, row.happening.speaker, entry, row.undone)
        for row in rows
        for entry in row.happening.entries
        if entry.reaches(seat)
    ]


def names_in(story: Iterable[Line]) -> dict[str, str]:
    """Undone lines are left out: the ids in them may have been given out again."""
    return latest_names(line.entry for line in story if not line.undone)


def read_after(storage: Storage, table_id: str, seat: Seat, version: int, last: int, enough: int) -> list[Line]:
    """The lines after `version`, up to step `last`: all of them, or whole steps that make more than enough."""
    found: list[Line] = []
    start = storage.first_after(table_id, seat, version, last)
    while start <= last and (len(found) <= enough or found[enough - 1].version == found[-1].version):
        found += lines(storage.rows(table_id, start, min(enough, last + 1 - start)), seat)
        start += enough
    return found


def mentions(rows: Iterable[Row], seat: Seat, thing: str) -> list[tuple[int, Line]]:
    """Each line that names `thing`, with its chapter."""
    found = []
    for row in rows:
        told = lines([row], seat)
        # A step's chapter is the one that it left the game in, so a line before a heading belongs to the last.
        chapter = (row.chapter or 0) - sum(line.entry.kind is Kind.HEADING for line in told)
        for line in told:
            chapter += line.entry.kind is Kind.HEADING
            if any(isinstance(part, Ref) and part.id == thing for part in line.entry.parts):
                found.append((chapter, line))
    return found
