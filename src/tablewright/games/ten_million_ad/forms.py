"""Short ways to describe this game's offers and questions."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, TypeAlias, TypeVar

from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, Json, Option, Question, Text
from tablewright.games.ten_million_ad.state import Character, Unit
from tablewright.games.ten_million_ad.vocabulary import Word

W = TypeVar("W", bound=Word)
Fields: TypeAlias = Mapping[str, Question[Any]]
Draft: TypeAlias = dict[str, Question[Any]]


class FormOffer(Offer):
    """An offer whose `ask` gives only the fields of a form, which `run`, `check` and `forecast` get as keywords.

    Whatever is `given` comes first in the calls of `ask`, `run` and `forecast`.
    """

    ask: Callable[..., Fields] = dict  # type: ignore[assignment]
    check: Callable[..., object] | None = None
    given: tuple[object, ...] = ()

    @property
    def question(self) -> Question[Any]:
        if self._question is None:
            self._question = Form("", self.ask(*self.given), dict, self.check and partial(_spread, self.check))
        return self._question

    def call(self, value: Any) -> Any:
        return self.run(*self.given, **value)

    def foresee(self, answer: Json) -> Forecast | None:
        return None if self.forecast is None else self.forecast(*self.given, **self.question.parse(answer))


def _spread(call: Callable[..., Any], answer: dict[str, Any]) -> Any:
    return call(**answer)


def prose(label: str, example: str = "", *, optional: bool = True, **more: Any) -> Text:
    return Text(label, 400, optional, 3, example=example, **more)


def named(words: Iterable[W]) -> list[Option[W]]:
    """A word that comes again gets a number in its id."""
    return [*_named(*words)]


@lru_cache(maxsize=512, typed=True)
def _named(*words: Word) -> list[Option[Any]]:
    options: list[Option[Any]] = []
    seen: dict[Word, int] = {}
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
