"""Moves made for somebody: by a bot, by a standing pass, or by the table for an absent player."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, NamedTuple

from tablewright.engine.log import Seat, counted
from tablewright.engine.offers import Move, Offer, Role
from tablewright.engine.questions import Flag, Form, Number, OneOf, Question, labelled
from tablewright.engine.refusals import Illegal
from tablewright.engine.study import study_of
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table

GRACE_SECONDS = 30
# For a turn, a defence or a name, where somebody may well be writing.
LONG_GRACE_SECONDS = 300
LEVELS = {"easy": "Easy", "normal": "Normal", "hard": "Hard", "hardest": "Hardest"}


class Automatic(NamedTuple):
    """`watched` is a move that people need a moment to take in. With a `level`, a search may find a better one."""

    seat: Seat
    move: Move
    watched: bool
    level: str = ""


def suggestion(table: Table, seat: Seat) -> Move | None:
    """The same until something that `seat` can see has changed."""
    return table.match.suggest(seat, Random(f"{table.id}:{seat}:{table.version(seat)}"))


def _pass(table: Table, seat: Seat) -> Move | None:
    return next((Move(offer.id) for offer in table.match.moves(seat) if offer.role is Role.PASS), None)


def next_automatic(table: Table) -> Automatic | None:
    match, chairs = table.match, table.room.chairs
    if match.disputed or any(proposal.undo for proposal in table.room.proposals):
        return None
    hurry = any(table.minded(seat) and not chair.bot for seat, chair in chairs.items())
    # With bots in every seat, a game that has no end would run for ever.
    if all(chair.bot for chair in chairs.values()):
        return None
    for seat in match.waiting:
        chair, passing = chairs[seat], _pass(table, seat)
        if table.minded(seat):
            move = (passing if chair.sits_out and not chair.bot else None) or suggestion(table, seat)
            if move is not None:
                waved_through = move == passing and match.prompt is not None and match.prompt.takes_standing_passes
                level = chair.level * (chair.bot and chair.level != "normal" and not hurry)
                return Automatic(seat, move, not hurry and not waved_through, level)
        elif chair.standing_pass and passing and match.prompt is not None and match.prompt.passes_for(seat):
            return Automatic(seat, passing, False)
    return None


def _passed_for(seat: Seat) -> str:
    return f"table.pass_for:{seat}"


def _pass_for(table: Table, caller: Caller, seat: Seat) -> None:
    holder, waited = table.holder(seat), int(time.time()) - table.room.moved_at
    passing, prompt = _pass(table, seat), table.match.prompt
    grace = GRACE_SECONDS if passing and prompt is not None and prompt.passes_for(seat) else LONG_GRACE_SECONDS
    if holder is not None and holder.id in caller.present and waited < grace:
        raise Illegal(f"{holder.name} is here. Give them another {counted(grace - waited, 'second')}.")
    move = passing or suggestion(table, seat)
    assert move is not None
    deed = "passed" if passing else "had the bot answer"
    table.say(f"{caller.member.name} {deed} for {table.name(seat)}.", caller.seat)
    table.play(seat, *move, written=_passed_for(seat))


def _how_far(table: Table) -> Form[dict[str, Any]]:
    fields: dict[str, Question[Any]] = {
        "count": Number(f"For how many {table.game.chapter_name}s?", 1, 100, initial=6),
        "sit_out": Flag("Have my own seats pass wherever they can, and not be played by a bot", initial=True),
    }
    return Form("", fields, dict)


def _run_ahead(table: Table, caller: Caller, answer: dict[str, Any]) -> None:
    until = table.game.chapter(table.match.state) + answer["count"]
    for seat in table.room.seats_of(caller.member.id):
        table.room.chairs[seat].away_until, table.room.chairs[seat].sits_out = until, answer["sit_out"]
    span = counted(answer["count"], table.game.chapter_name)
    table.say(f"{caller.member.name} lets the bots run for {span}.", caller.seat)


def _whom(table: Table, seats: list[Seat]) -> OneOf[Seat]:
    return OneOf("For whom?", labelled({seat: table.name(seat) for seat in seats}))


def _pass_all(table: Table, own: list[Seat]) -> None:
    match, prompt = table.match, table.match.prompt
    for held in own:
        if match.prompt is prompt and held in match.waiting and (passing := _pass(table, held)):
            table.play(held, *passing, written=_passed_for(own[0]))


def passes(table: Table, caller: Caller) -> list[Offer]:
    """Ways to pass for other seats than the caller's."""
    own, found = table.room.seats_of(caller.member.id), []
    others = [other for other in table.waiting if other not in own and not table.minded(other)]
    if others and (caller.seat or caller.member.host) and not table.match.disputed:
        run, ask = partial(_pass_for, table, caller), partial(_whom, table, others)
        found.append(Offer("table.pass_for", "Pass for an absent player", run, ask, Role.EDIT, writes=_passed_for))
    if len(own) > 1 and sum(held in table.waiting and _pass(table, held) is not None for held in own) > 1:
        run, mark = partial(_pass_all, table, own), _passed_for(own[0])
        found.append(Offer("table.pass_all", "Pass for all my seats", run, None, Role.EDIT, writes=lambda _: mark))
    return found


def offers(table: Table, caller: Caller) -> list[Offer]:
    seat, member, found = caller.seat, caller.member, passes(table, caller)

    def offer(name: str, label: str, run: Any, ask: Callable[[], Question[Any]]) -> None:
        found.append(Offer(f"table.{name}", label, run, ask, Role.EDIT))

    if member.host and study_of(table.game).searches and (bots := [c for c in table.room.chairs.values() if c.bot]):

        def set_level(level: str) -> None:
            for chair in table.room.chairs.values():
                chair.level = level
            table.say(f"The bots now play at the level {LEVELS[level]}.", seat)

        ask = partial(OneOf, "Level", labelled(LEVELS), initial=bots[0].level, hint="Harder bots think for longer.")
        found.append(Offer("table.bot_level", "How well the bots play", set_level, ask, Role.EDIT, verb="Save"))
    if not seat:
        return found
    chair = table.room.chairs[seat]

    def set_standing(on: bool) -> None:
        chair.standing_pass = on
        table.say(f"{table.name(seat)} {'will pass unasked' if on else 'will be asked again'}.", seat)

    def set_bot(on: bool) -> None:
        chair.bot, chair.away_until = on, 0
        table.say(f"{'A bot now minds' if on else f'{member.name} is back with'} {table.name(seat)}.", seat)

    offer("standing_pass", "Standing pass", set_standing, lambda: Flag("Pass without asking me", chair.standing_pass))
    offer("bot", "Hand your seat to a bot", set_bot, lambda: Flag("A bot minds my seat", table.minded(seat)))
    offer("run_ahead", "Let the bots run ahead", partial(_run_ahead, table, caller), partial(_how_far, table))
    return found
