"""Notes, people, picture handouts and sketch maps. Each is public, or its author's secret until revealed."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from hashlib import blake2b
from itertools import count
from typing import Any

from msgspec import field

from tablewright.engine.log import Kind, Record, Ref, Seat, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.places import Path, Point
from tablewright.engine.questions import Form, OneOf, Option, Picture, Question, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.props import sketch

MOST_NOTES, MOST_MARKS, TITLE_LENGTH, TEXT_LENGTH = 80, 80, 80, 4000


class Sort(StrEnum):
    NOTE = "note"
    PERSON = "person"
    HANDOUT = "handout"
    MAP = "map"


class Ink(StrEnum):
    BLACK = "black"
    BLUE = "blue"
    RED = "red"
    GREEN = "green"


class Mark(Record):
    """A line, or with a `label` a pin at its one point."""

    points: list[tuple[int, int]]
    ink: Ink = Ink.BLACK
    label: str = ""


class Note(Record):
    id: str
    author: Seat
    sort: Sort
    title: str
    text: str = ""
    picture: str = ""
    secret: bool = False
    marks: list[Mark] = field(default_factory=list)

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.title)

    @property
    def readers(self) -> tuple[Seat, ...] | None:
        return (self.author,) if self.secret else None


class Notebook(Record):
    notes: list[Note] = field(default_factory=list)


def seen_by(book: Notebook, seat: Seat | None) -> Notebook:
    return Notebook([note for note in book.notes if not note.secret or note.author == seat])


def has_secrets(book: Notebook, seat: Seat) -> bool:
    return any(note.secret and note.author == seat for note in book.notes)


def redraw(book: Notebook, seat: Seat | None) -> None:
    book.notes = seen_by(book, seat).notes


def add(book: Notebook, seat: Seat, secret: bool, sort: Sort, title: str, text: str = "", picture: str = "") -> Note:
    # Numbering them would show how many secret ones there are.
    ids = ("note-" + blake2b(f"{seat}:{title}:{n}".encode(), digest_size=5).hexdigest() for n in count())
    taken = {note.id for note in book.notes}
    note = Note(next(free for free in ids if free not in taken), seat, sort, title, text, picture, secret)
    book.notes.append(note)
    return note


def _words(readers: Sequence[Seat] | None) -> dict[str, Question[Any]]:
    return {
        "title": Text("Name or title", TITLE_LENGTH, readers=readers),
        "text": Text("Notes", TEXT_LENGTH, optional=True, lines=5, readers=readers),
    }


def _which(notes: Sequence[Note]) -> OneOf[Note]:
    return OneOf("Which?", [Option(note.id, note.title, note) for note in notes])


def _say(note: Note, seat: Seat, deed: str) -> None:
    tell(Kind.EDIT, "In the notebook, ", note.ref, f" was {deed}.", by=seat, to=note.readers)


def _offer(name: str, label: str, run: Any, ask: Any, writes: Any = None) -> Offer:
    return Offer(f"notebook.{name}", label, run, ask, Role.EDIT, verb="Save" if ask else "", writes=writes)


def _adding(book: Notebook, seat: Seat, secret: bool) -> Offer:
    def ask() -> Form[dict[str, Any]]:
        sort = OneOf[Sort]("What is it?", labelled({sort: sort.title() for sort in Sort}), initial=Sort.NOTE)
        return Form("", {"sort": sort, **_words((seat,) if secret else None), "picture": Picture("A picture")}, dict)

    def write(answer: dict[str, Any]) -> None:
        if sum(note.author == seat for note in book.notes) >= MOST_NOTES:
            raise Illegal(f"Each seat may keep {MOST_NOTES} things in the notebook.")
        _say(add(book, seat, secret, **answer), seat, "added")

    return _offer("add_secret" if secret else "add", "Add a secret" if secret else "Add for everybody", write, ask)


def _writing(book: Notebook, seat: Seat, secret: bool, notes: Sequence[Note]) -> list[Offer]:
    readers, suffix = (seat,) if secret else None, "_secret" * secret

    def ask_again() -> Form[dict[str, Any]]:
        return Form("", {"note": _which(notes), **_words(readers), "picture": Picture("Another picture")}, dict)

    def rewrite(answer: dict[str, Any]) -> None:
        note = answer["note"]
        note.title, note.text, note.picture = answer["title"], answer["text"], answer["picture"] or note.picture
        _say(note, seat, "rewritten")

    offers = [_adding(book, seat, secret)]
    if notes:
        offers.append(_offer(f"edit{suffix}", "Rewrite it", rewrite, ask_again, lambda answer: answer["note"]))
    return offers


def _drawing(note: Note, seat: Seat) -> list[Offer]:
    def put(mark: Mark) -> None:
        if len(note.marks) >= MOST_MARKS:
            raise Illegal(f"A map holds {MOST_MARKS} lines and labels at most.")
        note.marks.append(mark)
        _say(note, seat, "drawn on")

    def ask_line() -> Form[Mark]:
        fields: dict[str, Question[Any]] = {
            "ink": OneOf("Ink", labelled({ink: ink.title() for ink in Ink}), initial=Ink.BLACK),
            "points": Path("The line", sketch.BOUNDS, sketch.lines_across, sketch.LINE_POINTS, hint="Drag to draw."),
        }
        return Form("", fields, Mark)

    def ask_pin() -> Form[Mark]:
        fields: dict[str, Question[Any]] = {
            "label": Text("The label", TITLE_LENGTH, readers=note.readers),
            "at": Point("Where?", sketch.BOUNDS, partial(sketch.compass_points, len(note.marks)), hint="Tap the map."),
        }
        return Form("", fields, lambda label, at: Mark([at], label=label))

    def ask_mark() -> OneOf[Mark]:
        labels = (mark.label or f"{mark.ink.title()} line {n}" for n, mark in enumerate(note.marks, 1))
        return OneOf("Rub out what?", [Option(n, label, note.marks[n]) for n, label in enumerate(labels)])

    def rub_out(mark: Mark) -> None:
        note.marks.remove(mark)
        _say(note, seat, "drawn on")

    offers = [_offer(f"draw:{note.id}", "Draw", put, ask_line), _offer(f"label:{note.id}", "Add a label", put, ask_pin)]
    if note.marks:
        # Marks go by their place in the list, so two people rubbing out at once must clash.
        offers.append(_offer(f"rub_out:{note.id}", "Rub out", rub_out, ask_mark, lambda _: f"{note.id}:marks"))
    return offers


def edits_in_view(book: Notebook, seat: Seat) -> list[Offer]:
    """Those that the notebook's panel shows."""
    return [_adding(book, seat, False), _adding(book, seat, True)]


def edits(book: Notebook, seat: Seat) -> list[Offer]:
    """Anybody may rewrite or draw on what is public. Only its author reveals or removes a thing."""
    visible = seen_by(book, seat).notes
    secrets, own = [note for note in visible if note.secret], [note for note in visible if note.author == seat]

    def reveal(note: Note) -> None:
        # It goes to the end, where it would be had it been written just now.
        book.notes.remove(note)
        book.notes.append(note)
        note.secret = False
        contents = " ".join(filter(None, [note.text, ", ".join(mark.label for mark in note.marks if mark.label)]))
        tell(Kind.EVENT, "Revealed: ", note.ref, f". {contents}".rstrip(), by=seat, reveals=True)

    def remove(note: Note) -> None:
        book.notes.remove(note)
        _say(note, seat, "removed")

    offers = _writing(book, seat, False, [note for note in visible if not note.secret])
    offers += _writing(book, seat, True, secrets)
    if secrets:
        offers.append(_offer("reveal", "Reveal to everybody", reveal, partial(_which, secrets)))
    if own:
        offers.append(_offer("remove", "Remove", remove, partial(_which, own)))
    return offers + [offer for note in visible if note.sort is Sort.MAP for offer in _drawing(note, seat)]
