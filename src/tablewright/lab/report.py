"""A run as one HTML file, with its plots in SVG and nothing to fetch."""

from collections import Counter
from importlib.metadata import version
from math import ceil, floor
from pathlib import Path
from typing import NamedTuple

import jinja2

from tablewright.engine.log import counted
from tablewright.lab.results import ALL, BY_SEAT, Finding, Results
from tablewright.registry import find_game

_MOST_BARS = 24


class Axis(NamedTuple):
    low: float
    high: float
    # What a fair game would give, where there is such a thing.
    even: float | None = None

    def at(self, value: float) -> str:
        return f"{3 + 94 * (value - self.low) / (self.high - self.low):.2f}%"


class Spread(NamedTuple):
    """A histogram for each setting, on the same bins. Heights are fractions of the tallest bar."""

    least: float
    most: float
    heights: dict[int, list[float]]


def axis(finding: Finding) -> Axis:
    if finding.is_share:
        sided = finding.topic != BY_SEAT or len({row.label for row in finding.rows}) == 2
        return Axis(0, 1, 0.5 if sided and "win" in finding.topic else None)
    ends = [value for row in finding.rows for value in row.estimate[1:] if value is not None]
    low, high = min(ends), max(ends)
    return Axis(low, high) if low < high else Axis(low - 1, high + 1)


def spread(results: Results, finding: Finding) -> Spread | None:
    samples = {n: seen for n, totals in enumerate(results.settings) if (seen := totals.seen.get((finding.topic, ALL)))}
    values = {value for seen in samples.values() for value in seen}
    if finding.is_share or len(values) < 2:
        return None
    least, most = min(values), max(values)
    if all(value == floor(value) for value in values):
        width: float = ceil((most - least + 1) / _MOST_BARS)
        bars = ceil((most - least + 1) / width)
    else:
        bars = min(_MOST_BARS, len(values)) // 2 + 1
        width = (most - least) / bars
    shares = {}
    for number, seen in samples.items():
        bins: Counter[int] = Counter()
        for value, times in seen.items():
            bins[min(bars - 1, int((value - least) / width))] += times
        shares[number] = [bins[n] / seen.total() for n in range(bars)]
    tallest = max(map(max, shares.values()))
    return Spread(least, most, {number: [part / tallest for part in parts] for number, parts in shares.items()})


def render(results: Results, command: str) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(counted=counted)
    return templates.get_template("report.html").render(
        game=find_game(results.settings[0].job.game),
        results=results,
        plots=[(finding, axis(finding), spread(results, finding)) for finding in results.findings()],
        command=command,
        version=version("tablewright"),
    )
