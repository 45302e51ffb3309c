"""The odds of the Challenge as it stands, or as it would with one more commitment."""

from __future__ import annotations

from copy import copy
from fractions import Fraction

from tablewright.engine.log import Seat, Term, counted, working
from tablewright.engine.odds import Chance, Forecast, Odds, percent
from tablewright.games.change import rolls
from tablewright.games.change.commitments import Commitment, side_name, side_of, uses_of
from tablewright.games.change.hits import describe_chaos, describe_hit
from tablewright.games.change.state import ROWS, Contest, Group, Rank, Trait, Undertaking, Use, World


def verdict_odds(world: World, contest: Contest, ours: int, theirs: int) -> Odds[rolls.Verdict]:
    if contest.level:
        return rolls.self_set(ours, theirs, world.options.self_set_tie == "win").odds()
    return rolls.opposed_odds(ours, theirs, contest.sides[0].die)


def forecast(world: World, contest: Contest, seat: Seat, chosen: Commitment | None = None) -> Forecast:
    """Told from the side that `seat` leads, or else from the actor's."""
    added = uses_of(world, contest, seat, chosen) if chosen is not None else []
    uses = [side.uses + [use for at, use in added if at == index] for index, side in enumerate(contest.sides)]
    odds = verdict_odds(world, contest, *(sum(use.value for use in side) for side in uses))
    own = side_of(contest, seat)
    wins = odds.chance(lambda verdict: verdict.actor_wins != bool(own))
    group = world.groups[contest.actor if own is None else seat]
    chances = _self_set(contest, wins) if contest.level else _opposed(contest, odds, bool(own))
    return Forecast(
        f"{percent(wins)} to win" if own is not None else f"{percent(wins)} for {group.name}",
        [chance for chance in chances if chance.chance],
        [_sum(world, contest, index, side) for index, side in enumerate(uses)]
        + ["A win also earns one winning die."] * (not contest.level),
        f"What each Aftermath die would do to {group.name}",
        _rows(world, contest, group, {use.id for _, use in added}),
    )


def _sum(world: World, contest: Contest, index: int, uses: list[Use]) -> str:
    die = contest.sides[index].die
    terms = [Term(die, "rolled")] * bool(die) + [Term(use.value, use.name) for use in uses]
    to_roll = not die and not (contest.level and index)
    shown = (f"d10 + {working(terms)}" if terms else "d10") if to_roll else working(terms)
    return f"{side_name(world, contest, index)}: {shown}"


def _self_set(contest: Contest, wins: Fraction) -> list[Chance]:
    if contest.kind is Undertaking.PURGE:
        return [Chance("Purged, then Chaos", wins, "good"), Chance("It stays, and Chaos", 1 - wins, "bad")]
    double = rolls.double_odds(contest.level).chance(bool)
    return [
        Chance("Win, and a new ++ trait", wins * double, "good"),
        Chance(f"Win: {counted(contest.level, 'winning die', 'winning dice')}", wins * (1 - double), "good"),
        Chance(f"Lose: {counted(contest.level, 'losing die', 'losing dice')}", (1 - wins) * (1 - double), "bad"),
        Chance("Lose, and a new −− trait", (1 - wins) * double, "bad"),
    ]


def _opposed(contest: Contest, odds: Odds[rolls.Verdict], defending: bool) -> list[Chance]:
    def result(verdict: rolls.Verdict) -> tuple[bool, int]:
        won = verdict.actor_wins != defending
        return won, 0 if won and contest.kind is Undertaking.PROPOSAL else rolls.losing_dice(verdict.margin)

    ranked = sorted(odds.map(result).chances.items(), key=lambda item: -item[0][1] if item[0][0] else item[0][1] + 1)
    return [
        Chance(
            (f"Win, dealing {dice}" if count else "Win") if won else (f"Lose, taking {dice}" if count else "Lose"),
            chance,
            "good" if won else "bad",
        )
        for (won, count), chance in ranked
        for dice in [counted(count, "losing die", "losing dice")]
    ]


def _rows(world: World, contest: Contest, group: Group, ticked: set[str]) -> list[list[str]]:
    def after_use(trait: Trait | None) -> Trait | None:
        if trait is not None and trait.id in ticked:
            trait = copy(trait)
            trait.rank = trait.rank.up if trait.rank is Rank.POOR else trait.rank.down
        return trait

    def hits(target: Group, winning: bool) -> list[str]:
        cells = zip(map(after_use, target.regular), target.peripheral, strict=True)
        return [describe_hit(world.options, regular, peripheral, winning) for regular, peripheral in cells]

    columns = {"If winning": hits(group, True), "If losing": hits(group, False)}
    if contest.kind is Undertaking.ATTACK:
        rival = next(world.groups[side.seat] for side in contest.sides if side.seat != group.seat)
        columns[f"Dealt to {rival.name}"] = hits(rival, False)
    elif contest.kind is Undertaking.PURGE:
        chaos = {"Chaos, Regular": hits(group, False), "Chaos, Peripheral": list(map(describe_chaos, group.peripheral))}
        columns = columns | chaos if world.options.purge_aftermath == "on" else chaos
    return [["Die", *columns], *([str(row + 1), *(column[row] for column in columns.values())] for row in range(ROWS))]
