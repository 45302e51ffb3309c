"""Save a table of every game in mid-action, for later releases to open: `python -m tests.saved.make [GAME…]`

It writes to the folder of today's archive format. Once a release is out, its files must never be made again.
"""

import io
import json
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tablewright.hosting import archive, transfer
from tablewright.registry import game_ids
from tests.hosting.tables import here, inside, offers
from tests.servers import play_suggestions

FOLDER = Path(__file__).parent
_LEAST_STEPS, _PATIENCE = 25, 100


def seen(player):
    """What must be the same in every later release. Views and offers may gain things."""
    shown = player.look(after=0)
    log = [[line["text"], line["private"], line["undone"]] for line in shown["log"]]
    return {"seat": shown["seat"], "version": shown["version"], "waiting": shown["waiting"], "log": log}


def _add_a_picture(server, player):
    if "notebook.add" in offers(player):
        Image.new("RGB", (30, 20), "teal").save(file := io.BytesIO(), "PNG")
        page = here(server.http.get(player.url))
        picture = server.http.post(f"{page}/pictures", content=file.getvalue()).raise_for_status().json()["id"]
        player.do("notebook.add", {"sort": "handout", "title": "A letter", "picture": picture})


def _play_into_an_action(server, host, seats):
    for step in range(2 * _PATIENCE):
        if transfer.export(server.storage, host.table).end.suspended is not None:
            return True
        if seats[0].look()["over"]:
            break
        # Some games stop in mid-action only for real dice.
        if step == _PATIENCE // 5:
            host.do("table.allow_real_dice", True)
            for seat in seats:
                seat.do("table.real_dice", True)
        play_suggestions(seats, 1)
    return False


def in_mid_action(server, game):
    """The host and the seats of a table with a whisper, a picture if the game takes any, and an unfinished action."""
    for _ in range(5):
        host, seats = server.demo(game=game)
        _add_a_picture(server, seats[0])
        seats[0].do("table.whisper", {"to": seats[1].look()["seat"], "text": "Between us: ½ × 🎲"})
        play_suggestions(seats, _LEAST_STEPS)
        if _play_into_an_action(server, host, seats):
            return host, seats
    raise RuntimeError(f"No table of {game} stopped in mid-action.")


def main(games):
    folder = FOLDER / f"format-{archive.FORMAT}"
    folder.mkdir(exist_ok=True)
    with warnings.catch_warnings(action="ignore"), TemporaryDirectory() as data, inside(Path(data)) as server:
        for game in games:
            host, seats = in_mid_action(server, game)
            transfer.export(server.storage, host.table).write(folder / f"{game}.json")
            people = {player.token: seen(player) for player in (*seats, host)}
            (folder / f"{game}.seen").write_text(json.dumps(people) + "\n", encoding="utf-8")
            print(f"Saved {game} in {folder}")


if __name__ == "__main__":
    main(sys.argv[1:] or game_ids())
