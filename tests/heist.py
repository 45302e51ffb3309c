"""Heist: a tiny game that uses everything the engine has.

Each night one seat is the Warden, the GM, who hides a trap and keeps private notes. The others take a turn each:
they sneak, or crack a safe on 2d6 against 4 plus the Warden's hidden d6. A thief with a smoke bomb, which is secret,
can foil help. A haul is shared or grabbed by sealed choice. After the last night the richest win.
"""

from functools import partial

from msgspec import field

from tablewright.engine.dice import Roll, Total, roll
from tablewright.engine.game import Game
from tablewright.engine.log import Kind, Record, Ref, tell
from tablewright.engine.match import Match
from tablewright.engine.odds import Chance, Forecast
from tablewright.engine.offers import Offer, Role
from tablewright.engine.places import Path, Point
from tablewright.engine.prompts import ask, sealed, window
from tablewright.engine.questions import Flag, Number, OneOf, Text, labelled
from tablewright.engine.refusals import Illegal

SEATS = ("ada", "bo", "cy", "di")
NIGHTS = 10
FLOOR = ((0, 3), (0, 3))
SQUARES = [(x, y) for x in range(4) for y in range(4)]
GUARD = Roll(Total(1, 6), int)


class Thief(Record):
    at: tuple[int, int] = (0, 0)
    loot: int = 0
    tools: int = 3
    smoke: bool = False
    note: str = ""
    owes_alibi: bool = False


class Bank(Record):
    thieves: dict[str, Thief]
    trap: tuple[int, int]
    safes: int = 2
    turn: int = 0
    night: int = 0
    helpers: list[str] = field(default_factory=list)

    @property
    def warden(self):
        return list(self.thieves)[self.night % len(self.thieves)]

    @property
    def crew(self):
        return [seat for seat in self.thieves if seat != self.warden]


def cracking(guard, bonus):
    return Roll(Total(2, 6), lambda total: total + bonus >= 4 + guard)


def end_turn(bank):
    bank.helpers, bank.turn = [], bank.turn + 1
    if bank.turn == len(bank.crew):
        bank.turn, bank.night = 0, bank.night + 1
        tell(Kind.HEADING, f"{bank.warden} is the Warden")


def routes(thief):
    def check(path):
        for (x, y), (u, v) in zip([thief.at, *path], path, strict=False):
            if abs(x - u) + abs(y - v) != 1:
                raise Illegal("Go one square at a time.", "sneak")

    near = [(x, y) for x, y in SQUARES if abs(x - thief.at[0]) + abs(y - thief.at[1]) == 1]
    return Path("Which way?", FLOOR, lambda: [(f"To {square}", [square]) for square in near], 3, check)


def sneak(bank, seat, path):
    bank.thieves[seat].at = path[-1]
    tell(Kind.EVENT, Ref(seat, seat), " sneaks.", by=seat)
    if bank.trap in path:
        bank.thieves[seat].tools = 0
        tell(Kind.EVENT, f"The trap is at {bank.trap}.", reveals=True)
    end_turn(bank)


async def lend_a_tool(bank, helper):
    def foil(seat):
        bank.thieves[seat].smoke = False
        bank.helpers.pop()
        tell(Kind.EVENT, f"{seat} throws a smoke bomb.", reveals=True)

    def moves(seat):
        able = bank.thieves[seat].smoke and len(bank.helpers) == count
        return [Offer("foil", "Foil the help", partial(foil, seat))] if able else []

    bank.thieves[helper].tools -= 1
    bank.helpers.append(helper)
    count = len(bank.helpers)
    await window("Smoke?", lambda: [seat for seat in bank.thieves if seat != helper], moves, discreet=True)


async def crack(bank, seat):
    def moves(other):
        return [Offer("help", "Lend a tool", partial(lend_a_tool, bank, other))] if bank.thieves[other].tools else []

    guard, _ = await roll(bank.warden, "The guard", GUARD, to=(bank.warden,))
    haul = await ask(seat, "safe", lambda: OneOf("Which safe?", labelled({n + 1: "Safe" for n in range(bank.safes)})))
    await window("Help?", lambda: bank.crew, moves)
    cracked, _ = await roll(seat, "Cracking", cracking(guard, len(bank.helpers)))
    if cracked:
        grabs = await sealed("The split", "grab", dict.fromkeys(bank.crew, Flag("Grab it all?")))
        for taker in [other for other in grabs if grabs[other]] or bank.crew:
            bank.thieves[taker].loot += haul
            tell(Kind.EVENT, Ref(taker, taker), f" takes {haul}.")
    else:
        bank.thieves[seat].owes_alibi = True
    end_turn(bank)


def chances():
    odds = GUARD.odds().then(lambda guard: cracking(guard, 0).odds())
    return Forecast("Without help", [Chance("It opens", odds.chance(bool))])


def setter(thing, name, words, to=None):
    def run(value):
        setattr(thing, name, value)
        tell(Kind.EDIT, words.format(value), to=to)

    return run


class Heist(Game[Bank]):
    id, title, state_type, seat_range, usual_seats, chapter_name = "heist", "Heist", Bank, (3, 4), 3, "night"

    def begin(self, start):
        if start.setup:
            return Bank({seat: Thief(smoke=seat in start.setup["smoke"]) for seat in SEATS[: start.seats]}, (1, 1))
        thieves = {seat: Thief(smoke=start.rng.random() < 0.5) for seat in SEATS[: start.seats]}
        return Bank(thieves, start.rng.choice(SQUARES))

    def seats(self, state):
        return list(state.thieves)

    def add_seat(self, state):
        state.thieves[SEATS[len(state.thieves)]] = Thief()

    def gm(self, state):
        return state.warden

    def chapter(self, state):
        return state.night

    def waiting(self, state):
        return list(dict.fromkeys([state.crew[state.turn], *self.owing(state)]))

    def actions(self, state, seat):
        if seat == state.warden:
            where = Point("Where?", FLOOR, lambda: [(str(square), square) for square in SQUARES])
            return [Offer("trap", "Move the trap", setter(state, "trap", "The trap: {}", (seat,)), lambda: where)]
        if seat != state.crew[state.turn]:
            return []
        offers = [Offer("sneak", "Sneak", partial(sneak, state, seat), partial(routes, state.thieves[seat]))]
        if state.safes:
            offers.append(Offer("crack", "Crack a safe", partial(crack, state, seat), weight=3, forecast=chances))
        return offers

    def owed(self, state, seat):
        def alibi(text):
            state.thieves[seat].owes_alibi = False
            tell(Kind.STORY, text, by=seat)

        return [Offer("alibi", "Give an alibi", alibi, lambda: Text("Alibi"))] if state.thieves[seat].owes_alibi else []

    def edits(self, state, seat):
        thief, fix = state.thieves[seat], partial(Offer, role=Role.CORRECTION)
        note = setter(thief, "note", "Noted: {}", (seat,))
        return [
            *[Offer("note", "Note", note, lambda: Text("Note", readers=[seat]), Role.EDIT)] * (seat == state.warden),
            fix("safes", "Correct the safes", setter(state, "safes", "{} safes."), lambda: Number("Safes", 0, 3)),
            fix("tools", "Correct my tools", setter(thief, "tools", "{} tools."), lambda: Number("Tools", 0, 3)),
        ]

    def seen_by(self, state, seat):
        own = state.thieves.get(seat)
        return {
            "warden": state.warden,
            "safes": state.safes,
            "helpers": state.helpers,
            "thieves": {name: {"at": t.at, "loot": t.loot, "tools": t.tools} for name, t in state.thieves.items()},
            **({"smoke": own.smoke, "note": own.note} if own else {}),
            **({"trap": state.trap} if seat == state.warden else {}),
        }

    def redraw(self, state, seat, rng):
        if seat != state.warden:
            state.trap = rng.choice(SQUARES)
        for other, thief in state.thieves.items():
            if other != seat:
                thief.smoke, thief.note = rng.random() < 0.5, ""

    def winners(self, state):
        most = max(thief.loot for thief in state.thieves.values())
        return None if state.night < NIGHTS else [seat for seat, thief in state.thieves.items() if thief.loot == most]

    def abandon(self, state):
        state.helpers = []


def heist(*dice, smoke=(), game=None, seed=1):
    """The first night: ada is the Warden, bo is to move, and the trap is at (1, 1)."""
    return Match.begin(game or Heist(), seed=seed, setup={"smoke": smoke}, dice=dice)


def play(match, *moves):
    """Each move is "seat offer", or that and an answer. Gives the last step."""
    for move in moves:
        who, answer = (move, None) if isinstance(move, str) else move
        step = match.play(*who.split(), answer)
    return step


def ids(offers):
    return [offer.id for offer in offers]
