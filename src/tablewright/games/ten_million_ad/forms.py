"""Short ways to describe this game's offers and questions."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeAlias, TypeVar

from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Form, Json, Option, Question, Text
from tablewright.games.ten_million_ad.state import Character, Unit
from tablewright.games.ten_million_ad.vocabulary import Word

W = TypeVar("W", bound=Word)
Fields: TypeAlias = Mapping[str, Question[Any]]
Draft: TypeAlias = dict[str, Question[Any]]


def _spread(call: Callable[..., Any], answer: dict[str, Any]) -> Any:
    return call(**answer)


def _form(fields: Callable[[], Fields], check: Callable[..., object] | None) -> Form[dict[str, Any]]:
    return Form("", fields(), dict, check and partial(_spread, check))


def form(
    offer: str,
    label: str,
    run: Callable[..., Any],
    fields: Callable[[], Fields],
    *,
    check: Callable[..., object] | None = None,
    foresee: Callable[..., Forecast | None] | None = None,
    role: Role = Role.MOVE,
    hint: str = "",
    verb: str = "",
    rule: str = "",
    weight: float = 1.0,
    writes: Callable[[Json], str] | None = None,
    unanimous: bool = False,
) -> Offer:
    """`run`, `check` and `foresee` each get the fields as keywords."""
    ask, forecast = partial(_form, fields, check), foresee and partial(_spread, foresee)
    return Offer(offer, label, partial(_spread, run), ask, role, hint, verb, rule, weight, forecast, writes, unanimous)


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
