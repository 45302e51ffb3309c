"""What the GM decides about somebody else's roll or request."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from tablewright.engine.log import Kind, Seat, Term, counted, tell
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import decide
from tablewright.engine.questions import Flag, Form, Number, Question, Text
from tablewright.games.to_serve_the_earth import land
from tablewright.games.to_serve_the_earth.sheets import FixedRoll
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.tray import Pool
from tablewright.games.to_serve_the_earth.words import PHRASE, steps

T = TypeVar("T")


def judge(world: World, *parties: Seat) -> Seat:
    """The GM, or the next seat where the GM has a stake."""
    lead = world.gm or parties[0]
    if lead not in parties:
        return lead
    others = world.after(lead)
    return next((seat for seat in others if seat not in parties), others[0])


async def ruling(world: World, seat: Seat, usual: T, summary: str, hint: str, form: Callable[[], Question[T]]) -> T:
    """One tap gives the `usual` ruling. Somebody who has asked not to be troubled with them always gives it."""
    if world.players[seat].trusting:
        return usual
    offers = [
        Offer("usual", summary, lambda: usual, hint=hint, weight=2),
        Offer("rule", "Set the terms", lambda chosen: chosen, form, hint=hint, verb="Use these terms", rule="judging"),
    ]
    chosen: T = await decide(seat, lambda: offers)
    return chosen


async def consent(giver: Seat, question: str, rule: str) -> bool:
    offers = [
        Offer("agree", "Agree", lambda: True, hint=question, rule=rule, weight=3),
        Offer("refuse", "Refuse", lambda: False),
    ]
    return bool(await decide(giver, lambda: offers))


async def leave(world: World, giver: Seat, question: str, rule: str) -> bool:
    """Consent that a standing answer can give."""
    return world.players[giver].obliging or await consent(giver, question, rule)


async def claimants_agree(world: World, seat: Seat, at: str) -> bool:
    """Whether everybody who contests a hex lets `seat` act on it."""
    claims, asked = land.peek(world, at).claims, f"{world.players[seat].title} wants to work on contested {at}."
    for other in claims if len(claims) > 1 else ():
        if other != seat and not await leave(world, other, asked, "claims"):
            tell(Kind.DETAIL, world.players[other].ref, " allows no work on ", world.place(at), ".", rule="claims")
            return False
    return True


async def approval(world: World, seat: Seat, wish: str, rule: str) -> str | None:
    """None if the GM refuses; otherwise any condition that they attach."""
    arbiter, asker = judge(world, seat), world.players[seat]
    proviso = partial(Text, "A drawback or condition", PHRASE, optional=True)
    offers = [
        Offer("approve", "Approve", str, proviso, hint=f"{asker.title} asks for {wish}.", rule=rule, weight=3),
        Offer("refuse", "Refuse", lambda: None),
    ]
    answer: str | None = "" if world.players[arbiter].obliging else await decide(arbiter, lambda: offers)
    said = "refuses" if answer is None else "approves"
    tell(Kind.DETAIL, world.players[arbiter].ref, f" {said} {wish}. {answer or ''}".rstrip(), by=arbiter, rule=rule)
    return answer


class Terms(NamedTuple):
    trouble: int
    bonus: int = 0
    victories: int = 0
    problems: int = 0
    need: int = 1
    wild: bool = False

    def impose(self, world: World, pool: Pool, minimum: int) -> None:
        pool.need, pool.floor = self.need, minimum * world.options.firm_minimum
        for terms, value in (
            (pool.trouble, self.trouble),
            (pool.action, self.bonus),
            (pool.victories, self.victories),
            (pool.problems, self.problems),
        ):
            if value:
                terms.append(Term(value, "from the GM"))
            if self.wild and terms is not pool.problems:
                terms.append(Term(1, "wild plan"))


def impose_edge(world: World, seat: Seat, which: FixedRoll, pool: Pool) -> None:
    if (edge := world.faction(seat).edges.get(which)) is not None:
        Terms(0, edge.bonus, edge.victories, edge.problems, edge.need, edge.wild).impose(world, pool, 0)


@cache
def terms_fields(minimum: int) -> dict[str, Question[Any]]:
    return {
        "trouble": Number(
            "Trouble dice", minimum, minimum + 10, default=minimum, rule="judging", hint=f"at least {minimum}"
        ),
        "bonus": steps("Bonus Action dice", 0, 5),
        "need": steps("Victories needed", 1, 5),
        "victories": steps("Automatic victories", 0, 5),
        "problems": steps("Automatic Problems", 0, 5),
        "wild": Flag("A wild plan", hint="one die of each kind and a sure victory"),
    }


def split_terms(answer: dict[str, Any]) -> Terms:
    return Terms(*(answer.pop(name) for name in Terms._fields))


def terms_form(minimum: int, more: dict[str, Question[Any]], make: Callable[..., T]) -> Form[T]:
    """`make` gets the terms, and the values of the `more` fields."""
    return Form("", {**terms_fields(minimum), **more}, lambda **answer: make(split_terms(answer), **answer))


def go_ahead(minimum: int) -> str:
    return f"Go ahead, with {counted(minimum, 'Trouble die', 'Trouble dice')}"
