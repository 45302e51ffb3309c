"""The statements that set starting Trust and Sapient politics, and the lore that answers them."""

from __future__ import annotations

from functools import cache, lru_cache

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf, Option
from tablewright.engine.refusals import Illegal
from tablewright.games.ten_million_ad import evening, trust
from tablewright.games.ten_million_ad.forms import Fields, FormOffer, among, prose
from tablewright.games.ten_million_ad.state import Character, Debt, Lore, War, remember, signed
from tablewright.games.ten_million_ad.vocabulary import Due
from tablewright.games.ten_million_ad.words import Politics, statements

MOST_LORE = 80


def _ask(war: War, seat: Seat, said: str, question: str, example: str) -> None:
    war.owe(seat, Due.LORE, "answer a question about the past", detail=f"{said} {question}").items = [example]


def _spoken(war: War, debt: Debt, key: str) -> None:
    debt.items.append(key)
    debt.count -= 1
    if not debt.count:
        war.debts.remove(debt)
    evening.advance(war)


@cache
def _bonds() -> list[Option[str]]:
    return [
        Option(key, bond.says.format(x="X"), key, hint=f"X's Trust with you: {signed(bond.trust)}")
        for key, bond in statements().bonds.items()
    ]


@lru_cache(256)
def _measure(name: str) -> OneOf[int]:
    options = [
        Option(value, says.format(x=name), value, hint=f"Their Trust with you: {signed(value)}")
        for value, says in trust.MEASURES.items()
    ]
    return OneOf(name, options, rule="bonds")


def bond_offers(war: War, debt: Debt) -> list[Offer]:
    speaker, bonds = war.characters[debt.seat], statements().bonds

    def say(other: Character, statement: str) -> None:
        bond = bonds[statement]
        said = trust.quoted(speaker, bond.says, other.name)
        trust.rate(war, other, speaker, bond.trust, said)
        _ask(war, other.seat, said, bond.question, bond.example)
        _spoken(war, debt, statement)

    def fields() -> Fields:
        twice = Illegal("Your two statements must differ, and be about two different comrades.", "bonds")
        options = [option for option in _bonds() if option.id not in debt.items]
        return {
            "other": OneOf("About which comrade?", among(trust.strangers(war, debt.seat)), why_not=lambda _: twice),
            "statement": OneOf("What do you say of them?", options, why_not=lambda _: twice),
        }

    return [FormOffer("bond", f"Speak of a comrade ({debt.count} to go)", say, fields, verb="Say it", rule="bonds")]


def size_up_offers(war: War, debt: Debt) -> list[Offer]:
    def say(**measures: int) -> None:
        for seat, value in measures.items():
            trust.take_measure(war, war.characters[debt.seat], war.characters[seat], value)
        evening.advance(war)

    def fields() -> Fields:
        return {pc.seat: _measure(pc.name) for pc in trust.strangers(war, debt.seat)}

    return [FormOffer("size_up", "Size them up", say, fields, verb="Say so", rule="bonds")]


def _shift_all(war: War, rule: Politics, us: str, them: str, reason: str) -> tuple[str, ...]:
    def group(which: str) -> list[Character]:
        wanted = us if which == "us" else them
        return [pc for pc in war.members if which == "all" or getattr(pc, rule.of) == wanted]

    return tuple(
        trust.shift(holder, other, rule.change, reason, quietly=True)
        for holders, others in rule.shifts
        for holder in group(holders)
        for other in group(others)
        if holder is not other
    )


def politics_offers(war: War, debt: Debt) -> list[Offer]:
    speaker, table = war.characters[debt.seat], statements().politics
    names = {
        "species": {key: kind.name for key, kind in war.species.items() if key != speaker.species},
        "people": {key: people.name for key, people in war.peoples.items() if key != speaker.people},
    }

    def check(statement: str, other: str) -> None:
        if other not in names[of := table[statement].of]:
            raise Illegal(f"That statement is about a {of.capitalize()} other than your own.", "politics")
        if statement in debt.items:
            raise Illegal("Your two statements must differ.", "politics")

    def say(statement: str, other: str) -> None:
        rule = table[statement]
        said = trust.quoted(speaker, rule.says, names[rule.of][other])
        moved = _shift_all(war, rule, getattr(speaker, rule.of), other, said)
        effect = f" Trust {signed(rule.change)}." if moved else ""
        tell(Kind.EVENT, said + effect, by=debt.seat, rule="politics", working=moved)
        if rule.of == "people":
            pair = trust.pair(speaker.people, other)
            war.relations[pair] = f"{war.relations.get(pair, '')} {said}".lstrip()
        circle = [pc.seat for pc in war.members]
        _ask(war, circle[(circle.index(debt.seat) + 1) % len(circle)], said, rule.question, rule.example)
        _spoken(war, debt, statement)

    def effect(rule: Politics) -> str:
        who = {"us": "your own kind", "them": "X", "all": "everybody"}
        moved = "both ways" if len(rule.shifts) > 1 else "that {} holds with {}".format(*map(who.get, rule.shifts[0]))
        return f"{signed(rule.change)} to Trust {moved}"

    def fields() -> Fields:
        said = [
            Option(key, rule.says.format(x=f"{rule.of.capitalize()} X"), key, hint=effect(rule))
            for key, rule in table.items()
            if names[rule.of]
        ]
        others = [Option(key, f"{name} ({of.capitalize()})", key) for of in names for key, name in names[of].items()]
        return {
            "other": OneOf("About which Species or People?", others, rule="politics"),
            "statement": OneOf("What do you say?", said),
        }

    label = f"Politics ({debt.count} to go)"
    return [FormOffer("politics", label, say, fields, check=check, verb="Say it", rule="politics")]


def lore_offers(war: War, debt: Debt) -> list[Offer]:
    def answer(words: str) -> None:
        war.debts.remove(debt)
        remember(war.lore, Lore(debt.detail, words, war.name(debt.seat)), MOST_LORE)
        tell(Kind.STORY, f"{debt.detail} — {words}", by=debt.seat)

    def fields() -> Fields:
        return {"words": prose(debt.detail, debt.items[0], optional=False)}

    return [FormOffer("lore", "A question for you", answer, fields, verb="Answer")]
