"""Going straight from one spot to another: along the surface, with at most one leap or climb between two surfaces."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from itertools import pairwise
from math import dist, hypot
from operator import attrgetter, itemgetter

from msgspec import Struct

from tablewright.games.drowned_earth.terrain.footing import GRIP, SLACK, afloat, clings, obstacle, supported
from tablewright.games.drowned_earth.terrain.paths import CLIMB, CRAWL, LEAP, NORMAL, SWIM, Gait, Stretch
from tablewright.games.drowned_earth.terrain.pieces import (
    HIGHEST_LEAP,
    STEP,
    Crowd,
    Figure,
    Spot,
    Table,
    inches,
)
from tablewright.games.drowned_earth.terrain.survey import Box, Nearby, Span, clip_circle, survey


class Manner(IntEnum):
    WADE = auto()  # swim any water
    DRY = auto()  # leap it
    BOUND = auto()  # change level by one long leap


WADE, DRY, BOUND = Manner
_BOX, _TOP = itemgetter(2), attrgetter("top")


class Leg(Struct, gc=False):
    """Part of a stride, seen from the side: distances along the line, and heights."""

    gait: Gait
    start: float
    z: int
    end: float
    end_z: int


class Walk(Struct):
    legs: list[Leg]
    reached: float
    z: int
    stopped_by: str = ""

    def until(self, limit: float) -> "Walk":
        if limit >= self.reached:
            return self
        legs = [leg for leg in self.legs if leg.start < limit]
        if legs and (last := legs[-1]).end > limit:
            legs[-1] = Leg(last.gait, last.start, last.z, limit, last.end_z)
        return Walk(legs, limit, legs[-1].end_z if legs else self.legs[0].z if self.legs else self.z)


class Line:
    """What lies on the straight line from one spot towards another. `joint` is where on it an earlier line ended."""

    def __init__(self, table: Table, figure: Figure, start: Spot, end: Spot, near: Nearby | None = None) -> None:
        (x, y, z), (u, v, w) = start, end
        self.figure, self.start, self.end = figure, start, end
        self.x, self.y, self.dx, self.dy = float(x), float(y), float(u - x), float(v - y)
        self.length = hypot(self.dx, self.dy)
        self.joint = None if start == figure.at else 0.0
        self.near = near = near or survey(table).near(x, y, u, v, figure.radius + GRIP)
        self.brushed = self.spans(near.solids, float(figure.radius - SLACK)) if near.solids else []
        self.crossed = self.spans(map(_BOX, self.brushed), 0.01) if self.brushed else []
        # It meets nothing low enough to step on from the ground, so one that begins there stays there.
        self.stepless = not self.crossed or min(map(_TOP, map(_BOX, self.crossed))) > STEP
        self.flat = not z and self.stepless
        self.water = self._areas(near.water) if near.water else []
        self.rough = self._areas(near.rough) if near.rough else []
        # There is nothing on it but the ground.
        self.clear = not (z or w or self.brushed)
        self._walks: dict[bool, Walk] = {}
        self._reverse: Line | None = None

    def reverse(self) -> "Line":
        if (back := self._reverse) is None:
            back, length = Line.__new__(Line), self.length
            back.figure, back.start, back.end = self.figure, self.end, self.start
            back.x, back.y, back.dx, back.dy = self.x + self.dx, self.y + self.dy, -self.dx, -self.dy
            back.length, back.joint, back.near = length, None if self.joint is None else length, self.near
            back.brushed = [(length - leave, length - enter, box) for enter, leave, box in self.brushed]
            back.crossed = self.crossed and [(length - b, length - a, box) for a, b, box in self.crossed]
            back.water = self.water and [(length - leave, length - enter) for enter, leave in reversed(self.water)]
            back.rough = self.rough and [(length - leave, length - enter) for enter, leave in reversed(self.rough)]
            back.stepless, back.flat = self.stepless, self.stepless and not self.end[2]
            back.clear, back._walks, back._reverse, self._reverse = self.clear, {}, None, back
        return back

    def turned(self, legs: list[Leg]) -> list[Leg]:
        """Legs of the reverse line, as legs of this one."""
        length = self.length
        return legs and [Leg(leg.gait, length - leg.end, leg.end_z, length - leg.start, leg.z) for leg in legs[::-1]]

    def spans(self, boxes: Iterable[Box], margin: float) -> list[tuple[float, float, Box]]:
        x, y, dx, dy, length, found = self.x, self.y, self.dx, self.dy, self.length or 1.0, []
        corner = margin * 1.42
        for box in boxes:
            u, v, size = box.disc
            if abs((u - x) * dy - (v - y) * dx) < (size + corner) * length and (span := box.clip(x, y, dx, dy, margin)):
                found.append((span[0] * length, span[1] * length, box))
        return found

    def place(self, along: float) -> tuple[float, float]:
        share = along / self.length if self.length else 0.0
        return self.x + self.dx * share, self.y + self.dy * share

    def spot(self, along: float, z: int) -> Spot:
        if along == self.length:
            return self.end[0], self.end[1], z
        x, y = self.place(along)
        return round(x), round(y), z

    def supports(self, along: float, z: int) -> bool:
        return not z or supported(self.near, *self.place(along), z)

    def swimming(self, along: float, z: int) -> bool:
        return not z and bool(self.near.water) and afloat(self.near, float(self.figure.radius), *self.place(along))

    def short_of(self, box: Box) -> float:
        """Where the base first touches a piece."""
        span = box.clip(self.x, self.y, self.dx, self.dy, float(self.figure.radius))
        assert span is not None
        return span[0] * (self.length or 1.0)

    def _surface(self, along: float, z: int) -> int:
        """The highest surface there that a model at height z could step or drop to."""
        best = 0
        for enter, leave, box in self.crossed:
            if enter <= along <= leave and best < box.top <= z + STEP and box.scalable:
                best = box.top
        return best

    def _areas(self, boxes: Sequence[Box]) -> list[Span]:
        """The unbroken runs of water or rough ground, in full: they may begin before the line or end after it."""
        runs: list[Span] = []
        if len(spans := self.spans(boxes, 0.01)) > 1:
            spans.sort(key=itemgetter(0))
        for enter, leave, _ in spans:
            if runs and enter <= runs[-1][1]:
                runs[-1] = runs[-1][0], max(leave, runs[-1][1])
            else:
                runs.append((enter, leave))
        return runs

    def level(self, start: float, end: float, z: int, gait: Gait) -> list[Leg]:
        """A level run, split where it meets water or rough ground."""
        if z or not (self.water or self.rough):
            return [Leg(gait, start, z, end, z)]
        areas = []
        for shore, other in self.water:
            enter, leave = start if start > shore else shore, end if end < other else other
            # A waypoint may not cut it into pieces narrow enough to walk.
            wide = (other - shore if self.joint in (enter, leave) else leave - enter) > STEP + 0.5
            if enter < leave and (wide or self.swimming(enter, 0) or self.swimming(leave, 0)):
                areas.append((enter, leave, SWIM))
        if self.rough and gait is NORMAL:
            dry = [start, *(edge for enter, leave, _ in areas for edge in (enter, leave)), end]
            for shore, other in zip(dry[::2], dry[1::2], strict=True):
                for first, last in self.rough:
                    enter, leave = max(first, shore), min(last, other)
                    if leave - enter > SLACK and last - first > STEP + 0.5:
                        areas.append((enter, leave, LEAP))
        legs = []
        areas.sort()
        for enter, leave, crossing in areas:
            if enter > start:
                legs.append(Leg(gait, start, 0, enter, 0))
            legs.append(Leg(crossing, enter, 0, leave, 0))
            start = leave
        return [*legs, Leg(gait, start, 0, end, 0)] if start < end else legs

    def walk(self, gait: Gait, dry: bool) -> Walk:
        """Follow the surface for as long as there is one, over steps and gaps of an inch or less."""
        dry = dry and bool(self.water)
        if (walk := self._walks.get(dry)) is None:
            walk = self._walks[dry] = self._walk(gait, dry)
        return walk

    def _runs(self) -> list[tuple[float, float, int]]:
        """The level parts of the surface, each with its height."""
        z, length = self.start[2], self.length
        if self.flat:
            return [(0.0, length, 0)]
        # An edge within a rounding error of either end belongs to that end.
        edges = {edge for enter, leave, _ in self.crossed for edge in (enter, leave) if SLACK < edge < length - SLACK}
        parts = list(pairwise([0.0, *sorted(edges), length]))
        runs: list[tuple[float, float, int]] = []
        for number, (start, end) in enumerate(parts):
            surface = self._surface((start + end) / 2, z)
            if surface < z and z - surface > STEP:
                ahead = (part for part in parts[number:] if part[0] - start <= STEP)
                if not any(self._surface((a + b) / 2, z) >= z - STEP for a, b in ahead):
                    break
                surface = z
            if runs and surface == z:
                runs[-1] = runs[-1][0], end, z
            else:
                runs.append((start, end, surface))
            z = surface
        return runs

    def _walk(self, gait: Gait, dry: bool) -> Walk:
        legs: list[Leg] = []
        z, reached, length = self.start[2], 0.0, self.length
        if not length or (z and not supported(self.near, *self.start)):
            return Walk([], 0, z)
        for start, end, level in self._runs():
            wall, head = "", level + self.figure.height
            for enter, leave, box in self.brushed:
                high = box.top > level + STEP or (box.top > level and not box.scalable)
                if high and box.bottom < head and enter < end and leave > start:
                    end, wall = max(start, self.short_of(box)), box.noun
            if wall and end <= start:
                return Walk(legs, start, z, wall)
            if level != z:
                legs.append(Leg(gait, start, z, start, level))
            z, reached = level, end
            for leg in self.level(start, end, level, gait):
                if dry and leg.gait is SWIM:
                    return Walk(legs, leg.start, z)
                legs.append(leg)
            if wall:
                return Walk(legs, end, z, wall)
        if reached == length and 0 < abs(z - self.end[2]) <= STEP and supported(self.near, *self.end) and self.end[2]:
            legs.append(Leg(gait, length, z, length, self.end[2]))
            z = self.end[2]
        return Walk(legs, reached, z)

    def in_flight(self, start: float, z: int, end: float, end_z: int) -> Box | None:
        """What a leap, level or upward, would hit."""
        head = self.figure.height
        for enter, leave, box in self.brushed:
            if enter < end and leave > start and box.top > end_z and box.bottom < end_z + head:
                return box
        slope = (end_z - z) / max(end - start, 1e-6)
        for enter, leave, box in self.crossed:
            enter, leave = max(enter, start), min(leave, end)
            low, high = z + slope * (enter - start), z + slope * (leave - start)
            if leave - enter > SLACK and low < box.top - 1 and high + head > box.bottom:
                return box
        return None

    def scalable(self, start: float, z: int, end: float, end_z: int) -> bool:
        """Whether there is a face to hold, and room, all the way."""
        count, (p, q) = int(hypot(end - start, end_z - z) // 50) + 1, self.place((start + end) / 2)
        reach = self.figure.radius + GRIP + abs(end - start) / 2 + 1.0
        near = Nearby([box for box in self.near.solids if box.outside(p, q) < reach], (), ())
        for n in range(count + 1):
            x, y = self.place(start + (end - start) * n / count)
            height = z + (end_z - z) * n / count
            if not clings(near, self.figure, x, y, height) and (n or end_z - z <= STEP):
                return False
            if obstacle(near, self.figure, x, y, height):
                return False
        return True


def _rise(line: Line, lower: Walk, upper: Walk, manner: Manner, may_leap: str, downward: bool) -> list[Leg] | str:
    """Join a walk from the line's start to a walk, no lower, back from its end. `may_leap` is why not, or empty."""
    edge, top = line.length - upper.reached, upper.z
    lower = lower.until(edge)
    for enter, leave, box in line.brushed:
        if enter < edge <= leave and lower.z + STEP < box.top <= top and enter < lower.reached:
            if enter < 0:
                return f"The {box.noun} is overhead."
            lower = lower.until(max(0, line.short_of(box)))
    foot, z = lower.reached, lower.z
    after, held, hanging = line.turned(upper.legs), not line.supports(edge, top), not line.supports(foot, z)
    if held and (hanging or edge - foot <= GRIP) and line.scalable(foot, z, edge, top):
        return [*lower.legs, Leg(CLIMB, foot, z, edge, top), *after]
    if downward and line.swimming(edge, top):
        may_leap = may_leap or "A swimmer cannot leap out of the water."
    if not downward and (line.swimming(foot, z) or (lower.legs and lower.legs[-1].gait is SWIM)):
        may_leap = may_leap or "A swimmer cannot leap out of the water."
    if top - z > HIGHEST_LEAP:
        way = "drop is {} down" if downward else "ledge is {} up"
        may_leap = (
            f"The {way.format(inches(top - z))}; a leap allows {inches(HIGHEST_LEAP)}, and there is no face to climb."
        )
    climb = None
    if not held and top > z and edge - foot <= 2 * line.figure.radius and (may_leap or hanging):
        blocked = line.in_flight(foot, top, edge, top)
        if not blocked and line.scalable(foot, z, foot, top):
            climb = [*lower.legs, Leg(CLIMB, foot, z, foot, top), Leg(CLIMB, foot, top, edge, top), *after]
    if climb or may_leap:
        return climb or may_leap
    if hit := line.in_flight(foot, z, edge, top):
        return f"The {hit.noun} is in the way."
    if held and edge - foot <= SLACK and manner is not BOUND:
        return "A leap must cross a gap or reach a ledge."
    return [*lower.legs, Leg(LEAP, foot, z, edge, top), *after]


def _legs(line: Line, manner: Manner, crawl: bool) -> list[Leg] | str:
    gait, start, end = CRAWL if crawl else NORMAL, line.start, line.end
    if manner is BOUND:
        if abs(start[2] - end[2]) <= STEP or not supported(line.near, *end):
            return "A leap must cross a gap or reach a ledge."
        out = Walk([], 0, start[2])
    elif line.clear and not (manner is DRY and line.water):
        return line.level(0.0, line.length, 0, gait)
    else:
        out = line.walk(gait, manner is DRY)
        if out.reached == line.length and out.z == end[2]:
            return out.legs
        if out.stopped_by and line.flat and not end[2]:
            return f"The {out.stopped_by} is in the way."
    reverse = line.reverse()
    back = Walk([], 0, end[2]) if manner is BOUND else reverse.walk(gait, manner is DRY)
    may_leap = "A crawling model cannot leap." if crawl else ""
    here, there = out.until(line.length - back.reached).z, back.until(line.length - out.reached).z
    if here <= there:
        legs = _rise(line, out, back, manner, may_leap, downward=False)
    else:
        legs = _rise(reverse, back, out, manner, may_leap, downward=True)
        if not isinstance(legs, str):
            legs = line.turned(legs)
    if isinstance(legs, str) and out.stopped_by and abs(here - there) <= STEP:
        return f"The {out.stopped_by} is in the way."
    return legs


def _barred(figure: Figure, stretch: Stretch, crowd: Crowd) -> bool:
    (x, y, z), (u, v, w) = stretch.start, stretch.end
    radius, length = figure.radius, stretch.length
    for other in crowd.blockers:
        (p, q, level), size, height = other.at, other.radius, other.height
        if abs(x - p) > (most := length + radius + size) or abs(y - q) > most:
            continue
        if span := clip_circle(x - p, y - q, u - x, v - y, radius + size - SLACK - 1):
            heights = z + (w - z) * max(0, span[0]), z + (w - z) * min(1, span[1])
            if min(heights) < level + height and max(heights) + figure.height > level:
                return True
    return False


def stride(line: Line, crowd: Crowd, manner: Manner, crawl: bool) -> list[Stretch] | str:
    """The stretches along a line, or why there are none. One line serves either crawling or going upright."""
    figure, start, legs = line.figure, line.start, _legs(line, manner, crawl)
    if isinstance(legs, str):
        return legs
    stretches: list[Stretch] = []
    for leg in legs:
        to = line.spot(leg.end, leg.end_z)
        if to == start:
            continue
        if leg.gait is LEAP and stretches and stretches[-1].gait is SWIM:
            return "A swimmer cannot leap out of the water."
        stretch = Stretch(leg.gait, start, to, round(dist(start, to)))
        if crowd.blockers and _barred(figure, stretch, crowd):
            return "An enemy is in the way."
        stretches.append(stretch)
        start = to
    return stretches
