from random import Random

import pytest
from jsonschema import Draft202012Validator

from tablewright.engine.questions import Flag, Form, ListOf, Nothing, Number, OneOf, Option, SomeOf, Text
from tablewright.engine.refusals import Illegal

TOOLS = [Option("rope", "A rope", 10), Option("lamp", "A lamp", 20), Option(1, "A key", 30)]
ONE, MAYBE = OneOf("Tool?", TOOLS), OneOf("Tool?", TOOLS, optional=True)
SOME, NUMBER, NAME = SomeOf("Tools", TOOLS, 1, 2), Number("Coins", -1, 3), Text("Name", 8)
PAIR = ListOf("Bids", NUMBER, 1, 2)


def rising(pair):
    if pair[0] >= pair[1]:
        raise Illegal("The second must be higher.", "bids")


RANGE = Form("Range", {"low": NUMBER, "high": Number("High", 0, 3, default=3)}, lambda low, high: (low, high), rising)
QUESTIONS = {
    "nothing": Nothing(""),
    "one": ONE,
    "maybe": MAYBE,
    "maybe of none": OneOf("Tool?", [], optional=True),
    "some": SOME,
    "some of none": SomeOf("Tools", []),
    "number": NUMBER,
    "usual number": Number("Coins", 0, 3, usual={0: "None", 3: "All", 5: "More than there are"}),
    "flag": Flag("Sure?"),
    "text": Text("Name", 4),
    "optional text": Text("Name", optional=True),
    "long idea": Text("Name", 4, ideas=["Al", "Bartholomew"]),
    "list": PAIR,
    "list of the impossible": ListOf("Tools", OneOf("Tool?", []), 0, 3),
    "form": RANGE,
    "nested": Form("", {"ranges": ListOf("Ranges", RANGE, 0, 2), "tool": MAYBE}, dict),
}


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_samples_are_legal_and_fit_the_schema(question):
    Draft202012Validator.check_schema(question.schema())
    validator, rng = Draft202012Validator(question.schema()), Random(1)
    assert question.possible
    for _ in range(40):
        answer = question.sample(rng)
        validator.validate(answer)
        question.parse(answer)


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_any_json_is_either_taken_or_refused_briefly(question):
    for answer in (None, True, 10**5000, 1e300, float("nan"), "x" * 9000, [[]], [{}], {"low": {}}, {"y" * 9000: 1}):
        try:
            question.parse(answer)
        except Illegal as refusal:
            assert len(refusal.message) < 150


@pytest.mark.parametrize(
    ("question", "answer", "value"),
    [
        (Nothing(""), {}, None),
        (ONE, "lamp", 20),
        (ONE, 1, 30),
        (MAYBE, None, None),
        (SOME, [1, "rope"], [30, 10]),
        (SomeOf("Tools", TOOLS), None, []),
        (NUMBER, -1, -1),
        (NUMBER, 3.0, 3),
        (Flag("Sure?"), None, False),
        (Flag("Sure?"), True, True),
        (NAME, "  Al \n\t Bo\x00\u202e ", "Al Bo"),
        (NAME, "ÅÅÅÅÅÅÅÅ", "ÅÅÅÅÅÅÅÅ"),
        (Text("Tale", lines=3), "\n One  day \r\n\r\nlater\n", "One day\n\nlater"),
        (Text("Name", optional=True), None, ""),
        (PAIR, [3, 3], [3, 3]),
        (RANGE, {"low": 2}, (2, 3)),
    ],
)
def test_a_legal_answer_gives_its_value(question, answer, value):
    assert question.parse(answer) == value


@pytest.mark.parametrize(
    ("question", "answer", "message"),
    [
        (Nothing(""), 0, "This takes no answer."),
        (ONE, None, "Tool: choose one."),
        (ONE, "axe", "Tool: 'axe' is not one of the choices."),
        (ONE, "1", "Tool: '1' is not one of the choices."),
        (ONE, True, "Tool: True is not one of the choices."),
        (SOME, "rope", "Tools: give a list."),
        (SOME, [], "Tools: none is chosen yet, and it needs 1 to 2."),
        (SOME, ["rope", "lamp", 1], "Tools: choose 1 to 2, not 3."),
        (SOME, ["rope", "rope"], "Tools: each can be chosen only once."),
        (NUMBER, 4, "Coins: give a whole number from -1 to 3, not 4."),
        (NUMBER, -2, "Coins: give a whole number from -1 to 3, not -2."),
        (NUMBER, 1.5, "Coins: give a whole number from -1 to 3, not 1.5."),
        (NUMBER, True, "Coins: give a whole number from -1 to 3, not True."),
        (NUMBER, None, "Coins: give a whole number from -1 to 3."),
        (Flag("Sure?"), 1, "Sure: answer true or false."),
        (NAME, 7, "Name: give text, not 7."),
        (NAME, "", "Name: this cannot be left blank."),
        (NAME, "Alexandra", "Name: the limit is 8 characters, and this has 9."),
        (PAIR, [1, 2, 3], "Bids: give 1 to 2."),
        (PAIR, [9], "Coins: give a whole number from -1 to 3, not 9."),
        (RANGE, [1, 2], "Range: give an object with low, high."),
        (RANGE, {"low": 1, "mid": 2}, "Range: there is no 'mid' here, only low, high."),
        (RANGE, {}, "Coins: give a whole number from -1 to 3."),
    ],
)
def test_parsing_and_the_schema_refuse_the_same_answers(question, answer, message):
    with pytest.raises(Illegal) as refusal:
        question.parse(answer)
    assert refusal.value.message == message
    assert not Draft202012Validator(question.schema()).is_valid(answer)


def test_text_of_nothing_but_spaces_is_blank():
    with pytest.raises(Illegal, match="blank"):
        NAME.parse(" \n\x07")


def test_a_refusal_names_its_rule():
    locked = OneOf("Tool?", TOOLS, rule="tools", why_not=lambda id: Illegal("No.", "arms") if id == "axe" else None)
    for question, answer, rule in [(locked, "axe", "arms"), (locked, "cat", "tools"), (RANGE, {"low": 3}, "bids")]:
        with pytest.raises(Illegal) as refusal:
            question.parse(answer)
        assert refusal.value.rule == rule


@pytest.mark.parametrize(
    "question",
    [
        OneOf("", []),
        SomeOf("", TOOLS, 4),
        SomeOf("", TOOLS, 2, 1),
        Number("", 1, 0),
        ListOf("", OneOf("", []), 1, 2),
        Form("", {"fine": NUMBER, "stuck": OneOf("", [])}, dict),
    ],
)
def test_a_question_knows_when_it_has_no_answer(question):
    assert not question.possible


def test_samples_reach_every_answer():
    rng = Random(1)
    assert {MAYBE.sample(rng) for _ in range(100)} == {"rope", "lamp", 1, None}
    assert {NUMBER.sample(rng) for _ in range(100)} == {-1, 0, 1, 2, 3}
    assert len({tuple(SOME.sample(rng)) for _ in range(300)}) == 3 + 3 * 2


def test_a_form_that_no_combination_passes_gives_up():
    with pytest.raises(Illegal, match="No legal answer"):
        Form("", {"low": NUMBER}, lambda low: (low, low), rising).sample(Random(1))
