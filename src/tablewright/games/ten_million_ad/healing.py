"""Medi-kits, and the lines that a pause or a refreshment scene heals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, counted, in_words, tell
from tablewright.engine.odds import Chance, Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf, SomeOf, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.ten_million_ad.damage import line_options
from tablewright.games.ten_million_ad.forms import Fields, FormOffer, among, first
from tablewright.games.ten_million_ad.rolls import REVIVAL, SECOND_LINE, kit_roll
from tablewright.games.ten_million_ad.state import Character, Debt, War
from tablewright.games.ten_million_ad.vocabulary import Due, Line

LIGHT = frozenset((Line.SCRATCH, Line.DAZED, Line.SHAKEN))
CARE = {"one": "Clear one line, with no roll", "two": "Clear two lines, and roll", "revive": "Also try to clear Dead"}
_AFTERMATH = {
    "clean": ("No side effect", None),
    "bleeding": ("Bleeding for a while", Line.BLEEDING),
    "unconscious": ("Unconscious for a while", Line.UNCONSCIOUS),
    "revived_bleeding": ("Alive, Bleeding for a while", Line.BLEEDING),
    "revived_unconscious": ("Alive, Unconscious for a while", Line.UNCONSCIOUS),
    "permanently_dead": ("Dead for good", None),
}


def curable(pc: Character, light: bool = False) -> list[Line]:
    return [line for line in pc.marked if (line in LIGHT if light else line is not Line.DEAD)]


def lightly_hurt(pc: Character) -> bool:
    return not (LIGHT.isdisjoint(pc.marks) and LIGHT.isdisjoint(pc.temporary))


def clear(pc: Character, lines: Sequence[Line]) -> None:
    for line in lines:
        if line in pc.marks:
            pc.marks.remove(line)
        pc.temporary.pop(line, None)
    if lines:
        tell(Kind.EVENT, pc.ref, f" clears {in_words([line.label for line in lines])}.", rule="healing")


def patients(war: War) -> Iterator[Character]:
    reusable = war.options.kits == "reusable"
    for pc in war.members:
        hurt = (pc.marks or pc.temporary) and not pc.lost
        if hurt and not war.owes(Due.TREAT, pc.seat) and not (reusable and pc.treated_in == war.scene):
            yield pc


def _foresee(patient: Character, care: str) -> Forecast:
    if care == "one":
        return Forecast("No roll")
    count = len(patient.marked)
    chances, outcomes = kit_roll(count, care == "revive").odds().chances, REVIVAL if care == "revive" else SECOND_LINE
    good, middling, bad = ((_AFTERMATH[key][0], chances.get(key, Fraction(0))) for key in outcomes.values())
    rows = [Chance(*good, "good"), Chance(*middling), Chance(*bad, "bad")]
    return Forecast("High is bad", rows, [f"2 dice + {counted(count, 'marked line')}, 5 at most"])


def kit_offer(war: War, medic: Character) -> Offer:
    def check(patient: Character, care: str) -> None:
        if care == "revive" and patient.alive:
            raise Illegal(f"{patient.name} is not Dead.", "kit")
        if care != "revive" and len(curable(patient)) < (2 if care == "two" else 1):
            raise Illegal(f"{patient.name} has too few marked lines for that, not counting Dead.", "kit")

    def treat(patient: Character, care: str) -> None:
        medic.kits -= war.options.kits == "spent"
        patient.treated_in = war.scene
        war.pass_spotlight(medic.seat)
        tell(Kind.DETAIL, medic.ref, " opens a medi-kit for ", patient.ref, ".", by=medic.seat, rule="kit")
        war.owe(patient.seat, Due.TREAT, "choose what the medi-kit heals", detail=care).items = [medic.seat]

    def fields() -> Fields:
        hurt = among(patients(war))
        care: OneOf[str] = OneOf("How far do you go?", labelled(CARE), initial="one")
        return {"patient": OneOf("Whom do you treat?", hurt, initial=first(hurt)), "care": care}

    return FormOffer(
        "kit", "Medi-kit", treat, fields, check=check, forecast=_foresee, verb="Treat them", rule="kit", weight=3
    )


def treat_offers(war: War, debt: Debt) -> list[Offer]:
    pc = war.characters[debt.seat]
    count = min(2 if debt.detail == "two" else 1, len(curable(pc)))
    # The patient may have mended, or been given up, since the kit was opened.
    risky = count == 2 or (debt.detail == "revive" and not pc.alive and not pc.lost)

    async def treat(lines: list[Line]) -> None:
        war.debts.remove(debt)
        dice = kit_roll(len(pc.marked), debt.detail == "revive")
        clear(pc, lines)
        if not risky:
            return
        outcome, _ = await roll(debt.items[0], f"The medi-kit, on {pc.name}", dice, rule="kit")
        words, line = _AFTERMATH[outcome]
        pc.lost = pc.lost or outcome == "permanently_dead"
        if outcome.startswith("revived") and not pc.alive:
            pc.marks.remove(Line.DEAD)
        if line is not None:
            pc.temporary[line] = war.scene + 1
        tell(Kind.EVENT, pc.ref, f": {words}.", rule="kit")

    def question() -> SomeOf[Line]:
        return SomeOf(f"Clear {counted(count, 'line')}", line_options(curable(pc)), count, count, rule="kit")

    offer = Offer("treat", "The medi-kit", treat, question, verb="Heal", rule="kit")
    offer.forecast = (lambda _: _foresee(pc, debt.detail)) if risky else None
    return [offer]


def grant(war: War, pc: Character, light: bool) -> None:
    """One of the lines that are marked now. A chance that was not taken lapses when the next of its kind comes."""
    kind = "light" if light else "any"
    war.debts = [debt for debt in war.debts if (debt.due, debt.seat, debt.detail) != (Due.HEAL, pc.seat, kind)]
    if pc.alive and (lines := curable(pc, light)):
        war.owe(pc.seat, Due.HEAL, "heal a line", detail=kind).items = [line.value for line in lines]


def heal_offers(war: War, debt: Debt) -> list[Offer]:
    pc = war.characters[debt.seat]

    def heal(line: Line | None) -> None:
        war.debts.remove(debt)
        clear(pc, [] if line is None else [line])

    def question() -> OneOf[Line]:
        lines = line_options([line for line in curable(pc) if line in debt.items])
        return OneOf("Which line clears?", lines, optional=True, initial=first(lines), rule="healing")

    return [Offer("heal", "Heal a line", heal, question, verb="Heal", rule="healing")]
