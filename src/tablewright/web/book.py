"""A table's story as a small book, in PDF."""

from collections.abc import Iterator, Sequence
from typing import Any

from litestar import Response, get

from tablewright.engine.game import Game
from tablewright.engine.log import Kind
from tablewright.engine.refusals import Illegal
from tablewright.hosting import story
from tablewright.hosting.story import Line
from tablewright.props.notebook import Note
from tablewright.web import chronicle, paper
from tablewright.web.api import AnyRequest
from tablewright.web.kit import Pages, Scene, pages_of
from tablewright.web.paper import Pictures
from tablewright.web.replay import Moment, Past, past_of
from tablewright.web.table_page import HERE, visit

MOST_LINES = 50_000
_EARLIER_MAPS, _MOST_PLATES = 8, 40


def _earlier_maps(pages: Pages, past: Past, now: Moment) -> dict[int, str]:
    """The map as a few chapters began, wherever it differs from the others, by the version at that time."""
    maps: dict[int, str] = {}
    latest = pages.figure(now.scene)
    for chapter in range(1, now.chapter + 1, max(1, -(-now.chapter // _EARLIER_MAPS))):
        if (version := past.start_of(chapter)) is not None:
            drawn = pages.figure(past.at(version).scene)
            if drawn and drawn not in (*maps.values(), latest):
                maps[version] = drawn
    return maps


def _passages(pages: Pages, lines: Sequence[Line], maps: dict[int, str], pictures: Pictures) -> Iterator[object]:
    names = story.names_in(lines)
    for kind, told in chronicle.passages(lines, pages.pronoun):
        if words := " ".join(line.entry.text(names) for line in told if line.entry.dice is None):
            yield {"kind": kind, "text": words}
        if kind is Kind.HEADING and (drawn := maps.pop(told[0].version, "")):
            yield {"kind": "map", "text": pictures.add(drawn)}


def _plate(pages: Pages, scene: Scene, past: Past, note: Note, pictures: Pictures) -> dict[str, str]:
    if note.picture:
        picture = pictures.add(past.storage.picture(past.table_id, note.picture) or b"", "webp")
    else:
        picture = pictures.add(pages.render("note_sketch.html", note=note, scene=scene).strip() if note.marks else "")
    return {"title": note.title, "text": note.text, "picture": picture}


def book_pdf(game: Game[Any], past: Past, version: int, lines: Sequence[Line]) -> bytes:
    """It is set from a stored copy, since a view may be the live state itself."""
    if len(lines) > MOST_LINES:
        raise Illegal(f"A book holds {MOST_LINES:,} lines at most. Download this story as Markdown instead.")
    pages, pictures, now = pages_of(game), Pictures(), past.at(version)
    scene = now.scene
    notes = notebook.notes[:_MOST_PLATES] if (notebook := pages.notebook(scene)) is not None else []
    return paper.typeset(
        "book.typ",
        game,
        pictures,
        title=pages.title(scene) or game.title,
        cast=list(scene.names.values()),
        map=pictures.add(pages.figure(scene)),
        preface=paper.plain(pages.preface(scene)),
        passages=list(_passages(pages, lines, _earlier_maps(pages, past, now), pictures)),
        appendix=paper.plain(pages.appendix(scene)),
        plates=[_plate(pages, scene, past, note, pictures) for note in notes],
    )


@get(f"{HERE}/chronicle.pdf")
async def book(request: AnyRequest) -> Response[bytes]:
    async with visit(request) as (table, caller):
        game, version = table.game, table.version(caller.seat)
    lines, past = await chronicle.whole_story(request), await past_of(request)
    return await paper.download(f"{game.title} chronicle", lambda: book_pdf(game, past, version, lines))


routes = [book]
