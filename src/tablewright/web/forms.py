"""The forms of "your move". Most come round again unchanged, so they are remembered by what they show."""

import secrets
from collections.abc import Callable, Sequence

from markupsafe import Markup
from msgspec.msgpack import encode

from tablewright.engine.offers import Offer
from tablewright.web.kit import Pages
from tablewright.web.outlines import outline

# Stands in for the version since when a form has been offered, which is in all its ids. No user's text can hold it.
_SINCE = secrets.token_hex(8)


def move_form(
    pages: Pages, seat: str, backdrop: Callable[[], Markup], offer: Offer, since: int, others: Sequence[Offer]
) -> Markup:
    values = {"offer": offer, "seat": seat, "backdrop": backdrop, "since": since, "others": others}
    words = offer.id, offer.label, offer.hint, offer.verb, offer.rule, offer.forecast is not None
    try:
        key = encode((seat, words, outline(offer.question), [(other.id, other.label) for other in others]))
    except (TypeError, OverflowError):
        return pages.render("move.html", **values)
    html = pages.remember("move.html", key, lambda: values | {"since": _SINCE})
    return Markup(str.replace(html, _SINCE, str(since)))
