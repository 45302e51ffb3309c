"""The whole story as one seat saw it: a page, a Markdown file, and the board at any earlier time."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from typing import Any

from litestar import MediaType, Response, get
from litestar.params import FromQuery
from msgspec.structs import replace

from tablewright.engine.log import Kind, Ref
from tablewright.hosting import story
from tablewright.hosting.seating import Caller
from tablewright.hosting.story import Line
from tablewright.hosting.table import Table
from tablewright.web import access, frame, paper
from tablewright.web.api import AnyRequest
from tablewright.web.kit import Pages, Scene, Section, pages_of
from tablewright.web.retelling import Passage
from tablewright.web.table_page import HERE, look, render, visit


def _flowing(lines: Sequence[Line], pronoun: str) -> Iterator[Line]:
    """Table talk, bookkeeping and whatever was undone are left out, and a repeated subject becomes the pronoun."""
    subject = None
    for line in lines:
        entry = line.entry
        if line.undone or entry.kind in (Kind.CHAT, Kind.TABLE, Kind.EDIT):
            continue
        first = entry.parts[0] if entry.parts else ""
        if entry.kind not in (Kind.ROLL, Kind.STORY):
            speaker = first.id if isinstance(first, Ref) and first.id == entry.by else None
            if pronoun and speaker is not None and speaker == subject:
                line = line._replace(entry=replace(entry, parts=(pronoun, *entry.parts[1:])))
            subject = speaker
        yield line


def passages(lines: Sequence[Line], pronoun: str) -> list[Passage]:
    found: list[Passage] = []
    for line in _flowing(lines, pronoun):
        kind = line.entry.kind
        if kind in (Kind.HEADING, Kind.STORY):
            found.append(Passage(kind, [line]))
            continue
        # A sentence that ends in somebody's own words may have no stop.
        if line.entry.dice is None and line.entry.text()[-1:].isalnum():
            line = line._replace(entry=replace(line.entry, parts=(*line.entry.parts, ".")))
        if found and found[-1].kind is Kind.EVENT and (kind is not Kind.ROLL or len(found[-1].lines) < 4):
            found[-1].lines.append(line)
        else:
            found.append(Passage(Kind.EVENT, [line]))
    return found


def told(pages: Pages, lines: Sequence[Line], full: bool = False) -> list[Passage]:
    return passages(lines, pages.pronoun) if full or pages.retelling is None else pages.retelling.passages(lines)


def speech(line: Line, scene: Scene, names: dict[str, str]) -> tuple[str, str]:
    """Who speaks, if anybody in particular, and their words."""
    entry = line.entry
    if entry.kind is Kind.CHAT:
        return scene.names.get(entry.by or "", line.speaker), entry.text()
    match entry.parts:
        case (Ref() as who, str() as words) if words.startswith(": "):
            return names.get(who.id, who.name), words[2:]
    return "", entry.text(names)


def escape(text: str) -> str:
    """Users' text stays text in Markdown too."""
    text = re.sub(r"([\\`*_\[\]|~#!])", r"\\\1", text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
    return re.sub(r"(?m)^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def _section(section: Section, level: str) -> Iterator[str]:
    yield f"{level} {escape(section.title)}"
    yield from map(escape, section.paragraphs)
    yield from (escape(f"{name}: {words}") for name, words in (*section.figures, *section.entries))
    if section.table:
        header, *rows = (f"| {' | '.join(map(escape, row))} |" for row in section.table)
        yield "\n".join([header, "|" + " --- |" * len(section.table[0]), *rows])


def _sentence(line: Line, names: dict[str, str]) -> str:
    if (dice := line.entry.dice) is None:
        return escape(line.entry.text(names))
    return f"*({'real dice' if dice.typed else 'rolled'}: {', '.join(map(str, dice.faces))})*"


def markdown(title: str, pages: Pages, scene: Scene, lines: Sequence[Line], full: bool) -> str:
    names, preface, appendix = story.names_in(lines), pages.preface(scene), pages.appendix(scene)
    blocks = [f"# {escape(title)}", *(block for section in preface for block in _section(section, "##"))]
    for kind, passage in told(pages, lines, full):
        texts = [_sentence(line, names) for line in passage]
        if kind is Kind.HEADING:
            blocks.append(f"## {texts[0]}")
        elif kind is Kind.STORY:
            blocks.append("\n".join(f"> {part}".rstrip() for part in texts[0].splitlines()))
        elif kind is Kind.CHAT:
            blocks.append("**{}** {}".format(*map(escape, speech(passage[0], scene, names))))
        else:
            blocks.append(" ".join(texts))
    if appendix:
        blocks += ["## As things stand", *(block for section in appendix for block in _section(section, "###"))]
    return "\n\n".join(blocks) + "\n"


async def whole_story(request: AnyRequest, public: bool = False) -> list[Line]:
    async with visit(request) as (table, caller):
        table_id, count, seat = table.id, table.n + 1, "" if public else caller.seat
    storage = access.club_of(request).storage
    return await asyncio.to_thread(lambda: story.lines(storage.rows(table_id, 0, count), seat))


@get(f"{HERE}/chronicle", media_type=MediaType.HTML)
async def chronicle(request: AnyRequest, full: FromQuery[bool] = False) -> str:
    async with visit(request) as (table, _):
        pages = pages_of(table.game)
    lines = await whole_story(request)
    found = await asyncio.to_thread(told, pages, lines, full)

    def work(table: Table, caller: Caller) -> str:
        scene = frame.scene_of(table, caller)
        return render(
            table,
            caller,
            "chronicle.html",
            title=frame.title_of(table, scene),
            scene=scene,
            passages=found,
            full=full,
            secrets=bool(caller.seat) and table.game.secrets,
            names=story.names_in(lines),
            preface=pages.preface(scene),
            appendix=pages.appendix(scene),
        )

    return await look(request, work, ("chronicle", len(lines).bit_length()))


@get(f"{HERE}/chronicle.md")
async def download(request: AnyRequest, full: FromQuery[bool] = False) -> Response[Any]:
    lines = await whole_story(request)

    def work(table: Table, caller: Caller) -> tuple[str, str]:
        scene, pages = frame.scene_of(table, caller), pages_of(table.game)
        title = frame.title_of(table, scene)
        return title, markdown(title, pages, scene, lines, full)

    title, text = await look(request, work, ("chronicle", len(lines).bit_length()))
    return Response(text, media_type="text/markdown", headers=paper.attachment(title, "md"))


routes = [chronicle, download]
