"""Scenes, pauses, refreshment and the end of a battle."""

from __future__ import annotations

from functools import partial

from tablewright.engine.log import Kind, Seat, listed, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import OneOf, SomeOf
from tablewright.games.ten_million_ad import damage, healing
from tablewright.games.ten_million_ad.forms import Draft, Fields, FormOffer, among, prose
from tablewright.games.ten_million_ad.state import MC, Character, Debt, Refreshment, War
from tablewright.games.ten_million_ad.vocabulary import Due, Line, UnitLine


def narrate(war: War, words: str) -> None:
    if words:
        war.narration = words
        tell(Kind.STORY, words, by=MC)


def next_scene(war: War, words: str = "", name: str = "Scene") -> None:
    for pc in war.members:
        for line in [line for line, last in pc.temporary.items() if last <= war.scene]:
            del pc.temporary[line]
            tell(Kind.DETAIL, pc.ref, f"'s temporary {line.label} wears off.", rule="temporary")
    war.scene, war.cast, war.narration = war.scene + 1, None, ""
    tell(Kind.HEADING, f"{name} {war.scene}")
    narrate(war, words)
    for plan in war.screen.plans:
        tell(Kind.DETAIL, f"Still to {'reveal' if plan.happened else 'trigger'}: {plan.text}", to=(MC,), rule="plans")


def _end_battle(war: War, words: str = "") -> None:
    tell(Kind.EVENT, "The battle is over.", by=MC, rule="unit_lines")
    for unit in (war.squad, *war.units.values(), *war.screen.reserve.values()):
        unit.marks = [line for line in unit.marks if line not in (UnitLine.SHAKEN, UnitLine.DISORGANISED)]
        unit.checked = ""
    for unit in [unit for unit in war.units.values() if unit.routed]:
        tell(Kind.EVENT, unit.ref, " scatters.", rule="unit_lines")
        damage.remove_unit(war, unit)
    if war.squad.routed:
        war.squad.marks = [line for line in war.squad.marks if line not in (UnitLine.ROUTED, UnitLine.ANNIHILATED)]
        tell(Kind.EVENT, "The squad's survivors form up anew.", rule="unit_lines")
    narrate(war, words)


def _pause(war: War) -> None:
    war.forgive(Due.PAUSE)
    tell(Kind.EVENT, "There is a moment to catch your breath.", by=MC, rule="healing")
    for pc in war.members:
        healing.grant(war, pc, light=True)


def ask_pause_offer(war: War, pc: Character) -> list[Offer]:
    if not healing.lightly_hurt(pc) or war.owes(Due.PAUSE) or war.owes(Due.HEAL, pc.seat):
        return []

    def ask() -> None:
        tell(Kind.DETAIL, pc.ref, " asks for a pause.", by=pc.seat, rule="healing")
        war.owe(MC, Due.PAUSE, "say whether there is time for a pause", pc.seat)

    return [Offer("ask_pause", "Ask for a pause", ask, rule="healing", weight=0.4)]


def pause_offers(war: War, debt: Debt) -> list[Offer]:
    def refuse() -> None:
        war.debts.remove(debt)
        tell(Kind.DETAIL, "There is no time to pause.", by=MC, rule="healing")

    allow = FormOffer("pause_yes", f"{war.name(debt.about)} gets a pause", partial(_pause, war), dict, rule="healing")
    return [allow, Offer("pause_no", "No time to pause", refuse)]


def mc_offers(war: War) -> list[Offer]:
    def end_scene(words: str) -> None:
        next_scene(war, words)
        war.pass_spotlight(MC)

    def change() -> None:
        war.closed = []
        tell(Kind.EVENT, "The situation has changed: every move is open again.", by=MC, rule="together")

    def opening() -> Fields:
        return {"words": prose("How does the next scene open?")}

    def aftermath() -> Fields:
        return {"words": prose("Who of the routed drifts back, if anybody?")}

    offers: list[Offer] = [
        FormOffer("end_scene", "Next scene", end_scene, opening, verb="End this scene", rule="temporary"),
    ]
    if war.units or any(unit.marks or unit.checked for unit in (war.squad, *war.screen.reserve.values())):
        end, hint = partial(_end_battle, war), "Shaken and Disorganised units recover, and routed ones scatter."
        offers += [FormOffer("end_battle", "End the battle", end, aftermath, rule="unit_lines", weight=0.4, hint=hint)]
    hurt = [pc for pc in war.members if pc.marks or pc.temporary]
    if any(map(healing.lightly_hurt, hurt)):
        offers.append(Offer("pause", "Call a pause", partial(_pause, war), rule="healing"))
    if hurt and (bleeding := [pc for pc in hurt if pc.suffers(Line.BLEEDING) and pc.able]):
        bleed = partial(damage.harm, war, points=1)

        def who() -> OneOf[Character]:
            return OneOf("Who does something strenuous, other than a move?", among(bleeding))

        offers.append(Offer("exertion", "Exertion while Bleeding", bleed, who, rule="harm", weight=0.3))
    if war.closed:
        offers.append(Offer("changed", "Things have changed: allow new tries", change, rule="together"))
    return offers


def call_offer(war: War, pc: Character) -> list[Offer]:
    others = [other for other in war.members if other is not pc and other.alive]
    if not others or war.owes(Due.REFRESH):
        return []

    def call(company: list[Character]) -> None:
        tell(Kind.DETAIL, pc.ref, " calls for a refreshment scene.", by=pc.seat, rule="refreshment")
        debt = war.owe(MC, Due.REFRESH, "say whether it is safe enough to rest", pc.seat)
        debt.items = [pc.seat, *(other.seat for other in company)]

    def fields() -> Fields:
        return {"company": SomeOf("Who rests with you?", among(others), 1, rule="refreshment")}

    return [FormOffer("refresh", "Refreshment", call, fields, verb="Ask the MC", rule="refreshment", weight=0.4)]


def safety_offers(war: War, debt: Debt) -> list[Offer]:
    members = [pc for pc in war.members if pc.seat in debt.items and pc.alive]

    def begin() -> None:
        war.debts.remove(debt)
        next_scene(war, name="Refreshment: scene")
        war.refreshment = Refreshment([pc.seat for pc in members])
        tell(Kind.EVENT, *listed([pc.ref for pc in members]), " rest. No moves can be made.", rule="refreshment")
        for pc in members:
            if pc.able:
                war.owe(pc.seat, Due.DISCLOSE, "open up, or keep quiet")

    def refuse() -> None:
        war.debts.remove(debt)
        tell(Kind.DETAIL, "This is no place to rest.", by=MC, rule="refreshment")

    unsafe = Offer("unsafe", "Not safe enough", refuse)
    return (
        [FormOffer("safe", "Begin a refreshment scene", begin, dict, rule="refreshment"), unsafe]
        if len(members) > 1
        else [unsafe]
    )


def _disclose_offer(war: War, seat: Seat) -> Offer:
    def disclose(words: str) -> None:
        assert war.refreshment is not None
        war.debts = [debt for debt in war.debts if (debt.due, debt.seat) != (Due.DISCLOSE, seat)]
        war.refreshment.disclosed.append(seat)
        tell(Kind.STORY, war.characters[seat].ref, f" confides: {words}", by=seat, rule="refreshment")

    def fields() -> Fields:
        question = "What do you reveal about yourself, that matters and is new?"
        return {"words": prose(question, "I enlisted under my dead sister's name.", optional=False)}

    return FormOffer("disclose", "Open up", disclose, fields, verb="Tell them", rule="refreshment")


def disclose_offers(war: War, debt: Debt) -> list[Offer]:
    quiet = Offer("keep_quiet", "Keep quiet", partial(war.debts.remove, debt), role=Role.PASS)
    return [_disclose_offer(war, debt.seat), quiet]


def second_thoughts(war: War, pc: Character, rest: Refreshment) -> list[Offer]:
    """Whoever kept quiet may still open up before the scene ends."""
    if pc.seat not in rest.members or pc.seat in rest.disclosed or war.owes(Due.DISCLOSE, pc.seat):
        return []
    return [_disclose_offer(war, pc.seat)] if pc.able else []


def close_offer(war: War, rest: Refreshment) -> Offer:
    def characters(seats: list[Seat]) -> list[Character]:
        return [war.characters[seat] for seat in seats]

    def close(words: str, struck: list[Character] | None = None) -> None:
        tellers = [pc for pc in characters(rest.disclosed) if pc not in (struck or ())]
        war.refreshment = None
        war.forgive(Due.DISCLOSE)
        for pc in tellers:
            pc.ep += 1
            tell(Kind.EVENT, pc.ref, " gains 1 EP for opening up.", rule="refreshment")
        next_scene(war, words)
        for pc in characters(rest.members) if tellers else ():
            healing.grant(war, pc, light=False)

    def fields() -> Fields:
        found: Draft = {"words": prose("How does the next scene open?")}
        if rest.disclosed:
            found["struck"] = SomeOf("Whose news does the table find old or slight?", among(characters(rest.disclosed)))
        return found

    return FormOffer("end_refreshment", "End the refreshment", close, fields, rule="refreshment")
