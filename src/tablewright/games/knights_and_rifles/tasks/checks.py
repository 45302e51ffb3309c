"""The roll behind every task: two dice and a bonus against a target number."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from tablewright.engine.dice import Faces, Roll
from tablewright.engine.odds import Odds

OVERSKILL_MARGIN = 6
TWO_DICE = Faces(2, 6)


class Grade(StrEnum):
    FAILURE = "failure"
    QUALIFIED = "qualified"
    DECISIVE = "decisive"

    @property
    def label(self) -> str:
        return "failure" if self is Grade.FAILURE else f"{self} success"


FAILURE, DECISIVE = Grade.FAILURE, Grade.DECISIVE


class Result(NamedTuple):
    """Only a decisive success has an effect die, `e`."""

    grade: Grade
    e: int = 0

    @property
    def success(self) -> bool:
        return self.grade is not FAILURE


FAILED, QUALIFIED = Result(Grade.FAILURE), Result(Grade.QUALIFIED)
_DECISIVE_WITH = [Result(DECISIVE, e) for e in range(7)]


class Check(Struct, frozen=True):
    """`bonus` is the rank and every modifier. One that is `hopeless` fails, and one that is `sure` cannot."""

    bonus: int
    target: int
    hopeless: bool = False
    sure: bool = False
    perfect: bool = False
    overskill: bool = False
    upgrade: bool = False
    downgrade: bool = False
    limit_effect: bool = False

    def read(self, faces: tuple[int, ...]) -> Result:
        low, high = faces if faces[0] <= faces[1] else faces[::-1]
        margin = low + high + self.bonus - self.target
        if self.hopeless or (margin < 0 and not self.sure):
            return FAILED
        decisive = high == 6 or self.perfect or self.upgrade or (self.overskill and margin >= OVERSKILL_MARGIN)
        if self.downgrade or not decisive:
            return QUALIFIED
        e = high if self.perfect else low
        return _DECISIVE_WITH[min(e, max(1, self.bonus)) if self.limit_effect else e]


@lru_cache(4096)
def odds_of(check: Check) -> Odds[Result]:
    return Roll(TWO_DICE, check.read).odds()
