"""The prompt for a seat that rolls its own dice."""

from __future__ import annotations

from tablewright.engine.cup import Cup
from tablewright.engine.dice import Throw
from tablewright.engine.journal import Thrown
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, Number


def dice_offers(request: Throw, cup: Cup) -> list[Offer]:
    """Each offer's `run` gives the throw. The first needs no answer."""
    many = len(request.sides) > 1

    def name(number: int, sides: int) -> str:
        if request.names:
            return request.names[number - 1]
        return f"Die {number} (d{sides})" if many else f"Your d{sides}"

    def faces() -> Form[tuple[int, ...]]:
        fields = {
            f"die{number}": Number(name(number, sides), 1, sides) for number, sides in enumerate(request.sides, 1)
        }
        return Form("", fields, lambda **shown: tuple(shown.values()))

    return [
        Offer("roll_for_me", "Roll for me", lambda: Thrown(tuple(map(cup.face, request.sides)), False, request.to)),
        Offer(
            "real_dice",
            request.label,
            lambda shown: Thrown(shown, True, request.to),
            faces,
            hint="The last die sends the roll. After that, Undo puts a slip right.",
            verb="Enter the roll",
        ),
    ]
