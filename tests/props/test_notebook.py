import pytest

from tablewright import Illegal
from tablewright.engine.match import Match
from tablewright.lab.conformance import CHECKS
from tests.props.salon import Salon


def notes(match, seat):
    return match.seen_by(seat).get("notebook", {}).get("notes", [])


def with_secret_map():
    match = Match.begin(Salon())
    step = match.play("gm", "notebook.add_secret", {"sort": "map", "title": "The vault", "text": "Two doors."})
    assert [entry.to for entry in step.entries] == [("gm",)]
    return match, notes(match, "gm")[0]["id"]


@pytest.mark.parametrize("check", CHECKS)
def test_a_game_with_a_notebook_conforms(check):
    CHECKS[check](Salon(), 1)


def test_a_secret_is_its_authors_alone_until_revealed():
    match, vault = with_secret_map()
    match.play("gm", f"notebook.label:{vault}", {"label": "Trap", "at": [5, 5]})
    assert notes(match, "guest") == notes(match, None) == []
    assert [offer.id for offer in match.offers("guest")] == ["notebook.add", "notebook.add_secret"]
    step = match.play("gm", "notebook.reveal", vault)
    assert [entry.text() for entry in step.entries] == ["Revealed: The vault. Two doors. Trap"]
    assert step.exposes == "secret"
    assert notes(match, "guest")[0]["marks"] == [{"points": [[5, 5]], "label": "Trap"}]


def test_anybody_works_on_what_is_public_but_only_its_author_removes_it():
    match, vault = with_secret_map()
    match.play("gm", "notebook.reveal", vault)
    match.play("guest", "notebook.edit", {"note": vault, "title": "The crypt"})
    for ink in ("red", "blue"):
        match.play("guest", f"notebook.draw:{vault}", {"ink": ink, "points": [[0, 0], [9, 9]]})
    match.play("gm", f"notebook.rub_out:{vault}", 0)
    (note,) = notes(match, None)
    assert (note["title"], [mark["ink"] for mark in note["marks"]]) == ("The crypt", ["blue"])
    with pytest.raises(Illegal):
        match.play("guest", "notebook.remove", vault)
    match.play("gm", "notebook.remove", vault)
    assert notes(match, None) == []


def test_a_seat_past_its_limit_is_refused_and_others_are_not():
    match = Match.begin(Salon())
    for _ in range(80):
        match.play("gm", "notebook.add_secret", {"sort": "note", "title": "Again"})
    assert len({note["id"] for note in notes(match, "gm")}) == 80
    with pytest.raises(Illegal, match="80"):
        match.play("gm", "notebook.add", {"sort": "note", "title": "More"})
    match.play("guest", "notebook.add", {"sort": "person", "title": "The ferryman"})
