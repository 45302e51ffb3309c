"""Checks that every game must pass. Each takes a game and a seed, and raises AssertionError.

    for check in CHECKS.values():
        check(MyGame(), seed=1)

`random_play` needs jsonschema, from the `test` extra.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from random import Random
from typing import Any, NamedTuple, TypeAlias

import msgspec
from msgspec.json import encode

from tablewright.engine.game import Game
from tablewright.engine.journal import Saved, Step
from tablewright.engine.log import Entry, Seat
from tablewright.engine.match import Match
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Form, Json, ListOf, Question, Text
from tablewright.engine.refusals import Illegal
from tablewright.hosting import archive, commands, seating, story
from tablewright.hosting.room import SPECTATOR, Row
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table, read_snapshot
from tablewright.lab.bots import BOTS, searching
from tablewright.lab.search import Level
from tablewright.registry import registered

Check: TypeAlias = Callable[[Game[Any], int], None]
CHECKS: dict[str, Check] = {}

SHORTEST_DEMO = 40
LONGEST_ACTION = 500
_STEPS, _HOSTED_STEPS = 300, 80
_EDIT_SHARE, _UNHURRIED_SHARE = 0.15, 0.15
_BRIEF_SEARCH = searching(Level("Brief", 12))
WRONG_ANSWERS: tuple[Json, ...] = ("no such thing" * 400, -(10**9), [[]], {"no such field": 1})


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise AssertionError(problem)


def _check(body: Check) -> Check:
    @wraps(body)
    def check(game: Game[Any], seed: int) -> None:
        try:
            with registered(game):
                body(game, seed)
        except Exception as error:
            problem = error if isinstance(error, AssertionError) else f"A crash: {error!r}"
            raise AssertionError(f"{game.title} fails {body.__name__} with seed {seed}. {problem}") from error

    CHECKS[body.__name__] = check
    return check


# Playing at random


class Choice(NamedTuple):
    seat: Seat
    offer: Offer
    answer: Json

    def __str__(self) -> str:
        return f"{self.seat}'s {self.offer.id!r} with {self.answer!r}"


def choices(current: Callable[[], Match[Any]], rng: Random, steps: int) -> Iterator[Choice]:
    """Random moves, with edits and corrections among them, for the caller to play on the `current` match."""
    for _ in range(steps):
        if (match := current()).over:
            return
        _require(match.waiting, "A dead end: the game is not over, and nobody is waited for.")
        for seat in match.waiting:
            _require(match.moves(seat), f"A dead end: {seat} is waited for, and has no move.")
        seat, lot = rng.choice(match.seats), rng.random()
        if lot < _EDIT_SHARE:
            offers = [offer for offer in match.offers(seat) if not offer.plays and offer.question.possible]
        else:
            offers = list(match.moves(seat)) if lot < _EDIT_SHARE + _UNHURRIED_SHARE else []
        if not offers:
            offers = list(match.moves(seat := rng.choice(match.waiting)))
        offer = rng.choices(offers, [offer.weight for offer in offers])[0]
        _require(offer.question.possible, f"A dead end: {seat} is offered {offer.id!r}, which has no legal answer.")
        yield Choice(seat, offer, offer.question.sample(rng))


@contextmanager
def _attempt(choice: Choice) -> Iterator[None]:
    """An edit picked at random may make no sense, but the sample of a move is always legal."""
    try:
        yield
    except Illegal as refusal:
        _require(not choice.offer.plays, f"A sampled move was refused: {choice}. {refusal}")


def _play(match: Match[Any], choice: Choice) -> Step | None:
    with _attempt(choice):
        return match.play(*choice)
    return None


def _demo(game: Game[Any], seed: int) -> Match[Any]:
    return Match.begin(game, seed=seed, demo=True)


def _described(offers: Iterable[Offer]) -> Json:
    return [(offer.id, offer.label, offer.hint, offer.role, offer.schema) for offer in offers]


def _outlook(match: Match[Any], seat: Seat) -> dict[str, Json]:
    return {
        "view": match.seen_by(seat or None),
        "list of offers": _described(match.offers(seat) if seat else ()),
        "prompt": (match.prompt and match.prompt.title, list(match.waiting), match.over),
    }


def _require_same(first: dict[str, Json], second: dict[str, Json], seat: Seat, cause: str) -> None:
    for part in first:
        _require(first[part] == second[part], f"The {part} of {seat or 'a spectator'} changes {cause}.")


class Sitting:
    """A hosted table in memory. Every seat has a player of its own, and the host only watches."""

    def __init__(self, match: Match[Any]) -> None:
        self.rows: list[Row] = []
        self._snapshots: list[bytes] = []
        self.table = commands.new_table("sitting", match, self._snapshots.__getitem__)
        with self._stored() as table:
            table.record(match.opening)
            self._members = {seat: seating.admit(table, f"Player {seat}", [seat]).id for seat in match.seats}
            self._members[SPECTATOR] = seating.admit(table, "The host", host=True).id
            table.record()

    @contextmanager
    def _stored(self) -> Iterator[Table]:
        with self.table.transaction("") as made:
            yield self.table
        for row, snapshot in made:
            if (back_to := row.happening.back_to) is not None:
                for earlier in self.rows[back_to + 1 :]:
                    earlier.undone = earlier.chapter is not None
            self.rows.append(row)
            self._snapshots.append(snapshot)
        self.table.accept(row for row, _ in made)

    @property
    def match(self) -> Match[Any]:
        return self.table.match

    @property
    def viewers(self) -> list[Seat]:
        return list(self._members)

    def _caller(self, seat: Seat) -> Caller:
        return Caller(self.table.room.members[self._members[seat]], seat)

    def offers(self, seat: Seat) -> list[Offer]:
        return commands.offers(self.table, self._caller(seat))

    def log(self, seat: Seat, since: int = 0) -> list[Entry]:
        return [line.entry for line in story.lines(self.rows[since:], seat)]

    def send(self, seat: Seat, offer: str, answer: Json = None) -> None:
        with self._stored() as table:
            commands.execute(table, self._caller(seat), table.version(seat), offer, answer)

    def agree(self) -> None:
        """Everybody consents to whatever has been asked."""
        while proposals := self.table.room.proposals:
            self.send(self.table.room.seats_of(proposals[0].waiting[0])[0], f"table.agree:{proposals[0].id}")

    def play(self, choice: Choice) -> bool:
        """Whether the game took it."""
        since = len(self.rows)
        with _attempt(choice):
            self.send(choice.seat, choice.offer.id, choice.answer)
        self.agree()
        return any(row.happening.events for row in self.rows[since:])

    def reopen(self) -> None:
        past = self._snapshots.__getitem__
        self.table = commands.open_table(self.table.id, self.table.n, past(-1), self.table.tail, past)

    def outlook(self, seat: Seat) -> dict[str, Json]:
        """All that `seat` is shown, but for the log."""
        own = _described(commands.table_offers(self.table, self._caller(seat)))
        return {**_outlook(self.match, seat), "list of table offers": own, "version": self.table.version(seat)}

    def archive(self) -> archive.Archive:
        first, *rest = self.rows
        start, end = (read_snapshot(self._snapshots[n]).match for n in (0, -1))
        steps = [archive.Moment(r.happening.events, r.happening.entries, r.happening.back_to, r.undone) for r in rest]
        return archive.Archive(archive.FORMAT, start.game, start, first.happening.entries, steps, end)


class Markers:
    """Text that is planted in secrets, and who may read each piece."""

    def __init__(self) -> None:
        self.readers: dict[str, set[Seat]] = {}

    def new(self, readers: Iterable[Seat]) -> str:
        """Digits, which come through any escaping and fit into dice notation."""
        marker = str(739_001 + 7 * len(self.readers))
        self.readers[marker] = set(readers)
        return marker

    def plant(self, choice: Choice) -> Choice:
        return choice._replace(answer=self._planted(choice.seat, choice.offer.question, choice.answer))

    def _planted(self, seat: Seat, question: Question[Any], answer: Json) -> Json:
        if isinstance(question, Text) and question.readers is not None and question.most >= 6:
            return self.new([seat, *question.readers])
        if isinstance(question, Form) and answer:
            return {name: self._planted(seat, question.fields[name], part) for name, part in answer.items()}
        if isinstance(question, ListOf) and answer:
            return [self._planted(seat, question.item, item) for item in answer]
        return answer

    def confidences(self, match: Match[Any], rng: Random) -> list[tuple[Seat, str, Json]]:
        """Commands to send: a private roll, a whisper, and every seat's edits that hold a secret."""
        seat, *others = rng.sample(match.seats, len(match.seats))
        found = [(seat, "table.roll", {"dice": f"d6+{self.new([seat])}", "private": True})]
        found += [(seat, "table.whisper", {"to": to, "text": self.new([seat, to])}) for to in others[:1]]
        for seat in match.seats:
            for offer in match.offers(seat):
                if offer.role is Role.EDIT and offer.question.possible:
                    plain = Choice(seat, offer, offer.question.sample(rng))
                    if (answer := self.plant(plain).answer) != plain.answer:
                        found.append((seat, offer.id, answer))
        return found

    def learn(self, entries: Iterable[Entry]) -> None:
        """An entry that is marked as revealing lets its readers in on the secrets that it quotes."""
        for entry in entries:
            for marker in [marker for marker in self.readers if entry.reveals and marker in entry.text()]:
                if entry.to is None:
                    self.readers[marker] = {"*"}
                else:
                    self.readers[marker].update(entry.to)

    def require_absent(self, seat: Seat, where: str, shown: Json) -> None:
        text = shown if isinstance(shown, str) else encode(shown).decode()
        for marker, readers in self.readers.items():
            if marker in text and not readers & {seat, "*"}:
                around = text[max(0, text.index(marker) - 60) :][:120]
                owners = " and ".join(sorted(readers))
                raise AssertionError(f"A secret of {owners} is in the {where} of {seat or 'a spectator'}: {around}")


# The checks


@_check
def random_play(game: Game[Any], seed: int) -> None:
    """From a demo, and from a fresh start with any options, play never crashes, sticks or goes on for ever."""
    rng = Random(seed)
    fresh = Match.begin(game, seed=seed, seats=rng.randint(*game.seat_range), options=game.options().sample(rng))
    _play_out(_demo(game, seed), rng)
    _play_out(fresh, rng)


def _play_out(match: Match[Any], rng: Random) -> None:
    from jsonschema import Draft202012Validator  # type: ignore[import-untyped,unused-ignore]

    checked: set[str] = set()
    unbroken = 0
    for count, choice in enumerate(choices(lambda: match, rng, _STEPS + LONGEST_ACTION + 1)):
        if count >= _STEPS and not match.suspended:
            return
        ids = [offer.id for offer in match.offers(choice.seat)]
        _require(len(set(ids)) == len(ids), f"Two offers share an id among {ids}.")
        _require(not choice.offer.id.startswith("table."), f"Ids like {choice.offer.id!r} are kept for the table.")
        schema = msgspec.json.decode(encode(choice.offer.schema))
        if choice.offer.id not in checked:
            Draft202012Validator.check_schema(schema)
            checked.add(choice.offer.id)
        for error in Draft202012Validator(schema).iter_errors(msgspec.json.decode(encode(choice.answer))):
            raise AssertionError(f"A sample does not fit its schema: {choice}. {error.message}")
        before = encode(match.save())
        with suppress(Illegal):
            choice.offer.foresee(choice.answer)
        _require(encode(match.save()) == before, f"The forecast of {choice} changed the match.")
        if _play(match, choice) is None:
            _require(encode(match.save()) == before, f"{choice} was refused, and yet changed the match.")
        unbroken = (unbroken + 1) * match.suspended
        _require(unbroken <= LONGEST_ACTION, f"An endless action: still going after {LONGEST_ACTION} steps.")


@_check
def suggestions(game: Game[Any], seed: int) -> None:
    """Suggestions are legal moves, never edits, and a demo that follows them is not over at once."""
    match, rng = _demo(game, seed), Random(seed)
    for count in range(_STEPS):
        if match.over:
            _require(count >= SHORTEST_DEMO, f"The demo is over after {count} steps, not {SHORTEST_DEMO} or more.")
            return
        _require(match.waiting, "A dead end: the game is not over, and nobody is waited for.")
        move = match.suggest(seat := rng.choice(match.waiting))
        plays = [offer.id for offer in match.moves(seat) if offer.plays]
        if move is None or move.offer not in plays:
            raise AssertionError(f"The suggestion for {seat} is {move}, which is not one of the moves {plays}.")
        match.play(seat, *move)


@_check
def reopening(game: Game[Any], seed: int) -> None:
    """A table that is stored and opened again, at any prompt, shows everybody what it did before."""
    sitting = Sitting(_demo(game, seed))
    for choice in choices(lambda: sitting.match, Random(seed), _HOSTED_STEPS):
        sitting.play(choice)
        before = {seat: sitting.outlook(seat) for seat in sitting.viewers}
        sitting.reopen()
        _require(not sitting.match.disputed, f"After {choice}, the suspended action does not replay as it was played.")
        for seat, outlook in before.items():
            _require_same(outlook, sitting.outlook(seat), seat, f"on reopening after {choice}")


@_check
def undoing(game: Game[Any], seed: int) -> None:
    """Undoing any step gives back the whole match as it was."""
    sitting = Sitting(_demo(game, seed))
    for choice in choices(lambda: sitting.match, Random(seed), _HOSTED_STEPS):
        stored, outlook = encode(sitting.match.save()), _outlook(sitting.match, choice.seat)
        if sitting.play(choice):
            sitting.send(choice.seat, "table.undo")
            sitting.agree()
            _require(encode(sitting.match.save()) == stored, f"Undoing {choice} does not restore the match.")
            _require_same(outlook, _outlook(sitting.match, choice.seat), choice.seat, f"on undoing {choice}")
            sitting.play(choice)


@_check
def secrecy(game: Game[Any], seed: int) -> None:
    """Text planted in a secret reaches no other seat, no spectator and no bot."""
    sitting, markers, rng = Sitting(_demo(game, seed)), Markers(), Random(seed)
    for count, choice in enumerate(choices(lambda: sitting.match, rng, _HOSTED_STEPS)):
        since = len(sitting.rows)
        sitting.play(markers.plant(choice))
        for command in markers.confidences(sitting.match, rng) if count % 10 == 0 else ():
            with suppress(Illegal):
                sitting.send(*command)
        markers.learn(entry for row in sitting.rows[since:] for entry in row.happening.entries)
        for seat in sitting.viewers:
            for part, shown in {**sitting.outlook(seat), "log": sitting.log(seat, since)}.items():
                markers.require_absent(seat, part, shown)
            markers.require_absent(seat, "imagined state", sitting.match.imagine(seat or None, count).state)
        seat = rng.choice(sitting.match.seats)
        markers.require_absent(seat, "refusals", list(_refusals(sitting.match, seat, choice.offer.id, rng)))


def _refusals(match: Match[Any], seat: Seat, foreign: str, rng: Random) -> Iterator[str]:
    """What `seat` is told about wrong answers, about somebody else's offer, and about an edit picked at random."""
    offers = match.offers(seat)
    tries = [(foreign, None), *((offer.id, rng.choice(WRONG_ANSWERS)) for offer in offers)]
    if edits := [offer for offer in offers if not offer.plays and offer.question.possible]:
        tries.append(((edit := rng.choice(edits)).id, edit.question.sample(rng)))
    trial = match.copy()
    for offer_id, answer in tries:
        try:
            trial.play(seat, offer_id, answer)
        except Illegal as refusal:
            yield refusal.message
        else:
            trial = match.copy()


def _advice(match: Match[Any], seat: Seat, deep: bool) -> dict[str, Json]:
    known = match.imagine(seat, 0)
    moves = [offer for offer in known.moves(seat) if offer.forecast is not None]
    bots = {**BOTS, "search": _BRIEF_SEARCH if deep else BOTS["rules"]}.items() if seat in match.waiting else ()
    return {
        "imagined state": encode(known.state),
        "forecast": [offer.foresee(offer.question.sample(Random(0))) for offer in moves],
        "suggestion": match.suggest(seat, Random(0)),
        **{f"{name} bot's choice": bot(match, seat, Random(0)) for name, bot in bots},
    }


@_check
def fair_advice(game: Game[Any], seed: int) -> None:
    """Nothing that a seat is shown or advised changes when only an unseen secret does."""
    match, rng, cause = _demo(game, seed), Random(seed), "with a secret that it cannot see"
    for count, choice in enumerate(choices(lambda: match, rng, _HOSTED_STEPS), 1):
        before, step, deep = match.copy(), _play(match, choice), count % 16 == 0
        for seat in match.seats:
            if not game.secrets:
                whole = match.seen_by(seat) == msgspec.json.decode(encode(match.state))
                _require(whole, f"The game says that it has no secrets, but {seat} does not see the whole state.")
                continue
            outlook, advice = _outlook(match, seat), _advice(match, seat, deep)
            twin = match.imagine(seat, count)
            _require_same(outlook, _outlook(twin, seat), seat, cause)
            _require_same(advice, _advice(twin, seat, deep), seat, cause)
            # A secret that `redraw` forgets is the same in the twin, and shows only when somebody changes it.
            unheard = step is not None and seat != choice.seat and not any(e.reaches(seat) for e in step.entries)
            lone = step is not None and (step.alone or not (before.suspended or match.suspended))
            if unheard and lone and _outlook(before, seat) == outlook:
                _require_same(advice, _advice(before, seat, deep), seat, f"after {choice}, which it cannot see")


@_check
def same_dice(game: Game[Any], seed: int) -> None:
    """A seeded match that is stored and loaded after every step goes just as one that never stops."""
    steady, stopped = _demo(game, seed), _demo(game, seed)
    for choice in choices(lambda: steady, Random(seed), _STEPS):
        same = _play(steady, choice) == _play(stopped, choice) and encode(steady.state) == encode(stopped.state)
        _require(same, f"{choice} goes differently in a match that was stored: is something kept outside the state?")
        stopped = Match.load(game, msgspec.json.decode(encode(stopped.save()), type=Saved))
        _require(not stopped.disputed, f"After {choice}, the suspended action does not replay as it was played.")


@_check
def archiving(game: Game[Any], seed: int) -> None:
    """The archive of a table, with edits and undoing in it, replays to the same end."""
    sitting, rng = Sitting(_demo(game, seed)), Random(seed)
    for choice in choices(lambda: sitting.match, rng, 2 * _HOSTED_STEPS):
        sitting.play(choice)
        seat = rng.choice(sitting.match.seats)
        if rng.random() < 0.05 and any(offer.id == "table.undo" for offer in sitting.offers(seat)):
            sitting.send(seat, "table.undo")
            sitting.agree()
    archive.verify(msgspec.json.decode(encode(sitting.archive()), type=archive.Archive))
