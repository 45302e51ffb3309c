"""Whole-number formulas in content, such as `7 + foe.valor` or `max(1, 2d6 - effect / 2)`.

A formula is parsed here and compiled to closures. Python never evaluates its text.
"""

import operator
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from tablewright.engine.refusals import Illegal, shown

MOST_CHARACTERS, MOST_DEPTH, MOST_DICE, MOST_SIDES = 240, 12, 20, 100
LARGEST_NUMBER, LARGEST_RESULT = 10**9, 10**12

_Run: TypeAlias = Callable[[Any], int]

_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!=", "\xa0": " "})
_TOKEN = re.compile(r"\d*d\d+\b|\d+|[a-z_]\w*(?:\.[a-z_]\w*)*|[<>=!]=|\S", re.ASCII)
_DICE = re.compile(r"(\d*)d(\d+)", re.ASCII)
_NAME = re.compile(r"[a-z][\w.]*", re.ASCII)
_EFFECT_DIE = re.compile(r"(?:.*[._])?(?:e|ed|effect|die)")
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
}
_FUNCTIONS = ("min", "max", "abs", "up", "down", "if")


class FormulaError(Illegal):
    def __init__(self, text: str, problem: str) -> None:
        super().__init__(f"The formula {shown(text, 60)} {problem}.")


class _Rolled:
    """The values of a formula that has dice, with their faces."""

    def __init__(self, values: Mapping[str, int], faces: Sequence[int]) -> None:
        self.values, self.faces = values, faces

    def __getitem__(self, name: str) -> int:
        return self.values[name]


class Formula(NamedTuple):
    """`names` are the values that it reads; `dice` has the sides of each die that it needs rolled, in order.

    `fixed` is its value, where that depends on nothing.
    """

    text: str
    names: frozenset[str]
    dice: tuple[int, ...]
    run: _Run
    fixed: int | None

    def __call__(self, values: Mapping[str, int], faces: Sequence[int] = ()) -> int:
        """`values` is only indexed, so it may work each name out on demand."""
        if len(faces) != len(self.dice):
            raise FormulaError(self.text, f"needs {len(self.dice)} dice rolled, not {len(faces)}")
        try:
            result = self.run(_Rolled(values, faces) if faces else values)
        except ZeroDivisionError:
            raise FormulaError(self.text, "divides by zero") from None
        except KeyError as missing:
            raise FormulaError(self.text, f"needs a value for {missing}") from None
        if not -LARGEST_RESULT <= result <= LARGEST_RESULT:
            raise FormulaError(self.text, "gives too large a number")
        return result


class _Part(NamedTuple):
    """`fixed` is its value, where that is known beforehand. `denied` is what it is the opposite of."""

    run: _Run
    die: bool = False
    fixed: int | None = None
    denied: _Run | None = None


def _constant(number: int, die: bool = False) -> _Part:
    return _Part(lambda values: number, die, number)


class _Parser:
    """Recursive descent, loosest first: or, and, not, a comparison, sums, products."""

    def __init__(self, text: str, reader: Callable[[str], _Run | int]) -> None:
        self.text, self.reader = text, reader
        self.ahead: list[str] = ["", *reversed(_TOKEN.findall(text.translate(_TYPOGRAPHY).lower()))]
        self.names: set[str] = set()
        self.dice: list[int] = []
        self.depth = 0
        self.rounding = ""

    def take(self, *tokens: str) -> str:
        return self.ahead.pop() if self.ahead[-1] in tokens else ""

    def unexpected(self, wanted: str) -> FormulaError:
        found = f"has {shown(self.ahead[-1])}" if self.ahead[-1] else "ends"
        return FormulaError(self.text, f"{found} where {wanted} should be")

    def either(self) -> _Part:
        self.depth += 1
        if self.depth > MOST_DEPTH + 1:
            raise FormulaError(self.text, f"has brackets more than {MOST_DEPTH} deep")
        part = self.both()
        while self.take("or"):
            part = _combine("or", part, self.both())
        self.depth -= 1
        return part

    def both(self) -> _Part:
        part = self.negation()
        while self.take("and"):
            part = _combine("and", part, self.negation())
        return part

    def negation(self) -> _Part:
        if self.take("not"):
            run, _, fixed, _ = self.comparison()
            if fixed is not None:
                return _constant(0 if fixed else 1)
            return _Part(lambda values: 0 if run(values) else 1, denied=run)
        return self.comparison()

    def comparison(self) -> _Part:
        part = self.sum()
        if sign := self.take(*_COMPARISONS):
            compare, left, (right, _, bound, _) = _COMPARISONS[sign], part.run, self.sum()
            if bound is not None and part.fixed is not None:
                return _constant(int(compare(part.fixed, bound)))
            if bound is not None:
                return _Part(lambda values: 1 if compare(left(values), bound) else 0)
            return _Part(lambda values: 1 if compare(left(values), right(values)) else 0)
        return part

    def sum(self) -> _Part:
        # A leading minus covers the whole product, so `-speed / 50` drops its fraction before it turns negative.
        part = self.signed(self.product)
        while sign := self.take("+", "-"):
            part = _combine(sign, part, self.signed(self.product))
        return part

    def signed(self, read: Callable[[], _Part]) -> _Part:
        if self.take("+", "-") != "-":
            return read()
        run, _, fixed, _ = read()
        return _Part(lambda values: -run(values)) if fixed is None else _constant(-fixed)

    def product(self) -> _Part:
        part = self.value()
        while sign := self.take("*", "/"):
            if sign == "/":
                if self.ahead[-1] and not self.ahead[-1].strip("0"):
                    raise FormulaError(self.text, "divides by zero")
                sign = self.rounding or ("up" if part.die else "down")
            part = _combine(sign, part, self.signed(self.value))
        return part

    def value(self) -> _Part:
        token = self.ahead[-1]
        if self.take("("):
            part = self.either()
            self.close()
            return part
        if dice := _DICE.fullmatch(token):
            self.ahead.pop()
            return self.roll(int(dice[1] or 1), int(dice[2]))
        if token.isascii() and token.isdigit():
            if (number := int(self.ahead.pop())) > LARGEST_NUMBER:
                raise FormulaError(self.text, f"has a number above {LARGEST_NUMBER:,}")
            return _constant(number)
        if not _NAME.fullmatch(token) or token in ("and", "or", "not"):
            raise self.unexpected("a number or a name")
        self.ahead.pop()
        if self.take("("):
            return self.call(token)
        self.names.add(token := sys.intern(token))
        read, die = self.reader(token), bool(_EFFECT_DIE.fullmatch(token))
        return _constant(read, die) if isinstance(read, int) else _Part(read, die)

    def close(self) -> None:
        if not self.take(")"):
            raise self.unexpected("a closing bracket")

    def roll(self, count: int, sides: int) -> _Part:
        start, end = len(self.dice), len(self.dice) + count
        if not count or end > MOST_DICE or not 2 <= sides <= MOST_SIDES:
            raise FormulaError(self.text, f"may roll 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides")
        self.dice += [sides] * count
        return _Part(lambda values: sum(values.faces[start:end]), die=True)

    def call(self, function: str) -> _Part:
        if function not in _FUNCTIONS:
            raise FormulaError(self.text, f"calls {shown(function)}; the functions are {', '.join(_FUNCTIONS)}")
        outer = self.rounding
        if function in ("up", "down"):
            self.rounding = function
        runs = [self.either().run]
        while self.take(","):
            runs.append(self.either().run)
        self.close()
        self.rounding = outer
        match function, runs:
            case "up" | "down", [only]:
                return _Part(only)
            case "abs", [only]:
                return _Part(lambda values: abs(only(values)))
            case "if", [test, yes, no]:
                return _Part(lambda values: (yes if test(values) else no)(values))
            case "min" | "max", [_, _, *_]:
                pick = min if function == "min" else max
                return _Part(lambda values: pick([run(values) for run in runs]))
        wanted = {"if": "three values", "min": "two values or more", "max": "two values or more"}
        raise FormulaError(self.text, f"must give {function} {wanted.get(function, 'one value')}")


def _combine(sign: str, left: _Part, right: _Part) -> _Part:
    a, b, not_a, not_b = left.run, right.run, left.denied, right.denied
    match sign:
        case "and" if left.fixed == 0 or right.fixed == 0:
            return _constant(0)
        case "and" if right.fixed:
            return _Part(lambda values: 1 if a(values) else 0)
        case "and" if not_b is not None:
            return _Part(lambda values: 1 if a(values) and not not_b(values) else 0)
        case "and" if not_a is not None:
            return _Part(lambda values: 1 if not not_a(values) and b(values) else 0)
        case "+":
            return _Part(lambda values: a(values) + b(values), left.die and right.die)
        case "-":
            return _Part(lambda values: a(values) - b(values))
        case "*":
            return _Part(lambda values: a(values) * b(values), left.die or right.die)
        case "up":
            return _Part(lambda values: -(-a(values) // b(values)))
        case "down":
            return _Part(lambda values: a(values) // b(values))
        case "and":
            return _Part(lambda values: 1 if a(values) and b(values) else 0)
        case _:
            return _Part(lambda values: 1 if a(values) or b(values) else 0)


@lru_cache(maxsize=4096)
def formula(source: str | int) -> Formula:
    """Compile a formula, once. A divided die or effect die rounds up, and any other division down."""
    return compiled_with(operator.itemgetter, source)


def compiled_with(reader: Callable[[str], _Run | int], source: str | int) -> Formula:
    """`reader` may give a quicker way to each name than indexing the values, or the name's very value."""
    if isinstance(source, int) and abs(source) > LARGEST_NUMBER:
        raise FormulaError("…", f"has a number above {LARGEST_NUMBER:,}")
    text = str(source)
    if len(text) > MOST_CHARACTERS:
        raise FormulaError(text[:80], f"is longer than {MOST_CHARACTERS} characters")
    parser = _Parser(text, reader)
    run, _, fixed, _ = parser.either()
    if parser.ahead[-1]:
        raise parser.unexpected("an operator")
    return Formula(text, frozenset(parser.names), tuple(parser.dice), run, fixed)
