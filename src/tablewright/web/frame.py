"""The frame around every game's board: the seats, "your move" and the story."""

from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup
from msgspec import Struct, msgpack, structs

from tablewright.engine.log import in_words
from tablewright.engine.offers import PLAYS, Offer, Role
from tablewright.engine.study import study_of
from tablewright.hosting import commands, story
from tablewright.hosting.room import Row
from tablewright.hosting.seating import Caller
from tablewright.hosting.story import Line
from tablewright.hosting.table import Table
from tablewright.web.forms import move_forms
from tablewright.web.kit import OPEN_FLOOR, Pages, Scene, pages_of
from tablewright.web.regions import Apart, Region

LOG_LINES = 80
# The first form is the one that opens, so moves of less weight than this go last.
_RARE = 0.05
_PASS = Role.PASS


def scene_of(table: Table, caller: Caller, offers: Callable[[Table, Caller], list[Offer]] = commands.offers) -> Scene:
    memo = table.memo
    if "names" not in memo:
        memo["names"] = {seat: table.name(seat) for seat in table.match.seats}
    view, likeness = table.view(caller.seat)
    here, common = f"/t/{table.id}/{caller.member.id}", memo.setdefault(("common", likeness), {})
    return Scene(caller.seat or None, view, memo["names"], table.waiting, offers(table, caller), here, common)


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


class _Place(Struct, array_like=True):
    """What everybody is shown of a seat. `holder` is a member's id."""

    seat: str
    holder: str
    name: str
    player: str
    colour: str
    bot: bool
    waited: bool
    gm: bool
    standing: bool
    real_dice: bool


def _places(table: Table, scene: Scene) -> tuple[list[_Place], bytes]:
    """The seats, and a key that covers them."""
    if (known := table.memo.get("places")) is None:
        members, gm, real_dice = table.room.members, table.game.gm(table.match.state), table.match.real_dice
        places = [
            _Place(
                seat,
                chair.holder,
                scene.names[seat],
                members[chair.holder].name if chair.holder in members else "",
                scene.colour(seat),
                table.minded(seat),
                seat in scene.waiting,
                seat == gm,
                chair.standing_pass,
                seat in real_dice,
            )
            for seat, chair in table.room.chairs.items()
        ]
        known = table.memo["places"] = places, msgpack.encode(places)
    found: tuple[list[_Place], bytes] = known
    return found


def _as_seen(place: _Place, caller: Caller) -> dict[str, Any]:
    shown, name, player = structs.asdict(place), place.name, place.player
    shown["mine"] = mine = place.holder == caller.member.id
    shown["here"] = mine or place.holder in caller.present
    shown["called"] = f"{name} ({player})" if player and name[-1:].isdigit() and player != name else name
    return shown


def people(table: Table, caller: Caller, scene: Scene) -> list[dict[str, Any]]:
    return [_as_seen(place, caller) for place in _places(table, scene)[0]]


def _requests(table: Table, scene: Scene) -> list[object]:
    found: list[object] = []
    for proposal in table.room.proposals:
        pending = [table.room.members[m].name for m in proposal.waiting if m in table.room.members]
        offers = (scene.offer(f"table.{verb}:{proposal.id}") for verb in ("agree", "refuse", "go_ahead", "withdraw"))
        found.append((proposal.id, proposal.text, pending, [(offer.id, offer.label) for offer in offers if offer]))
    return found


class _Sorted:
    """A seat's offers, by where the frame shows them."""

    __slots__ = ("buttons", "can_pass_for", "extras", "forms", "undo")

    def __init__(self, pages: Pages, offers: Sequence[Offer], minded: bool) -> None:
        self.forms: list[Offer] = []
        self.buttons: list[Offer] = []
        self.extras: list[tuple[str, str, bool]] = []
        self.undo: tuple[str, str] | None = None
        self.can_pass_for, prominent = False, pages.prominent
        for offer in offers:
            name = offer.id
            if offer.role in PLAYS and not minded and name not in pages.elsewhere:
                (self.buttons if offer.ask is None else self.forms).append(offer)
            if name in prominent or name == "table.pass_all":
                self.extras.append((name, offer.label, offer.ask is not None))
            elif name == "table.undo":
                self.undo = offer.label, offer.hint
            elif name == "table.pass_for":
                self.can_pass_for = True
        self.forms.sort(key=lambda offer: offer.weight < _RARE)
        self.buttons.sort(key=lambda offer: offer.role is _PASS)


def _dock(table: Table, caller: Caller, scene: Scene, offers: _Sorted, who: object, region: Region) -> Markup:
    """Each form is a region of its own, so that one which stays on offer is not sent again."""
    pages, match, seat, room = pages_of(table.game), table.match, caller.seat, table.room
    prompt, minded = match.prompt, bool(seat) and table.minded(seat)
    up, optional = seat in scene.waiting and not minded, prompt is not None and prompt.optional
    # Somebody who owes a move of their own, such as a late arrival, is not being asked about the prompt.
    aside = up and prompt is not None and seat in table.game.owing(match.state) and not prompt.offers(seat)
    situation = "" if aside else (prompt is not None and prompt.title) or pages.situation(scene)
    forms, since, drawn = offers.forms, room.sights[seat].offers, []
    for offer, html in zip(forms, move_forms(pages, scene, forms, () if optional else offers.buttons), strict=True):
        drawn.append(region(f"form-{offer.id}", html, since[offer.id][0] if offer.id in since else 0))
    asked_for_dice = match.rolling and any(offer.id == "real_dice" for offer in forms)
    shown = {
        "up": up,
        "optional": optional,
        "prompt": "" if situation == OPEN_FLOOR else situation,
        "open_floor": situation == OPEN_FLOOR and not up and not minded,
        "winners": [scene.names[won] for won in table.game.winners(match.state) or ()] if match.over else None,
        "tabs": [(offer.id, offer.label) for offer in forms],
        "forms": "".join(drawn),
        "buttons": [(offer.id, offer.label, offer.role is _PASS, offer.hint) for offer in offers.buttons],
        "requests": _requests(table, scene) if room.proposals else (),
        "hints": up and study_of(table.game).searches and not asked_for_dice,
        "out_of_reach": pages.out_of_reach(scene) if forms else {},
        "extras": offers.extras,
        "can_stand": up and prompt is not None and prompt.passes_for(seat),
        "real_dice": room.real_dice and bool(seat) and seat not in match.real_dice,
        "own_dice": seat in match.real_dice,
        "others_dice": match.rolling and not asked_for_dice,
        "host": caller.member.host,
        "can_pass_for": not up and offers.can_pass_for,
    }

    def values() -> dict[str, object]:
        waited = [_as_seen(place, caller) for place in _places(table, scene)[0] if place.waited and place.seat != seat]
        return shown | {
            "colour": scene.colour(scene.seat),
            "own_name": scene.names[seat] if up and len(room.seats_of(caller.member.id)) > 1 else "",
            "waited": waited,
            "waited_for": in_words([place["called"] for place in waited]),
            "minded": minded,
            "standing": bool(seat) and room.chairs[seat].standing_pass,
        }

    # A whole page has the forms inside it, and is not worth remembering.
    if not isinstance(region, Apart):
        return pages.render("dock.html", **values())
    return pages.remember("dock.html", (who, *shown.values()), values)


def regions(table: Table, caller: Caller, scene: Scene, region: Region) -> dict[str, Markup]:
    pages, seat, (places, key) = pages_of(table.game), caller.seat, _places(table, scene)
    offers = _Sorted(pages, scene.offers, bool(seat) and table.minded(seat))
    # It covers `people` and the seat.
    who = key, seat, caller.member.id, [place.holder in caller.present for place in places]
    seats = pages.remember("seats.html", who, lambda: {"seats": people(table, caller, scene), "seat": seat})
    bar: dict[str, object] = {"title": title_of(table, scene), "undo": offers.undo}
    bar |= {"seats": str(region("seats", seats)), "notebook": pages.notebook(scene) is not None}

    def listeners() -> dict[str, object]:
        return {"others": {other: name for other, name in scene.names.items() if seat not in ("", other)}}

    return {
        "bar": region("bar", pages.remember("bar.html", bar, lambda: bar)),
        "board": region("board", pages.board(scene, region)),
        "dock": region("dock", _dock(table, caller, scene, offers, who, region)),
        "listeners": region("listeners", pages.remember("listeners.html", (seat, scene.names), listeners)),
    }


def rows_after(table: Table, seat: str, version: int) -> list[Row]:
    rows = []
    for row in reversed(table.tail):
        if row.happening.version(seat) <= version:
            break
        rows.append(row)
    return rows[::-1]


def recent_lines(table: Table, caller: Caller) -> list[Line]:
    return story.lines(table.tail, caller.seat)[-LOG_LINES:]


def log_html(table: Table, scene: Scene, lines: Sequence[Line]) -> Markup:
    """The lines are the table's own, from its tail."""
    key = "log", *[(id(line.entry), line.undone) for line in lines]
    if key not in table.memo:
        table.memo[key] = pages_of(table.game).render("log.html", lines=lines, names=story.names_in(lines), scene=scene)
    html: Markup = table.memo[key]
    return html
