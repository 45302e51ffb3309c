"""Campaigns, both meters, and the EP that they pay."""

from __future__ import annotations

from tablewright.engine.log import Kind, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.ten_million_ad import damage, scenes
from tablewright.games.ten_million_ad.forms import Fields, FormOffer, prose
from tablewright.games.ten_million_ad.state import MC, Campaign, Debt, Shift, War, remember, signed
from tablewright.games.ten_million_ad.vocabulary import Due
from tablewright.games.ten_million_ad.words import ready_made

END = 3
_RECALLED = 3  # Past campaigns whose shifts stay on the table. The log has them all.
FATES = {"taken": "The humans take it", "destroyed": "The humans destroy it"}


def victor(war: War) -> int:
    """1 once the Sapients have won the game, −1 once the humans have, and until then 0."""
    if war.options.length == "single" and war.past:
        return 1 if war.past[-1].won else -1
    return war.planet // END if abs(war.planet) == END else 0


def open_campaign(war: War, campaign: Campaign) -> None:
    war.campaign, war.tide, war.spotlight, war.closed = campaign, 0, war.players[0], []
    war.forgive(Due.CAMPAIGN)
    scenes.next_scene(war)
    told = f"A campaign begins for {campaign.target}. {campaign.stakes} {campaign.mission}"
    tell(Kind.EVENT, told.strip(), by=MC, rule="campaign")


def briefing_fields(campaign: Campaign) -> Fields:
    return {
        "location": Text("Where is it?", 160, optional=True, initial=campaign.location),
        "stakes": prose("What is at stake?", initial=campaign.stakes),
        "mission": prose("The squad's mission", initial=campaign.mission),
        "resources": prose("What is lent to the squad, and for how long?", initial=campaign.resources),
    }


def idea(war: War) -> Campaign:
    """A ready-made campaign whose target has not been at stake."""
    made, count = ready_made().campaigns, len(war.past)
    base, used = made[count % len(made)], {past.target.casefold() for past in war.past}
    target = base.target
    while target.casefold() in used:
        count += 1
        target = f"{base.target}, sector {count}"
    return Campaign(target, base.location, base.stakes, base.mission, base.resources)


def opening_offers(war: War, debt: Debt) -> list[Offer]:
    def check(target: str, **_: str) -> None:
        if any(past.target.casefold() == target.casefold() for past in war.past):
            raise Illegal("That target has been decided, and is never at stake again.", "campaign")

    def begin(target: str, location: str, stakes: str, mission: str, resources: str) -> None:
        open_campaign(war, Campaign(target, location, stakes, mission, resources))

    def fields() -> Fields:
        return {"target": Text("The strategic target", 80, example=idea(war).target), **briefing_fields(Campaign(""))}

    return [
        FormOffer("campaign", "Open a campaign", begin, fields, check=check, rule="campaign"),
        Offer("ready_campaign", "Use a ready-made one", lambda: open_campaign(war, idea(war))),
    ]


def _award(war: War, points: int) -> None:
    for pc in war.members:
        pc.ep += 0 if pc.lost else points
    tell(Kind.EVENT, f"Everybody gains {points} EP.", rule="evolution")


def conclude(war: War, won: bool, fate: str | None) -> None:
    campaign = war.campaign
    assert campaign is not None
    campaign.won = won
    campaign.fate = "The humans are driven off" if won else FATES[fate or "taken"]
    war.campaign, war.planet = None, war.planet + (1 if won else -1)
    war.past.append(campaign)
    for old in war.past[:-_RECALLED]:
        old.shifts = []
    told = f"The campaign for {campaign.target} is {'won' if won else 'lost'}. {campaign.fate}."
    tell(Kind.EVENT, f"{told} The planet meter stands at {signed(war.planet)}.", rule="planet")
    if won:
        _award(war, 3)
    for unit in list(war.units.values()):
        damage.remove_unit(war, unit)
    war.forgive(Due.MC_MOVE)
    war.screen.reserve, war.terrain, war.squad.defended, war.squad.checked = {}, 0, False, ""
    if ending := victor(war):
        tell(Kind.HEADING, "The Sapients prevail" if ending > 0 else "Humanity prevails")
    else:
        war.owe(MC, Due.CAMPAIGN, "open the next campaign")


def meter_offer(war: War, campaign: Campaign) -> Offer:
    def check(way: int, harm: str, **_: object) -> None:
        if way < 0 and not harm:
            raise Illegal("A setback harms the target for good. Say how.", "campaign")

    def shift(way: int, effect: str, harm: str, fate: str | None = None) -> None:
        campaign.meter, war.tide = campaign.meter + way, 0
        remember(campaign.shifts, Shift(campaign.meter, effect), 12)
        side = "the Sapients" if way > 0 else "the humans"
        tell(Kind.EVENT, f"The campaign swings to {side}: {signed(campaign.meter)}. {effect}", by=MC, rule="campaign")
        if way > 0:
            _award(war, 1)
        else:
            remember(campaign.harms, harm, 30)
            tell(Kind.EVENT, f"Lasting harm to {campaign.target}: {harm}", by=MC, rule="campaign")
        if abs(campaign.meter) == END:
            conclude(war, way > 0, fate)

    def fields() -> Fields:
        ways = {1: "A victory: towards the Sapients", -1: "A setback: towards the humans"}
        fate: OneOf[str] = OneOf("If this loses the campaign", labelled(FATES), optional=True, initial="taken")
        return {
            "way": OneOf("Which way?", labelled(ways)),
            "effect": prose("How does it change the wider campaign?", "The river road changes hands.", optional=False),
            "harm": Text("A setback only: lasting harm to the target", 160, True, ideas=("Homes burn.", "Crops fail.")),
            **({"fate": fate} if campaign.meter == 1 - END else {}),
        }

    return FormOffer("meter", "Move the meter", shift, fields, check=check, rule="campaign", weight=0.6)
