"""A game's rolls, away from any table: move the sliders, and see the chances."""

import asyncio
import re
from functools import cache
from typing import Any

import msgspec
from litestar import MediaType, get, post
from litestar.params import FromPath, FromQuery, JSONBody

from tablewright.engine.game import Game
from tablewright.engine.odds import OddsRoll, in_order
from tablewright.engine.questions import Json, Number, OneOf, Question, Text
from tablewright.engine.refusals import Illegal, shown
from tablewright.registry import find_game
from tablewright.web.kit import FRAME, pages_of

# A slider spans the usual figures. The box beside it takes the rest.
_SLIDER = (-10, 20)


class _Wording(msgspec.Struct, forbid_unknown_fields=True):
    """How a roll is shown, from `odds.toml` beside the game's pages.

    `opening` gives a figure by its name, or by that without its first word. `labels` rewords the parts of a name.
    `outcomes` has the parts of the outcomes' names in order, with `{}` for a number that follows one.
    """

    opening: dict[str, int] = {}
    labels: dict[str, str] = {}
    hints: dict[str, str] = {}
    outcomes: dict[str, str] = {}

    def label(self, key: str) -> str:
        words = " ".join(self.labels.get(word, word) for word in key.split("_"))
        return words[0].upper() + words[1:]

    def outcome(self, name: str) -> tuple[list[tuple[int, int]], str]:
        """Its place in the order, and its words."""
        known = "|".join(sorted(self.outcomes, key=len, reverse=True))
        parts = re.findall(rf"(?:^|_)({known})(?:_(\d+))?(?=_|$)", name) if known else []
        if "_".join(word for part in parts for word in part if word) != name:
            return [(len(self.outcomes), 0)], self.label(name)
        words = ", ".join(self.outcomes[part].format(number) for part, number in parts)
        return [(list(self.outcomes).index(part), int(n or 0)) for part, n in parts], words


@cache
def _wordings(game_id: str) -> dict[str, _Wording]:
    folder = pages_of(find_game(game_id)).folder
    if folder is None or not (file := folder / "odds.toml").exists():
        return {}
    return msgspec.toml.decode(file.read_bytes(), type=dict[str, _Wording])


def _roll(game: Game[Any], name: str) -> OddsRoll:
    if name not in game.odds():
        raise Illegal(f"{game.title} has no roll {shown(name)}.")
    return game.odds()[name]


def _opening(question: Question[Any]) -> Json:
    if isinstance(question, Number):
        usual = min(max(question.least, 0) + 3, question.most)
        return next(n for n in (question.initial, question.default, usual) if n is not None)
    if isinstance(question, OneOf):
        return question.initial if question.initial is not None or question.optional else question.options[0].id
    return question.initial or question.example if isinstance(question, Text) else None


def _result(roll: OddsRoll, wording: _Wording, answer: Json) -> dict[str, object]:
    try:
        chances = roll.form.parse(answer).chances
    except Illegal as refusal:
        return {"refusal": refusal.message, "rows": []}
    rows = sorted(((*wording.outcome(name), chances[name]) for name in in_order(chances)), key=lambda row: row[0])
    return {"refusal": "", "rows": rows}


@get("/odds/{game_id:str}", media_type=MediaType.HTML)
async def page(game_id: FromPath[str], roll: FromQuery[str] = "") -> str:
    game = find_game(game_id)
    chosen = _roll(game, name := roll or next(iter(game.odds()), ""))
    wording = _wordings(game.id).get(name, _Wording())
    values = {
        key: wording.opening.get(key, wording.opening.get(key.partition("_")[2], _opening(question)))
        for key, question in chosen.form.fields.items()
    }
    result = await asyncio.to_thread(_result, chosen, wording, values)
    shown = {"name": name, "roll": chosen, "values": values, "wording": wording, "slider": _SLIDER}
    return FRAME.render("odds.html", game=game, pages=pages_of(game), **shown, **result)


@post("/odds/{game_id:str}/{roll:str}", status_code=200, media_type=MediaType.HTML)
async def chances(game_id: FromPath[str], roll: FromPath[str], data: JSONBody[dict[str, Any]]) -> str:
    chosen, wording = _roll(find_game(game_id), roll), _wordings(game_id).get(roll, _Wording())
    return FRAME.render("chances.html", **await asyncio.to_thread(_result, chosen, wording, data))


routes = [page, chances]
