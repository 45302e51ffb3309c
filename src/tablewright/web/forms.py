"""The forms of "your move". Most come round again unchanged, so they are remembered by what they show."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup
from msgspec.msgpack import encode

from tablewright.engine.offers import Offer
from tablewright.web.kit import Pages, Scene
from tablewright.web.outlines import outline
from tablewright.web.regions import SINCE


def move_form(pages: Pages, scene: Scene, offer: Offer, others: Sequence[Offer]) -> Markup:
    """`others` are the moves to show as buttons beside its own."""

    def values() -> dict[str, object]:
        backdrop = partial(pages.backdrop, scene)
        return {"offer": offer, "seat": scene.seat, "backdrop": backdrop, "since": SINCE, "others": others}

    words = offer.id, offer.label, offer.hint, offer.verb, offer.rule, offer.forecast is not None
    try:
        key = encode((scene.seat, words, outline(offer.question), [(it.id, it.label, it.hint) for it in others]))
    except (TypeError, OverflowError):
        return pages.render("move.html", **values())
    return pages.remember("move.html", key, values)
