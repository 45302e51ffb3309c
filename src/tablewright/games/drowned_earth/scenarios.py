"""The five scenarios. Each says only how it differs from a plain skirmish."""

from collections.abc import Iterator

from tablewright.engine.dice import draw
from tablewright.engine.log import Kind, Seat, tell
from tablewright.games.drowned_earth import damage, objectives, zones
from tablewright.games.drowned_earth.deeds import Harm
from tablewright.games.drowned_earth.objectives import score
from tablewright.games.drowned_earth.rolls import Result
from tablewright.games.drowned_earth.ruler import Ruler, marker_figure
from tablewright.games.drowned_earth.state import (
    INCH,
    SEATS,
    Battle,
    Chore,
    Model,
    Place,
    Scenario,
    Task,
    Zone,
    other,
)
from tablewright.games.drowned_earth.terrain import Figure
from tablewright.games.drowned_earth.witness import enquire, ruler_of

LAST_TURN, FIRST_ENDING = 6, 4
# Something that a new arrival must keep from: its name, where it is, and the least distance.
Berth = tuple[str, Figure, int]


def _threats(ruler: Ruler, model: Model, least: int) -> Iterator[Berth]:
    yield from ((foe.name, ruler.figure(foe), least) for foe in ruler.models if foe.seat != model.seat)
    yield from ((m.name, marker_figure(m.at), least) for m in ruler.battle.markers.values() if m.at is not None)


def _at_centre(battle: Battle) -> set[Seat]:
    ruler = ruler_of(battle)
    return {m.seat for m in ruler.models if m.wounds and not m.inert and ruler.at_marker(m, battle.markers["centre"])}


class Skirmish:
    # How many infiltrators a side may hold back, where it has a say.
    most_held_back: int | None = None
    infiltrates = False
    tests_infiltration = False

    def setting_up(self, a: Seat, b: Seat) -> list[Task]:
        return [Task(Chore.EDGE, b), Task(Chore.DEPLOY_CREW, a), Task(Chore.DEPLOY_CREW, b)]

    def crew_zone(self, battle: Battle, seat: Seat) -> Zone:
        return zones.home(battle, seat)

    def infiltration(self, battle: Battle, model: Model, result: Result) -> Zone | None:
        """Where it may go, or None if it is late."""
        return zones.own_half(battle, model.seat)

    def berths(self, ruler: Ruler, model: Model, infiltrating: bool) -> Iterator[Berth]:
        yield from ()

    async def new_turn(self, battle: Battle) -> None:
        """The last thing in the Initiative Phase."""

    def fallen(self, battle: Battle, felled: list[Model], removed: list[Model], harm: Harm) -> None:
        """Some models have just become Unconscious, or been Taken Out."""

    def end_of_turn(self, battle: Battle) -> bool:
        """Score, and say whether the game is over."""
        return False

    def final_score(self, battle: Battle, seat: Seat) -> None:
        """What a side scores as the game ends."""


class Assassinate(Skirmish):
    most_held_back, infiltrates, tests_infiltration = 2, True, True

    def setting_up(self, a: Seat, b: Seat) -> list[Task]:
        return [
            *(Task(Chore.HOLD_BACK, seat) for seat in (a, b)),
            Task(Chore.CORNER, a),
            *(Task(Chore.DEPLOY_LEADER, seat) for seat in (a, b)),
            Task(Chore.CORNER, b),
            *(Task(Chore.DEPLOY_CREW, seat) for seat in (b, a)),
            Task(Chore.INFILTRATE, b),
        ]

    def crew_zone(self, battle: Battle, seat: Seat) -> Zone:
        return zones.corner(battle, battle.sides[seat].corners[1])

    def infiltration(self, battle: Battle, model: Model, result: Result) -> Zone | None:
        if result is Result.PASS:
            return zones.corner(battle, battle.sides[model.seat].corners[1], battle.options.infiltration_zone)
        return zones.anywhere(battle) if result.nailed else self.crew_zone(battle, model.seat)

    def berths(self, ruler: Ruler, model: Model, infiltrating: bool) -> Iterator[Berth]:
        leaders = () if model.leader else [one for one in ruler.models if one.leader]
        yield from ((one.name, ruler.figure(one), 12 * INCH + 1) for one in leaders)

    def fallen(self, battle: Battle, felled: list[Model], removed: list[Model], harm: Harm) -> None:
        for model in removed:
            if model.leader:
                rival = battle.leader(other(model.seat))
                second = rival is not None and rival.place is Place.TAKEN_OUT and rival not in removed
                score(battle, other(model.seat), 6 - second, f"{model.name} Taken Out")

    def end_of_turn(self, battle: Battle) -> bool:
        slain = any(model.leader and model.place is Place.TAKEN_OUT for model in battle.models.values())
        return battle.turn >= (FIRST_ENDING if slain else LAST_TURN)

    def final_score(self, battle: Battle, seat: Seat) -> None:
        if (leader := battle.leader(other(seat))) is not None and leader.down:
            score(battle, seat, 3, f"{leader.name} is Down")
        if _at_centre(battle) == {seat}:
            score(battle, seat, 2, "the centre is theirs")


class GrudgeMatch(Skirmish):
    infiltrates = True

    def setting_up(self, a: Seat, b: Seat) -> list[Task]:
        return [Task(Chore.EDGE, a), *(Task(Chore.DEPLOY_CREW, seat) for seat in (a, b)), Task(Chore.INFILTRATE, a)]

    def fallen(self, battle: Battle, felled: list[Model], removed: list[Model], harm: Harm) -> None:
        second = any(side.grudge_done for side in battle.sides.values())
        for seat, side in battle.sides.items():
            if not side.grudge_done and any(model.id == side.target for model in removed):
                side.grudge_done, side.holder_shown = True, side.holder in harm.dealers.get(side.target, ())
                by = f" by the Holder, {battle.models[side.holder].name}" * side.holder_shown
                reason = f"their Grudge Target, {battle.models[side.target].name}, Taken Out{by}"
                score(battle, seat, (6 if side.holder_shown else 3) - second, reason, reveals=True)

    def end_of_turn(self, battle: Battle) -> bool:
        models, sides = battle.models, battle.sides
        settled = [side for side in sides.values() if side.grudge_done]
        broken = any(not (models[sides[s].holder].wounds or models[sides[other(s)].target].wounds) for s in SEATS)
        over = len(settled) == 2 or broken or any(models[side.target].leader for side in settled)
        return (over and battle.turn >= FIRST_ENDING) or (
            battle.turn >= LAST_TURN and not battle.options.endless_grudge
        )

    def final_score(self, battle: Battle, seat: Seat) -> None:
        if (holder := battle.models[battle.sides[seat].holder]).conscious:
            score(battle, seat, 2, f"their Grudge Holder, {holder.name}, is still Conscious", reveals=True)


class AttackAndDefend(Skirmish):
    infiltrates = tests_infiltration = True

    def setting_up(self, a: Seat, b: Seat) -> list[Task]:
        return [
            Task(Chore.EDGE, b),
            *(Task(Chore.MARKER, seat, marker=f"{seat}-post") for seat in (a, b)),
            *(Task(Chore.DEPLOY_CREW, seat) for seat in (b, a)),
            Task(Chore.INFILTRATE, b),
        ]

    def infiltration(self, battle: Battle, model: Model, result: Result) -> Zone | None:
        if result.level:
            return (zones.half_and_markers if result.nailed else zones.half_less_markers)(battle, model.seat)
        return None if result is Result.BLUNDER else zones.home(battle, model.seat)

    def berths(self, ruler: Ruler, model: Model, infiltrating: bool) -> Iterator[Berth]:
        return _threats(ruler, model, 6 * INCH)

    def end_of_turn(self, battle: Battle) -> bool:
        for marker in battle.markers.values() if battle.turn % 2 == 0 else ():
            if seat := marker.control:
                score(battle, seat, 3 if marker.owner == other(seat) else 1, f"{marker.name} on Turn {battle.turn}")
        able = {m.seat for m in battle.models.values() if (m.conscious and not m.inert) or m.place is Place.RESERVE}
        return battle.turn >= LAST_TURN or len(able) < 2


class Couriers(Skirmish):
    infiltrates = tests_infiltration = True

    def setting_up(self, a: Seat, b: Seat) -> list[Task]:
        return [
            *(Task(Chore.COURIER, seat) for seat in (a, b)),
            Task(Chore.EDGE, a),
            *(Task(Chore.DEPLOY_CREW, seat) for seat in (a, b)),
            Task(Chore.INFILTRATE, a),
            *(Task(Chore.DEPLOY_COURIER, seat) for seat in (b, a)),
        ]

    def infiltration(self, battle: Battle, model: Model, result: Result) -> Zone | None:
        return (zones.own_half if result.level else zones.home)(battle, model.seat)

    def end_of_turn(self, battle: Battle) -> bool:
        return battle.turn >= (FIRST_ENDING if any(prize.gone for prize in battle.markers.values()) else LAST_TURN)

    def final_score(self, battle: Battle, seat: Seat) -> None:
        if any(prize.owner != seat for prize in battle.held(seat)):
            score(battle, seat, 2, "they hold the enemy's prize")


class ScavengerHunt(Skirmish):
    infiltrates = True

    def setting_up(self, a: Seat, b: Seat) -> list[Task]:
        return [
            *(Task(Chore.MARKER, (a, b)[n % 2], marker=f"cache-{letter}") for n, letter in enumerate("abcdef")),
            *(Task(chore, seat) for seat in (a, b) for chore in (Chore.CORNER, Chore.DEPLOY_HALF)),
            *(Task(Chore.DEPLOY_CREW, seat) for seat in (a, b)),
            Task(Chore.INFILTRATE, a),
        ]

    def crew_zone(self, battle: Battle, seat: Seat) -> Zone:
        return zones.corner(battle, battle.sides[seat].corners[1])

    def infiltration(self, battle: Battle, model: Model, result: Result) -> Zone | None:
        return zones.anywhere(battle)

    def berths(self, ruler: Ruler, model: Model, infiltrating: bool) -> Iterator[Berth]:
        yield from _threats(ruler, model, 6 * INCH + 1) if infiltrating else ()

    async def new_turn(self, battle: Battle) -> None:
        for seat in sorted(SEATS, key=lambda seat: battle.sides[seat].letter):
            side, barred = battle.sides[seat], [marker.number for marker in battle.held(seat)]
            barred += [battle.sides[other(seat)].sought] * (battle.turn == 1)
            if not side.seeking and (numbers := [n for n in range(1, 7) if n not in barred]):
                side.seeking, side.sought = True, numbers[await draw(len(numbers))]
                to = None if battle.options.open_hunt else (seat,)
                words = f" seek number {side.sought}."
                tell(Kind.EVENT, battle.ref(seat), words, by=seat, to=to, rule=battle.scenario, reveals=True)

    def fallen(self, battle: Battle, felled: list[Model], removed: list[Model], harm: Harm) -> None:
        for model in felled:
            if battle.carried(model):
                score(battle, other(model.seat), 1, f"{model.name} felled while carrying")

    def end_of_turn(self, battle: Battle) -> bool:
        counts = {len(battle.held(seat)) for seat in SEATS}
        return battle.turn >= (FIRST_ENDING if len(counts) == 2 and counts & {3, 5} else LAST_TURN)

    def final_score(self, battle: Battle, seat: Seat) -> None:
        for marker in battle.held(seat):
            score(battle, seat, 1, f"they hold {marker.name}")


RULES: dict[Scenario, Skirmish] = {
    Scenario.ASSASSINATE: Assassinate(),
    Scenario.GRUDGE_MATCH: GrudgeMatch(),
    Scenario.ATTACK_AND_DEFEND: AttackAndDefend(),
    Scenario.COURIERS: Couriers(),
    Scenario.SCAVENGER_HUNT: ScavengerHunt(),
    Scenario.SKIRMISH: Skirmish(),
}


async def suffer(battle: Battle, harm: Harm) -> None:
    """Wounds land, and the scenario takes note."""
    felled, removed = await damage.land(battle, harm)
    RULES[battle.scenario].fallen(battle, felled, removed, harm)
    for model in felled:
        await objectives.drop(battle, model)


async def finish(battle: Battle) -> None:
    if battle.scenario is Scenario.ASSASSINATE:
        await enquire(battle, battle.initiative, lambda: _at_centre(battle))
    for seat in SEATS:
        RULES[battle.scenario].final_score(battle, seat)
    skirmish = battle.scenario is Scenario.SKIRMISH
    red, blue = (bool(battle.standing(seat)) if skirmish else battle.sides[seat].score for seat in SEATS)
    battle.winners = [] if red == blue else [SEATS[blue > red]]
    battle.agenda, battle.active, battle.mover = [], "", ""
    tally = "" if skirmish else f", {max(red, blue)} VP to {min(red, blue)}"
    if battle.winners:
        tell(Kind.EVENT, battle.ref(battle.winners[0]), f" win{tally}.", rule=battle.scenario)
    else:
        tell(Kind.EVENT, f"It is a draw{tally}.", rule=battle.scenario)
