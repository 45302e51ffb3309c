"""People, the seats that they hold, and invitations."""

from __future__ import annotations

from base64 import urlsafe_b64encode
from collections.abc import Callable, Collection
from functools import partial
from hmac import compare_digest, digest
from typing import Any, NamedTuple, TypeVar

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, OneOf, Option, Question, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.hosting.errors import Forbidden, Missing
from tablewright.hosting.room import SPECTATOR, Chair, Invitation, Member, hashed, new_token
from tablewright.hosting.table import Table

T = TypeVar("T")
NAME = Text("Your name", 40)
_MOST_MEMBERS, _MOST_INVITATIONS, _MOST_DEVICES = 60, 100, 20
_SITTERS = {"open": "Somebody I invite", "bot": "A bot", "me": "Me, on this device"}


class Caller(NamedTuple):
    """Who is acting, and as which of their seats.

    `present` lists the members who are connected. `named_seat` is the one that the request asked for, if any.
    """

    member: Member
    seat: Seat
    present: Collection[str] = ()
    named_seat: Seat = ""


def by_token(table: Table, token: str) -> Member | None:
    key = hashed(token)
    return next((member for member in table.room.members.values() if compare_digest(member.token, key)), None)


def on_device(table: Table, device: str) -> list[Member]:
    key = hashed(device)
    return [member for member in table.room.members.values() if key in member.devices]


def seat_for(table: Table, member: Member, wanted: Seat | None) -> Seat:
    """The seat that a member asked for, or else their first; a member with none is a spectator."""
    seats = table.room.seats_of(member.id)
    if wanted and wanted not in seats:
        raise Forbidden("You do not hold that seat.")
    return wanted or next(iter(seats), SPECTATOR)


def admit(table: Table, name: str, seats: Collection[Seat] = (), host: bool = False) -> Member:
    room = table.room
    if len(room.members) >= _MOST_MEMBERS:
        raise Illegal(f"A table holds {_MOST_MEMBERS} people at most.")
    member = Member(f"m{room.next_id()}", name, host)
    room.members[member.id] = member
    for seat in seats:
        _seat(table, seat, Chair(member.id))
    return member


def give_token(member: Member) -> str:
    """Any earlier token of this member stops working."""
    token = new_token()
    member.token = hashed(token)
    return token


def add_device(member: Member, device: str) -> None:
    key = hashed(device)
    member.devices = [*(known for known in member.devices if known != key), key][-_MOST_DEVICES:]


def invite(table: Table, secret: str, seat: Seat = "", member: str = "", screen: bool = False) -> str:
    """Only its hash is stored. It is derived from the inviter's `secret`, so they can be shown it again until used."""
    assert not (screen and seat), "a screen has no seat"
    room = table.room

    def derive(salt: int) -> str:
        return urlsafe_b64encode(digest(secret.encode(), f"{table.id}:{salt}".encode(), "sha256")[:18]).decode()

    for key, known in room.invitations.items():
        if (known.seat, known.member, known.screen) == (seat, member, screen) and hashed(derive(known.salt)) == key:
            return derive(known.salt)
    token = derive(room.next_id())
    room.invitations[hashed(token)] = Invitation(seat, member, room.serial, screen)
    while len(room.invitations) > _MOST_INVITATIONS:
        del room.invitations[next(iter(room.invitations))]
    return token


def let_back_in(table: Table, member: Member) -> str:
    """An invitation to be `member` again, for a link that was lost. Whoever has found the old one is shut out."""
    room = table.room
    member.token, member.devices = "", []
    room.invitations = {key: kept for key, kept in room.invitations.items() if kept.member != member.id}
    return invite(table, new_token(), member=member.id)


def replace_link(table: Table, host: Member, member_id: str) -> str:
    """The link opens that person's secrets, so everybody is told."""
    if (member := table.room.members.get(member_id)) is None:
        raise Missing("Nobody at this table has that id.")
    if member.host:
        raise Illegal("The host's own link is replaced by whoever runs the server.")
    token = let_back_in(table, member)
    table.say(f"{host.name} made a new link for {member.name}; the old one has ended.")
    return token


def host_of(table: Table) -> Member:
    return next(member for member in table.room.members.values() if member.host)


def open_seats(table: Table) -> list[Seat]:
    return [seat for seat, chair in table.room.chairs.items() if not chair.holder]


def find_invitation(table: Table, token: str) -> Invitation:
    if (invitation := table.room.invitations.get(hashed(token))) is None:
        raise Forbidden("This invitation has been used or withdrawn. Ask the host for a new one.")
    return invitation


def redeem(table: Table, token: str, name: str, let_in: Callable[[Member], T]) -> tuple[Member, T]:
    """Use up an invitation. `let_in` gives the member a token or a device."""
    invitation = find_invitation(table, token)
    del table.room.invitations[hashed(token)]
    if invitation.member:
        member = table.room.members[invitation.member]
        way_in = let_in(member)
        table.record()
    elif invitation.screen:
        member = admit(table, "The shared screen")
        member.screen, way_in = True, let_in(member)
        table.say("A shared screen now shows the table.")
    else:
        member = admit(table, NAME.parse(name), [invitation.seat] if invitation.seat else [])
        way_in = let_in(member)
        role = f"sat down as {table.name(invitation.seat)}" if invitation.seat else "came to watch"
        table.say(f"{member.name} {role}.", invitation.seat)
    return member, way_in


def _seat(table: Table, seat: Seat, chair: Chair) -> None:
    """A change of holder ends the seat's invitations, and the link of a guest who is left with no seat."""
    room = table.room
    former = room.members.get(room.chairs.get(seat, chair).holder)
    room.chairs[seat] = chair
    room.invitations = {key: kept for key, kept in room.invitations.items() if kept.seat != seat}
    if former is not None and not former.host and not room.seats_of(former.id):
        _dismiss(table, former)


def _dismiss(table: Table, member: Member) -> None:
    room = table.room
    for seat in room.seats_of(member.id):
        room.chairs[seat] = Chair()
    room.invitations = {key: kept for key, kept in room.invitations.items() if kept.member != member.id}
    del room.members[member.id]


def _assign(table: Table, host: Member, seat: Seat, sitter: str) -> None:
    chair, holder = table.room.chairs[seat], table.holder(seat)
    if sitter == "bot":
        chair.bot = True
        outcome = "to a bot"
    elif sitter == "open":
        _seat(table, seat, Chair())
        outcome = "to whoever is invited next" + (f"; the link of {holder.name} for it has ended" if holder else "")
    elif holder is not None and holder is not host:
        raise Illegal(f"{holder.name} holds that seat. Free it first.")
    else:
        _seat(table, seat, Chair(host.id))
        outcome = "to their own device"
    table.say(f"{host.name} handed {table.name(seat)} {outcome}.")


def _add_seat(table: Table, host: Member, sitter: str) -> None:
    table.record_step(SPECTATOR, table.match.add_seat(), automatic=True)
    _assign(table, host, table.match.seats[-1], sitter)


def _host_offers(table: Table, host: Member) -> list[Offer]:
    room = table.room
    sitter = OneOf[str]("Who plays it?", labelled(_SITTERS), initial="open")

    def ask_seat() -> Form[tuple[Seat, str]]:
        seats = labelled({seat: table.name(seat) for seat in room.chairs})
        fields: dict[str, Question[Any]] = {"seat": OneOf("Which seat?", seats), "to": sitter}
        return Form("", fields, lambda seat, to: (seat, to))

    def allow(allowed: bool) -> None:
        room.real_dice = allowed
        table.say(f"{host.name} {'now allows' if allowed else 'no longer allows'} real dice.")

    def remove(member: Member) -> None:
        _dismiss(table, member)
        table.say(f"{host.name} removed {member.name} from the table.")

    def withdraw() -> None:
        room.invitations = {key: kept for key, kept in room.invitations.items() if kept.member}
        table.say(f"{host.name} withdrew all unused invitations.")

    guests = [Option(member.id, member.name, member) for member in room.members.values() if not member.host]
    dice = Flag("Players may type in their own rolls", room.real_dice)
    found = [
        _offer("seat", "Hand over a seat", lambda answer: _assign(table, host, *answer), ask_seat),
        _offer("allow_real_dice", "Allow real dice", allow, lambda: dice),
        _offer("withdraw_invitations", "Withdraw unused invitations", withdraw),
    ]
    if len(room.chairs) < table.game.seat_range[1]:
        found.append(_offer("add_seat", "Add a seat", partial(_add_seat, table, host), lambda: sitter))
    if guests:
        hint = "Their links stop working. Their seat stays in the game, for a bot or somebody else."
        found.append(_offer("remove", "Remove somebody", remove, lambda: OneOf("Who?", guests, hint=hint)))
    return found


def _offer(name: str, label: str, run: Any, ask: Any = None) -> Offer:
    return Offer(f"table.{name}", label, run, ask, Role.EDIT)


def offers(table: Table, caller: Caller) -> list[Offer]:
    member, seat = caller.member, caller.seat

    def rename(name: str) -> None:
        old, member.name = member.name, name
        table.say(f"{old} now goes by {name}.", seat)

    def use_real_dice(real: bool) -> None:
        table.room.chairs[seat].real_dice = real
        table.say(f"{member.name} {'rolls real dice' if real else 'lets the table roll'} for {table.name(seat)}.", seat)

    def leave() -> None:
        table.room.chairs[seat] = Chair()
        table.say(f"{member.name} left the seat of {table.name(seat)}, and now watches.")

    found = [_offer("name", "Change your name", rename, lambda: Text(NAME.label, NAME.most, initial=member.name))]
    if seat:
        found.append(_offer("leave", "Give up this seat", leave))
        if table.room.real_dice:
            flag = Flag("I roll real dice", table.room.chairs[seat].real_dice)
            found.append(_offer("real_dice", "Roll real dice", use_real_dice, lambda: flag))
    return found + (_host_offers(table, member) if member.host else [])
