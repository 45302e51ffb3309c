from random import Random

import pytest

import tablewright
from tablewright.web.guide import example
from tests.hosting.tables import inside

pytestmark = pytest.mark.filterwarnings("ignore:The base_url")


def test_show_me_fills_in_the_example_that_the_lesson_names():
    match = tablewright.new("knights-and-rifles", seed=1, demo=True)
    moves = [example(match, "p1", ["task"], Random(seed)) for seed in range(5)]
    assert moves == [("task", {"task": "free-form", "targets": []})] * 5
    match.play("p1", *moves[0])


def test_a_learner_activates_first_whoever_wins_the_initiative(tmp_path):
    form = {"game": "drowned-earth", "guided": "on", "ready": "on", "company": "bots"}
    with inside(tmp_path) as server:
        pages = [server.http.post("/tables", data=form, follow_redirects=True).text for _ in range(6)]
    assert [page.count('data-offer="activate"') for page in pages] == [1] * 6
