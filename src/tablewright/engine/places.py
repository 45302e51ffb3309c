"""Questions about where. Coordinates are integers, in whatever unit the game measures."""

from collections.abc import Callable, Sequence
from random import Random
from typing import ClassVar, TypeAlias

from tablewright.engine.questions import Json, Question, Schema

Position: TypeAlias = tuple[int, ...]
Bounds: TypeAlias = Sequence[tuple[int, int]]


def _position(question: Question[Position] | Question[list[Position]], bounds: Bounds, answer: Json) -> Position:
    if not isinstance(answer, list | tuple) or len(answer) != len(bounds) or any(type(n) is not int for n in answer):
        raise question.refuse("pick a place" if answer is None else f"a place is {len(bounds)} whole numbers")
    if any(not low <= n <= high for n, (low, high) in zip(answer, bounds, strict=True)):
        raise question.refuse("that place is off the map")
    return tuple(answer)


def _position_shape(bounds: Bounds) -> Schema:
    axes = [{"type": "integer", "minimum": low, "maximum": high} for low, high in bounds]
    return {"type": "array", "prefixItems": axes, "minItems": len(axes), "maxItems": len(axes)}


class Point(Question[Position]):
    """Any place within `bounds` that `check` allows. `sensible` lists a few, for bots and keyboards."""

    control: ClassVar[str] = "point"
    bounds: Bounds
    sensible: Callable[[], Sequence[tuple[str, Position]]]
    check: Callable[[Position], None] | None = None

    def parse(self, answer: Json) -> Position:
        position = _position(self, self.bounds, answer)
        if self.check is not None:
            self.check(position)
        return position

    def sample(self, rng: Random) -> Json:
        return list(rng.choice(self.sensible())[1])

    def shape(self) -> Schema:
        return {**_position_shape(self.bounds), "examples": [list(place) for _, place in self.sensible()]}

    @property
    def possible(self) -> bool:
        return bool(self.sensible())


class Path(Question[list[Position]]):
    """Like a point, for a line through up to `most` places."""

    control: ClassVar[str] = "path"
    bounds: Bounds
    sensible: Callable[[], Sequence[tuple[str, Sequence[Position]]]]
    most: int = 100
    check: Callable[[list[Position]], None] | None = None

    def parse(self, answer: Json) -> list[Position]:
        if answer is None:
            raise self.refuse("pick a place on the map")
        if not isinstance(answer, list | tuple) or not 1 <= len(answer) <= self.most:
            raise self.refuse(f"a path has 1 to {self.most} places")
        path = [_position(self, self.bounds, place) for place in answer]
        if self.check is not None:
            self.check(path)
        return path

    def sample(self, rng: Random) -> Json:
        return [list(place) for place in rng.choice(self.sensible())[1]]

    def shape(self) -> Schema:
        examples = [[list(place) for place in path] for _, path in self.sensible()]
        items = _position_shape(self.bounds)
        return {"type": "array", "items": items, "minItems": 1, "maxItems": self.most, "examples": examples}

    @property
    def possible(self) -> bool:
        return bool(self.sensible())
