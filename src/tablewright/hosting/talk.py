"""Chat, whispers and free rolls."""

from __future__ import annotations

from typing import Any

from tablewright.engine.log import Entry, Kind, Seat
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, OneOf, Question, Text, labelled
from tablewright.hosting.notation import roll_notation
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table

_MESSAGE = Text("Your message", 2000, lines=3)


def chat(table: Table, caller: Caller) -> Offer:
    def say(text: str) -> None:
        table.record([Entry(Kind.CHAT, (text,), caller.seat or None)])

    return Offer("table.chat", "Say something", say, lambda: _MESSAGE, Role.EDIT)


def offers(table: Table, caller: Caller) -> list[Offer]:
    seat = caller.seat

    def ask_whisper() -> Form[tuple[Seat, str]]:
        others = labelled({other: table.name(other) for other in table.room.chairs if other != seat})
        fields: dict[str, Question[Any]] = {"to": OneOf("To whom?", others), "text": _MESSAGE}
        return Form("", fields, lambda to, text: (to, text))

    def whisper(answer: tuple[Seat, str]) -> None:
        table.record([Entry(Kind.CHAT, (answer[1],), seat, (seat, answer[0]))])

    def ask_roll() -> Form[dict[str, Any]]:
        fields: dict[str, Question[Any]] = {"dice": Text("Dice", 100, example="2d6+1")}
        return Form("", fields | ({"private": Flag("Only I see it")} if seat else {}), dict)

    def roll(answer: dict[str, Any]) -> None:
        result = roll_notation(answer["dice"])
        audience = (seat,) if answer.get("private") else None
        text = f"{caller.member.name} rolled {result.notation} for {result.total}"
        table.record([Entry(Kind.CHAT, (text,), seat or None, audience, "", (result.working,), result.dice)])

    found = [chat(table, caller), Offer("table.roll", "Roll some dice", roll, ask_roll, Role.EDIT)]
    if seat and len(table.room.chairs) > 1:
        found.append(Offer("table.whisper", "Whisper", whisper, ask_whisper, Role.EDIT))
    return found
