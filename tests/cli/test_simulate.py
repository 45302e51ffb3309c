import csv
import socket
from html.parser import HTMLParser

import pytest

from tablewright.registry import game_ids

SHORT = ("simulate", "change", "--games", 2, "--max-steps", 40)


def test_game_with_no_end_stops_unfinished(run):
    totals = run(*SHORT, "--bots", "rules,random", "--json").json()
    expected = {"games": 2, "steps": 80, "wins": [0, 0], "draws": 0, "unfinished": 2}
    assert {name: totals[name] for name in expected} == expected
    assert totals["seconds"] > 0
    assert "2 games, 80 steps" in run(*SHORT).out


def test_seed_decides_the_games(run, tmp_path):
    def saved(name, seed, *more):
        run(*SHORT, "--seed", seed, "--save", tmp_path / "new" / name, "--json", *more).json()
        return [path.read_bytes() for path in sorted((tmp_path / "new" / name).iterdir())]

    first = saved("a", 1, "--workers", 1)
    assert len(set(first)) == 2
    assert saved("b", 1, "--workers", 2) == first
    assert not set(saved("c", 2)) & set(first)


@pytest.mark.parametrize("bots", ["random", "rules"])
def test_saved_games_verify(run, tmp_path, bots):
    run(*SHORT, "--bots", bots, "--option", "self_set_tie=win", "--save", tmp_path)
    replayed = [run("replay", path, "--verify", "--json").json() for path in tmp_path.iterdir()]
    assert [(one["game"], one["steps"]) for one in replayed] == [("change", 40)] * 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "chess"),
        ("change --games 0", "--games"),
        ("change --seed soon", "--seed"),
        ("change --max-steps -1", "--max-steps"),
        ("change --bots random,clever", "clever"),
        ("change --option luck=1", "luck"),
        ("change --versus self_set_tie=maybe", "maybe"),
        ("change --bots search:godlike", "godlike"),
        ("change --bots nowhere.py:Bot", "nowhere.py"),
        ("change --crews lamplighters", "no crews"),
        ("change --seats 99", "99"),
        ("change --workers 0", "--workers"),
        ("drowned-earth --crews lamplighters,strangers", "strangers"),
        ("drowned-earth --scenario picnic", "picnic"),
    ],
)
def test_bad_arguments_name_their_cause_and_leave_nothing(run, tmp_path, arguments, cause):
    assert cause in run("simulate", *arguments.split(), "--save", tmp_path / "games").complaint()
    assert not list(tmp_path.iterdir())


def test_folder_that_cannot_be_made(run, tmp_path):
    (tmp_path / "file").touch()
    assert "file" in run(*SHORT, "--save", tmp_path / "file" / "games").complaint()


@pytest.mark.parametrize("game", game_ids())
def test_every_game_can_be_simulated_and_reported(run, tmp_path, game):
    more = ("--workers", 1, "--report", tmp_path / "report.html", "--json")
    totals = run("simulate", game, "--games", 1, "--max-steps", 30, *more).json()
    assert (totals["steps"], totals["crashed"]) == (30, 0)
    assert "<svg" in (tmp_path / "report.html").read_text()


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_csv_has_a_row_for_each_game_whatever_the_workers(run, tmp_path):
    for workers in (1, 3):
        run(*SHORT, "--games", 7, "--workers", workers, "--csv", tmp_path / f"{workers}.csv", "--json").json()
    rows = rows_of(tmp_path / "1.csv")
    assert [(row["game"], row["steps"]) for row in rows] == [(str(n), "40") for n in range(1, 8)]
    assert rows == rows_of(tmp_path / "3.csv")


def test_setting_compared_with_itself_changes_nothing(run):
    same = ("--option", "self_set_tie=win", "--versus", "self_set_tie=win")
    (other,) = run(*SHORT, "--games", 5, *same, "--json").json()["versus"]
    assert other["games"] == 5
    assert {(one["change"]["low"], one["change"]["high"]) for one in other["findings"]} == {(0, 0)}


def test_turns_stop_a_game(run, tmp_path):
    steps = [run("simulate", "change", "--games", 1, "--turns", n, "--json").json()["steps"] for n in (1, 4)]
    assert 0 < steps[0] < steps[1] < 1000


FIRST = """
class First:
    def choose(self, match, seat, rng):
        offer = match.offers(seat)[0]
        return offer, offer.question.sample(rng)
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bot_of_ones_own(run, tmp_path, encoding):
    (tmp_path / "mine.py").write_text(FIRST, encoding=encoding, newline="\r\n")
    totals = run(*SHORT, "--bots", f"{tmp_path}/mine.py:First", "--workers", 2, "--json").json()
    assert (totals["steps"], totals["crashed"]) == (80, 0)
    assert "Second" in run(*SHORT, "--bots", f"{tmp_path}/mine.py:Second").complaint()


FRAGILE = """
import os

class Fragile:
    moves = 0

    def choose(self, match, seat, rng):
        self.moves += 1
        if self.moves == 3 and seat == match.seats[0]:
            {}
        return match.suggest(seat, rng)
"""


def fragile(run, tmp_path, failure, *more):
    """Of four games, the bot has the first seat in the first and the third."""
    (tmp_path / "bot.py").write_text(FRAGILE.format(failure))
    result = run(*SHORT, "--games", 4, "--bots", f"{tmp_path}/bot.py:Fragile,rules", "--json", *more)
    assert "2 games crashed" in result.err
    assert (result.json()["games"], result.json()["crashed"], result.json()["unfinished"]) == (4, 2, 2)


def test_crashed_game_is_saved_and_counted_and_the_rest_go_on(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fragile(run, tmp_path, "raise KeyError('<script>')", "--report", "report.html")
    saved = sorted((tmp_path / "crashes").glob("*.json"))
    assert [path.name for path in saved] == ["change-0-0001-crash.json", "change-0-0003-crash.json"]
    assert run("replay", saved[0], "--verify", "--json").json()["steps"] >= 2
    assert "KeyError" in saved[0].with_suffix(".txt").read_text()
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed(page := (tmp_path / "report.html").read_text())
    assert "&lt;script&gt;" in page and not tags & {"script", "link", "img"}


def test_game_that_kills_its_process_is_counted_and_the_rest_go_on(run, tmp_path):
    fragile(run, tmp_path, "os._exit(1)", "--workers", 2, "--save", tmp_path / "games")


def test_unreachable_scheduler(run, monkeypatch):
    monkeypatch.setattr("tablewright.lab.workers.PATIENCE", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert address in run(*SHORT, "--scheduler", address).complaint()
