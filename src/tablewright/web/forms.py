"""The forms of "your move". Most come round again unchanged, so they are remembered by what they show."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from tablewright.engine.offers import Offer
from tablewright.web.kit import Pages, Scene
from tablewright.web.outlines import outline
from tablewright.web.regions import SINCE


def move_forms(pages: Pages, scene: Scene, offers: Sequence[Offer], others: Sequence[Offer]) -> list[Markup]:
    """`others` are the moves to show as buttons beside each form's own."""

    def values() -> dict[str, object]:
        backdrop = partial(pages.backdrop, scene)
        return {"offer": offer, "seat": scene.seat, "backdrop": backdrop, "since": SINCE, "others": others}

    forms, known = [], pages.question_keys(scene) if offers else {}
    around = scene.seat, [(other.id, other.label, other.hint) for other in others]
    for offer in offers:
        try:
            asked = known.get(offer.id) or outline(offer.question)
            key = around, offer.id, offer.label, offer.hint, offer.verb, offer.rule, offer.forecast is None, asked
            forms.append(pages.remember("move.html", key, values))
        except (TypeError, OverflowError):
            forms.append(pages.render("move.html", **values()))
    return forms
