"""The `rules` bot, for a player's seat or the MC's: rules of thumb, and stock lines for the story."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tablewright.engine.log import Seat
from tablewright.engine.offers import Move, Offer, Role, random_move
from tablewright.engine.questions import Form, OneOf, SomeOf
from tablewright.games.ten_million_ad import assault, damage, healing, threats, trust
from tablewright.games.ten_million_ad.state import MC, Character, War
from tablewright.games.ten_million_ad.vocabulary import Deed, Due, Line, Range, Stage
from tablewright.games.ten_million_ad.words import moves, ready_made

# What is taken as soon as it is offered, the most pressing first.
_FIRST = (
    "spend_ep",
    "keep_roll",
    "roll",
    "notice",
    "agree",
    "mark",
    "mark_unit",
    "treat",
    "heal",
    "pick",
    "answer",
    "judge",
    "ready_character",
    "character",
    "trait",
    "leader",
    "lore",
    "bond",
    "size_up",
    "politics",
    "relations",
    "disclose",
    "favour_yes",
    "reload_yes",
    "world_done",
    "go_on",
    "ready_world",
    "ready_campaign",
)
_SWING = 2


class _Bot:
    def __init__(self, war: War, seat: Seat, offers: Sequence[Offer], rng: Random) -> None:
        self.war, self.seat, self.rng = war, seat, rng
        self.offers = {offer.id: offer for offer in offers if offer.plays}

    def line(self, kind: str) -> str:
        return self.rng.choice(ready_made().lines[kind])

    def move(self, offer: str, **chosen: Any) -> Move:
        """Fields that are not chosen keep their usual answer, or get a random one if they need it."""
        question = self.offers[offer].question
        if not isinstance(question, Form):
            return Move(offer, question.sample(self.rng))
        answer = {}
        for key, field in question.fields.items():
            usual = field.initial if isinstance(field, OneOf) else None
            if key in chosen:
                answer[key] = chosen[key]
            elif usual is not None or field.required:
                answer[key] = field.sample(self.rng) if usual is None else usual
        return Move(offer, answer)

    def settle(self, offer: str) -> Move:
        war, question = self.war, self.offers[offer].question
        if offer in ("mark", "mark_unit", "treat") and isinstance(question, SomeOf):
            ids = [option.id for option in question.options]
            if offer == "treat":
                ids.sort(key=lambda key: key not in (Line.UNCONSCIOUS, Line.BLEEDING))
            return Move(offer, ids[: question.least])
        if offer == "heal" and isinstance(question, OneOf):
            worst = sorted(question.options, key=lambda option: list(Line).index(option.value))
            return Move(offer, worst[-1].id if worst else None)
        if offer == "pick":
            return self.pick()
        if offer == "answer" and (debt := war.owes(Due.ANSWER, self.seat)):
            text = moves()[Deed(debt.detail)]
            stems = [label.rstrip("?") for label in text.picks.values()]
            replies = [next(r for s, r in zip(stems, text.replies, strict=True) if q.startswith(s)) for q in debt.items]
            return self.move(offer, **{f"answer{number}": reply for number, reply in enumerate(replies, 1)})
        if offer == "trait":
            return self.move(offer, name=self.line("traits"), effect=f"die:{self.rng.choice(list(Deed))}")
        if offer == "politics":
            return Move(offer, question.sample(self.rng))
        if offer == "relations" and isinstance(question, Form):
            return Move(offer, {key: self.line("relations") for key in question.fields})
        if offer == "disclose":
            return self.move(offer, words=self.line("secrets"))
        return self.move(offer, name=self.rng.choice(ready_made().names), time="An hour's work", parts="Salvage nearby")

    def pick(self) -> Move:
        debt = self.war.owes(Due.PICK, self.seat)
        assert debt is not None and debt.attempt is not None
        if debt.attempt.deed is Deed.ASSAULT:
            hurt = any(len(pc.marked) > 2 for pc in self.war.members)
            liked = ["keep"] * self.war.force.defended + (["hold_back", "harder"] if hurt else ["harder", "seize"])
            return self.move("pick", picks=liked[: debt.count])
        return self.move("pick", picks=[0]) if debt.attempt.deed is Deed.REPAIR else self.move("pick")

    def play(self, pc: Character) -> Move | None:
        war, offers, rng = self.war, self.offers, self.rng
        for offer in offers:
            if offer.startswith("stay_out:"):
                other = offer.partition(":")[2]
                willing = trust.rating(pc, other) >= 0 or pc.seat in war.attempts[other].partners
                words = rng.choice(moves()[Deed.HELP].examples)
                return self.move(f"help:{other}", words=words) if willing else Move(offer)
        if "give_up" in offers:
            medics = [other for other in war.members if other.able]
            hopeless = pc.lost or not medics or (not pc.alive and not any(other.kits for other in medics))
            return Move("give_up") if hopeless else None
        if "alter" in offers:
            return self.move("alter", change=self.line("changes"))
        for patient in healing.patients(war) if "kit" in offers else ():
            if not patient.able or len(patient.marked) > 2:
                care = "revive" if not patient.alive else "two" if len(patient.marked) in (2, 3) else "one"
                return self.move("kit", patient=patient.seat, care=care)
        if "reload" in offers:
            return Move("reload")
        if "refresh" in offers and self.quiet() and sum(len(other.marked) for other in war.members) > 2:
            return self.move("refresh", company=[o.seat for o in war.members if o is not pc and o.alive])
        if "trust" in offers and rng.random() < 0.08:
            return self.move("trust", feeling=rng.choice(["understand", "loyal", "baffled"]))
        return self.deed(pc)

    def quiet(self) -> bool:
        return all(unit.routed for unit in self.war.enemies)

    def deed(self, pc: Character) -> Move | None:
        war, rng, chosen = self.war, self.rng, dict[str, Any]()
        open_deeds = [(deed, text.stat) for deed, text in moves().items() if deed in self.offers and text.stat]
        weights: dict[Deed, int] = {
            deed: max(1, pc.stat(stat) + 1) for deed, stat in open_deeds if deed is not Deed.ASSAULT
        }
        for enemy in war.enemies if Deed.ASSAULT in self.offers and len(pc.marked) < 4 else ():
            weapon = assault.best_weapon(war, pc, enemy)
            if not enemy.routed and not damage.silenced(war.force, damage.wielded(pc, weapon), enemy.distance):
                weights[Deed.ASSAULT], chosen = 9, {"target": enemy.id, "weapon": weapon}
        if not weights:
            return None
        deed = rng.choices(list(weights), list(weights.values()))[0]
        chosen |= {"words": rng.choice(moves()[deed].examples), "survey": True, "study": True, "hold": pc.hold}
        chosen |= {
            "ask": rng.random() < 0.25,
            "stuff": "gear" if pc.kits else "kit",
            "item": "Blasting resin" * bool(pc.kits),
        }
        return self.move(deed.value, **chosen)

    def hard_move(self) -> Move:
        war, offers, rng = self.war, self.offers, self.rng
        ready = [u for u in war.enemies if not damage.silenced(u, u.weapon, u.distance)]
        if "attack" in offers and ready and rng.random() < 0.35:
            return self.move("attack", unit=rng.choice(ready).id, words=self.line("attacks"))
        for unit in war.enemies if "redeploy" in offers else ():
            if unit.distance is Range.FAR and not unit.routed and unit.hold >= threats.hold_needed(war, unit):
                return self.move("redeploy", unit=unit.id, distance=Range.CLOSE.value, words=self.line("movement"))
        if "hold" in offers and len(war.enemies) < 2 and len(war.units) < threats.MOST_UNITS:
            for unit in war.screen.reserve.values():
                offer = "redeploy" if unit.hold >= threats.hold_needed(war, unit) else "hold"
                return self.move(offer, unit=unit.id, distance=Range.CLOSE.value, words=self.line("movement"))
        if "plan" in offers and not war.screen.plans and rng.random() < 0.25:
            return self.move("plan", move="off_screen", secret=self.line("plans"), words=self.line("omens"))
        kind = rng.choice(["reveal", "limit", "demand", "expose"])
        return self.move("narrate", move=kind, words=self.line(kind))

    def run_the_game(self) -> Move | None:
        war, offers = self.war, self.offers
        if (debt := war.owes(Due.STRAIN)) is not None:
            fighting = war.characters[debt.about].present and not self.quiet()
            return Move("strain_yes" if fighting and self.rng.random() < 0.5 else "strain_no")
        if "pause_yes" in offers:
            return Move("pause_yes" if self.quiet() else "pause_no")
        if "unsafe" in offers:
            return Move("safe" if "safe" in offers and self.quiet() else "unsafe")
        if "end_refreshment" in offers:
            return self.move("end_refreshment", words=self.line("scenes"))
        if war.owes(Due.MC_MOVE):
            return self.hard_move()
        if "meter" not in offers:
            return None
        if abs(war.tide) >= _SWING:
            way = 1 if war.tide > 0 else -1
            effect = self.line("victories" if way > 0 else "setbacks")
            return self.move("meter", way=way, effect=effect, harm=self.line("harms") * (way < 0))
        if "changed" in offers and self.rng.random() < 0.5:
            return Move("changed")
        if "unveil" in offers:
            return self.move("unveil")
        if war.enemies and self.quiet():
            return self.move("end_battle")
        if "pause" in offers and self.quiet() and self.rng.random() < 0.7:
            return Move("pause")
        if not war.enemies and "deal" in offers and self.rng.random() < 0.5:
            return self.move(
                "deal", card=self.rng.choice([n for n, u in enumerate(ready_made().threats) if not u.ally])
            )
        if self.rng.random() < 0.5:
            return self.move("end_scene", words=self.line("scenes"))
        return self.move("narrate", words=self.line("reveal"))


def advise(war: War, seat: Seat, offers: Sequence[Offer], rng: Random) -> Move:
    bot = _Bot(war, seat, offers, rng)
    if (first := next((offer for offer in _FIRST if offer in bot.offers), None)) is not None:
        return bot.settle(first)
    move = None
    if "call_off" in bot.offers:
        move = Move("call_off")
    elif war.stage is Stage.PLAY:
        move = bot.run_the_game() if seat == MC else bot.play(war.characters[seat])
    passes = [Move(offer.id) for offer in bot.offers.values() if offer.role is Role.PASS]
    return move or (passes[0] if passes else random_move(list(bot.offers.values()), rng))
