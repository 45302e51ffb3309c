"""What a game's pages are built from. They are given a `Scene`, which holds only what one seat may see."""

import json
import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from itertools import count, cycle
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

import msgspec
from litestar.types import ControllerRouterHandler
from markupsafe import Markup

from tablewright.engine.game import Game
from tablewright.engine.log import Entry, Kind, Seat, counted, in_words
from tablewright.engine.odds import percent
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Question
from tablewright.props import sketch
from tablewright.props.notebook import Note, Notebook
from tablewright.web import memory
from tablewright.web.chips import chips
from tablewright.web.outlines import outline
from tablewright.web.regions import Apart
from tablewright.web.regions import Region as Region
from tablewright.web.regions import whole as whole
from tablewright.web.retelling import Retelling
from tablewright.web.templating import Templates

T = TypeVar("T")

_NUMBERS, _pack = count(), msgspec.msgpack.encode
# A situation in which a seat need not wait, though the table waits for another.
OPEN_FLOOR = "Anybody may act"
_COLOURS = [f"seat-{number}" for number in range(8)]


def _direction(words: str) -> Markup:
    """The attribute for a passage that is mostly Arabic or Hebrew. A browser would go by its first letter."""
    ways = [] if words.isascii() else [unicodedata.bidirectional(letter) for letter in words]
    return Markup(' dir="rtl"' if ways.count("R") + ways.count("AL") > ways.count("L") else "")


@dataclass(slots=True)
class Scene:
    """`seat` is None for a spectator. `names` lists every seat, in order. `here` is the page's path."""

    seat: Seat | None
    view: Any
    names: Mapping[Seat, str]
    waiting: Sequence[Seat] = ()
    offers: Sequence[Offer] = ()
    here: str = ""
    # Until the next step, the scenes of all who have this very view have the same one.
    common: dict[Hashable, Any] = field(default_factory=dict)
    _colours: dict[Seat | None, str] | None = field(default=None, init=False)
    _by_id: dict[str, Offer] | None = field(default=None, init=False)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Made once for all who have this view. `key` must cover what `make` reads of `seat`, `offers` and `here`."""
        if key not in self.common:
            self.common[key] = make()
        made: T = self.common[key]
        return made

    def once_within(self, region: Region, key: Hashable, draw: Callable[[Region], Markup]) -> Markup:
        """Like `once`, for HTML that has regions in it."""
        if not isinstance(region, Apart):
            return draw(region)
        if (known := self.common.get(key)) is None:
            parts = Apart()
            known = self.common[key] = draw(parts), parts
        region.include(known[1])
        drawn: Markup = known[0]
        return drawn

    def picture(self, picture_id: str) -> str:
        return f"{self.here}/pictures/{picture_id}?seat={self.seat or ''}"

    def colour(self, seat: Seat | None) -> str:
        """The CSS class that sets a seat's colour."""
        if not self._colours:
            self._colours = dict(zip(self.names, cycle(_COLOURS)))
        return self._colours.get(seat, "")

    def offer(self, offer_id: str) -> Offer | None:
        if not self._by_id:
            self._by_id = {offer.id: offer for offer in self.offers}
        return self._by_id.get(offer_id)


class Section(NamedTuple):
    """A part of the chronicle or of a printed sheet, in plain text. The first row of `table` is its header.

    `figures` are numbers in boxes, `boxes` are ticked or not, and `entries` are labelled lines. On paper an empty
    figure, entry or cell is room to write in, and each line break in an empty entry rules one more line.
    """

    title: str
    paragraphs: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()
    figures: Sequence[tuple[str, str]] = ()
    entries: Sequence[tuple[str, str]] = ()
    boxes: Sequence[tuple[str, bool]] = ()


class Sheet(NamedTuple):
    """A page to print or, if `small`, a card among others. `picture` is an SVG that needs no stylesheet."""

    kind: str
    title: str
    sections: Sequence[Section] = ()
    picture: str = ""
    small: bool = False


class Billing(NamedTuple):
    """Somebody in the cast of a book. Those with no `seat` come after the others."""

    name: str
    about: str = ""
    seat: Seat = ""


class Pages:
    """Plain pages for any game. A subclass keeps `templates/`, `static/` and `lessons.toml` in its `folder`."""

    folder: ClassVar[Path | None] = None
    stylesheets: ClassVar[Sequence[str]] = ()
    # ES modules. The document gets a `table:update` event after each live update, and `table:move` when the form
    # in "your move" changes. On the replay, it gets `table:past` for each moment that is shown.
    scripts: ClassVar[Sequence[str]] = ()
    cover: ClassVar[str] = ""
    # The colour of headings in print.
    ink: ClassVar[str] = "#a03e26"
    # The part that whoever starts a table from scratch plays, where it is a special one.
    host_plays: ClassVar[str] = ""
    # Ids of the edits that are shown beside the moves, and not only in the menu.
    prominent: ClassVar[Sequence[str]] = ()
    # Ids of the moves that the board offers by itself, and that are left out of "your move".
    elsewhere: ClassVar[Sequence[str]] = ()
    # Ids of the edits that people may want when they come back after a break.
    on_return: ClassVar[Sequence[str]] = ()
    # What the chronicle says in place of a seat's name that would open two sentences running.
    pronoun: ClassVar[str] = ""
    # How the chronicle turns the log into prose. Without it, the log is prose already.
    retelling: ClassVar[Retelling | None] = None
    # The label and path of each page in `routes` that the home page should link to.
    links: ClassVar[Sequence[tuple[str, str]]] = ()

    def __init__(self) -> None:
        folders = [*([self.folder] if self.folder else []), Path(__file__).parent]
        self._templates = Templates(folder / "templates" for folder in folders)
        self._templates.filters.update(percent=percent, counted=counted, in_words=in_words, json=json.dumps)
        self._templates.filters.update(direction=_direction)
        self._templates.globals.update(paper=sketch, option_chips=chips, remembered_field=self._form_field)
        self._number = next(_NUMBERS)

    def render(self, template: str, /, **values: object) -> Markup:
        return self._templates.function(template)(**values)

    def remember(self, template: str, key: object, values: Callable[[], Mapping[str, object]]) -> Markup:
        """Render once for every seat and step with the same `key`, which must cover all that `values` reads."""
        full_key = _pack((self._number, template, key))
        html = memory.recall(full_key)
        return memory.keep(full_key, self.render(template, **values())) if html is None else html

    def _form_field(self, question: Question[Any], id: str, key: str) -> Markup:
        """Empty for one that cannot be remembered."""
        try:
            return self.remember(
                "form_field.html", (outline(question), id), lambda: {"question": question, "id": id, "key": key}
            )
        except (TypeError, OverflowError):
            return Markup()

    def board(self, scene: Scene, region: Region) -> Markup:
        """The middle of the page. An element with `data-spot` picks the option with that `spot` when tapped."""
        return self.render("plain_board.html", view=msgspec.to_builtins(scene.view))

    def situation(self, scene: Scene) -> str:
        """A few words under "Your move" or "Waiting for" while no prompt is open, or `OPEN_FLOOR`."""
        return ""

    def out_of_reach(self, scene: Scene) -> Mapping[str, str]:
        """Moves that the seat may look for and does not have just now: each one's label, and why not."""
        return {}

    def question_keys(self, scene: Scene) -> Mapping[str, object]:
        """By offer's id, a key that covers its question, which then need not be built to find its form."""
        return {}

    def figure(self, scene: Scene) -> Markup:
        """The map, for the chronicle: an SVG that needs no stylesheet and no other file."""
        return Markup()

    def plate(self, scene: Scene, state: Any, picture: Callable[[str], bytes | None]) -> tuple[str, str]:
        """The map and its caption, for the book. `state` serves only to find a `picture` that the view masks."""
        return self.figure(scene), ""

    def closes_map(self, entry: Entry) -> bool:
        """Whether the book should show the map as it stood just before this line."""
        return entry.kind is Kind.HEADING

    def cast(self, scene: Scene) -> Sequence[Billing]:
        return [Billing(name, "", seat) for seat, name in scene.names.items()]

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        """The seat's sheets and the others that it can see, filled in, to print."""
        return ()

    def blank_sheets(self) -> Sequence[Sheet]:
        return ()

    def card(self, scene: Scene, thing: str) -> Markup:
        """What to show above the history of a thing that the log mentions."""
        return Markup()

    def panel(self, scene: Scene, name: str, query: Mapping[str, str]) -> Markup | None:
        """A dialog or fragment of the game's own, which `data-open="panel/NAME?key=value"` opens."""
        return None

    def file(self, scene: Scene, name: str) -> tuple[str, bytes] | None:
        """A download and its media type, which a link with `data-page="file/NAME"` fetches."""
        return None

    def routes(self) -> Sequence[ControllerRouterHandler]:
        """Routes of the game's own, for pages away from any table and for uploads."""
        return ()

    def backdrop(self, scene: Scene) -> Markup:
        """An SVG to draw point and path questions over."""
        return Markup()

    def notebook(self, scene: Scene) -> Notebook | None:
        book = getattr(scene.view, "notebook", None)
        return book if isinstance(book, Notebook) else None

    def note(self, scene: Scene, note_id: str) -> Note | None:
        book = self.notebook(scene)
        return next((note for note in book.notes if note.id == note_id), None) if book is not None else None

    def notebook_panel(self, scene: Scene) -> Markup:
        """The notebook's latest entries, for a board."""
        notes = book.notes if (book := self.notebook(scene)) is not None else []
        key = notes[-6:], len(notes), scene.here, scene.seat, bool(scene.offers)
        return self.remember("notebook_panel.html", key, lambda: {"notes": notes, "scene": scene})

    def period(self, scene: Scene) -> str:
        """Where the game stands, for the replay's slider, if players do not know its chapters by their numbers."""
        return ""

    def title(self, scene: Scene) -> str:
        return ""

    def preface(self, scene: Scene) -> Sequence[Section]:
        return ()

    def appendix(self, scene: Scene) -> Sequence[Section]:
        return ()


FRAME = Pages()


@cache
def pages_of(game: Game[Any]) -> Pages:
    if not game.pages:
        return FRAME
    module, _, name = game.pages.partition(":")
    pages: Pages = getattr(import_module(module), name)()
    return pages
