"""Short ways to describe this game's offers and questions."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, Option, Question, Text
from tablewright.games.ten_million_ad.state import Character, Unit
from tablewright.games.ten_million_ad.vocabulary import Word

W = TypeVar("W", bound=Word)
Fields: TypeAlias = Mapping[str, Question[Any]]
Draft: TypeAlias = dict[str, Question[Any]]


def form(
    offer: str,
    label: str,
    run: Callable[..., Any],
    fields: Callable[[], Fields],
    *,
    check: Callable[..., object] | None = None,
    foresee: Callable[..., Forecast | None] | None = None,
    **more: Any,
) -> Offer:
    """`run`, `check` and `foresee` each get the fields as keywords."""

    def checked(answer: dict[str, Any]) -> None:
        assert check is not None
        check(**answer)

    return Offer(
        offer,
        label,
        lambda answer: run(**answer),
        lambda: Form("", fields(), dict, checked if check else None),
        forecast=(lambda answer: foresee(**answer)) if foresee else None,
        **more,
    )


def prose(label: str, example: str = "", *, optional: bool = True, **more: Any) -> Text:
    return Text(label, 400, optional=optional, lines=3, example=example, **more)


def named(words: Iterable[W]) -> list[Option[W]]:
    """A word that comes again gets a number in its id."""
    options: list[Option[W]] = []
    seen: dict[W, int] = {}
    for word in words:
        count = seen[word] = seen.get(word, 0) + 1
        options.append(Option(word.value if count == 1 else f"{word}{count}", word.label, word))
    return options


def among(characters: Iterable[Character]) -> list[Option[Character]]:
    return [Option(pc.seat, pc.name, pc) for pc in characters]


def cards(units: Iterable[Unit]) -> list[Option[Unit]]:
    return [Option(unit.id, unit.name, unit) for unit in units]


def first(options: list[Option[Any]]) -> str | int | None:
    return options[0].id if options else None
