"""The tutorial's game, installed beside Tablewright, gets everything that the others have."""

import json
import subprocess
import sys
from pathlib import Path

from tests.hosting.tables import browser
from tests.servers import Server, play_suggestions

EXAMPLE = Path(__file__).parents[1] / "examples" / "lantern-run"
CONFORM = """
from tablewright.lab.conformance import CHECKS
from tablewright.registry import find_game
for check in CHECKS.values():
    check(find_game("lantern-run"), 1)
print(len(CHECKS))
"""


def python(*arguments):
    return subprocess.check_output([sys.executable, *arguments], text=True)


def test_a_game_in_another_package(tmp_path, monkeypatch):
    site = tmp_path / "site"
    python(
        "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", site, EXAMPLE
    )
    monkeypatch.setenv("PYTHONPATH", str(site))
    assert int(python("-c", CONFORM)) > 5
    # Three d10s differ in 10 × 9 × 8 ways of 1,000.
    odds = json.loads(python("-m", "tablewright", "odds", "lantern-run", "dash", "dice=3", "--json"))
    assert odds == {"outcomes": {"lit": "18/25", "out": "7/25"}}
    played = json.loads(python("-m", "tablewright", "simulate", "lantern-run", "--bots", "rules,random", "--json"))
    assert sum(played["wins"]) == 10
    server = Server(tmp_path / "data")
    try:
        _, seats = server.demo(game="lantern-run")
        play_suggestions(seats, 7)
        before = seats[0].look()["view"]
        server.kill()
        server.start()
        assert seats[0].look()["view"] == before
        with browser(server) as laptop:
            for path, words in (("/", "Lantern Run"), ("/odds/lantern-run", "50.4%"), (seats[0].url, "Amber")):
                assert words in laptop.get(path).text
    finally:
        server.stop()
