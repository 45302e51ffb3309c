"""Eras, and their early, mid and late periods. Both compare by age, not by spelling."""

from enum import StrEnum
from functools import cached_property


class _InOrder(StrEnum):
    order: int

    def __init__(self, _: str) -> None:
        self.order = len(type(self).__members__)

    def _order_of(self, other: str) -> int:
        return (other if isinstance(other, type(self)) else type(self)(other)).order

    def __lt__(self, other: str) -> bool:
        return self.order < self._order_of(other)

    def __le__(self, other: str) -> bool:
        return self.order <= self._order_of(other)

    def __gt__(self, other: str) -> bool:
        return self.order > self._order_of(other)

    def __ge__(self, other: str) -> bool:
        return self.order >= self._order_of(other)


class Era(_InOrder):
    FORAGING = "foraging"
    FARMING = "farming"
    BRONZE = "bronze"
    IRON = "iron"
    STEEL = "steel"
    EXPLORATION = "exploration"
    STEAM = "steam"
    INDUSTRIAL = "industrial"
    ATOMIC = "atomic"
    INFORMATION = "information"
    ROBOTIC = "robotic"
    GRAVITIC = "gravitic"
    COSMIC = "cosmic"
    ULTIMATE = "ultimate"

    @property
    def start(self) -> "Period":
        return Period.ULTIMATE if self is Era.ULTIMATE else Period(f"early {self}")


class Period(_InOrder):
    EARLY_FORAGING = "early foraging"
    MID_FORAGING = "mid foraging"
    LATE_FORAGING = "late foraging"
    EARLY_FARMING = "early farming"
    MID_FARMING = "mid farming"
    LATE_FARMING = "late farming"
    EARLY_BRONZE = "early bronze"
    MID_BRONZE = "mid bronze"
    LATE_BRONZE = "late bronze"
    EARLY_IRON = "early iron"
    MID_IRON = "mid iron"
    LATE_IRON = "late iron"
    EARLY_STEEL = "early steel"
    MID_STEEL = "mid steel"
    LATE_STEEL = "late steel"
    EARLY_EXPLORATION = "early exploration"
    MID_EXPLORATION = "mid exploration"
    LATE_EXPLORATION = "late exploration"
    EARLY_STEAM = "early steam"
    MID_STEAM = "mid steam"
    LATE_STEAM = "late steam"
    EARLY_INDUSTRIAL = "early industrial"
    MID_INDUSTRIAL = "mid industrial"
    LATE_INDUSTRIAL = "late industrial"
    EARLY_ATOMIC = "early atomic"
    MID_ATOMIC = "mid atomic"
    LATE_ATOMIC = "late atomic"
    EARLY_INFORMATION = "early information"
    MID_INFORMATION = "mid information"
    LATE_INFORMATION = "late information"
    EARLY_ROBOTIC = "early robotic"
    MID_ROBOTIC = "mid robotic"
    LATE_ROBOTIC = "late robotic"
    EARLY_GRAVITIC = "early gravitic"
    MID_GRAVITIC = "mid gravitic"
    LATE_GRAVITIC = "late gravitic"
    EARLY_COSMIC = "early cosmic"
    MID_COSMIC = "mid cosmic"
    LATE_COSMIC = "late cosmic"
    ULTIMATE = "ultimate"

    @cached_property
    def era(self) -> Era:
        return Era(self.rpartition(" ")[2])
