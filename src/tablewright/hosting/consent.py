"""Undo and corrections, and asking the others whether they may happen."""

from functools import partial

from tablewright.engine.journal import Played
from tablewright.engine.log import Entry, Kind, Seat, counted, in_words
from tablewright.engine.offers import PLAYS, Offer, Role
from tablewright.engine.questions import Form, Json, Text
from tablewright.engine.refusals import Illegal
from tablewright.hosting.room import SPECTATOR, Done, Proposal
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import UNDO_DEPTH, Table, load_match, read_snapshot

_FAR_BACK = 3
_MOST_PROPOSALS = 12
_REASON: Form[str] = Form("", {"reason": Text("Why?", 200, optional=True)}, lambda reason: reason)


def _moved(done: Done) -> bool:
    return done.role in PLAYS


def undo_target(table: Table, seat: Seat) -> Done | None:
    """A seat's last step of its own. An edit is out of reach once play has gone on: it can be edited again."""
    played_on, depth = False, 0
    for done in reversed(table.room.recent):
        if seat in done.unseen:
            continue
        if (depth := depth + 1) > UNDO_DEPTH:
            break
        if done.seat == seat and not done.automatic and (not played_on or _moved(done)):
            return done
        played_on = played_on or _moved(done)
    return None


def _crossed(table: Table, target: Done) -> list[str]:
    """What makes this undo need consent."""
    later = [done for done in table.room.recent if done.n >= target.n]
    own = table.room.chairs[target.seat].holder
    answered = any(
        _moved(done)
        and done.seat != target.seat
        and table.room.chairs[done.seat].holder != own
        and not (done.automatic and done.role is Role.PASS)
        for done in later
    )
    reasons = {
        "a roll": any(done.exposes == "dice" for done in later),
        "something revealed": any(done.exposes == "secret" for done in later),
        "somebody else's answer": answered,
        "an agreed correction": target.role is Role.CORRECTION,
    }
    return [reason for reason, holds in reasons.items() if holds]


def _deciders(table: Table, member: str, unanimous: bool = False) -> list[str]:
    """The GM if a person plays them, or else everybody else who is playing."""
    chairs = table.room.chairs
    gm = None if unanimous else table.game.gm(table.match.state)
    seats = [gm] if gm is not None and chairs[gm].holder and not chairs[gm].bot else list(chairs)
    holders = (chairs[seat].holder for seat in seats if not chairs[seat].bot)
    return [holder for holder in dict.fromkeys(holders) if holder not in ("", member)]


def _propose(
    table: Table, caller: Caller, text: str, undo: int = 0, offer: Offer | None = None, answer: Json = None
) -> None:
    room = table.room
    if len(room.proposals) >= _MOST_PROPOSALS:
        raise Illegal(f"{_MOST_PROPOSALS} requests are already waiting for an answer.")
    waiting = _deciders(table, caller.member.id, offer is not None and offer.unanimous)
    room.proposals.append(Proposal(room.next_id(), caller.seat, text, waiting, undo, offer.id if offer else "", answer))
    table.say(text, caller.seat)


def _later_moves(table: Table, seat: Seat, target: Done) -> int:
    count = depth = 0
    for done in reversed(table.room.recent):
        if done.n <= target.n or depth == UNDO_DEPTH:
            break
        if seat not in done.unseen:
            depth += 1
            count += done.role in PLAYS and not done.automatic and done.event is None
    return count


def _warning(table: Table, caller: Caller, target: Done) -> str:
    """Nobody is asked about a GM's undo, so they are told of any play that goes with it; others, of much."""
    least = 1 if caller.seat == table.game.gm(table.match.state) else _FAR_BACK
    if table.n - target.n < least or (count := _later_moves(table, caller.seat, target)) < least:
        return ""
    return f"That also takes back {counted(count, 'later move')}."


def _request_undo(table: Table, caller: Caller, target: Done, reason: str) -> None:
    crossed = _crossed(table, target)
    if not crossed or not _deciders(table, caller.member.id):
        _undo(table, target, reason)
        return
    what = "their last move" if table.game.secrets else f"“{target.label}” and all play since"
    if (count := _later_moves(table, SPECTATOR, target)) >= _FAR_BACK:
        what = f"{what.removesuffix(' and all play since')} and the {count} moves since"
    text = f"{caller.member.name} asks to undo {what}. That takes back {in_words(crossed)}. {reason}"
    _propose(table, caller, text.rstrip(), target.n)


def _undo(table: Table, target: Done, reason: str = "") -> None:
    """Go back to before `target`, then play again whatever has run alone since."""
    room, crossed = table.room, _crossed(table, target)
    kept = [done for done in room.recent if done.n > target.n and done.event is not None]
    unaware = set.intersection(*(set(done.unseen) for done in room.recent if done.n >= target.n))
    aware = tuple(seat for seat in room.sights if seat not in unaware)
    room.recent = [done for done in room.recent if done.n < target.n]
    room.proposals = [proposal for proposal in room.proposals if not proposal.undo]
    table.match = load_match(read_snapshot(table.past(target.n - 1)))
    for sight in map(room.sights.__getitem__, aware):
        sight.offers = {key: (since, "undone" if mark else "") for key, (since, mark) in sight.offers.items()}
    what = "their last move" if table.game.secrets else f"“{target.label}”"
    text = f"{table.name(target.seat)} undid {what}" + (f", taking back {in_words(crossed)}." if crossed else ".")
    audience = None if SPECTATOR in aware else aware
    table.record([Entry(Kind.TABLE, (f"{text} {reason}".rstrip(),), target.seat, audience)], back_to=target.n - 1)
    for done in kept:
        event, match = done.event, table.match
        try:
            step = match.play(event.seat, event.offer, event.answer) if isinstance(event, Played) else match.add_seat()
        except Illegal:
            lost = f"“{done.label}” no longer fits after the undo, so it was left out."
            table.record([Entry(Kind.TABLE, (lost,), to=(done.seat,))])
        else:
            table.record_step(done.seat, step, done.automatic)


def correct(table: Table, caller: Caller, offer: Offer, answer: Json) -> None:
    if not _deciders(table, caller.member.id, offer.unanimous):
        table.play(caller.seat, offer.id, answer)
        return
    trial = table.match.copy().play(caller.seat, offer.id, answer)
    public = [entry.text() for entry in trial.entries if entry.to is None and entry.kind is not Kind.HEADING]
    text = f"{caller.member.name} proposes this. {' '.join(public) or offer.label}"
    _propose(table, caller, text, offer=offer, answer=answer)


def _agree(table: Table, caller: Caller, proposal: Proposal) -> None:
    proposal.waiting.remove(caller.member.id)
    proposal.seconded = True
    table.say(f"{caller.member.name} agreed.", caller.seat)


def _go_ahead(table: Table, caller: Caller, proposal: Proposal) -> None:
    absent = [table.room.members[member].name for member in proposal.waiting if member in table.room.members]
    proposal.waiting = []
    table.say(f"{caller.member.name} went ahead without {in_words(absent)}.", caller.seat)


def _only_the_absent_are_left(caller: Caller, proposal: Proposal) -> bool:
    """Somebody else must have agreed, or a rival's lost connection would be a way round consent."""
    return proposal.seconded and not any(member in caller.present for member in proposal.waiting)


def _drop(table: Table, caller: Caller, proposal: Proposal, verb: str) -> None:
    table.room.proposals.remove(proposal)
    table.say(f"{caller.member.name} {verb} the {'undo' if proposal.undo else 'correction'}.", caller.seat)


def settle(table: Table) -> None:
    """Carry out each proposal that waits for nobody who is still playing."""
    room = table.room
    playing = {chair.holder for chair in room.chairs.values() if not chair.bot}
    while proposal := next((p for p in room.proposals if not playing.intersection(p.waiting)), None):
        room.proposals.remove(proposal)
        target = next((done for done in room.recent if done.n == proposal.undo), None)
        try:
            if target is not None:
                _undo(table, target)
            elif proposal.undo:
                raise Illegal("it is too far back.")
            else:
                table.play(proposal.seat, proposal.offer, proposal.answer)
        except Illegal as refusal:
            table.say("The request was agreed, but can no longer be carried out.")
            table.record([Entry(Kind.TABLE, (refusal.message,), to=(proposal.seat,))])


def offers(table: Table, caller: Caller) -> list[Offer]:
    found = []
    for proposal in table.room.proposals:
        if caller.member.id in proposal.waiting:
            agree, refuse = partial(_agree, table, caller, proposal), partial(_drop, table, caller, proposal, "refused")
            found.append(Offer(f"table.agree:{proposal.id}", "Agree", agree, None, Role.EDIT, proposal.text))
            found.append(Offer(f"table.refuse:{proposal.id}", "Refuse", refuse, None, Role.EDIT, proposal.text))
        elif table.room.chairs[proposal.seat].holder == caller.member.id:
            withdraw = partial(_drop, table, caller, proposal, "withdrew")
            found.append(Offer(f"table.withdraw:{proposal.id}", "Withdraw", withdraw, None, Role.EDIT, proposal.text))
            if _only_the_absent_are_left(caller, proposal):
                go_ahead = partial(_go_ahead, table, caller, proposal)
                found.append(Offer(f"table.go_ahead:{proposal.id}", "Go ahead without them", go_ahead, None, Role.EDIT))
    target = undo_target(table, caller.seat) if caller.seat else None
    if target is not None and not any(proposal.undo for proposal in table.room.proposals):
        undo = partial(_request_undo, table, caller, target)
        label, warning = f"Undo: {target.label}", _warning(table, caller, target)
        found.append(Offer("table.undo", label, undo, lambda: _REASON, Role.EDIT, warning, "Undo"))
    return found
