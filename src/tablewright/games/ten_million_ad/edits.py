"""Editing sheets, which needs no reason and no consent."""

from __future__ import annotations

from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import OneOf, Option, SomeOf, Text, labelled
from tablewright.games.ten_million_ad import (
    characters,
    mc_moves,
    outcomes,
)
from tablewright.games.ten_million_ad.corrections import briefing, campaign_edits, card, outfit, sheet, table_edits
from tablewright.games.ten_million_ad.forms import Draft, Fields, FormOffer, prose
from tablewright.games.ten_million_ad.state import MC, Character, War, remember
from tablewright.games.ten_million_ad.vocabulary import (
    Stage,
)


def _details(war: War, pc: Character) -> Offer:
    def edit(name: str, look: str, gear: str, drop: str | None, **notes: str) -> None:
        pc.name, pc.look = name, look
        for key, note in notes.items():
            pc.trust[key.removeprefix("note_")].note = note
        tell(Kind.EDIT, pc.ref, f" now carries: {gear}." if gear else "'s sheet was edited.")
        if drop:
            mc_moves.lose(pc, drop)
        if gear:
            remember(pc.gear, gear, outcomes.MOST_GEAR)

    def fields() -> Fields:
        return {
            "name": Text("Name", 40, initial=pc.name),
            "look": prose("Look", initial=pc.look),
            "gear": Text("Add gear or a resource", 60, optional=True),
            "drop": OneOf("Give something up", labelled(mc_moves.belongings(pc)), optional=True),
            **{f"note_{s}": Text(f"Notes on {war.name(s)}", 160, True, initial=t.note) for s, t in pc.trust.items()},
        }

    key = f"details:{pc.seat}"
    return FormOffer(key, f"Edit {pc.name}", edit, fields, role=Role.EDIT, verb="Save", writes=lambda _: key)


def _upkeep(war: War) -> list[Offer]:
    """Answers that have gone stale, and orders that have come through."""
    insights = [Option(i.id, f"{pc.name}: {i.text}", (pc, i)) for pc in war.members for i in pc.insights]
    orders = [
        Option(f"{pc.seat}:{n}", f"{pc.name}: {o.name}", (pc, o))
        for pc in war.members
        for n, o in enumerate(pc.awaited)
    ]

    def run(stale: list[Any], delivered: list[Any], dropped: list[Any]) -> None:
        for pc, insight in stale:
            pc.insights.remove(insight)
            tell(Kind.DETAIL, pc.ref, f" can no longer rely on this: {insight.text}", by=MC, rule="answers")
        for pc, order in [*delivered, *(entry for entry in dropped if entry not in delivered)]:
            pc.awaited.remove(order)
        for pc, order in delivered:
            outcomes.receive(pc, order)

    def fields() -> Draft:
        return {
            "stale": SomeOf("Retire these answers", insights),
            "delivered": SomeOf("These arrive", orders),
            "dropped": SomeOf("These never will", orders),
        }

    return [FormOffer("upkeep", "Answers and deliveries", run, fields, role=Role.EDIT)] if insights or orders else []


def screen_edits(war: War) -> list[Offer]:
    """Those of the MC's `sheet_edits` that their screen lists."""
    offers = [*_upkeep(war), *(card(war, unit) for unit in war.screen.reserve.values())]
    return offers if war.campaign is None else [*offers, briefing(war.campaign)]


def sheet_edits(war: War, seat: Seat) -> list[Offer]:
    offers = []
    for pc in war.characters.values():
        if seat in (MC, pc.seat):
            offers += [_details(war, pc), sheet(war, pc), *outfit(war, pc)]
    if seat != MC:
        if war.stage is Stage.PLAY and seat in war.characters:
            retire = partial(characters.retire, war, war.characters[seat])
            offers.append(Offer("retire", "Retire my character", retire, role=Role.CORRECTION, weight=0.2))
        return offers
    units = [*war.units.values(), *war.screen.reserve.values()]
    offers += [*table_edits(war), *_upkeep(war), *(card(war, unit) for unit in units)]
    if war.options.squad_lines == "yes":
        offers.append(card(war, war.squad))
    return offers if war.campaign is None else offers + campaign_edits(war, war.campaign)
