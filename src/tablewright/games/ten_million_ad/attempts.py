"""A move between its declaration and its result: the modifier, help and hindrance, the dice and EP."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, Seat, Term, counted, heard, tell, total, working
from tablewright.engine.odds import Chance, Forecast, percent
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, OneOf, labelled
from tablewright.games.ten_million_ad import assault, outcomes, trust
from tablewright.games.ten_million_ad.forms import Draft, FormOffer, among, prose
from tablewright.games.ten_million_ad.rolls import CAP, move_odds, move_roll, result_of
from tablewright.games.ten_million_ad.state import Attempt, Cast, Character, War, clamp, signed
from tablewright.games.ten_million_ad.vocabulary import ASSAULT, HELP, Deed, Due, Effect, Result, Stat
from tablewright.games.ten_million_ad.words import moves

# A character's own business that comes before their next move.
_PRESSING = (Due.PICK, Due.MARK, Due.TREAT)


def free(war: War, pc: Character) -> bool:
    for debt in war.debts:
        if debt.seat == pc.seat and debt.due in _PRESSING:
            return False
    return pc.seat not in war.attempts and pc.able


def modifiers(war: War, attempt: Attempt, pc: Character) -> list[Term]:
    """If `pc` rolled it. The terms add up to the capped modifier."""
    if (stat := Stat.SAVAGE if attempt.threat else moves()[attempt.deed].stat) is None:
        terms = [Term(trust.rating(pc, attempt.target), f"Trust with {war.name(attempt.target)}")]
    else:
        terms = [Term(pc.stat(stat), stat.label)]
    claims = attempt.claims if pc.seat == attempt.by else attempt.partner_claims.get(pc.seat, [])
    for claim in claims:
        terms.append(Term(1, f"{claim} answers"))
    if attempt.modifier:
        terms.append(Term(attempt.modifier, "by the MC"))
    excess = (whole := total(terms)) - clamp(whole, CAP)
    return [*terms, Term(-excess, "over the cap")] if excess else terms


def _bonus_dice(war: War, attempt: Attempt) -> int:
    return attempt.bonus + attempt.hold + war.characters[attempt.seat].count(Effect.DIE, attempt.deed)


def best_placed(war: War, attempt: Attempt) -> list[Character]:
    """Those of a group who have the best modifier, the present roller first."""
    group = [war.characters[seat] for seat in (attempt.seat, *attempt.partners)]
    ratings = [total(modifiers(war, attempt, pc)) for pc in group]
    best = max(ratings)
    return [pc for pc, rating in zip(group, ratings, strict=True) if rating == best]


def give_to(war: War, attempt: Attempt, pc: Character) -> None:
    if pc.seat != attempt.seat:
        attempt.partners = [attempt.seat if seat == pc.seat else seat for seat in attempt.partners]
        attempt.asked = [attempt.seat if seat == pc.seat else seat for seat in attempt.asked]
        attempt.seat = pc.seat
        if attempt.target in war.units:
            attempt.weapon = assault.best_weapon(war, pc, war.units[attempt.target])


def _hand_over(war: War, attempt: Attempt, pc: Character) -> None:
    del war.attempts[attempt.seat]
    give_to(war, attempt, pc)
    war.attempts[pc.seat] = attempt
    tell(Kind.DETAIL, pc.ref, " takes the roll.", rule="together")


def foresee(war: War, attempt: Attempt) -> Forecast:
    terms, bonus = modifiers(war, attempt, war.characters[attempt.seat]), _bonus_dice(war, attempt)
    chances, text = move_odds(total(terms), bonus, attempt.penalty).chances, moves()[attempt.deed]
    strong, weak, miss = (chances.get(result, Fraction(0)) for result in reversed(Result))
    extra = ((bonus, "bonus"), (attempt.penalty, "penalty"))
    dice = "".join(f", {counted(count, f'{kind} die', f'{kind} dice')}" for count, kind in extra if count)
    lines = [f"{war.name(attempt.seat)} rolls {working([Term(2, 'dice'), *terms])}{dice}."]
    lines += [f"10+: {text.strong}", f"7–9: {text.weak}"]
    if attempt.deed is ASSAULT:
        lines += ["Before any options:", *assault.foresee(war, attempt, ()).working]
    rows = [Chance("Strong hit, 10+", strong, "good"), Chance("Weak hit, 7–9", weak), Chance("Miss", miss, "bad")]
    return Forecast(f"{percent(strong + weak)} to hit", rows, lines)


def title(war: War, attempt: Attempt) -> str:
    if attempt.deed is HELP:
        return f"{'Hinder' if attempt.hinder else 'Help'} {war.name(attempt.target)}"
    unit = war.units.get(attempt.target)
    return moves()[attempt.deed].title if unit is None else f"Assault {unit.name}"


def _cast(war: War, attempt: Attempt, ep: bool) -> Cast:
    terms = attempt.terms or modifiers(war, attempt, war.characters[attempt.seat])
    if ep and (total(terms) < CAP or war.options.ep_cap == "after"):
        # A modifier that was raised to the lower cap swallows the EP too.
        swallowed = war.options.ep_cap == "under" and terms[-1].name == "over the cap"
        terms = terms if swallowed else [*terms, Term(1, "EP")]
    dice = move_roll(0, 0, attempt.penalty).summary.of(attempt.faces)
    score = dice + total(terms)
    shown = [Term(dice, "rolled"), *terms]
    heading = title(war, attempt)
    return Cast(attempt.seat, heading, attempt.words, attempt.faces, attempt.penalty, shown, score, result_of(score))


async def throw(war: War, attempt: Attempt) -> None:
    pc, penalty = war.characters[attempt.seat], attempt.penalty
    dice = move_roll(total(modifiers(war, attempt, pc)), _bonus_dice(war, attempt), penalty)
    _, faces = await roll(pc.seat, f"{pc.name}: {title(war, attempt)}", dice, rule="dice")
    if war.attempts.get(pc.seat) is not attempt:
        return  # It was called off while real dice were being typed in.
    attempt.faces, attempt.penalty, attempt.asked = faces, penalty, []
    attempt.terms = modifiers(war, attempt, pc)
    war.cast = _cast(war, attempt, False)
    if not pc.ep or _cast(war, attempt, True).result is war.cast.result:
        _conclude(war, attempt, False, war.cast)


def _conclude(war: War, attempt: Attempt, ep: bool, cast: Cast | None = None) -> None:
    pc, cast = war.characters[attempt.seat], cast or _cast(war, attempt, ep)
    pc.ep -= ep
    war.cast = cast
    verdict = f"{' spends 1 EP and' if ep else ''} scores {cast.total}: {cast.result.label.lower()}."
    tell(Kind.EVENT, pc.ref, verdict, by=pc.seat, rule=attempt.deed, working=(working(cast.terms),) if heard() else ())
    finish(war, attempt, cast.result)


def finish(war: War, attempt: Attempt, result: Result) -> None:
    del war.attempts[attempt.seat]
    war.forgive(Due.JUDGE, attempt.seat)
    if attempt.partners and attempt.deed is not ASSAULT and attempt.deed not in war.closed:
        war.closed.append(attempt.deed)
    outcomes.follow(war, attempt, result)


def call_off(war: War, attempt: Attempt) -> None:
    del war.attempts[attempt.seat]
    war.forgive(Due.JUDGE, attempt.seat)
    if attempt.by in war.characters:
        war.characters[attempt.by].hold += attempt.hold


def withdraw_character(war: War, seat: Seat) -> None:
    for attempt in list(war.attempts.values()):
        if attempt.seat == seat or (attempt.deed is HELP and attempt.target == seat):
            call_off(war, attempt)
        attempt.partners = [other for other in attempt.partners if other != seat]
        attempt.asked = [other for other in attempt.asked if other != seat]


def being_helped(war: War, seat: Seat) -> bool:
    """Whether a help roll for this seat is still undecided."""
    for other in war.attempts.values():  # noqa: SIM110
        if other.target == seat and other.deed is HELP:
            return True
    return False


def _ready(war: War, attempt: Attempt) -> bool:
    """Lines to mark may change the modifier, and a group's help comes before its roll."""
    for seat in attempt.partners:
        if seat in attempt.asked and free(war, war.characters[seat]):
            return False
    return not war.owes(Due.MARK, attempt.seat)


def _roll_offer(war: War, attempt: Attempt, pc: Character) -> Offer:
    """Whoever rolls a move that a partner declared claims their own answers here."""

    def claiming(**claimed: bool) -> Attempt:
        claims = claimed and [Deed(kind) for kind, wanted in claimed.items() if wanted]
        return replace(attempt, by=pc.seat, claims=claims) if claims else attempt

    async def go(**claimed: bool) -> None:
        war.attempts[pc.seat] = claiming(**claimed)
        await throw(war, war.attempts[pc.seat])

    def fields() -> Draft:
        return _unclaimed(attempt, pc)

    def odds(**claimed: bool) -> Forecast:
        return foresee(war, claiming(**claimed))

    return FormOffer("roll", title(war, attempt), go, fields, forecast=odds, verb="Roll", weight=9)


def own_offers(war: War, attempt: Attempt) -> list[Offer]:
    pc = war.characters[attempt.seat]
    if attempt.faces:
        plain, better = _cast(war, attempt, False), _cast(war, attempt, True)
        keep = f"Keep {plain.total}: {plain.result.label.lower()}"
        offers = [Offer("keep_roll", keep, partial(_conclude, war, attempt, False), role=Role.PASS)]
        if pc.ep and better.result is not plain.result:
            spend = f"Spend 1 EP for {better.total}: {better.result.label.lower()}"
            offers.insert(0, Offer("spend_ep", spend, partial(_conclude, war, attempt, True), rule="evolution"))
        return offers

    def drop() -> None:
        call_off(war, attempt)
        tell(Kind.DETAIL, pc.ref, " thinks better of it.", by=pc.seat)

    hand_over = partial(_hand_over, war, attempt)
    offers = []
    if attempt.judged and pc.able and not being_helped(war, pc.seat):
        if _ready(war, attempt):
            offers.append(_roll_offer(war, attempt, pc))
        if attempt.partners and not attempt.heard:
            tied = [p for p in best_placed(war, attempt) if p.able and p.seat not in war.attempts]
            if tied:
                offers.append(Offer("hand_over", "Let another roll", hand_over, lambda: OneOf("Who?", among(tied))))
    return [*offers, Offer("call_off", "Call it off", drop, weight=0.2)]


def open_to_help(war: War, pc: Character) -> list[Attempt]:
    return [
        attempt
        for attempt in war.attempts.values()
        if attempt.deed is not HELP and attempt.judged and not attempt.faces and pc.seat not in attempt.heard
    ]


def claim_fields(pc: Character, deed: Deed) -> Draft:
    if not pc.insights:
        return {}
    held = {insight.deed for insight in pc.insights}
    return {
        kind.value: Flag(f"I am acting on my {kind} answers: +1", rule="answers")
        for kind in (Deed.SURVEY, Deed.STUDY)
        if kind in held and (kind is Deed.SURVEY or deed is Deed.DEMAND)
    }


def _unclaimed(attempt: Attempt, pc: Character) -> Draft:
    return {} if pc.seat == attempt.by or pc.seat in attempt.partner_claims else claim_fields(pc, attempt.deed)


def claim_offers(war: War, pc: Character, main: Attempt) -> list[Offer]:
    """Until help is rolled, a partner's own answers may make theirs the best modifier."""
    if pc.seat not in main.partners or main.heard or not _unclaimed(main, pc):
        return []

    def claim(**claimed: bool) -> None:
        if not (claims := [Deed(kind) for kind, wanted in claimed.items() if wanted]):
            return
        main.partner_claims[pc.seat] = claims
        for kind in claims:
            tell(Kind.DETAIL, pc.ref, f" claims +1 for {kind} answers.", by=pc.seat, rule="answers")
        if best_placed(war, main)[0] is pc:
            _hand_over(war, main, pc)

    fields, hint = partial(_unclaimed, main, pc), "If that gives you the best modifier, you take the roll."
    return [FormOffer(f"claim:{main.seat}", "Use my answers", claim, fields, hint=hint, verb="Claim", rule="together")]


def help_offers(war: War, pc: Character, main: Attempt) -> list[Offer]:
    name = war.name(main.seat)

    def draft(way: str, words: str, survey: bool = False) -> Attempt:
        return Attempt(pc.seat, HELP, pc.seat, words, main.seat, hinder=way == "hinder", claims=[Deed.SURVEY] * survey)

    def stay_out() -> None:
        main.asked = [seat for seat in main.asked if seat != pc.seat]
        main.partners = [seat for seat in main.partners if seat != pc.seat]

    async def step_in(way: str, words: str, survey: bool = False) -> None:
        main.asked = [seat for seat in main.asked if seat != pc.seat]
        main.heard.append(pc.seat)
        attempt = war.attempts[pc.seat] = draft(way, words, survey)
        if words:
            tell(Kind.STORY, pc.ref, f": {words}", by=pc.seat)
        await throw(war, attempt)

    def fields() -> Draft:
        ways = {
            "help": "Help: a bonus die",
            **({} if pc.seat in main.partners else {"hinder": "Hinder: a penalty die"}),
        }
        how = prose("What do you do?", moves()[HELP].examples[0])
        return {"way": OneOf("Which?", labelled(ways), initial="help"), "words": how, **claim_fields(pc, HELP)}

    offer = FormOffer(
        f"help:{main.seat}",
        f"Help or hinder {name}",
        step_in,
        fields,
        forecast=lambda **answer: foresee(war, draft(**answer)),
        hint=f"{name}: {title(war, main)}. Your Trust with them is {signed(trust.rating(pc, main.seat))}.",
        verb="Roll Trust",
        rule="help",
        weight=4,
    )
    if pc.seat not in main.asked:
        return [offer]
    return [offer, Offer(f"stay_out:{main.seat}", f"Leave it to {name}", stay_out, role=Role.PASS, weight=4)]
