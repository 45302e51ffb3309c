"""What can be asked. One description gives the controls, the JSON Schema, validation and a random legal answer."""

import re
from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from random import Random
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from msgspec import Struct

from tablewright.engine.refusals import Illegal, shown

T = TypeVar("T")
Json: TypeAlias = Any
Schema: TypeAlias = dict[str, Any]

_value = attrgetter("value")
_PICTURE_ID = "([0-9a-f]{32})?"
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class _Described(Struct, kw_only=True):
    hint: str = ""
    rule: str = ""


class Question(_Described, Generic[T]):
    """Answers are plain JSON; `parse` turns a legal one into the value that the rules use."""

    control: ClassVar[str]
    label: str

    def parse(self, answer: Json) -> T:
        raise NotImplementedError

    def sample(self, rng: Random) -> Json:
        raise NotImplementedError

    def draw(self, rng: Random) -> T:
        """The value of a random answer. An override must use `rng` just as `sample` does."""
        return self.parse(self.sample(rng))

    def shape(self) -> Schema:
        raise NotImplementedError

    @property
    def required(self) -> bool:
        """Whether a form must give this field."""
        return True

    @property
    def possible(self) -> bool:
        return True

    def schema(self) -> Schema:
        return {"title": self.label, **({"description": self.hint} if self.hint else {}), **self.shape()}

    def refuse(self, problem: str) -> Illegal:
        label = self.label.rstrip("?:")
        return Illegal(f"{label}: {problem}." if label else f"{problem[0].upper()}{problem[1:]}.", self.rule)


class Nothing(Question[None]):
    """An offer that needs no answer."""

    control: ClassVar[str] = "nothing"

    def parse(self, answer: Json) -> None:
        if answer is not None and answer != {}:
            raise self.refuse("this takes no answer")

    def sample(self, rng: Random) -> Json:
        return None

    def shape(self) -> Schema:
        return {"type": "null"}


class Option(Struct, Generic[T], gc=False):
    """`spot` names the thing on the board that picks this option when it is tapped. A long list shows its `group`."""

    id: str | int
    label: str
    value: T
    spot: str = ""
    hint: str = ""
    group: str = ""


def labelled(labels: Mapping[Any, str]) -> list[Option[Any]]:
    """Options whose values are their own ids."""
    return [Option(key, label, key) for key, label in labels.items()]


Objection: TypeAlias = Callable[[Any], Illegal | None]


def _pick(question: Question[Any], options: Sequence[Option[T]], answer: Json, why_not: Objection | None) -> T:
    if isinstance(answer, str | int) and not isinstance(answer, bool):
        for option in options:
            if option.id == answer:
                return option.value
        if why_not is not None and (refusal := why_not(answer)) is not None:
            raise refusal
    raise question.refuse("choose one" if answer is None else f"{shown(answer)} is not one of the choices")


def _enumeration(options: Sequence[Option[Any]]) -> Schema:
    return {"enum": [option.id for option in options], "x-labels": [option.label for option in options]}


class OneOf(Question[T]):
    """`why_not` gives the rule that keeps an id off the list. An optional question also takes null.

    In a long list, the `usual` ids get buttons of their own.
    """

    control: ClassVar[str] = "one_of"
    options: Sequence[Option[T]]
    optional: bool = False
    initial: str | int | None = None
    why_not: Objection | None = None
    usual: Sequence[str] = ()

    def parse(self, answer: Json) -> T:
        if answer is None and self.optional:
            return None  # type: ignore[return-value]
        return _pick(self, self.options, answer, self.why_not)

    def sample(self, rng: Random) -> Json:
        index = int(rng.random() * (len(self.options) + self.optional))
        return self.options[index].id if index < len(self.options) else None

    def draw(self, rng: Random) -> T:
        index = int(rng.random() * (len(self.options) + self.optional))
        return self.options[index].value if index < len(self.options) else self.parse(None)

    def shape(self) -> Schema:
        return _enumeration([*self.options, *([Option(None, "None", None)] if self.optional else [])])  # type: ignore[arg-type]

    @property
    def required(self) -> bool:
        return not self.optional

    @property
    def possible(self) -> bool:
        return self.optional or bool(self.options)


class SomeOf(Question[list[T]]):
    """Different options, in the order given. `ordered` tells the controls that this order matters."""

    control: ClassVar[str] = "some_of"
    options: Sequence[Option[T]]
    least: int = 0
    most: int | None = None
    ordered: bool = False
    why_not: Objection | None = None

    @property
    def limit(self) -> int:
        return len(self.options) if self.most is None else min(self.most, len(self.options))

    def parse(self, answer: Json) -> list[T]:
        if answer is None:
            answer = []
        if not isinstance(answer, list | tuple):
            raise self.refuse("give a list")
        values = [_pick(self, self.options, item, self.why_not) for item in answer]
        if len(set(answer)) < len(answer):
            raise self.refuse("each can be chosen only once")
        if not self.least <= len(values) <= self.limit:
            wanted = self.least if self.least >= self.limit else f"{self.least} to {self.limit}"
            raise self.refuse(
                f"choose {wanted}, not {len(values)}" if values else f"none is chosen yet, and it needs {wanted}"
            )
        return values

    def _some(self, rng: Random) -> list[Option[T]]:
        left, chosen = list(self.options), []
        for _ in range(self.least + int(rng.random() * (self.limit - self.least + 1))):
            chosen.append(left.pop(int(rng.random() * len(left))))
        return chosen

    def sample(self, rng: Random) -> Json:
        return [option.id for option in self._some(rng)]

    def draw(self, rng: Random) -> list[T]:
        return list(map(_value, self._some(rng)))

    def shape(self) -> Schema:
        items = _enumeration(self.options) if self.options else {}
        return {"type": "array", "items": items, "uniqueItems": True, "minItems": self.least, "maxItems": self.limit}

    @property
    def required(self) -> bool:
        return self.least > 0

    @property
    def possible(self) -> bool:
        return self.least <= self.limit


class Number(Question[int]):
    """`usual` names the common answers. Controls offer them as buttons, and random play keeps to them."""

    control: ClassVar[str] = "number"
    least: int
    most: int
    default: int | None = None
    initial: int | None = None
    usual: Mapping[int, str] | None = None
    # What stands between those buttons and the box for any other number.
    beyond: str = "or"

    def parse(self, answer: Json) -> int:
        if answer is None and self.default is not None:
            return self.default
        if type(answer) is float and answer.is_integer():
            answer = int(answer)
        if type(answer) is not int or not self.least <= answer <= self.most:
            given = "" if answer is None else f", not {shown(answer)}"
            raise self.refuse(f"give a whole number from {self.least} to {self.most}{given}")
        return answer

    def sample(self, rng: Random) -> Json:
        return self.draw(rng)

    def draw(self, rng: Random) -> int:
        if self.usual and (usual := [number for number in self.usual if self.least <= number <= self.most]):
            return usual[int(rng.random() * len(usual))]
        return self.least + int(rng.random() * (self.most - self.least + 1))

    def shape(self) -> Schema:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}

    @property
    def required(self) -> bool:
        return self.default is None

    @property
    def possible(self) -> bool:
        return self.least <= self.most


class Flag(Question[bool]):
    control: ClassVar[str] = "flag"
    initial: bool = False

    def parse(self, answer: Json) -> bool:
        if answer is not None and not isinstance(answer, bool):
            raise self.refuse("answer true or false")
        return bool(answer)

    def sample(self, rng: Random) -> Json:
        return self.draw(rng)

    def draw(self, rng: Random) -> bool:
        return rng.random() < 0.5

    def shape(self) -> Schema:
        return {"type": "boolean"}

    @property
    def required(self) -> bool:
        return False


class Text(Question[str]):
    """`ideas` are one-tap answers. `readers` declares a secret: no other seat may see it until it is revealed."""

    control: ClassVar[str] = "text"
    most: int = 60
    optional: bool = False
    lines: int = 1
    initial: str = ""
    example: str = ""
    ideas: Sequence[str] = ()
    readers: Sequence[str] | None = None

    def parse(self, answer: Json) -> str:
        if answer is None:
            answer = ""
        if not isinstance(answer, str):
            raise self.refuse(f"give text, not {shown(answer)}")
        if answer.isprintable():
            answer = " ".join(answer.split())
        else:
            lines = [" ".join(line.split()) for line in _UNPRINTABLE.sub("", answer).splitlines()]
            answer = "\n".join(lines).strip() if self.lines > 1 else " ".join(filter(None, lines))
        if len(answer) > self.most:
            raise self.refuse(f"the limit is {self.most} characters, and this has {len(answer)}")
        if not answer and not self.optional:
            raise self.refuse("this cannot be left blank")
        return str(answer)

    def sample(self, rng: Random) -> Json:
        if self.ideas:
            return self.ideas[int(rng.random() * len(self.ideas))][: self.most]
        return "" if self.optional else (self.initial or self.example or "Something")[: self.most]

    def draw(self, rng: Random) -> str:
        return "" if self.optional and not self.ideas else self.parse(self.sample(rng))

    def shape(self) -> Schema:
        return {"type": "string", "minLength": int(not self.optional), "maxLength": self.most}

    @property
    def required(self) -> bool:
        return not self.optional


class Picture(Question[str]):
    """The id of a picture uploaded to the table, or nothing. Only seats whose view holds the id can fetch it."""

    control: ClassVar[str] = "picture"

    def parse(self, answer: Json) -> str:
        if answer is not None and not (isinstance(answer, str) and re.fullmatch(_PICTURE_ID, answer)):
            raise self.refuse(f"{shown(answer)} is not an uploaded picture")
        return answer or ""

    def sample(self, rng: Random) -> Json:
        return ""

    def shape(self) -> Schema:
        return {"type": "string", "pattern": f"^{_PICTURE_ID}$"}

    @property
    def required(self) -> bool:
        return False


class ListOf(Question[list[T]]):
    control: ClassVar[str] = "list_of"
    item: Question[T]
    least: int
    most: int

    def parse(self, answer: Json) -> list[T]:
        if answer is None:
            answer = []
        if not isinstance(answer, list | tuple) or not self.least <= len(answer) <= self.most:
            raise self.refuse(f"give {self.least}" + (f" to {self.most}" if self.most > self.least else ""))
        return [self.item.parse(item) for item in answer]

    def sample(self, rng: Random) -> Json:
        return [self.item.sample(rng) for _ in range(rng.randint(self.least, self.most) if self.item.possible else 0)]

    def shape(self) -> Schema:
        return {"type": "array", "items": self.item.schema(), "minItems": self.least, "maxItems": self.most}

    @property
    def required(self) -> bool:
        return self.least > 0

    @property
    def possible(self) -> bool:
        return self.least == 0 or self.item.possible


class Form(Question[T]):
    """Named questions. `make` gets their values as keywords; `check` may refuse the combination.

    Give a `sampler` where few combinations pass the check: the default tries fields at random.
    """

    control: ClassVar[str] = "form"
    fields: Mapping[str, Question[Any]]
    make: Callable[..., T]
    check: Callable[[T], None] | None = None
    sampler: Callable[[Random], Json] | None = None

    def parse(self, answer: Json) -> T:
        if answer is None:
            answer = {}
        if not isinstance(answer, dict):
            raise self.refuse(f"give an object with {', '.join(self.fields)}")
        for name in answer:
            if name not in self.fields:
                raise self.refuse(f"there is no {shown(name)} here, only {', '.join(self.fields) or 'an empty form'}")
        value = self.make(**{name: field.parse(answer.get(name)) for name, field in self.fields.items()})
        if self.check is not None:
            self.check(value)
        return value

    def sample(self, rng: Random) -> Json:
        if self.sampler is not None:
            return self.sampler(rng)
        for _ in range(500):
            answer = {name: field.sample(rng) for name, field in self.fields.items()}
            try:
                if self.check is not None:
                    self.parse(answer)
            except Illegal:
                continue
            return answer
        raise self.refuse("no legal answer was found")

    def draw(self, rng: Random) -> T:
        if self.sampler is not None:
            return self.parse(self.sampler(rng))
        for _ in range(500):
            values = {}
            for name, field in self.fields.items():
                values[name] = field.draw(rng)
            if self.check is None:
                return self.make(**values)
            try:
                self.check(value := self.make(**values))
            except Illegal:
                continue
            return value
        raise self.refuse("no legal answer was found")

    def shape(self) -> Schema:
        return {
            "type": "object",
            "properties": {name: field.schema() for name, field in self.fields.items()},
            "required": [name for name, field in self.fields.items() if field.required],
            "additionalProperties": False,
        }

    @property
    def required(self) -> bool:
        return any(field.required for field in self.fields.values())

    @property
    def possible(self) -> bool:
        return all(field.possible for field in self.fields.values())
