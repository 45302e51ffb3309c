"""Dice notation for free rolls: `d10`, `2d6+3`, `4d6kh3 - 1d4`, `d%`."""

import re
from typing import NamedTuple

from tablewright.engine.cup import Cup
from tablewright.engine.log import Dice, Term, total, working
from tablewright.engine.refusals import Illegal, shown

MOST_DICE, MOST_SIDES = 100, 1000
_TERM = re.compile(r"([+-]?)(?:(\d{0,6})d(\d{1,6}|%)(?:k([hl]?)(\d{1,6}))?|(\d{1,6}))(?=[+-]|$)", re.ASCII)


class FreeRoll(NamedTuple):
    notation: str
    dice: Dice
    total: int
    working: str


def roll_notation(text: str, cup: Cup | None = None) -> FreeRoll:
    cup = cup or Cup()
    notation = re.sub(r" ?([+-]) ?", r"\1", text.strip().lower().replace("−", "-").replace("–", "-"))
    sides: list[int] = []
    faces: list[int] = []
    terms: list[Term] = []
    position = 0
    while position < len(notation):
        if (term := _TERM.match(notation, position)) is None:
            raise Illegal(f"{shown(notation[position:])} is not dice notation. Try d10, 2d6+1 or 4d6kh3.")
        position, sign = term.end(), -1 if term[1] == "-" else 1
        if term[6]:
            terms.append(Term(sign * int(term[6]), ""))
            continue
        count, size = int(term[2] or 1), 100 if term[3] == "%" else int(term[3])
        keep = int(term[5] or count)
        if not count or len(faces) + count > MOST_DICE or not 2 <= size <= MOST_SIDES:
            raise Illegal(f"A roll has 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.")
        if not 1 <= keep <= count:
            raise Illegal(f"You cannot keep {keep} of {count} dice.")
        thrown = [cup.face(size) for _ in range(count)]
        sides += [size] * count
        faces += thrown
        terms.append(Term(sign * sum(sorted(thrown, reverse=term[4] != "l")[:keep]), f"on {term[0].lstrip('+-')}"))
    if not faces:
        raise Illegal("There are no dice in that. Try d10, 2d6+1 or 4d6kh3.")
    return FreeRoll(notation, Dice(tuple(sides), tuple(faces)), total(terms), working(terms))
