"""The three rolls of `tablewright odds`, against their samples and against counting every throw."""

import json
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tablewright.cli import main
from tablewright.engine.refusals import Illegal
from tests.games.knights_and_rifles.situations import GAME

THROWS = list(product(range(1, 7), repeat=2))
SAMPLES = {
    "task rank=2 modifier=1 target=9": "failure 5/18 qualified 5/12 decisive_1 1/18 decisive_2 1/18 decisive_3 1/18"
    " decisive_4 1/18 decisive_5 1/18 decisive_6 1/36",
    "task rank=0 modifier=20 target=5": "failure 1/1",
    "persuade wits=1 impression=2 caution=8 resolve=8": "no_opening 5/12 refused 5/54 qualified_1 25/216"
    " qualified_2 19/648 qualified_3 11/324 qualified_4 1/27 qualified_5 25/648 qualified_6 25/648 qualified_7 25/1296"
    " decisive_2 5/324 decisive_3 1/54 decisive_4 7/324 decisive_5 2/81 decisive_6 1/36 decisive_7 5/216"
    " decisive_8 5/324 decisive_9 1/81 decisive_10 1/108 decisive_11 1/162 decisive_12 1/324 decisive_13 1/1296",
    "attack precision=4 defense=8 impact=12 armor=9 damage=6 serious_wound=6 distance=20 overskill=1": "miss 5/12"
    " serious_6 5/216 serious_7 41/648 serious_8 55/648 serious_9 55/648 critical_10 13/162 critical_11 47/648"
    " critical_12 5/81 critical_13 61/1296 critical_14 41/1296 critical_15 25/1296 critical_16 13/1296"
    " critical_17 5/1296 critical_18 1/1296",
}


@pytest.mark.parametrize("words", SAMPLES)
def test_samples_from_the_command_line(words, capsys):
    with suppress(SystemExit):
        main(["odds", "knights-and-rifles", *words.split(), "--json"])
    expected = SAMPLES[words].split()
    assert json.loads(capsys.readouterr().out) == {"outcomes": dict(zip(expected[::2], expected[1::2], strict=True))}


def effects(bonus, target, overskill=0, perfect=0, upgrade=0):
    """Throws by their effect die: None for a failure, 0 for a qualified success."""

    def read(a, b):
        if a + b + bonus < target:
            return None
        decisive = 6 in (a, b) or perfect or upgrade or (overskill and a + b + bonus >= target + 6)
        return (max if perfect else min)(a, b) if decisive else 0

    return Counter(read(*throw) for throw in THROWS).items()


def agrees(roll, given, ways):
    odds = GAME.odds()[roll].form.parse(given).chances
    assert {key: chance for key, chance in odds.items() if chance} == {
        key: Fraction(count, ways.total()) for key, count in ways.items()
    }, given


def drawn(rng, flags, **ranges):
    return {name: rng.randint(*span) for name, span in (ranges | dict.fromkeys(flags.split(), (0, 1))).items()}


def test_any_task():
    rng, flags = Random(1), "overskill perfect limit_effect mitigation upgrade downgrade"
    for _ in range(300):
        it = drawn(rng, flags, rank=(0, 5), target=(2, 17), modifier=(-6, 6))
        bonus, ways = it["rank"] + it["modifier"], Counter()
        overskill = it["overskill"] and not it["mitigation"]
        for e, count in effects(bonus, it["target"], overskill, it["perfect"], it["upgrade"]):
            if e is None or not it["rank"]:
                ways["failure"] += count
            elif not e or it["downgrade"]:
                ways["qualified"] += count
            else:
                ways[f"decisive_{min(e, max(1, bonus)) if it['limit_effect'] else e}"] += count
        agrees("task", it, ways)


def test_any_persuasion():
    rng, spans = Random(2), {"assess_modifier": (-3, 3), "persuade_modifier": (-4, 4), "penalty": (0, 5)}
    for _ in range(60):
        it, ways = (
            drawn(rng, "overskill", wits=(1, 4), impression=(0, 7), caution=(5, 12), resolve=(7, 12), **spans),
            Counter(),
        )
        for first, count in effects(it["wits"] + it["assess_modifier"], it["caution"], it["overskill"]):
            bonus = it["impression"] + it["persuade_modifier"] + (first or 0)
            for e, more in effects(bonus, it["resolve"] + it["penalty"], it["overskill"]):
                minutes = it["wits"] + (first or 0) + (e or 0)
                grade = "refused" if e is None else f"{'decisive' if e else 'qualified'}_{minutes}"
                ways["no_opening" if first is None else grade] += count * more
        agrees("persuade", it, ways)


def test_any_attack():
    rng, steps = Random(3), (3, 5, 10, 30, 50, 100, 300, 500, 1000, 3000, 5000, 10000)
    spans = {"precision": (1, 12), "defense": (6, 12), "impact": (0, 20), "armor": (7, 22), "damage": (1, 12)}
    spans |= {"serious_wound": (4, 16), "attack_modifier": (-3, 3), "hit_modifier": (-3, 3)}
    for _ in range(120):
        it, ways = drawn(rng, "overskill perfect hit_locations overkill", **spans), Counter()
        it["distance"] = rng.choice([0, 29_999, *steps, *(step - 1 for step in steps[:6])])
        far, serious = sum(step <= it["distance"] for step in steps), it["serious_wound"]
        attack = effects(it["precision"] + it["attack_modifier"], it["defense"] + far, it["overskill"], it["perfect"])
        for (first, count), place in product(attack, (0, 0, 0, 0, 2, 4)):
            bonus = it["impact"] + it["hit_modifier"] + (first or 0)
            for e, more in effects(bonus, it["armor"] + far // 2, it["overskill"]):
                harm = it["damage"] + (first or 0) + (e or 0) + place * it["hit_locations"]
                named = {
                    "miss": first is None,
                    "stopped": e is None,
                    f"overkill_{harm}": it["overkill"] and harm >= serious + 10,
                    "negligible": it["overkill"] and harm <= serious - 6,
                    f"critical_{harm}": harm >= serious + 4,
                    f"serious_{harm}": harm >= serious,
                    f"light_{harm}": True,
                }
                ways[next(name for name, fits in named.items() if fits)] += count * more
        agrees("attack", it, ways)


@pytest.mark.parametrize("given", [{"target": 7}, {"rank": -1, "target": 7}, {"rank": 1, "target": 7, "perfect": 2}])
def test_bad_parameters_are_refused(given):
    with pytest.raises(Illegal):
        GAME.odds()["task"].form.parse(given)
