"""The first evening: Species and Peoples, and the order in which the rest of the set-up follows."""

from __future__ import annotations

from functools import partial
from itertools import combinations

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import OneOf, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.ten_million_ad import trust
from tablewright.games.ten_million_ad.forms import FormOffer, among, prose
from tablewright.games.ten_million_ad.state import MC, Character, Debt, People, Species, War
from tablewright.games.ten_million_ad.threats import copied
from tablewright.games.ten_million_ad.vocabulary import Due, Effect, Stage
from tablewright.games.ten_million_ad.words import ready_made

MOST_SPECIES, MOST_PEOPLES = 16, 10
_CREATION = (Due.CHARACTER, Due.TRAIT, Due.CONSENT)


def adopt_world(war: War) -> None:
    made = ready_made()
    war.species = {name: copied(one) for name, one in made.species.items()} | war.species
    war.peoples = {name: copied(one) for name, one in made.peoples.items()} | war.peoples
    war.relations = made.relations | war.relations


def world_offers(war: War, seat: Seat, role: Role) -> list[Offer]:
    def added(what: str, name: str, about: str) -> None:
        tell(Kind.EVENT, f"A new {what}: {name}. {about}".strip(), by=seat, rule="world")
        war.debts = [debt for debt in war.debts if (debt.due, debt.seat) != (Due.WORLD, seat)]

    def add_species(name: str, look: str) -> None:
        war.species[war.new_id("k")] = Species(name, look)
        added("Species", name, look)

    def add_people(name: str, homeland: str, government: str, life: str) -> None:
        war.peoples[war.new_id("n")] = People(name, homeland, government, life)
        added("People", name, "; ".join(filter(None, (homeland, government, life))))

    def species() -> dict[str, Text]:
        return {"name": Text("Its name", 40, example="Reedstriders"), "look": prose("What do they look like?")}

    def people() -> dict[str, Text]:
        asked = {"homeland": "Where do they live?", "government": "Who rules them?", "life": "How do they live?"}
        name = Text("Its name", 40, example="The Salt League")
        return {"name": name, **{key: Text(label, 160, optional=True) for key, label in asked.items()}}

    offers: list[Offer] = []
    if len(war.species) < MOST_SPECIES:
        offers.append(FormOffer("species", "Add a Species", add_species, species, role=role, rule="world"))
    if len(war.peoples) < MOST_PEOPLES:
        offers.append(FormOffer("people", "Add a People", add_people, people, role=role, rule="world"))
    return offers


def nothing_to_add(war: War, debt: Debt) -> list[Offer]:
    return [Offer("world_done", "I have nothing to add", partial(war.debts.remove, debt), role=Role.PASS)]


def chair_offers(war: War) -> list[Offer]:
    """The MC closes the talk about the world."""

    def adopt() -> None:
        adopt_world(war)
        tell(Kind.EVENT, "The ready-made Species and Peoples join the world.", by=MC)

    def go_on() -> None:
        war.forgive(Due.WORLD)
        _turn_to(war, Stage.CHARACTERS)
        for seat in war.players:
            war.owe(seat, Due.CHARACTER, "make a character")

    # Politics needs another People to speak of.
    offers: list[Offer] = (
        [Offer("go_on", "On to the characters", go_on)] if war.species and len(war.peoples) > 1 else []
    )
    if not ready_made().peoples.keys() <= war.peoples.keys():
        offers.append(Offer("ready_world", "Use the ready-made world", adopt))
    return offers


def _turn_to(war: War, stage: Stage) -> None:
    war.stage, war.speakers = stage, [pc.seat for pc in war.members]
    tell(Kind.EVENT, "The set-up is done." if stage is Stage.PLAY else f"The set-up turns to {stage}.")


def _creating(war: War, seat: Seat) -> bool:
    pc = war.characters.get(seat)
    return pc is None or pc.proposed is not None or war.owes(Due.TRAIT, seat) is not None


def advance(war: War) -> None:
    """Open whichever step of the set-up comes next. In play, let in the newcomers who are ready."""
    trust.drop_moot(war)
    if war.stage is not Stage.PLAY:
        _go_on_setting_up(war)
    if war.stage is Stage.PLAY:
        for pc in war.characters.values():
            if not pc.entered and not _creating(war, pc.seat):
                _admit(war, pc)
        find_leader(war)


def _go_on_setting_up(war: War) -> None:
    if war.stage is Stage.CHARACTERS and not any(debt.due in _CREATION for debt in war.debts):
        for pc in war.characters.values():
            pc.entered = True
        find_leader(war)
        _turn_to(war, Stage.TRUST)
    if war.stage is Stage.TRUST and not (war.owes(Due.BOND) or war.owes(Due.SIZE_UP)):
        if war.speakers:
            trust.give_floor(war, war.speakers.pop(0))
        else:
            _turn_to(war, Stage.POLITICS)
    if war.stage is Stage.POLITICS and not war.owes(Due.POLITICS):
        if war.speakers:
            war.owe(war.speakers.pop(0), Due.POLITICS, "make two statements of politics", count=2)
        else:
            _close_politics(war)
    if war.stage is Stage.RELATIONS and not war.owes(Due.RELATION):
        _turn_to(war, Stage.PLAY)
        war.owe(MC, Due.CAMPAIGN, "open the first campaign")


def _close_politics(war: War) -> None:
    for pc in war.members:
        if pc.count(Effect.TRUST):
            trust.warm_to_all(war, pc)
    _turn_to(war, Stage.RELATIONS)
    if _unrelated(war):
        war.owe(MC, Due.RELATION, "note how the other Peoples get on")


def _admit(war: War, pc: Character) -> None:
    for other in war.members:
        if not war.owes(Due.SIZE_UP, other.seat):
            war.owe(other.seat, Due.SIZE_UP, "size up a newcomer")
    if pc.lieutenant and not any(other.lieutenant for other in war.members):
        war.leader = ""
        war.forgive(Due.LEADER)
    pc.entered = True
    trust.give_floor(war, pc.seat)
    trust.drop_moot(war)


def find_leader(war: War) -> None:
    if war.leader or war.owes(Due.LEADER) or not war.members:
        return
    lieutenants = [pc for pc in war.members if pc.lieutenant]
    if len(lieutenants) == 1:
        _lead(war, lieutenants[0])
    else:
        war.owe(MC, Due.LEADER, "record who leads the squad")


def _lead(war: War, pc: Character) -> None:
    war.leader = pc.seat
    war.forgive(Due.LEADER)
    tell(Kind.EVENT, pc.ref, " leads the squad.", rule="rank")


def leader_offers(war: War, debt: Debt) -> list[Offer]:
    lieutenants = [pc for pc in war.members if pc.lieutenant]
    refusal = Illegal("The squad's leader must be one of its lieutenants.", "rank")
    question = OneOf("Whom does the squad choose?", among(lieutenants or war.members), why_not=lambda _: refusal)
    hint = "" if lieutenants else "The squad should have a lieutenant and has none. You may name anybody."
    return [Offer("leader", "Name the leader", partial(_lead, war), lambda: question, hint=hint, rule="rank")]


def _unrelated(war: War) -> dict[str, str]:
    return {
        trust.pair(one, other): f"{war.peoples[one].name} and {war.peoples[other].name}"
        for one, other in combinations(war.peoples, 2)
        if trust.pair(one, other) not in war.relations
    }


def relation_offers(war: War, debt: Debt) -> list[Offer]:
    def note(**standings: str) -> None:
        names = _unrelated(war)
        for pair, standing in standings.items():
            if standing:
                war.relations[pair] = standing
                tell(Kind.STORY, f"{names[pair]}: {standing}", by=MC, rule="politics")
        war.debts.remove(debt)
        advance(war)

    def fields() -> dict[str, Text]:
        return {pair: Text(names, 160, True, example="Wary neighbours") for pair, names in _unrelated(war).items()}

    hint = "Ask the table for a few words on each pair. No Trust changes."
    return [FormOffer("relations", "How the Peoples stand", note, fields, hint=hint, verb="Note them", rule="politics")]
