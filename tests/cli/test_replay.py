import json

import pytest

from tablewright.lab.simulation import Job
from tests.lab.single import play_game


@pytest.fixture
def path(tmp_path):
    play_game(Job("change", 3, ["rules"], 60, save=tmp_path), 0)
    return next(tmp_path.iterdir())


def events(record, kind):
    return [event for step in record["steps"] for event in step.get("events", ()) if event["type"] == kind]


def test_story_is_printed(run, path):
    out = run("replay", path).out
    assert "entered history" in out and "\nTurn 2: " in out and out.endswith("60 steps.\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_archive_saved_again_by_an_editor_verifies(run, path, encoding):
    text = json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False)
    path.write_text(text, encoding, newline="\r\n")
    assert run("replay", path, "--verify", "--json").json()["steps"] == 60


def other_die(record):
    faces = events(record, "thrown")[0]["faces"]
    faces[0] = faces[0] % 10 + 1


def logged_die(record):
    dice = next(entry["dice"] for step in record["steps"] for entry in step.get("entries", ()) if "dice" in entry)
    dice["faces"][0] = dice["faces"][0] % 10 + 1


TAMPERING = {
    "another die": other_die,
    "another die in the log": logged_die,
    "an impossible die": lambda record: events(record, "thrown")[0].update(faces=[11]),
    "a die passed off as typed": lambda record: events(record, "thrown")[0].update(typed=True),
    "an unknown offer": lambda record: events(record, "played")[0].update(offer="fly"),
    "an unknown seat": lambda record: events(record, "played")[0].update(seat="p9"),
    "an answer of another shape": lambda record: events(record, "played")[0].update(answer=[[]]),
    "a missing step": lambda record: record["steps"].pop(0),
    "a missing last step": lambda record: record["steps"].pop(),
    "an undo into the future": lambda record: record["steps"][3].update(back_to=50),
    "a step passed off as undone": lambda record: record["steps"][0].update(undone=True),
    "another ending": lambda record: record["end"]["state"].update(name="Orb"),
    "an impossible start": lambda record: record["start"]["state"].update(order=[]),
}


@pytest.mark.parametrize("tamper", TAMPERING.values(), ids=TAMPERING)
def test_tampering_is_found(run, path, tamper):
    record = json.loads(path.read_bytes())
    tamper(record)
    path.write_text(json.dumps(record))
    run("replay", path, "--verify").complaint()


def test_missing_last_pass_is_found_though_it_changed_no_state(run, tmp_path):
    for steps in range(2, 40):
        play_game(Job("change", 3, ["rules"], steps, save=tmp_path), 0)
        (path,) = tmp_path.iterdir()
        record = json.loads(path.read_bytes())
        if not record["steps"].pop().get("entries"):
            break
    path.write_text(json.dumps(record))
    run("replay", path, "--verify").complaint()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda record: record.update(tablewright=99), "format 99"),
        (lambda record: record.update(game="chess"), "chess"),
        (lambda record: record.update(novelty=1), "novelty"),
        (lambda record: record["end"]["state"].update(novelty=1), "novelty"),
        (lambda record: record["end"].update(format=99), "format 99"),
    ],
)
def test_archive_from_another_version_is_refused_by_name(run, path, change, cause):
    record = json.loads(path.read_bytes())
    change(record)
    path.write_text(json.dumps(record))
    assert cause in run("replay", path).complaint()


def test_file_that_is_no_whole_archive_is_named(run, path):
    whole = path.read_bytes()
    for content in (b"", whole[: len(whole) // 2], whole[:-1], b"{}", b"[]", b"\x89PNG", b'{"a":' * 100_000):
        path.write_bytes(content)
        assert path.name in run("replay", path).complaint()
    assert "none.json" in run("replay", path.with_name("none.json")).complaint()
    assert path.parent.name in run("replay", path.parent).complaint()


def test_control_characters_do_not_reach_the_terminal(run, path):
    path.write_bytes(path.read_bytes().replace(b" entered history", b"\\u001b[2J"))
    assert "\x1b" not in run("replay", path).out
