"""All that a question's controls are drawn from, as plain data to remember them by."""

from operator import attrgetter
from typing import Any

from tablewright.engine.questions import Flag, Form, ListOf, Nothing, Number, OneOf, Question, SomeOf, Text

_PLAIN = frozenset((Text, Number, Flag, Nothing))
_OPTION = attrgetter("id", "label", "spot", "hint", "group")


def outline(question: Question[Any]) -> object:
    """TypeError for a question that is drawn on a map."""
    own: object
    if type(question) in _PLAIN:
        return question.control, question
    if isinstance(question, OneOf):
        own = list(map(_OPTION, question.options)), question.optional, question.initial, question.usual
    elif isinstance(question, Form):
        own = list(question.fields), list(map(outline, question.fields.values()))
    elif isinstance(question, SomeOf):
        own = list(map(_OPTION, question.options)), question.least, question.most, question.ordered
    elif isinstance(question, ListOf):
        own = outline(question.item), question.least, question.most
    else:
        raise TypeError
    return question.control, question.label, question.hint, own
