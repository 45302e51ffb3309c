import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablewright.games.knights_and_rifles.catalogue.formulas import FormulaError, formula

seeded = settings(max_examples=400, derandomize=True, deadline=None, database=None)
VALUES = {"valor": 3, "foe.valor": 2, "effect": 5, "speed": 120}


@pytest.mark.parametrize(
    ("text", "faces", "value"),
    [
        ("7 + foe.valor * 6", (), 19),
        ("2 × (Valor − 1)", (), 4),
        ("valor / 2", (), 1),
        ("effect / 2", (), 3),
        ("down(effect / 4)", (), 1),
        ("up(valor / 10)", (), 1),
        ("-speed / 50", (), -2),
        ("1d6 / 2", (3,), 2),
        ("2d6 - d6", (1, 2, 6), -3),
        ("max(1, min(valor, 2), 0)", (), 2),
        ("if(speed >= 300, 1, 2)", (), 2),
        ("valor > 2 and not speed = 0", (), 1),
    ],
)
def test_value(text, faces, value):
    assert formula(text)(VALUES, faces) == value


@pytest.mark.parametrize(
    "text",
    [
        *("", "1 +", "(1", "1 2", "1 / 0", "2 ** 9", "99d6", "d1", "max(1)", "1.5", "valor[0]", "'a'", "٢"),
        *("__import__('os')", "exec(1)", "valor.__class__()", "lambda: 1", "(" * 50 + "1" + ")" * 50, "1+" * 200 + "1"),
    ],
)
def test_refused(text):
    with pytest.raises(FormulaError):
        formula(text)


PIECES = [*"()+-*/,<>=!. _09", "valor", "nobody", "d6", "2d", "max", "if", "up", "not", "and", "999999999", "×"]


@seeded
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_whole_number_or_a_refusal(text):
    try:
        compiled = formula(text)
        assert type(compiled(VALUES, compiled.dice)) is int
    except FormulaError as error:
        assert len(str(error)) < 300


def _joined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left} {sign} {right})", {"+": a + b, "-": a - b, "*": a * b}[sign]


sums = st.recursive(
    st.integers(0, 20).map(lambda number: (str(number), number)),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(_joined),
    max_leaves=8,
)


@seeded
@given(sums)
def test_arithmetic_is_ordinary(case):
    assert formula(case[0])({}) == case[1]
