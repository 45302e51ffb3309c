"""The rolls that `tablewright odds` can be asked about."""

from tablewright.engine.log import total
from tablewright.engine.odds import Odds, OddsRoll
from tablewright.engine.questions import Form, Number
from tablewright.engine.refusals import Illegal
from tablewright.games.change.rolls import (
    FOUNDERS_BONUS,
    SIDES,
    contested,
    difficulty,
    double_odds,
    losing_dice,
    opposed_odds,
    segment_terms,
    self_set,
)


def _challenge(level: int, bonus: int, penalty: int) -> Odds[str]:
    result = self_set(bonus, difficulty(level) + penalty).odds().map(lambda v: "win" if v.actor_wins else "lose")
    return result.then(lambda name: double_odds(level).map(lambda double: f"{name}_{'double' if double else 'plain'}"))


def _attack(attack_bonus: int, defense_bonus: int, attack_roll: int) -> Odds[str]:
    odds = opposed_odds(attack_bonus, defense_bonus, attack_roll)
    return odds.map(lambda v: f"{'attacker' if v.actor_wins else 'defender'}_{losing_dice(v.margin)}")


def _arena(
    change: int,
    bonus: int,
    penalty: int,
    segments_for: int,
    segments_against: int,
    segments_neutral: int,
    founder: int,
    actor_roll: int,
) -> Odds[str]:
    if not segments_for + segments_against + segments_neutral:
        raise Illegal("An Arena has at least one Segment: give segments_for, segments_against or segments_neutral.")
    if founder and not segments_against:
        raise Illegal("A founder who uses the bonus is against, so segments_against cannot be 0.")
    if not contested(bool(change), segments_against):
        return Odds.certain("win")
    ours, theirs = segment_terms(bool(change), segments_for, segments_against, segments_neutral)
    odds = opposed_odds(bonus + total(ours), penalty + founder + total(theirs), actor_roll)
    return odds.map(lambda v: "win" if v.actor_wins else f"lose_{losing_dice(v.margin)}")


def _numbers(**ranges: tuple[int, str]) -> dict[str, Number]:
    return {name: Number(name, 0, most, default=0, hint=hint) for name, (most, hint) in ranges.items()}


_ROLLED = (SIDES, "The face already rolled, or 0")
ODDS = {
    "challenge": OddsRoll(
        "A self-set Challenge, and whether its Aftermath makes a Defining trait",
        Form(
            "challenge",
            {
                "level": Number("level", 1, 10, hint="1 Easy, 2 Medium, 3 Hard, 4 Impossible, and on"),
                **_numbers(bonus=(99, "Traits, Support and Arena"), penalty=(99, "Weaknesses and Support against")),
            },
            _challenge,
        ),
    ),
    "attack": OddsRoll(
        "An attack: who wins, and how many losing dice the loser takes",
        Form(
            "attack",
            _numbers(
                attack_bonus=(99, "All that is added to the attacker's die"),
                defense_bonus=(99, "All that is added to the defender's die"),
                attack_roll=_ROLLED,
            ),
            _attack,
        ),
    ),
    "arena": OddsRoll(
        "Adding or Changing Segments: a win, or how many losing dice",
        Form(
            "arena",
            _numbers(
                change=(1, "1 if any Segment is changed"),
                bonus=(99, "The actor's traits and Support"),
                penalty=(99, "The actor's weaknesses, and Support for the Arena"),
                segments_for=(99, "Segments of the actor and of those in favour"),
                segments_against=(99, "Segments of those against"),
                segments_neutral=(99, "Segments of those who take no side"),
                founder=(FOUNDERS_BONUS, "The Founder's Bonus, if used"),
                actor_roll=_ROLLED,
            ),
            _arena,
        ),
    ),
}
