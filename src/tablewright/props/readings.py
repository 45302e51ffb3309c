"""Table options that each pick one of a few named readings of the book."""

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from tablewright.engine.log import Record
from tablewright.engine.questions import Form, OneOf, labelled

Options = TypeVar("Options", bound=Record)
# For each field of a game's options: its label, and the words for each of its values.
Readings: TypeAlias = Mapping[str, tuple[str, Mapping[str, str]]]


def form(readings: Readings, current: Options) -> Form[Options]:
    """A field that is left out stays as it is."""
    fields = {
        name: OneOf(label, labelled(values), optional=True, initial=getattr(current, name))
        for name, (label, values) in readings.items()
    }

    def make(**chosen: str | None) -> Options:
        return replace(current, **{name: value for name, value in chosen.items() if value})

    return Form("Table options", fields, make)


def described(readings: Readings, options: Record) -> dict[str, str]:
    """Each option's label, with the words for its value."""
    return {label: values[getattr(options, name)] for name, (label, values) in readings.items()}
