"""The table editor. The browser keeps the draft; the server reads, draws and judges it."""

from collections.abc import Mapping

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.pages import scenery
from tablewright.games.drowned_earth.terrain import Table, advice, generate, read_table, write_table


def draft(current: Table, query: Mapping[str, str]) -> dict[str, object]:
    """The table in `text`, or else the one for `seed`, or else the one in play."""
    seed = query.get("seed", "")
    try:
        if "text" in query:
            table = read_table(query["text"])
        elif seed.isdecimal() and len(seed) < 12:
            table = generate(int(seed), current.width, current.depth)
        else:
            table = current
    except Illegal as refusal:
        return {"refusal": refusal.message}
    return {"refusal": "", "text": write_table(table), "advice": advice(table), **scenery.values(table)}
