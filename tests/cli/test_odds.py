import os
import subprocess
import sys

import pytest

SAMPLES = {
    "challenge level=2 bonus=3 penalty=1": "win_plain=9/20 win_double=1/20 lose_plain=9/20 lose_double=1/20",
    "attack attack_bonus=5 defense_bonus=4": (
        "attacker_0=1/10 attacker_1=6/25 attacker_2=9/50 attacker_3=3/100 "
        "defender_0=17/100 defender_1=9/50 defender_2=1/10"
    ),
    "arena change=1 bonus=1 penalty=1 segments_for=1 segments_against=3": (
        "win=3/50 lose_0=9/100 lose_1=21/100 lose_2=9/25 lose_3=1/4 lose_4=3/100"
    ),
    "arena segments_for=1 penalty=99": "win=1/1",
    "challenge level=1": "win_plain=7/10 lose_plain=3/10",
}


@pytest.mark.parametrize(("question", "outcomes"), SAMPLES.items())
def test_exact_odds(run, question, outcomes):
    expected = dict(pair.split("=") for pair in outcomes.split())
    assert run("odds", "change", *question.split(), "--json").json() == {"outcomes": expected}


def test_people_get_bars(run):
    lose, win = run("odds", "change", "challenge", "level=1").out.splitlines()
    assert "30.0%" in lose and "70.0%" in win
    assert 0 < lose.count("█") < win.count("█")


def test_output_that_cannot_hold_bars_still_gets_the_figures():
    command = [sys.executable, "-m", "tablewright", "odds", "change", "challenge", "level=1"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"") and b"70.0%" in done.stdout


def test_rolls_are_listed_with_their_parameters(run):
    listing = run("odds", "change").out
    assert all(word in listing for word in ("challenge", "attack", "arena", "segments_for"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess attack", "chess"),
        ("change duel", "duel"),
        ("change", "roll"),
        ("change challenge", "level"),
        *((f"change challenge level={value}", "level") for value in ("0", "11", "two", "1.5", "", "9" * 5000)),
        ("change challenge level", "key=value"),
        ("change challenge level=1 level=2", "twice"),
        ("change challenge level=1 luck=2", "luck"),
        ("change attack attack_bonus=-1", "attack_bonus"),
        ("change arena", "Segment"),
        ("change arena segments_for=1 founder=1", "founder"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_question_names_its_cause(run, arguments, cause):
    assert cause in run("odds", *arguments.split(), "--json").complaint()
