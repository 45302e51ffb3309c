"""The frame around every game's board: the seats, "your move" and the story."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from markupsafe import Markup

from tablewright.engine.offers import Role
from tablewright.engine.study import study_of
from tablewright.hosting import commands, story
from tablewright.hosting.seating import Caller
from tablewright.hosting.story import Line
from tablewright.hosting.table import Table
from tablewright.web.forms import move_form
from tablewright.web.kit import Region, Scene, pages_of, whole

LOG_LINES = 80
# The first form is the one that opens, so moves of less weight than this go last.
_RARE = 0.05


def scene_of(table: Table, caller: Caller) -> Scene:
    match = table.match
    return Scene(
        caller.seat or None,
        table.game.seen_by(match.state, caller.seat or None),
        {seat: table.name(seat) for seat in match.seats},
        match.waiting,
        commands.offers(table, caller),
        f"/t/{table.id}/{caller.member.id}",
    )


def follow_the_move(table: Table, caller: Caller) -> Caller:
    """Somebody with several seats is shown the one that is waited for, unless that could bare its secrets."""
    waiting = table.match.waiting
    if table.game.secrets or caller.seat in waiting:
        return caller
    own = (seat for seat in table.room.seats_of(caller.member.id) if seat in waiting and not table.minded(seat))
    return caller._replace(seat=next(own, caller.seat))


def is_up(table: Table, caller: Caller) -> bool:
    return caller.seat in table.match.waiting and not table.minded(caller.seat)


def title_of(table: Table, scene: Scene) -> str:
    return pages_of(table.game).title(scene) or table.game.title


def people(table: Table, caller: Caller, scene: Scene) -> list[dict[str, Any]]:
    found = []
    for seat, chair in table.room.chairs.items():
        holder = table.holder(seat)
        found.append(
            {
                "seat": seat,
                "name": scene.names[seat],
                "called": scene.names[seat]
                + (
                    f" ({holder.name})"
                    if holder and re.search(r"\d$", scene.names[seat]) and holder.name != scene.names[seat]
                    else ""
                ),
                "colour": scene.colour(seat),
                "player": holder.name if holder else "",
                "bot": table.minded(seat),
                "mine": chair.holder == caller.member.id,
                "here": chair.holder in caller.present or chair.holder == caller.member.id,
                "waited": seat in scene.waiting,
                "gm": seat == table.game.gm(table.match.state),
                "standing": chair.standing_pass,
                "real_dice": seat in table.match.real_dice,
            }
        )
    return found


def _board(table: Table, scene: Scene, region: Region) -> Markup:
    """Where the seats all have the same board, a live update draws it for the first and repeats it for the others."""
    pages = pages_of(table.game)
    if not pages.same_for_every_seat or region is whole:
        return pages.board(scene, region)
    key = "board", bool(scene.seat and scene.offers)
    if key not in table.memo:
        parts: list[tuple[str, Markup]] = []

        def noted(region_id: str, html: Markup) -> Markup:
            parts.append((region_id, html))
            return region(region_id, html)

        table.memo[key] = pages.board(scene, noted), parts
    else:
        for part in table.memo[key][1]:
            region(*part)
    board: Markup = table.memo[key][0]
    return board


def regions(table: Table, caller: Caller, scene: Scene, region: Region) -> dict[str, Markup]:
    pages, match, seats = pages_of(table.game), table.match, people(table, caller, scene)
    minded = bool(caller.seat) and table.minded(caller.seat)
    undo, title = scene.offer("table.undo"), title_of(table, scene)
    bar: dict[str, object] = {"seats": seats, "seat": caller.seat, "title": title, "undo": undo.label if undo else ""}
    bar["notebook"] = pages.notebook(scene) is not None
    moves = [offer for offer in scene.offers if offer.plays and not minded and offer.id not in pages.elsewhere]
    prompted = (*pages.prominent, "table.pass_all")
    dock = {
        "scene": scene,
        "seats": seats,
        "host": caller.member.host,
        "up": is_up(table, caller),
        "minded": minded,
        "standing": bool(caller.seat) and table.room.chairs[caller.seat].standing_pass,
        "can_stand": match.prompt is not None and match.prompt.passes_for(caller.seat),
        "optional": match.prompt is not None and match.prompt.optional,
        "prompt": match.prompt.title if match.prompt is not None else pages.situation(scene),
        "winners": [scene.names[seat] for seat in table.game.winners(match.state) or ()] if match.over else None,
        "forms": sorted((offer for offer in moves if offer.ask is not None), key=lambda offer: offer.weight < _RARE),
        "buttons": sorted((offer for offer in moves if offer.ask is None), key=lambda offer: offer.role is Role.PASS),
        "extras": [offer for offer in scene.offers if offer.id in prompted],
        "since": {key: since for key, (since, _) in table.room.sights[caller.seat].offers.items()},
        "proposals": [
            (proposal, [table.room.members[m].name for m in proposal.waiting if m in table.room.members])
            for proposal in table.room.proposals
        ],
        "hints": study_of(table.game).searches,
        "out_of_reach": pages.out_of_reach(scene),
        "real_dice": scene.offer("table.real_dice") is not None and caller.seat not in match.real_dice,
        "form": partial(move_form, pages, caller.seat, lambda: pages.backdrop(scene)),
    }
    others = {seat: name for seat, name in scene.names.items() if caller.seat not in ("", seat)}
    return {
        "bar": region("bar", pages.remember("bar.html", bar, lambda: bar)),
        "board": region("board", _board(table, scene, region)),
        "dock": region("dock", pages.render("dock.html", **dock)),
        "listeners": region("listeners", pages.remember("listeners.html", others, lambda: {"others": others})),
    }


def recent_lines(table: Table, caller: Caller, after: int = -1) -> list[Line]:
    rows = []
    for row in reversed(table.tail):
        if row.happening.version(caller.seat) <= after:
            break
        rows.append(row)
    return story.lines(reversed(rows), caller.seat)[-LOG_LINES if after < 0 else 0 :]


def log_html(table: Table, scene: Scene, lines: Sequence[Line]) -> Markup:
    def values() -> dict[str, object]:
        return {"lines": lines, "names": story.names_in(lines), "scene": scene}

    key = [(line.entry, line.speaker, line.undone) for line in lines], scene.names
    return pages_of(table.game).remember("log.html", key, values) if lines else Markup()
