"""A game's rolls, away from any table: move the sliders, and see the chances."""

import asyncio
from typing import Any

from litestar import MediaType, get, post
from litestar.params import FromPath, FromQuery, JSONBody

from tablewright.engine.game import Game
from tablewright.engine.odds import OddsRoll, in_order
from tablewright.engine.questions import Json, Number, OneOf, Question, Text
from tablewright.engine.refusals import Illegal, shown
from tablewright.registry import find_game
from tablewright.web.kit import FRAME, pages_of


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


def _result(roll: OddsRoll, answer: Json) -> dict[str, object]:
    try:
        chances = roll.form.parse(answer).chances
    except Illegal as refusal:
        return {"refusal": refusal.message, "rows": []}
    return {"refusal": "", "rows": [(name, chances[name]) for name in in_order(chances)], "most": max(chances.values())}


@get("/odds/{game_id:str}", media_type=MediaType.HTML)
async def page(game_id: FromPath[str], roll: FromQuery[str] = "") -> str:
    game = find_game(game_id)
    chosen = _roll(game, name := roll or next(iter(game.odds()), ""))
    values = {key: _opening(question) for key, question in chosen.form.fields.items()}
    result = await asyncio.to_thread(_result, chosen, values)
    return FRAME.render("odds.html", game=game, pages=pages_of(game), name=name, roll=chosen, values=values, **result)


@post("/odds/{game_id:str}/{roll:str}", status_code=200, media_type=MediaType.HTML)
async def chances(game_id: FromPath[str], roll: FromPath[str], data: JSONBody[dict[str, Any]]) -> str:
    return FRAME.render("chances.html", **await asyncio.to_thread(_result, _roll(find_game(game_id), roll), data))


routes = [page, chances]
