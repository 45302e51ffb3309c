import pytest


def test_games_are_listed(run):
    assert {game["id"]: game["title"] for game in run("games", "--json").json()}["change"] == "CHANGE"
    assert "CHANGE" in run("games").out


def test_help_lists_the_commands(run):
    for result in (run(), run("--help")):
        assert result.status == 0
        assert all(name in result.out for name in ("serve", "games", "odds", "simulate", "replay", "export"))


@pytest.mark.parametrize("arguments", [["dance"], ["games", "--dance"], ["games", "dance"]])
def test_unknown_word_is_named(run, arguments):
    assert "dance" in run(*arguments).complaint()
