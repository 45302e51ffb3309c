"""What follows a roll: options to pick, questions to answer, and the MC's move after a miss."""

from __future__ import annotations

from typing import Any

from tablewright.engine.log import Kind, counted, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Number, OneOf, Option, SomeOf, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.ten_million_ad import assault, damage
from tablewright.games.ten_million_ad.forms import Draft, FormOffer, prose
from tablewright.games.ten_million_ad.state import MC, Attempt, Character, Debt, Insight, Order, War, remember
from tablewright.games.ten_million_ad.vocabulary import ASSAULT, HELP, Deed, Due, Line, Result
from tablewright.games.ten_million_ad.words import moves

MOST_INSIGHTS, MOST_GEAR = 8, 20
_ASKING = (Deed.SURVEY, Deed.STUDY, Deed.TECHNOLOGY)
_HARMFUL = (Deed.SABOTAGE, Deed.DANGER, HELP)


def strain(war: War, pc: Character) -> None:
    if pc.alive and pc.suffers(Line.BLEEDING):
        war.owe(MC, Due.STRAIN, f"say whether bleeding {pc.name} exerted themselves", pc.seat)


def receive(pc: Character, order: Order) -> None:
    if order.kind == "kit":
        pc.kits += 1
    elif order.kind == "armour":
        pc.armour = True
    else:
        remember(pc.gear, order.name, MOST_GEAR)
    tell(Kind.EVENT, pc.ref, f" receives: {order.name}.", rule="source")


def follow(war: War, attempt: Attempt, result: Result) -> None:
    pc, text, strong = war.characters[attempt.seat], moves()[attempt.deed], result is Result.STRONG
    if attempt.deed is not HELP:
        war.tide += strong - (result is Result.MISS)
    if result is Result.MISS:
        if attempt.deed is ASSAULT:
            assault.resolve(war, attempt, ())
        strain(war, pc)
        war.owe(MC, Due.MC_MOVE, f"make a move after {pc.name}'s miss", detail=pc.seat)
        return
    tell(Kind.DETAIL, text.strong if strong else text.weak, rule=attempt.deed)
    if attempt.deed is HELP and (main := war.attempts.get(attempt.target)) is not None and not main.faces:
        main.bonus, main.penalty = main.bonus + (not attempt.hinder), main.penalty + attempt.hinder
    if attempt.order is not None and strong:
        receive(pc, attempt.order)
    count = text.counts[strong] if attempt.deed is not Deed.REPAIR or attempt.conditions else 0
    if count and count == len(text.picks):
        _put_questions(war, attempt, list(text.picks.values()))
    elif count:
        what = f"choose for {pc.name}'s weak hit" if text.mc_picks else f"pick {counted(count, 'option')}"
        war.owe(MC if text.mc_picks else pc.seat, Due.PICK, what, pc.seat, count).attempt = attempt
        return
    strain(war, pc)


def _put_questions(war: War, attempt: Attempt, questions: list[str]) -> None:
    answerer = attempt.target if attempt.target in war.characters else MC
    debt = war.owe(answerer, Due.ANSWER, f"answer {war.name(attempt.seat)}", attempt.seat, detail=attempt.deed.value)
    debt.items = questions


def _pick_fields(war: War, attempt: Attempt, count: int) -> Draft:
    deed, picks = attempt.deed, moves()[attempt.deed].picks
    if deed is Deed.REPAIR:
        conditions = [Option(number, condition, condition) for number, condition in enumerate(attempt.conditions)]
        return {"picks": SomeOf("Strike one condition, if you like", conditions, 0, 1, rule="repair")}
    enemy, barred = war.units.get(attempt.target), None
    if deed is ASSAULT and not (enemy and damage.may_pin(war.force, assault.weapon_of(war, attempt), enemy)):
        picks = {key: label for key, label in picks.items() if key != "pin"}
        barred = Illegal("A smaller unit cannot pin, cut off or drive away a larger one.", "size")
    options = [Option(key, label, key) for key, label in picks.items()]
    fields: Draft = {
        "picks": SomeOf(
            "Your options",
            options,
            count,
            count,
            hint=f"Pick {count}.",
            why_not=lambda key: barred if key == "pin" else None,
            rule=deed.value,
        )
    }
    if "pin" in picks:
        fields["manner"] = OneOf(
            "If you pin them, which way?", labelled(assault.MANNERS), optional=True, initial="pinned"
        )
    label = {
        ASSAULT: "What do you seize, if anything?",
        Deed.SURVEY: "The goal or action that you mean",
        Deed.STUDY: "How can you tell?",
        Deed.SOURCE: "How long, who has it and why, or what is there instead?",
    }.get(deed, "Say how it looks")
    fields["words"] = prose(label, "Their scent gives it away." * (deed is Deed.STUDY), optional=deed is not Deed.STUDY)
    if deed in _HARMFUL:
        fields["harm"] = Number("Damage to them, if any", 0, 6, default=0, rule="harm")
    return fields


def pick_offers(war: War, debt: Debt) -> list[Offer]:
    attempt, pc = debt.attempt, war.characters[debt.about]
    assert attempt is not None
    deed, text = attempt.deed, moves()[attempt.deed]

    def check(picks: list[str], harm: int = 0, **_: object) -> None:
        if harm and deed is Deed.SABOTAGE and picks != ["blast"]:
            raise Illegal("Sabotage does harm only if it goes off early.", "sabotage")

    def pick(picks: list[str], words: str = "", manner: str | None = None, harm: int = 0) -> None:
        war.debts.remove(debt)
        if deed is Deed.REPAIR:
            tell(Kind.EVENT, pc.ref, f" can do without this. {picks[0]}." if picks else " meets every condition.")
        else:
            labels = [text.picks[key] for key in picks]
            tell(Kind.EVENT, pc.ref, ": " + " ".join([*labels, words]).rstrip(), by=debt.seat, rule=deed)
        if deed is ASSAULT:
            assault.resolve(war, attempt, picks, manner or "pinned")
        elif deed in _ASKING:
            meant = f" ({words})" if words and deed is Deed.SURVEY else ""
            _put_questions(war, attempt, [text.picks[key] + meant * (key in ("goal", "risk")) for key in picks])
        elif attempt.order is not None and picks == ["substitute"]:
            receive(pc, Order("gear", words[:60] or f"Something like {attempt.order.name}"))
        elif attempt.order is not None:
            remember(pc.awaited, attempt.order, 6)
        damage.harm(war, pc, harm)
        strain(war, pc)

    def foresee(picks: list[str], **_: object) -> Any:
        return assault.foresee(war, attempt, picks)

    hint = attempt.words
    if deed is ASSAULT:
        hint = f"Before options: {assault.headline(*assault.exchange(war, attempt, ())).lower()}."
    return [
        FormOffer(
            "pick",
            f"{pc.name}: {text.tab}" if text.mc_picks else f"{text.tab}: your choice",
            pick,
            lambda: _pick_fields(war, attempt, debt.count),
            check=check,
            forecast=foresee if deed is ASSAULT else None,
            hint=hint,
            verb="Choose",
            rule=deed.value,
        )
    ]


def answer_offers(war: War, debt: Debt) -> list[Offer]:
    pc, deed = war.characters[debt.about], Deed(debt.detail)

    def answer(**answers: str) -> None:
        war.debts.remove(debt)
        for question, words in zip(debt.items, answers.values(), strict=True):
            told = f"{question} {words or '(Answered aloud.)'}"
            tell(Kind.STORY, told, by=debt.seat, rule="answers")
            if deed is not Deed.TECHNOLOGY:
                remember(pc.insights, Insight(war.new_id("i"), deed, told), MOST_INSIGHTS)

    def fields() -> dict[str, Text]:
        return {f"answer{number}": prose(question) for number, question in enumerate(debt.items, 1)}

    hint = "Be truthful. Leave a box blank if you answer aloud."
    return [FormOffer("answer", f"Answer {pc.name}", answer, fields, hint=hint, verb="Answer", rule=deed.value)]
