"""A game being played."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from copy import copy as shallow
from itertools import repeat
from math import floor
from operator import is_
from random import Random
from typing import Any, Generic

import msgspec
from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from tablewright.engine.cup import Cup
from tablewright.engine.dice import ENDLESS, MOST_UNASKED, Throw
from tablewright.engine.game import Game, Start, State
from tablewright.engine.journal import Event, Played, Redrawn, Saved, Seated, Step, Suspended, Thrown
from tablewright.engine.log import Entry, Kind, Seat, Unread, pending, tell
from tablewright.engine.offers import Move, Offer, Role, random_move, random_offer
from tablewright.engine.prompts import Prompt
from tablewright.engine.questions import Json, Number
from tablewright.engine.real_dice import dice_offers
from tablewright.engine.refusals import Illegal, Unreadable, shown
from tablewright.engine.runner import Runner

_REHEARSAL_STEPS = 60
_REDRAW_TRIES = 30
_UNRECORDED = Played("", "")


def _rebuild(game: Game[State], start: State, journal: Iterable[Event]) -> Runner[State]:
    runner = Runner(game, start)
    token = pending.set([])
    try:
        for event in journal:
            runner.apply(event)
    finally:
        pending.reset(token)
    return runner


class Match(Generic[State]):
    """Make one with `tablewright.new`. It does no I/O.

    Public: `seats`, `waiting`, `offers`, `suggest`, `play`, `seen_by`, `imagine`, `copy` and `over`.
    """

    def __init__(self, game: Game[State], state: State, cup: Cup) -> None:
        self.game = game
        self.real_dice: Collection[Seat] = ()
        self.opening: list[Entry] = []
        self._runner = Runner(game, state)
        self._cup = cup
        self._actions = 0
        self._moves: dict[Seat, int] = {}
        self._disputed: Suspended | None = None

    @classmethod
    def begin(
        cls,
        game: Game[State],
        *,
        seed: int | None = None,
        demo: bool = False,
        seats: int | None = None,
        options: Json = None,
        setup: Json = None,
        dice: Iterable[int] = (),
    ) -> Match[State]:
        count = Number("Seats", *game.seat_range, default=game.usual_seats).parse(seats)
        opening: list[Entry] = []
        token = pending.set(opening)
        try:
            state = game.begin(Start(count, demo, game.options().parse(options), setup, Random(seed)))
        finally:
            pending.reset(token)
        match = cls(game, state, Cup(seed, script=tuple(dice)))
        match.opening = opening
        return match

    # Looking

    @property
    def state(self) -> State:
        """The whole truth, secrets too."""
        return self._runner.state

    @property
    def seats(self) -> list[Seat]:
        return list(self.game.seats(self.state))

    @property
    def over(self) -> bool:
        return self._runner.over and self._disputed is None

    @property
    def prompt(self) -> Prompt | None:
        request = self._runner.request
        return request if isinstance(request, Prompt) else None

    @property
    def suspended(self) -> bool:
        return self._runner.request is not None or self._disputed is not None

    @property
    def rolling(self) -> bool:
        """Whether it waits for somebody's real dice."""
        return isinstance(self._runner.request, Throw)

    @property
    def disputed(self) -> bool:
        """Whether today's rules disagree with the journal of the suspended action."""
        return self._disputed is not None

    @property
    def waiting(self) -> Sequence[Seat]:
        return self._runner.waiting() if self._disputed is None else self.seats

    def seen_by(self, seat: Seat | None) -> Json:
        """What `seat` may know, as plain data of its own. None is a spectator."""
        if seat is not None:
            self._check(seat)
        return msgspec.json.decode(encode(self.game.seen_by(self.state, seat)))

    def moves(self, seat: Seat) -> Sequence[Offer]:
        """The offers that are the game itself."""
        offers, owed = self._turn_offers(seat), self.game.owed(self._runner.state, seat)
        return [*offers, *owed] if owed and not self.over else offers

    def offers(self, seat: Seat) -> list[Offer]:
        """All that `seat` may do now: its moves, then edits and corrections."""
        self._check(seat)
        return [*self.moves(seat), *self.game.edits(self.state, seat)]

    def occasions(self, seat: Seat) -> dict[str, str]:
        """By id, a mark that tells each offer of the open prompt from a like one of the next."""
        if (request := self._runner.request) is None:
            return {}
        if isinstance(request, Prompt):
            mark = f"{self._actions}.{request.opened}"
        else:
            mark = f"{self._actions}/{sum(isinstance(event, Thrown) for event in self._runner.journal)}"
        return {offer.id: mark for offer in self._turn_offers(seat)}

    def suggest(self, seat: Seat, rng: Random | None = None) -> Move | None:
        """A sensible `(offer, answer)` that moves the game on, or None if `seat` is not waited for."""
        self._check(seat)
        if seat not in self.waiting:
            return None
        rng = rng or Random(f"{self._cup.seed}:{seat}:{self._moves.get(seat, 0)}")
        if self._disputed is not None or isinstance(self._runner.request, Throw):
            return Move(offers[0].id) if (offers := self._turn_offers(seat)) else self._advice(seat, rng)
        return self._advice(seat, rng)

    def any_move(self, seat: Seat, rng: Random) -> Move:
        """A random move, the same that `rush` would make."""
        game, state = self.game, self.state
        if not self.suspended and not game.owed(state, seat) and (offer := game.any_action(state, seat, rng)):
            return Move(offer.id, offer.question.sample(rng))
        return random_move(self.moves(seat), rng)

    def dice_ahead(self, seat: Seat, offer: str, answer: Json) -> Throw | None:
        """The real dice that this move would ask of `seat` at once, as far as `seat` can know."""
        twin = self.imagine(seat)
        twin.real_dice = (seat,)
        try:
            twin.play(seat, offer, answer)
        except Illegal:
            return None
        return request if isinstance(request := twin._runner.request, Throw) else None

    def _advice(self, seat: Seat, rng: Random) -> Move:
        known = self.imagine(seat, rng.getrandbits(32)) if self.game.conceals(self.state) else self
        return self.game.advise(known.state, seat, known.moves(seat), rng)

    def _turn_offers(self, seat: Seat) -> Sequence[Offer]:
        request = self._runner.request
        if isinstance(request, Throw):
            return dice_offers(request, self._cup) if seat == request.seat else ()
        return self._runner.turn_offers(seat) if self._disputed is None else self._ways_out()

    def _check(self, seat: Seat) -> None:
        if seat not in self.game.seats(self._runner.state):
            raise Illegal(f"There is no seat {shown(seat)}; the seats are {', '.join(self.seats)}.")

    # Playing

    def play(self, seat: Seat, offer: str | Offer, answer: Json = None) -> Step:
        """Take an offer. An illegal answer raises `Illegal`; after any exception the match is as it was."""
        self._check(seat)
        offer_id = offer if isinstance(offer, str) else offer.id
        runner = self._runner
        if isinstance(runner.request, Throw) or self._disputed is not None:
            for own in self._turn_offers(seat):
                if own.id == offer_id:
                    return self._play_own(seat, own, answer)
        found, alone = runner.find(seat, offer_id)
        if self._disputed is not None and not alone:
            raise Illegal("The table must first settle the action that was left unfinished.")
        value = found.question.parse(answer)
        event = Played(seat, offer_id, msgspec.to_builtins(answer))
        request = runner.request
        step = self._step(Step(found.label, found.role, alone, [event], []), runner.play, event, found, alone, value)
        step.unseals = isinstance(request, Prompt) and request.conceals and runner.request is not request
        self._actions += request is None and not alone
        self._moves[seat] = self._moves.get(seat, 0) + found.plays
        return step

    def rush(self, rng: Random, most: int, until: int | None = None) -> list[str]:
        """Play up to `most` random steps, or to the end of chapter `until`. Gives the offers taken.

        It is `play` with no snapshots, journal or log, so afterwards the match can only be looked at.
        """
        runner, game, state, entries = self._runner, self.game, self.state, Unread(self._cup.ahead())
        taken: list[str] = []
        chance, waited_for, endless = rng.random, game.waiting, type(game).winners is Game.winners
        owed_by, any_action = game.owed, game.any_action if type(game).any_action is not Game.any_action else None
        token = pending.set(entries)
        try:
            for _ in range(most):
                waiting = waited_for(state) if endless and runner.request is None else runner.waiting()
                if not waiting or (until is not None and game.chapter(state) > until):
                    break
                seat = waiting[floor(chance() * len(waiting))]
                if owed := owed_by(state, seat):
                    offer = random_offer([*runner.turn_offers(seat), *owed], rng)
                elif runner.request is not None:
                    offer = random_offer(runner.turn_offers(seat), rng)
                else:
                    drawn = None if any_action is None else any_action(state, seat, rng)
                    offer = drawn or random_offer(game.actions(state, seat), rng)
                value = None if offer.ask is None else (offer.drawn or offer.question.draw)(rng)
                if owed and any(map(is_, owed, repeat(offer))):
                    runner.play(_UNRECORDED, offer, True, value)
                else:
                    runner.rush(seat, offer, value)
                taken.append(offer.id)
                entries.throws = 0
                if entries:
                    entries.clear()
        finally:
            pending.reset(token)
        return taken

    def _play_own(self, seat: Seat, offer: Offer, answer: Json) -> Step:
        """The engine's own offers: real dice, and the ways out of a disputed action."""
        value = offer.question.parse(answer)
        if self._disputed is not None:
            return self._step(Step(offer.label, offer.role, False, [Played(seat, offer.id)], []), offer.run)
        step = Step(offer.label, offer.role, False, [], [])
        return self._step(step, lambda: self._land(step, offer.call(value)))

    def use(self, cup: Cup) -> None:
        """Throw the dice to come from another cup."""
        self._cup = cup

    def add_seat(self) -> Step:
        return self._step(Step("Add a seat", Role.EDIT, True, [Seated()], []), self._runner.apply, Seated())

    def follow(self, events: Sequence[Event]) -> list[Entry]:
        """Play a recorded step again, with its own dice."""
        entries: list[Entry] = []
        token = pending.set(entries)
        try:
            for event in events:
                self._runner.apply(event)
        finally:
            pending.reset(token)
        return entries

    def _step(self, step: Step, run: Callable[..., None], *arguments: object) -> Step:
        runner, cup, disputed = self._runner, self._cup, self._disputed
        journal, length, dice = runner.journal, len(runner.journal), (cup.thrown, cup.script, cup.lenient)
        # An action snapshots its own start, so only a step outside any action needs a snapshot here.
        outside = not length and (step.alone or disputed is not None)
        start = Raw(encode(runner.state)) if outside else None
        token = pending.set(step.entries)
        try:
            run(*arguments)
            self._throw_dice(step)
            if step.alone and disputed is not None:
                disputed.journal.extend(step.events)
            elif step.alone and runner.request is not None:
                self._keep_a_way_on(length)
        except BaseException:
            self._runner = _rebuild(self.game, self.game.decode(start or runner.start), journal[:length])
            self._disputed, (cup.thrown, cup.script, cup.lenient) = disputed, dice
            raise
        finally:
            pending.reset(token)
        return step

    def _throw_dice(self, step: Step) -> None:
        runner, cup = self._runner, self._cup
        while isinstance(request := runner.request, Throw):
            own = request.seat in self.real_dice and (request.to is None or request.seat in request.to)
            if own and not (cup.lenient and cup.script):
                return
            if len(step.events) > MOST_UNASKED:
                raise RuntimeError(ENDLESS)
            self._land(step, Thrown(tuple(map(cup.face, request.sides)), False, request.to))

    def _land(self, step: Step, thrown: Thrown) -> None:
        step.events.append(thrown)
        self._runner.apply(thrown)

    def _keep_a_way_on(self, length: int) -> None:
        """Refuse an edit that gets the suspended action stuck sooner than it would with only `length` events."""
        runner = self._runner
        if (reach := self.copy()._rehearse()) < _REHEARSAL_STEPS:
            unedited = self._with(_rebuild(self.game, self.game.decode(runner.start), runner.journal[:length]))
            if reach < unedited._rehearse():
                raise Illegal("That would leave the action in progress with no way on. Finish or undo it first.")

    def _rehearse(self) -> int:
        """Use up this match to play its action out at random. Give how many prompts it answers before it sticks."""
        self._cup, self.real_dice, rng = Cup(0), (), Random(0)
        reach = 0
        with suppress(Exception):
            while reach < _REHEARSAL_STEPS:
                if not (asked := self._runner.asked):
                    return _REHEARSAL_STEPS
                ways = [[offer for offer in self._turn_offers(seat) if offer.question.possible] for seat in asked]
                if not all(ways):
                    break
                reach += 1
                self.play(asked[-1], *random_move(ways[-1], rng))
        return reach

    # An action that today's rules would have played differently

    def _ways_out(self) -> list[Offer]:
        return [
            Offer(
                "start_again",
                "Start that action again, with the same dice",
                self._start_again,
                hint="The rules have been updated since this action began, and it no longer plays out as recorded.",
            ),
            Offer("finish_by_hand", "Keep things as they stand and finish by hand", self._finish_by_hand),
        ]

    def _start_again(self) -> None:
        assert self._disputed is not None
        journal = self._disputed.journal
        self._runner, self._disputed = Runner(self.game, self.game.decode(self._disputed.start)), None
        faces = [face for event in journal if isinstance(event, Thrown) for face in event.faces]
        self._cup.script, self._cup.lenient = (*faces, *self._cup.script), True
        tell(Kind.TABLE, "The unfinished action starts again, and its dice will fall as they did.")
        for event in journal:
            try:
                if isinstance(event, Seated) or (
                    isinstance(event, Played) and self._runner.find(event.seat, event.offer)[1]
                ):
                    self._step(Step("", Role.EDIT, True, [], []), self._runner.apply, event)
            except Illegal:
                continue

    def _finish_by_hand(self) -> None:
        self._disputed = None
        self.game.abandon(self.state)
        self._runner = Runner(self.game, self.state)
        tell(Kind.TABLE, "The unfinished action stops where it stood. Finish it with corrections.")

    # Copying and storing

    def copy(self) -> Match[State]:
        """An independent match in the same position, whose dice will fall the same way."""
        runner = self._runner
        start = runner.start if runner.journal else encode(runner.state)
        return self._with(_rebuild(self.game, self.game.decode(start), runner.journal))

    def _with(self, runner: Runner[State]) -> Match[State]:
        twin = shallow(self)
        twin._runner, twin._cup, twin._moves, twin.opening = runner, replace(self._cup), dict(self._moves), []
        if self._disputed is not None:
            twin._disputed = replace(self._disputed, journal=list(self._disputed.journal))
        return twin

    def imagine(self, seat: Seat | None, seed: int = 0) -> Match[State]:
        """A copy in which all that `seat` cannot know is drawn afresh: secrets, sealed answers, and dice to come."""
        if seat is not None:
            self._check(seat)
        # Used as it is, the match's own seed would draw the true secrets and dice over again.
        rng = Random(f"imagined:{seed}")
        cup, redrawn = Cup(rng.getrandbits(53)), Redrawn(seat, rng.getrandbits(53))
        twin = self._with_other_hidden_dice(seat, rng) or self.copy()
        twin._cup, twin.real_dice, request = cup, (), twin._runner.request
        twin.follow([redrawn])
        if twin._runner.request is not request and twin.suspended:
            twin._step(Step("", Role.MOVE, False, [], []), lambda: None)
        return twin

    def _with_other_hidden_dice(self, seat: Seat | None, rng: Random) -> Match[State] | None:
        """Reroll the suspended action's unseen dice until they fit everything that `seat` has seen.

        None if there are none, or if `seat` has seen so much that other dice hardly ever fit.
        """
        journal = self._runner.journal
        unseen = [isinstance(event, Thrown) and event.to is not None and seat not in event.to for event in journal]
        if not any(unseen):
            return None

        def replay(rerolled: Sequence[bool]) -> tuple[Match[State], object]:
            twin, told = self._with(Runner(self.game, self.game.decode(self._runner.start))), []
            for event, reroll in zip(journal, rerolled, strict=True):
                if reroll and isinstance(request := twin._runner.request, Throw):
                    event = Thrown(tuple(rng.randint(1, sides) for sides in request.sides), False, request.to)
                told += [entry for entry in twin.follow([event]) if entry.reaches(seat)]
            offers = [(offer.id, offer.label, offer.schema) for offer in twin.moves(seat)] if seat else []
            return twin, (len(twin._runner.journal), twin.waiting, twin.seen_by(seat), offers, told)

        _, known = replay([False] * len(journal))
        for _ in range(_REDRAW_TRIES):
            try:
                twin, seen = replay(unseen)
            except Illegal:
                continue
            if seen == known:
                return twin
        return None

    def save(self) -> Saved:
        runner, suspended = self._runner, self._disputed
        if suspended is not None:
            suspended = replace(suspended, journal=list(suspended.journal))
        elif runner.journal:
            suspended = Suspended(runner.start, list(runner.journal), list(runner.asked))
        state, game = Raw(encode(runner.state)), self.game
        return Saved(game.id, game.format, state, replace(self._cup), self._actions, dict(self._moves), suspended)

    @classmethod
    def load(cls, game: Game[Any], saved: Saved) -> Match[Any]:
        """Only a suspended action is run again. If it now comes out differently, the stored state stands."""
        if saved.game != game.id:
            raise Unreadable(f"This is a match of {shown(saved.game)}, not of {game.title}.")
        match = cls(game, game.decode(saved.state, saved.format), replace(saved.cup))
        match._actions, match._moves = saved.actions, dict(saved.moves)
        if (suspended := saved.suspended) is None:
            return match
        start = Raw(encode(game.decode(suspended.start, saved.format)))
        try:
            runner = _rebuild(game, game.decode(start), () if suspended.disputed else suspended.journal)
            agrees = runner.journal and runner.state == match.state and list(runner.asked) == suspended.waiting
        except Exception:
            agrees = False
        if agrees:
            match._runner = runner
        else:
            match._disputed = Suspended(start, list(suspended.journal), suspended.waiting, disputed=True)
        return match
