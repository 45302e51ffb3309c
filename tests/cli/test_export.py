import pytest

from tests.hosting.tables import decide, join, roll_a_challenge
from tests.servers import play_suggestions


def test_exported_table_has_a_step_for_each_command(run, server, tmp_path):
    host, seats = server.demo()
    play_suggestions(seats, 12)
    out, database = tmp_path / "table.json", f"sqlite:///{server.data / 'tablewright.sqlite'}"
    assert run("export", host.table, "--out", out, "--database", database, "--json").json() == {"id": host.table}
    assert run("replay", out, "--verify", "--json").json()["steps"] == 12


def test_table_with_undo_typed_dice_and_a_late_joiner_verifies(run, server, tmp_path):
    host, seats = server.demo(seats=2)
    ann, bob = seats
    host.do("table.allow_real_dice", True)
    ann.do("table.real_dice", True)
    roll_a_challenge(seats)
    ann.do("real_dice", {"die1": 2})
    bob.do("name", "Orb")
    host.do("table.add_seat", "open")
    ann.do("table.undo")
    decide(bob, "agree")
    ann.do("real_dice", {"die1": 9})
    ann.do("table.whisper", {"to": "p2", "text": "Between us"})
    play_suggestions([join(host, "p3"), *seats], 20)
    out = tmp_path / "table.json"
    assert run("export", host.table, "--out", out, "--data", server.data).status == 0
    result = run("replay", out, "--verify")
    assert result.status == 0, result.err
    first_die = next(line for line in result.out.splitlines() if "The Challenge die:" in line)
    assert first_die.endswith("9 (real dice)")
    assert "undid" in result.out and "Between us" not in result.out
    assert not [player for player in (host, *seats) if player.token in out.read_text()]


@pytest.mark.parametrize("table", ["none", "\udcff"], ids=ascii)
def test_unknown_table_writes_nothing(run, server, tmp_path, table):
    assert "no such table" in run("export", table, "--out", tmp_path / "out", "--data", server.data).complaint()
    assert not list(tmp_path.iterdir())


def test_mistyped_data_folder_is_named_and_not_made(run, tmp_path):
    assert "typo" in run("export", "abc", "--out", tmp_path / "out", "--data", tmp_path / "typo").complaint()
    assert not list(tmp_path.iterdir())


def test_file_that_cannot_be_written(run, server, tmp_path):
    host, _ = server.demo()
    assert "gone" in run("export", host.table, "--out", tmp_path / "gone" / "out", "--data", server.data).complaint()
