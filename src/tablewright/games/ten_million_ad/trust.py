"""Trust. A rating sits on its holder's sheet, and its holder rolls it."""

from __future__ import annotations

from collections.abc import Iterator

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf, Option, Text
from tablewright.games.ten_million_ad.forms import Fields, FormOffer, among
from tablewright.games.ten_million_ad.state import Character, Tie, War, clamp, remember, signed
from tablewright.games.ten_million_ad.vocabulary import Due, Effect, Stage

MEASURES = {1: "{x} looks capable and loyal.", -1: "I have not sized {x} up yet."}
# What the feeler says, whether it is their own rating that moves, and by how much.
FEELINGS = {
    "understand": ("I understand them much better", True, 1),
    "loyal": ("They stood by me or my cause, beyond duty", False, 1),
    "baffled": ("I understand them much less", True, -1),
    "betrayed": ("They betrayed me or my cause", False, -2),
}
_FEELINGS = [
    Option(key, says, key, hint=f"{'My Trust with them' if own else 'Their Trust with me'} {signed(change)}")
    for key, (says, own, change) in FEELINGS.items()
]
_ABOUT_STRANGERS = frozenset((Due.BOND, Due.SIZE_UP))


def pair(one: str, other: str) -> str:
    return "+".join(sorted((one, other)))


def quoted(speaker: Character, says: str, name: str) -> str:
    return f"{speaker.name}: “{says.replace('{x}', name)}”"


def rating(holder: Character, other: Seat) -> int:
    return holder.trust[other].rating if other in holder.trust else 0


def rate(war: War, holder: Character, other: Character, value: int, reason: str) -> None:
    tie = holder.trust[other.seat] = Tie(value, [f"{signed(value)} {reason}"])
    if war.stage is Stage.PLAY and holder.count(Effect.TRUST):
        tie.rating = clamp(value + 1)
        tie.reasons.append("+1 from a Trait or Skill")
    tell(Kind.DETAIL, f"{reason} ", holder.ref, "'s Trust with ", other.ref, f" is {signed(tie.rating)}.", rule="trust")


def shift(holder: Character, other: Character, change: int, reason: str, *, quietly: bool = False) -> str:
    """Gives the change in words, for a caller that tells of several at once."""
    tie = holder.trust.setdefault(other.seat, Tie())
    before, tie.rating = tie.rating, clamp(tie.rating + change)
    remember(tie.reasons, f"{signed(change)} {reason}", 5)
    moved = f"goes from {signed(before)} to" if before != tie.rating else "stays at"
    words = f" {moved} {signed(tie.rating)}."
    if not quietly:
        tell(Kind.EVENT, holder.ref, "'s Trust with ", other.ref, f"{words} {reason}", rule="trust")
    return f"{holder.name}'s Trust with {other.name}{words}"


def warm_to_all(war: War, pc: Character) -> None:
    for seat in pc.trust:
        shift(pc, war.characters[seat], 1, "From a Trait or Skill.")


def take_measure(war: War, speaker: Character, other: Character, value: int) -> None:
    rate(war, other, speaker, value, quoted(speaker, MEASURES[value], other.name))


def strangers(war: War, speaker: Seat) -> Iterator[Character]:
    """Those whom `speaker` has yet to speak of."""
    for pc in war.members:
        if pc.seat != speaker and speaker not in pc.trust:
            yield pc


def give_floor(war: War, seat: Seat) -> None:
    war.owe(seat, Due.BOND, "make two statements about comrades", count=2)
    war.owe(seat, Due.SIZE_UP, "size up the rest of the squad")


def drop_moot(war: War) -> None:
    war.debts = [debt for debt in war.debts if debt.due not in _ABOUT_STRANGERS or any(strangers(war, debt.seat))]


def known(war: War, pc: Character) -> Iterator[Character]:
    """Those with whom both ratings are set."""
    for seat in pc.trust:
        if pc.seat in (other := war.characters[seat]).trust:
            yield other


def feeling_offer(war: War, pc: Character) -> Offer:
    def feel(other: Character, feeling: str, why: str) -> None:
        says, own, change = FEELINGS[feeling]
        reason = f"{pc.name}: “{why or says + '.'}”"
        shift(*((pc, other) if own else (other, pc)), change, reason)
        if not own:
            notice = war.owes(Due.NOTICE, other.seat) or war.owe(other.seat, Due.NOTICE, "see a change in Trust")
            now = signed(rating(other, pc.seat))
            remember(notice.items, f"Your Trust with {pc.name} is now {now} ({signed(change)}). {reason}", 3)

    def fields() -> Fields:
        return {
            "other": OneOf("Who did something that mattered?", among(known(war, pc))),
            "feeling": OneOf("How do you feel?", _FEELINGS),
            "why": Text("What did they do?", 160, optional=True),
        }

    return FormOffer("trust", "Trust", feel, fields, verb="Change the Trust", rule="trust", weight=0.4)
