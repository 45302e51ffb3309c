"""A table's story as a small book, in PDF."""

import time
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from litestar import Response, get
from litestar.params import FromQuery

from tablewright.engine.game import Game
from tablewright.engine.log import Kind, Seat
from tablewright.engine.refusals import Illegal
from tablewright.hosting import story
from tablewright.hosting.story import Line
from tablewright.props.notebook import Note
from tablewright.web import chronicle, paper
from tablewright.web.api import AnyRequest
from tablewright.web.kit import Billing, Pages, Scene, pages_of
from tablewright.web.paper import Pictures
from tablewright.web.replay import Moment, Past, past_of
from tablewright.web.table_page import HERE, visit

MOST_LINES = 50_000
_MOST_MAPS, _MOST_PLATES, _MOST_CAST = 16, 40, 60
# In characters: anything shorter joins the paragraph before.
_STRAY = 60


def _last_looks(pages: Pages, past: Past, now: Moment, lines: Sequence[Line]) -> list[Moment]:
    """The table as chapters ended and before a map was taken away: as many as a book has room for, evenly spread."""
    closing = (line.version for line in lines if not line.undone and pages.closes_map(line.entry))
    versions = sorted({version - 1 for version in closing if version > 1})
    return [*map(past.at, versions[:: -(-len(versions) // _MOST_MAPS) or 1]), now]


def _maps(pages: Pages, past: Past, moments: Sequence[Moment], pictures: Pictures) -> list[tuple[int, dict[str, str]]]:
    stored, found = partial(past.storage.picture, past.table_id), {}
    for moment in moments:
        drawn, caption = pages.plate(moment.scene, moment.state, stored)
        if drawn and drawn not in found:
            found[drawn] = moment.version, {"kind": "map", "picture": pictures.add(drawn), "text": caption}
    return list(found.values())


def _passages(
    pages: Pages, scene: Scene, lines: Sequence[Line], maps: list[tuple[int, dict[str, str]]]
) -> Iterator[dict[str, str]]:
    names = story.names_in(lines)
    for kind, told in chronicle.told(pages, lines):
        while maps and maps[0][0] < told[0].version:
            yield maps.pop(0)[1]
        if kind in (Kind.STORY, Kind.CHAT):
            who, words = chronicle.speech(told[0], scene, names)
            yield {"kind": "speech" if who else "story", "who": who, "text": words}
        elif words := " ".join(line.entry.text(names) for line in told if line.entry.dice is None):
            yield {"kind": kind, "text": words[0].upper() + words[1:]}
    yield from (drawn for _, drawn in maps)


def _chapters(passages: Iterator[dict[str, str]]) -> list[dict[str, Any]]:
    """A heading with nothing under it stands above the next one."""
    chapters: list[dict[str, Any]] = [{"above": "", "title": "", "passages": []}]
    for passage in passages:
        if passage["kind"] != Kind.HEADING:
            told = chapters[-1]["passages"]
            if told and told[-1]["kind"] == passage["kind"] == Kind.EVENT and len(passage["text"]) < _STRAY:
                told[-1]["text"] += f" {passage['text']}"
            else:
                told.append(passage)
            continue
        empty = chapters.pop()["title"] if not chapters[-1]["passages"] else ""
        above = "" if passage["text"].startswith(empty) else empty
        chapters.append({"above": above, "title": passage["text"], "passages": []})
    # A chapter that has only just begun is left out.
    if len(chapters) > 1 and all(passage["kind"] == "map" for passage in chapters[-1]["passages"]):
        last = chapters.pop()["passages"]
        chapters[-1]["passages"] += [] if chapters[-1]["passages"][-1]["kind"] == "map" else last
    return [chapter for chapter in chapters if chapter["passages"]]


def _cast(pages: Pages, past: Past, moments: Sequence[Moment], players: Mapping[Seat, str]) -> list[dict[str, object]]:
    """Whoever was there as a chapter began or ended."""
    met: dict[str, Billing] = {}
    openings = [past.at(version) for version in (0, *(moment.version + 1 for moment in moments[:-1]))]
    for moment in reversed([*openings, *moments]):
        met = {one.name: one for one in pages.cast(moment.scene) if not one.seat or moment is moments[-1]} | met
    cast = sorted(met.values(), key=lambda one: not one.seat)[:_MOST_CAST]
    return [one._asdict() | {"player": players.get(one.seat, "")} for one in cast]


def _dates(lines: Sequence[Line]) -> str:
    days = (time.strftime("%d %B %Y", time.localtime(line.at)).lstrip("0") for line in (*lines[:1], *lines[-1:]))
    return " to ".join(dict.fromkeys(days))


def _plate(pages: Pages, scene: Scene, past: Past, note: Note, pictures: Pictures) -> dict[str, str]:
    if note.picture:
        picture = pictures.add(past.storage.picture(past.table_id, note.picture) or b"", "webp")
    else:
        picture = pictures.add(pages.render("note_sketch.html", note=note, scene=scene).strip() if note.marks else "")
    return {"title": note.title, "text": note.text, "picture": picture}


def book_pdf(game: Game[Any], past: Past, version: int, lines: Sequence[Line], players: Mapping[Seat, str]) -> bytes:
    """It is set from a stored copy, since a view may be the live state itself."""
    if len(lines) > MOST_LINES:
        raise Illegal(f"A book holds {MOST_LINES:,} lines at most. Download this story as Markdown instead.")
    pages, pictures, now = pages_of(game), Pictures(), past.at(version)
    scene, moments = now.scene, _last_looks(pages, past, now, lines)
    notes = notebook.notes[:_MOST_PLATES] if (notebook := pages.notebook(scene)) is not None else []
    cover = (pages.folder / "static" / pages.cover).read_bytes() if pages.folder and pages.cover else b""
    return paper.typeset(
        "book.typ",
        game,
        pictures,
        title=pages.title(scene) or game.title,
        cover=pictures.add(cover, pages.cover.rpartition(".")[2]),
        dates=_dates(lines),
        cast=_cast(pages, past, moments, players),
        preface=paper.plain(pages.preface(scene)),
        chapters=_chapters(_passages(pages, scene, lines, _maps(pages, past, moments, pictures))),
        appendix=paper.plain(pages.appendix(scene)),
        plates=[_plate(pages, scene, past, note, pictures) for note in notes],
    )


@get(f"{HERE}/chronicle.pdf")
async def book(request: AnyRequest, public: FromQuery[bool] = False) -> Response[bytes]:
    """The `public` one has only what a spectator saw, so that it can be handed round."""
    async with visit(request) as (table, caller):
        seat = "" if public else caller.seat
        game, version = table.game, table.version(seat)
        players = {chair: holder.name for chair in table.room.chairs if (holder := table.holder(chair))}
    lines, past = await chronicle.whole_story(request, public), (await past_of(request))._replace(seat=seat)
    return await paper.download(f"{game.title} chronicle", lambda: book_pdf(game, past, version, lines, players))


routes = [book]
