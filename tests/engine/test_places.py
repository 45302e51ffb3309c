from random import Random

import pytest
from jsonschema import Draft202012Validator

from tablewright.engine.places import Path, Point
from tablewright.engine.refusals import Illegal

BOUNDS = ((0, 9), (-5, 5))


def dry(place):
    if place == (4, 4):
        raise Illegal("That is the lake.", "water")


POINT = Point("Where?", BOUNDS, lambda: [("Home", (0, 0)), ("Hill", (9, 5))], dry)
PATH = Path("Which way?", BOUNDS, lambda: [("East", [(0, 0), (9, 0)])], 2, lambda path: dry(path[-1]))


@pytest.mark.parametrize("question", [POINT, PATH])
def test_samples_and_examples_are_legal_and_fit_the_schema(question):
    schema = question.schema()
    Draft202012Validator.check_schema(schema)
    for answer in [question.sample(Random(1)), *schema["examples"]]:
        Draft202012Validator(schema).validate(answer)
        question.parse(answer)


def test_a_place_need_not_be_a_sensible_one():
    assert POINT.parse([3, -5]) == (3, -5)
    assert PATH.parse([[4, 4], [9, 5]]) == [(4, 4), (9, 5)]


@pytest.mark.parametrize(
    ("question", "answer", "message"),
    [
        (POINT, None, "pick a place"),
        (POINT, [1], "2 whole numbers"),
        (POINT, [1, 2, 3], "2 whole numbers"),
        (POINT, [1, 0.5], "2 whole numbers"),
        (POINT, [True, 0], "2 whole numbers"),
        (POINT, [10, 0], "off the map"),
        (POINT, [0, -6], "off the map"),
        (PATH, [], "1 to 2 places"),
        (PATH, [[0, 0]] * 3, "1 to 2 places"),
        (PATH, [0, 0], "2 whole numbers"),
        (PATH, [[0, 0], [0, 6]], "off the map"),
    ],
)
def test_parsing_and_the_schema_refuse_the_same_places(question, answer, message):
    with pytest.raises(Illegal, match=message):
        question.parse(answer)
    assert not Draft202012Validator(question.schema()).is_valid(answer)


@pytest.mark.parametrize(("question", "answer"), [(POINT, [4, 4]), (PATH, [[0, 0], [4, 4]])])
def test_the_rules_may_refuse_a_place_on_the_map(question, answer):
    with pytest.raises(Illegal, match="lake"):
        question.parse(answer)


def test_with_nowhere_sensible_there_is_no_answer():
    assert not Point("", BOUNDS, list).possible
    assert not Path("", BOUNDS, list).possible
