import pytest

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

    first = saved("a", 1)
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
    ],
)
def test_bad_arguments_name_their_cause_and_leave_nothing(run, tmp_path, arguments, cause):
    assert cause in run("simulate", *arguments.split(), "--save", tmp_path / "games").complaint()
    assert not list(tmp_path.iterdir())


def test_folder_that_cannot_be_made(run, tmp_path):
    (tmp_path / "file").touch()
    assert "file" in run(*SHORT, "--save", tmp_path / "file" / "games").complaint()
