"""Who may do what just now, and who owes what. Nothing here makes one seat wait for another's paperwork."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random

from msgspec.structs import replace

from tablewright.engine import menus
from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.menus import Later, Menu
from tablewright.engine.offers import Offer, Role
from tablewright.games.ten_million_ad import (
    attempts,
    campaign,
    characters,
    damage,
    evening,
    healing,
    mc_moves,
    moves,
    outcomes,
    scenes,
    statements,
    threats,
    trust,
)
from tablewright.games.ten_million_ad.forms import FormOffer
from tablewright.games.ten_million_ad.state import MC, Character, Debt, War
from tablewright.games.ten_million_ad.vocabulary import Deed, Due, Stage

MOST_DEBTS = 40
_SELDOM = 0.02
_WITH_DICE = frozenset(("roll", "treat", "help"))
_CONDITIONAL = frozenset((Due.TRAIT, Due.TREAT, Due.SIZE_UP, Due.MC_MOVE, Due.CAMPAIGN))
# On Python 3.11 looking a member up in its enum is slow, and these are needed at every step.
_TRAIT = Due.TRAIT
_TREAT = Due.TREAT
_MARK = Due.MARK
_SIZE_UP = Due.SIZE_UP
_BOND = Due.BOND
_MC_MOVE = Due.MC_MOVE
_CAMPAIGN = Due.CAMPAIGN
_WORLD = Stage.WORLD
_PLAY = Stage.PLAY
_PASS = Role.PASS


def _notice_offers(war: War, debt: Debt) -> list[Offer]:
    return [
        FormOffer(
            "notice",
            "Your Trust has changed",
            partial(war.debts.remove, debt),
            dict,
            role=Role.PASS,
            hint=" ".join(debt.items),
            verb="Noted",
        )
    ]


_SETTLERS: dict[Due, Callable[[War, Debt], list[Offer]]] = {
    Due.WORLD: evening.nothing_to_add,
    Due.CHARACTER: characters.creation_offers,
    Due.TRAIT: characters.trait_offers,
    Due.CONSENT: characters.consent_offers,
    Due.LEADER: evening.leader_offers,
    Due.BOND: statements.bond_offers,
    Due.SIZE_UP: statements.size_up_offers,
    Due.POLITICS: statements.politics_offers,
    Due.LORE: statements.lore_offers,
    Due.RELATION: evening.relation_offers,
    Due.CAMPAIGN: campaign.opening_offers,
    Due.JUDGE: moves.judge_offers,
    Due.PICK: outcomes.pick_offers,
    Due.ANSWER: outcomes.answer_offers,
    Due.MC_MOVE: lambda war, debt: [],  # paid with any of the MC's moves
    Due.MARK: damage.mark_offers,
    Due.MARK_UNIT: damage.mark_unit_offers,
    Due.STRAIN: moves.confirm_offers,
    Due.TREAT: healing.treat_offers,
    Due.HEAL: healing.heal_offers,
    Due.FAVOUR: moves.confirm_offers,
    Due.RELOAD: moves.confirm_offers,
    Due.PAUSE: scenes.pause_offers,
    Due.REFRESH: scenes.safety_offers,
    Due.DISCLOSE: scenes.disclose_offers,
    Due.NOTICE: _notice_offers,
}


def _payable(war: War, debt: Debt) -> bool:
    if debt.due not in _CONDITIONAL:
        return True
    if debt.due is _TRAIT:
        return war.characters[debt.seat].proposed is None
    if debt.due is _TREAT:
        return war.owes(_MARK, debt.seat) is None
    if debt.due is _SIZE_UP:
        return war.owes(_BOND, debt.seat) is None
    return war.refreshment is None or debt.due not in (_MC_MOVE, _CAMPAIGN)


def owing(war: War) -> list[tuple[Seat, str]]:
    """Each seat that is waited for, and for what."""
    found = []
    for debt in war.debts:
        if debt.due not in _CONDITIONAL or _payable(war, debt):
            found.append((debt.seat, debt.text))
    if war.refreshment is not None:
        return found or [(MC, "end the refreshment scene")]
    for seat, attempt in war.attempts.items():
        helpers = attempt.asked and [other for other in attempt.asked if attempts.free(war, war.characters[other])]
        if attempt.faces:
            found.append((seat, "decide whether to spend an EP"))
        elif attempt.judged and helpers:
            found += [(other, f"say whether they help {war.name(seat)}") for other in helpers]
        elif attempt.judged and not attempts.being_helped(war, seat):
            found.append((seat, "roll"))
    return found


def _owed_anything(war: War) -> bool:
    for debt in war.debts:
        if debt.due not in _CONDITIONAL:
            return True
    return bool((war.debts or war.attempts) and owing(war))


def waiting(war: War) -> list[Seat]:
    return [*dict(owing(war))] or [war.spotlight or MC]


def _debt_offers(war: War, seat: Seat, only: Due | None = None) -> list[Offer]:
    """For the oldest debt of each kind, or of `only` one."""
    offers: list[Offer] = []
    kinds: tuple[Due, ...] = ()
    for debt in war.debts:
        if debt.seat == seat and debt.due not in kinds and (debt.due not in _CONDITIONAL or _payable(war, debt)):
            kinds += (debt.due,)
            if only is None or debt.due is only:
                offers += _SETTLERS[debt.due](war, debt)
    for offer in offers:
        offer.weight *= 8
    return offers


def _own_business(war: War, seat: Seat, only: Due | None = None) -> list[Offer]:
    offers = _debt_offers(war, seat, only)
    if seat in war.attempts and war.refreshment is None:
        offers += attempts.own_offers(war, war.attempts[seat])
    if len(offers) > 1:
        # A question about the past can wait for the move in hand.
        offers.sort(key=lambda offer: offer.id == "lore")
    return offers


def _medi_kit(war: War, pc: Character) -> list[Offer]:
    return [healing.kit_offer(war, pc)] if any(healing.patients(war)) else []


def _feelings(war: War, pc: Character) -> list[Offer]:
    return [trust.feeling_offer(war, pc)] if any(trust.known(war, pc)) else []


# Each is built for the table and the seat's character, whom the MC does not have.
_REQUESTS, _MEDI_KIT, _FEELINGS = Later(1.4, moves.request_offers), Later(3, _medi_kit), Later(0.4, _feelings)
_PAUSE, _REST = Later(0.4, scenes.ask_pause_offer), Later(0.4, scenes.call_offer)
_SCENES = Later(3.7, lambda war, _: scenes.mc_offers(war))
_DEALING = Later(1, lambda war, _: threats.deal_offer(war))
_METER = Later(0.6, lambda war, _: [campaign.meter_offer(war, war.campaign)])


def _player_menu(war: War, pc: Character) -> Menu:
    """For a character who is making no move."""
    menu: Menu = []
    if war.refreshment is None and attempts.free(war, pc):
        if war.attempts:
            for attempt in attempts.open_to_help(war, pc):
                menu += [*attempts.help_offers(war, pc, attempt), *attempts.claim_offers(war, pc, attempt)]
            if any(pc.seat in attempt.asked and attempt.judged for attempt in war.attempts.values()):
                return menu
        if (war.campaign is not None or war.past) and len(war.debts) < MOST_DEBTS:
            menu += *moves.menu(), _REQUESTS
        menu += (_MEDI_KIT, _PAUSE, _REST) if pc.kits else (_PAUSE, _REST)
    if war.refreshment is not None:
        menu += scenes.second_thoughts(war, pc, war.refreshment)
    if pc.ep >= characters.ALTERING_COST and pc.alive and not war.owes(_TRAIT, pc.seat):
        menu.append(characters.alter_offer(war, pc))
    if war.refreshment is None:
        menu.append(_FEELINGS)
    if pc.entered and not pc.able:
        leave = partial(characters.retire, war, pc)
        menu.append(Offer("give_up", f"Let {pc.name} go, and make a new character", leave, weight=0.5))
    return menu


def _mc_menu(war: War) -> Menu:
    if war.refreshment is not None:
        return [scenes.close_offer(war, war.refreshment)]
    if war.campaign is None:
        return [*mc_moves.menu(war), _SCENES] if war.past else mc_moves.menu(war)
    return [*mc_moves.menu(war), _DEALING, _METER, _SCENES]


def menu_of(war: War, seat: Seat) -> Menu:
    if war.stage is _WORLD:
        chair = evening.chair_offers(war) if seat == MC else []
        return [*evening.world_offers(war, seat, Role.MOVE), *chair, *_debt_offers(war, seat)]
    menu: Menu = [*_own_business(war, seat)] if war.debts or war.attempts else []
    if war.stage is not _PLAY:
        return menu
    if seat == MC:
        menu += _mc_menu(war)
    elif seat in war.characters and seat not in war.attempts:
        menu += _player_menu(war, war.characters[seat])
    if seat == war.spotlight and war.refreshment is None and not _owed_anything(war):
        label = "Over to the squad" if seat == MC else "Pass the spotlight"
        menu.append(Offer("pass", label, partial(war.pass_spotlight, seat), role=_PASS, weight=0.5))
    if seat == MC and (war.attempts or war.owes(_TREAT)):
        # A player may have their own roll, a medi-kit's, and help to give to every other.
        menu.append(Later(_SELDOM * len(war.seats) * (2 + len(war.attempts)), _stand_in_rolls))
    return menu


def _on_behalf(war: War, seat: Seat, offer: Offer) -> Offer:
    def run(*answer: object, **fields: object) -> object:
        tell(Kind.DETAIL, f"The MC answers for {war.name(seat)}.", by=MC)
        return offer.run(*answer, **fields)

    return replace(
        offer,
        id=f"for:{seat}:{offer.id}",
        label=f"For {war.name(seat)}: {offer.label}",
        run=run,
        role=Role.EDIT,
        weight=_SELDOM,
    )


def _awaited(war: War, seat: Seat, only: Due | None = None) -> list[Offer]:
    """A player's own business, and the help that they have been asked for."""
    offers = _own_business(war, seat, only)
    for attempt in war.attempts.values() if war.refreshment is None else ():
        if seat in attempt.asked and attempt.judged and attempts.free(war, war.characters[seat]):
            offers += attempts.help_offers(war, war.characters[seat], attempt)
    return offers


def _in_moves(war: War) -> list[Seat]:
    return [seat for attempt in war.attempts.values() for seat in (attempt.seat, *attempt.asked)]


def _stand_in_rolls(war: War, _: object) -> list[Offer]:
    """Those of the MC's stand-in offers that throw dice, and so cannot be edits."""
    seats = dict.fromkeys(_in_moves(war) + [debt.seat for debt in war.debts if debt.due is _TREAT])
    return [_on_behalf(war, seat, each) for seat in seats for each in _awaited(war, seat, _TREAT) if rolls_dice(each)]


def stand_in_offers(war: War) -> list[Offer]:
    """The MC may settle whatever an absent player owes."""
    seats = dict.fromkeys([*(debt.seat for debt in war.debts), *_in_moves(war)])
    return [_on_behalf(war, seat, offer) for seat in seats if seat != MC for offer in _awaited(war, seat)]


def rolls_dice(offer: Offer) -> bool:
    return not _WITH_DICE.isdisjoint(offer.id.split(":"))


def mc_edits(war: War) -> list[Offer]:
    rulings = [
        moves.ruling_offer(war, attempt, f"rule:{seat}", Role.EDIT)
        for seat, attempt in war.attempts.items()
        if attempt.judged and not attempt.faces and attempt.deed is not Deed.HELP
    ]
    cards = threats.card_edits(war)
    return [*rulings, *cards, *threats.field_edits(war), *(o for o in stand_in_offers(war) if not rolls_dice(o))]


def actions(war: War, seat: Seat) -> list[Offer]:
    return menus.listed(menu_of(war, seat), war, war.characters.get(seat))


def any_action(war: War, seat: Seat, rng: Random) -> Offer | None:
    return menus.drawn(menu_of(war, seat), rng, war, war.characters.get(seat))
