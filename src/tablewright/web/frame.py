"""The frame around every game's board: the seats, "your move" and the story."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from tablewright.engine.offers import PLAYS, Role
from tablewright.engine.study import study_of
from tablewright.hosting import commands, story
from tablewright.hosting.room import Row
from tablewright.hosting.seating import Caller
from tablewright.hosting.story import Line
from tablewright.hosting.table import Table
from tablewright.web.forms import move_form
from tablewright.web.kit import OPEN_FLOOR, Region, Scene, pages_of, whole

LOG_LINES = 80
# The first form is the one that opens, so moves of less weight than this go last.
_RARE = 0.05


def scene_of(table: Table, caller: Caller) -> Scene:
    match, memo = table.match, table.memo
    if "names" not in memo:
        memo["names"] = {seat: table.name(seat) for seat in match.seats}
    view, likeness = table.view(caller.seat)
    offers, here = commands.offers(table, caller), f"/t/{table.id}/{caller.member.id}"
    common = memo.setdefault(("common", likeness), {})
    return Scene(caller.seat or None, view, memo["names"], table.waiting, offers, here, common)


def follow_the_move(table: Table, caller: Caller) -> Caller:
    """Somebody with several seats is shown the one that is waited for, unless that could bare its secrets."""
    waiting = table.waiting
    if table.game.secrets or caller.seat in waiting:
        return caller
    own = (seat for seat in table.room.seats_of(caller.member.id) if seat in waiting and not table.minded(seat))
    return caller._replace(seat=next(own, caller.seat))


def is_up(table: Table, caller: Caller) -> bool:
    return caller.seat in table.waiting and not table.minded(caller.seat)


def title_of(table: Table, scene: Scene) -> str:
    return pages_of(table.game).title(scene) or table.game.title


def _seats(table: Table, scene: Scene) -> list[tuple[str, dict[str, Any]]]:
    """Each seat's holder, and what everybody is shown of it."""
    found, gm = [], table.game.gm(table.match.state)
    for seat, chair in table.room.chairs.items():
        holder, name = table.holder(seat), scene.names[seat]
        shown = {
            "seat": seat,
            "name": name,
            "called": f"{name} ({holder.name})" if holder and name[-1:].isdigit() and holder.name != name else name,
            "colour": scene.colour(seat),
            "player": holder.name if holder else "",
            "bot": table.minded(seat),
            "waited": seat in scene.waiting,
            "gm": seat == gm,
            "standing": chair.standing_pass,
            "real_dice": seat in table.match.real_dice,
        }
        found.append((chair.holder, shown))
    return found


def people(table: Table, caller: Caller, scene: Scene) -> list[dict[str, Any]]:
    if "seats" not in table.memo:
        table.memo["seats"] = _seats(table, scene)
    own, present = caller.member.id, caller.present
    return [
        {**shown, "mine": holder == own, "here": holder == own or holder in present}
        for holder, shown in table.memo["seats"]
    ]


def _asides(table: Table, caller: Caller, scene: Scene, up: bool, minded: bool) -> dict[str, object]:
    match, prompted = table.match, (*pages_of(table.game).prominent, "table.pass_all")
    return {
        "extras": [(offer.id, offer.label, offer.ask is not None) for offer in scene.offers if offer.id in prompted],
        "minded": minded,
        "standing": bool(caller.seat) and table.room.chairs[caller.seat].standing_pass,
        "can_stand": up and match.prompt is not None and match.prompt.passes_for(caller.seat),
        "real_dice": table.room.real_dice and bool(caller.seat) and caller.seat not in match.real_dice,
        "host": caller.member.host,
        "can_pass_for": not up and scene.offer("table.pass_for") is not None,
    }


def _requests(table: Table, scene: Scene) -> list[object]:
    found: list[object] = []
    for proposal in table.room.proposals:
        pending = [table.room.members[m].name for m in proposal.waiting if m in table.room.members]
        offers = (scene.offer(f"table.{verb}:{proposal.id}") for verb in ("agree", "refuse", "go_ahead", "withdraw"))
        found.append((proposal.id, proposal.text, pending, [(offer.id, offer.label) for offer in offers if offer]))
    return found


def _dock(table: Table, caller: Caller, scene: Scene, seats: list[dict[str, Any]], region: Region) -> Markup:
    """Each form is a region of its own, so that one which stays on offer is not sent again."""
    pages, match, prompt = pages_of(table.game), table.match, table.match.prompt
    minded = bool(caller.seat) and table.minded(caller.seat)
    up = caller.seat in scene.waiting and not minded
    optional, since = prompt is not None and prompt.optional, table.room.sights[caller.seat].offers
    moves = (
        [] if minded else [offer for offer in scene.offers if offer.role in PLAYS and offer.id not in pages.elsewhere]
    )
    forms = sorted([offer for offer in moves if offer.ask is not None], key=lambda offer: offer.weight < _RARE)
    buttons = sorted([offer for offer in moves if offer.ask is None], key=lambda offer: offer.role is Role.PASS)
    # Somebody who owes a move of their own, such as a late arrival, is not being asked about the prompt.
    aside = (
        up and prompt is not None and caller.seat in table.game.owing(match.state) and not prompt.offers(caller.seat)
    )
    situation = "" if aside else prompt.title if prompt is not None else pages.situation(scene)
    drawn = []
    for offer in forms:
        html = move_form(pages, scene, offer, () if optional else buttons)
        drawn.append(region(f"form-{offer.id}", html, since[offer.id][0] if offer.id in since else 0))
    shown = {
        "colour": scene.colour(scene.seat),
        "own_name": scene.names[caller.seat] if up and sum([seat["mine"] for seat in seats]) > 1 else "",
        "waited": [seat for seat in seats if seat["waited"] and seat["seat"] != caller.seat],
        "up": up,
        "optional": optional,
        "prompt": "" if situation == OPEN_FLOOR else situation,
        "open_floor": situation == OPEN_FLOOR and not up and not minded,
        "winners": [scene.names[seat] for seat in table.game.winners(match.state) or ()] if match.over else None,
        "tabs": [(offer.id, offer.label) for offer in forms],
        "forms": "".join(drawn),
        "buttons": [(offer.id, offer.label, offer.role is Role.PASS, offer.hint) for offer in buttons],
        "requests": _requests(table, scene),
        "hints": up and study_of(table.game).searches,
        "out_of_reach": pages.out_of_reach(scene) if forms else {},
        **_asides(table, caller, scene, up, minded),
    }
    return pages.render("dock.html", **shown) if region is whole else pages.remember("dock.html", shown, lambda: shown)


def regions(table: Table, caller: Caller, scene: Scene, region: Region) -> dict[str, Markup]:
    pages, seats, undo = pages_of(table.game), people(table, caller, scene), scene.offer("table.undo")
    bar: dict[str, object] = {"seats": seats, "seat": caller.seat, "title": title_of(table, scene)}
    bar |= {"undo": undo and (undo.label, undo.hint), "notebook": pages.notebook(scene) is not None}
    others = {seat: name for seat, name in scene.names.items() if caller.seat not in ("", seat)}
    return {
        "bar": region("bar", pages.remember("bar.html", bar, lambda: bar)),
        "board": region("board", pages.board(scene, region)),
        "dock": region("dock", _dock(table, caller, scene, seats, region)),
        "listeners": region("listeners", pages.remember("listeners.html", others, lambda: {"others": others})),
    }


def rows_after(table: Table, seat: str, version: int) -> list[Row]:
    rows = []
    for row in reversed(table.tail):
        if row.happening.version(seat) <= version:
            break
        rows.append(row)
    return rows[::-1]


def recent_lines(table: Table, caller: Caller, after: int = -1) -> list[Line]:
    return story.lines(rows_after(table, caller.seat, after), caller.seat)[-LOG_LINES if after < 0 else 0 :]


def log_html(table: Table, scene: Scene, lines: Sequence[Line]) -> Markup:
    """The lines are the table's own, from its tail."""
    key = "log", *[(id(line.entry), line.undone) for line in lines]
    if key not in table.memo:
        table.memo[key] = pages_of(table.game).render("log.html", lines=lines, names=story.names_in(lines), scene=scene)
    html: Markup = table.memo[key]
    return html
