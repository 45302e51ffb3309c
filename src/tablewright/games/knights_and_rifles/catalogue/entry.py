"""Turning what people write into a record: the figures of one row of a sheet, or one entry of a pack."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from rapidfuzz import fuzz, process

from tablewright.content import text_of
from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles.catalogue.rows import Row, slug

S = TypeVar("S", bound=msgspec.Struct)
R = TypeVar("R", bound=Row)
MOST_BYTES, MOST_ENTRIES = 1_000_000, 2_000
_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


class Fault(Illegal):
    """What is wrong with an entry, and the `figure` where it lies. Its reader adds the file and the line."""

    def __init__(self, problem: str, figure: str = "") -> None:
        super().__init__(problem)
        self.figure = figure


def decoded(file: str, data: bytes) -> str:
    """Text in any of the encodings that editors and spreadsheets save."""
    if len(data) > MOST_BYTES:
        raise Illegal(f"{file} is larger than {MOST_BYTES:,} bytes.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Illegal(f"{file} is a workbook. Save the sheet as CSV, and add that.")
    return text_of(file, data)


def nearest(word: str, known: Iterable[str], least: int = 75) -> str:
    found = process.extractOne(word[:80], list(known), scorer=fuzz.ratio, score_cutoff=least)
    return found[0] if found else ""


def suggestion(word: str, known: Iterable[str]) -> str:
    return f" (did you mean {near!r}?)" if (near := nearest(word, known)) else ""


_slug = lru_cache(maxsize=8192)(slug)


def find_named(rows: Iterable[R], name: str) -> R | None:
    """By id or by name, whatever its case."""
    wanted = slug(name)
    return next((row for row in rows if row.id == name or _slug(row.name) == wanted), None)


def _choices(shape: type[msgspec.Struct], figure: str) -> list[str]:
    def within(kind: Any) -> Iterable[str]:
        if isinstance(kind, type) and issubclass(kind, Enum):
            return [member.value for member in kind]
        return [choice for part in getattr(kind, "__args__", ()) for choice in within(part)]

    return [choice for field in msgspec.structs.fields(shape) if field.name == figure for choice in within(field.type)]


def converted(figures: Mapping[str, Any], shape: type[S]) -> S:
    try:
        return msgspec.convert(figures, shape)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `")
    path = path.rstrip("`").rpartition("$")[2].lstrip(".")
    figure = re.split(r"[.\[]", path)[0]
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        hint = "" if path else suggestion(found[1], shape.__struct_fields__)
        problem, figure = f"there is no figure {shown(found[1])}{hint}", figure or found[1]
    elif found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        problem = f"{found[1]} is missing"
    elif found := re.fullmatch(r"Invalid enum value '?(.*?)'?", problem, re.DOTALL):
        choices = _choices(shape, figure)
        hint = suggestion(found[1], choices) or (f" (such as {choices[-1]!r})" if choices else "")
        problem = f"{shown(found[1])} is not one of the choices{hint}"
    else:
        problem = re.sub(r"`(\w+)[^`]*`", lambda kind: _TYPES.get(kind[1], kind[1]), problem)
        for sign, said in (
            (" of length >= 1", ""),
            (">=", "of at least"),
            ("<=", "of at most"),
            ("length of", "length"),
        ):
            problem = problem.replace(sign, said)
        problem = problem[0].lower() + problem[1:]
    raise Fault(f"{path}: {problem}" if path else problem, figure)
