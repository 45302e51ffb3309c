"""What the lab needs to search, simulate and learn this game."""

from collections.abc import Mapping, Sequence
from random import Random

from tablewright.engine.log import Seat
from tablewright.engine.offers import Move, Offer
from tablewright.engine.questions import Json
from tablewright.engine.study import Fixture, Study
from tablewright.games.knights_and_rifles import bot, scenes, whereabouts
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of, stamina
from tablewright.games.knights_and_rifles.damage.restrictions import temporary
from tablewright.games.knights_and_rifles.state import GM, Campaign, Character, Condition, Side

_MEASURES = {
    "battles": "battles",
    "party_wins": "battles won by the party",
    "players_dead": "players' characters dead",
    "others_dead": "NPCs dead",
}
_WATCHED, _FAR = 6, 60


def _fitness(state: Campaign, who: Character) -> float:
    if not who.standing:
        return 0.0
    hindered = len(temporary(who)) + (Condition.WEAKENED in who.conditions) + (Condition.STUNNED in who.conditions)
    return max(
        0.2,
        0.6
        + 0.4 * stamina(state, who) / sheet_of(state, who).values["stamina"]
        - 0.1 * hindered
        + 0.05 * who.determination,
    )


def _own(state: Campaign, seat: Seat) -> Character | None:
    return state.acting() if seat == GM else state.cast.get(seat)


def _nearness(state: Campaign, one: Character | None, other: Character) -> float:
    return 0.0 if one is None else 1 - min(_FAR, whereabouts.distance(state, one, other)) / _FAR


class CampaignStudy(Study[Campaign]):
    def fixtures(self, options: Mapping[str, Json], crews: Sequence[str]) -> Sequence[Fixture]:
        keys = [options["scenario"]] if options.get("scenario") else list(scenes.ready_scenes())
        return [
            Fixture({**each.options, "scenario": key}, scenario=str(key))
            for each in super().fixtures(options, crews)
            for key in keys
        ]

    def measures(self, state: Campaign) -> Mapping[str, float]:
        return {label: state.tally.get(key, 0) for key, label in _MEASURES.items()}

    def standing(self, state: Campaign, seat: Seat) -> Mapping[str, float]:
        if state.battle is None and not state.tally.get("battles"):
            return {}
        own = Side.FOES if seat == GM else Side.PARTY
        cast = [each for each in state.cast.values() if each.side is not Side.BYSTANDERS and not each.secret]
        foes = [each for each in cast if each.side is not own and each.standing]
        closeness = [
            max((_nearness(state, each, foe) for foe in foes), default=1)
            for each in cast
            if each.side is own and each.standing
        ]
        return {
            "keeping your side standing": sum(_fitness(state, each) for each in cast if each.side is own),
            "wearing the enemy down": -sum(_fitness(state, each) for each in foes),
            "closing in": 0.1 * sum(closeness),
        }

    def ideas(self, state: Campaign, seat: Seat, offers: Sequence[Offer], rng: Random) -> Sequence[Move]:
        by_id, who = {offer.id: offer for offer in offers}, state.acting()
        if "determination" in by_id:
            return [Move("determination"), Move("pass")]
        if who is None or who.player != seat:
            return []
        others = [
            offer
            for offer in offers
            if offer.id.partition(":")[0] in ("move", "step", "draw", "reload", "stand", "end_turn")
        ]
        return [
            *(move for _, move in bot.best_attacks(state, who, by_id)[:4]),
            *(Move(each.id, each.question.sample(rng)) for each in others),
        ]

    def settled(self, start: Campaign, state: Campaign) -> bool:
        before, now = start.battle, state.battle
        return before is None or now is None or (now.turn, now.queue) != (before.turn, before.queue)

    def observe(self, state: Campaign, seat: Seat) -> Sequence[float]:
        who, go = _own(state, seat), state.battle.go if state.battle is not None else None
        numbers = [
            float(each)
            for each in (go is not None, go is not None and go.moved, go is not None and go.acted, seat == GM)
        ]
        numbers += [float(who is not None and each in who.conditions) for each in Condition]
        nearest = sorted(whereabouts.present(state, seat), key=lambda each: -_nearness(state, who, each))[:_WATCHED]
        for each in nearest:
            values = sheet_of(state, each).values
            numbers += [
                1.0 if each.side is Side.PARTY else -1.0,
                min(1, _fitness(state, each)),
                _nearness(state, who, each),
            ]
            numbers += [max(-1, min(1, values[name] / 40)) for name in ("parry", "defense", "armor")]
        return numbers + [0.0] * 6 * (_WATCHED - len(nearest))

    def describe(self, state: Campaign, seat: Seat, move: Move) -> Sequence[float]:
        answer, who = move.answer if isinstance(move.answer, dict) else {}, _own(state, seat)
        target, to, board = state.cast.get(answer.get("target", "")), answer.get("to"), state.map
        arm = sheet_of(state, who).arms.get(move.offer.partition(":")[2]) if who is not None else None
        value = (
            min(1, bot.worth(state, who, arm, target))
            if who is not None and arm is not None and target is not None
            else 0
        )
        place = [to[0] / board.width, to[1] / board.height] if to and board is not None else [-1, -1]
        return [value, _nearness(state, who, target) if target is not None else 0, *place]
