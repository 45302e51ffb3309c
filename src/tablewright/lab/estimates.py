"""Means and shares, with 95% confidence intervals."""

from collections import Counter
from math import fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_FEWEST_GAMES = 5


class Estimate(NamedTuple):
    """Under five games give a mean no interval: `low` and `high` are then None."""

    games: int
    mean: float
    low: float | None
    high: float | None

    def excludes(self, value: float) -> bool:
        return self.low is not None and self.high is not None and not self.low <= value <= self.high


def _t(freedom: int) -> float:
    """Student's t, by the Cornish-Fisher series."""
    z, n = _Z, freedom
    second, third = (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + (z**3 + z) / 4 / n + second / n**2 + third / n**3


def _mean(seen: Counter[float]) -> float:
    return fsum(value * times for value, times in seen.items()) / seen.total()


def mean(seen: Counter[float]) -> Estimate:
    """Student's interval. `seen` counts how often each value came up."""
    games, middle = seen.total(), _mean(seen)
    if games < _FEWEST_GAMES:
        return Estimate(games, middle, None, None)
    variance = fsum((value - middle) ** 2 * times for value, times in seen.items()) / (games - 1)
    reach = _t(games - 1) * sqrt(variance / games)
    return Estimate(games, middle, middle - reach, middle + reach)


def share(seen: Counter[float]) -> Estimate:
    """Wilson's interval, for values from 0 to 1. Draws counted as halves make it a little wider than it need be."""
    games, part = seen.total(), _mean(seen)
    pull = _Z**2 / games
    middle, reach = part + pull / 2, _Z * sqrt(part * (1 - part) / games + pull / games / 4)
    return Estimate(games, part, max(0.0, (middle - reach) / (1 + pull)), min(1.0, (middle + reach) / (1 + pull)))
