"""All that a question's controls are drawn from, as plain data to remember them by."""

from collections.abc import Sequence
from hashlib import blake2b
from operator import attrgetter, is_
from typing import Any

from msgspec.msgpack import encode

from tablewright.engine.questions import Flag, Form, ListOf, Nothing, Number, OneOf, Option, Question, SomeOf, Text

_PLAIN = frozenset((Text, Number, Flag, Nothing))
_OPTION = attrgetter("id", "label", "spot", "hint", "group")
_LONG, _MOST_LONG = 40, 16
# By their number and last id, the options of a few long lists, and a digest of each list.
_long: dict[tuple[int, str | int], tuple[list[Option[Any]], bytes]] = {}


def _options(options: Sequence[Option[Any]]) -> object:
    """A long list is mostly made of the very same options every time, so comparing it is quick."""
    if len(options) < _LONG:
        return list(map(_OPTION, options))
    key, listed = (len(options), options[-1].id), list(options)
    if (known := _long.get(key)) is None or not all(map(is_, known[0], listed)):
        if len(_long) >= _MOST_LONG:
            _long.clear()
        known = _long[key] = listed, blake2b(encode(list(map(_OPTION, listed))), digest_size=16).digest()
    return known[1]


def outline(question: Question[Any]) -> object:
    """TypeError for a question that is drawn on a map."""
    own: object
    if type(question) in _PLAIN:
        return question.control, question
    if isinstance(question, OneOf):
        own = _options(question.options), question.optional, question.initial, question.usual
    elif isinstance(question, Form):
        own = list(question.fields), list(map(outline, question.fields.values()))
    elif isinstance(question, SomeOf):
        own = _options(question.options), question.least, question.most, question.ordered
    elif isinstance(question, ListOf):
        own = outline(question.item), question.least, question.most
    else:
        raise TypeError
    return question.control, question.label, question.hint, own
