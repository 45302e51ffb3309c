"""The forms of "your move". Most come round again unchanged, so they are remembered by what they show."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup
from msgspec.msgpack import encode
from msgspec.structs import astuple

from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, ListOf, Nothing, Number, OneOf, Question, SomeOf, Text
from tablewright.web.kit import Pages

# Stands in for the version since when a form has been offered, which is in all its ids. No user's text can hold it.
_SINCE = secrets.token_hex(8)


def _shown(question: Question[Any]) -> object:
    """All that its controls are drawn from. TypeError for those drawn on a map."""
    own: object
    if isinstance(question, Form):
        own = {name: _shown(field) for name, field in question.fields.items()}
    elif isinstance(question, OneOf | SomeOf):
        options = [(option.id, option.label, option.spot, option.hint, option.group) for option in question.options]
        own = [options if part is question.options else part for part in astuple(question) if not callable(part)]
    elif isinstance(question, ListOf):
        own = _shown(question.item), question.least, question.most
    elif isinstance(question, Text | Number | Flag | Nothing):
        own = question
    else:
        raise TypeError
    return question.control, question.label, question.hint, question.rule, own


def move_form(
    pages: Pages, seat: str, backdrop: Callable[[], Markup], offer: Offer, since: int, others: Sequence[Offer]
) -> Markup:
    values = {"offer": offer, "seat": seat, "backdrop": backdrop, "since": since, "others": others}
    words = offer.id, offer.label, offer.hint, offer.verb, offer.rule, offer.forecast is not None
    try:
        key = encode((seat, words, _shown(offer.question), [(other.id, other.label) for other in others]))
    except (TypeError, OverflowError):
        return pages.render("move.html", **values)
    html = pages.remember("move.html", key, lambda: values | {"since": _SINCE})
    return Markup(str.replace(html, _SINCE, str(since)))
