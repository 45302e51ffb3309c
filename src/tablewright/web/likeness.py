"""A match as a picture of its board, for Jupyter and the like."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from tablewright.engine.match import Match
from tablewright.web.kit import Scene, pages_of, whole

_SHARED = ("base.css", "controls.css", "frame.css", "story.css", "notebook.css")


def likeness(match: Match[Any]) -> str:
    """As a spectator sees it. A frame of its own keeps its styles from the notebook, and lets it run no script."""
    game, state, pages = match.game, match.state, pages_of(match.game)
    names = {seat: game.seat_name(state, seat) for seat in match.seats}
    board = pages.board(Scene(None, game.seen_by(state, None), names, match.waiting), whole)
    files = [Path(__file__).parent / "static" / name for name in _SHARED]
    files += [pages.folder / "static" / name for name in pages.stylesheets if pages.folder]
    styles = Markup("".join(file.read_text(encoding="utf-8") for file in files))
    page = Markup('<!doctype html><style>{}</style><body class="reading past"><main>{}</main>').format(styles, board)
    frame = Markup('<iframe sandbox title="{}" srcdoc="{}" width="100%" height="640" frameborder="0"></iframe>')
    return str(frame.format(game.title, str(page)))
