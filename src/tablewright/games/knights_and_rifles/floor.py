"""Who may do what just now: in free play, in battle, and from the GM's chair."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Json, Number, OneOf, SomeOf, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import hooks, scenes, whereabouts
from tablewright.games.knights_and_rifles.battle import arms, attacks, movement, turns
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.characters import builder, improvement
from tablewright.games.knights_and_rifles.characters.qualities import Quality
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import clock, obligations, timers
from tablewright.games.knights_and_rifles.damage.restrictions import gain
from tablewright.games.knights_and_rifles.state import (
    BUILDING,
    COWERING,
    FLEEING,
    GM,
    HANGING,
    PLAYING,
    PRONE,
    RAMPAGING,
    STUNNED,
    Campaign,
    Character,
    Go,
    Plan,
)
from tablewright.games.knights_and_rifles.tasks import heists, planning
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import apply, force
from tablewright.games.knights_and_rifles.tasks.records import UNITS, Effect, in_units
from tablewright.games.knights_and_rifles.tasks.undertaking import able, immediate_follow_ups, undertake
from tablewright.games.knights_and_rifles.whereabouts import say

LONGEST_WAIT = 10 * UNITS["year"]
_PASS = Role.PASS
_BLOWS = {
    "harm": "Harm",
    "trauma": "Trauma",
    "fatigue": "Fatigue",
    "slam": "A slam of that Impact",
    "burn": "That many dice of fire",
    "heal": "Stamina regained",
    "pay": "A payment of that Expense",
    "suffocate": "No air: a roll every so many turns",
}


def _shortcut(
    state: Campaign, seat: Seat, who: Character, key: str, label: str, task: str, subject: str = "", weight: float = 1
) -> Offer:
    """A task in one tap."""
    plan = Plan(who.id, task, subject=subject)
    return action(state, seat, key, label, lambda: undertake(planning.checked(state, plan, seat)), weight=weight)


def _shortcuts(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    offers, conditions = [], who.conditions
    if HANGING in conditions:
        offers.append(_shortcut(state, seat, who, "pull_up", "Pull yourself up", "pull-yourself-up", weight=3))
    elif PRONE in conditions or COWERING in conditions:
        offers.append(_shortcut(state, seat, who, "stand", "Stand up", "change-position", "standing", 3))
    if who.fired or state.battle is not None:
        for arm in sheet_of(state, who).arms.values():
            if arm.ready and arm.reload and not arms.loaded(who, arm):
                offers.append(
                    _shortcut(state, seat, who, f"reload:{arm.id}", f"Reload {arm.name}", "reload", arm.id, 2)
                )
            elif not arm.ready and state.battle is not None and arms.loaded(who, arm):
                offers.append(
                    _shortcut(state, seat, who, f"draw:{arm.id}", f"Draw {arm.name}", "draw-weapon", arm.id, 0.2)
                )
    return offers


def _free_play(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    if not who.standing:
        return []
    offers = []
    for condition, task, label in _SPELLS:
        if condition in who.conditions:
            offers.append(action(state, seat, f"shake_off:{condition}", label, _recovery(state, who, task), weight=5))
    if not able(state, who):
        return offers
    if who.opening is not None:
        offers += planning.follow_ups(state, seat, who, who.opening.tasks)
    if not who.build.thing:
        offers += [
            planning.pick(state, seat, who),
            *movement.offers(state, seat, who),
            *heists.door_offer(state, seat, who),
        ]
    offers += attacks.offers(state, seat, who) + _shortcuts(state, seat, who) + obligations.offers(state, seat, who)
    for more in () if who.build.thing else hooks.PERSONAL:
        offers += more(state, seat, who)
    return offers


_SPELLS = (
    (STUNNED, "resist-stun", "Come to your senses"),
    (RAMPAGING, "resist-going-on-a-rampage", "Calm down"),
)


def _recovery(state: Campaign, who: Character, task: str) -> Any:
    async def run() -> None:
        await force(state, who, task)

    return run


def _own_turn(state: Campaign, seat: Seat, who: Character, go: Go) -> list[Offer]:
    def finish() -> None:
        go.halted = True

    end = action(state, seat, "end_turn", "End turn", finish, role=_PASS, weight=2 if go.acted else 0.1)

    if not able(state, who) or go.halted or not turns.fighting(who):
        return [end]
    if FLEEING in who.conditions:
        return [*movement.offers(state, seat, who), *([] if go.acted else _shortcuts(state, seat, who)), end]
    offers = attacks.offers(state, seat, who) if not go.acted or go.more else []
    wild = RAMPAGING in who.conditions
    if (
        offers
        and not go.acted
        and (wild or sheet_of(state, who).can("bloodlust"))
        and who.marks.get("holding_back", -1) < state.clock
    ):
        hold = (
            []
            if wild
            else [
                action(state, seat, "hold_back", "Try to hold back", _recovery(state, who, "resist-going-on-a-rampage"))
            ]
        )
        return offers + hold
    if who.opening is not None:
        offers += planning.follow_ups(
            state, seat, who, immediate_follow_ups(state, who) if go.acted else who.opening.tasks
        )
    offers += movement.offers(state, seat, who)
    if not go.acted:
        task = planning.pick(state, seat, who)
        task.weight = 0.3
        offers += [
            *heists.door_offer(state, seat, who),
            task,
            *_shortcuts(state, seat, who),
            *obligations.offers(state, seat, who),
        ]
    elif len(offers) == 1 and offers[0].id == "step" and seat not in state.stepless and not state.options.late_steps:

        def stop_asking() -> None:
            state.stepless.append(seat)
            finish()

        offers.append(action(state, seat, "no_steps", "Always skip the step", stop_asking, weight=0.2))
    for more in hooks.PERSONAL:
        offers += more(state, seat, who)
    offers.append(end)
    return offers


def _out_of_turn(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    if who.work is not None:

        def give_up() -> None:
            who.work = None
            say(state, who, " gives up what they were doing.")

        return [Offer("give_up", "Give up the task", give_up, weight=0.1)]
    if able(state, who) and PRONE not in who.conditions and not who.counts.get("owes_go") and not who.build.thing:
        return [
            _shortcut(
                state,
                seat,
                who,
                "drop_down",
                "Drop down" if who.seat else f"{who.name} drops down",
                "drop-down",
                weight=0.02,
            )
        ]
    return []


def _inflicting(state: Campaign) -> Offer:
    def ask() -> Form[dict[str, Any]]:
        def check(answer: dict[str, Any]) -> None:
            if answer["what"] is None and answer["restriction"] is None:
                raise Illegal("Choose what befalls them, or a restriction.")

        cast = [each for each in whereabouts.present(state, GM) if not each.dead]
        fields: planning.Fields = {
            "whom": SomeOf("Whom?", planning.figures(cast), 1, 12),
            "what": OneOf("What?", labelled(_BLOWS), True, "harm"),
            "amount": Number("How much", 0, 999, 0, usual={1: "1", 3: "3", 6: "6", 10: "10"}),
            "restriction": OneOf(
                "And a restriction?", [replace(each, hint="") for each in builder.quality_options(state, True)], True
            ),
            "lasting": Flag("It is permanent"),
        }

        def sample(rng: Random) -> Json:
            """Seldom one that goes on and on."""
            what = rng.choice(list(_BLOWS) if rng.random() < 0.1 else ("harm", "trauma", "fatigue", "slam", "heal"))
            answer = {"whom": [rng.choice(cast).id], "what": what, "amount": rng.randint(1, 15)}
            return answer | ({"restriction": fields["restriction"].sample(rng)} if rng.random() < 0.3 else {})

        return Form("", fields, dict, check, sample)

    async def run(answer: dict[str, Any]) -> None:
        quality: Quality | None = answer["restriction"]
        for who in answer["whom"]:
            if answer["what"] and answer["amount"]:
                await apply(Attempt(state, who), [Effect(answer["what"], amount=answer["amount"])])
            if quality is not None:
                await gain(state, who, quality.id, lasting=answer["lasting"])

    return action(state, GM, "inflict", "Hurt or heal", run, ask, verb="Apply", rule="damage", weight=0.03)


def _between_battles(state: Campaign) -> list[Offer]:
    def ask_time() -> Form[int]:
        def check(length: int) -> None:
            if length > LONGEST_WAIT:
                raise Illegal(f"At most {in_units(LONGEST_WAIT)} can pass at once.")

        units = labelled({unit: f"{unit.title()}s" for unit in UNITS if unit != "second"})
        fields: planning.Fields = {
            "amount": Number("How many", 1, 9999, 1, usual={1: "1", 5: "5", 10: "10", 30: "30"}),
            "unit": OneOf("Of", units, initial="hour"),
        }
        return Form(
            "",
            fields,
            lambda amount, unit: amount * UNITS[unit],
            check,
            lambda rng: {"amount": rng.randint(1, 30), "unit": rng.choice(("turn", "minute", "hour"))},
        )

    async def wait(length: int) -> None:
        tell(Kind.EVENT, f"Time passes: {in_units(length)}.", rule="clock")
        await clock.pass_time(state, length)
        tell(Kind.DETAIL, f"It is now {timers.time_of_day(state.clock)}.")

    def ask_scene() -> Form[dict[str, Any]]:
        fields: planning.Fields = {
            "key": OneOf("Which?", scenes.scene_options()),
            "with_party": Flag(
                "With its own era and characters", hint="They take the place of the players' present ones."
            ),
        }
        return Form("", fields, dict)

    refund = Flag("Give back the Determination spent in this session")
    return [
        action(
            state,
            GM,
            "ready_scene",
            "Ready scene",
            lambda answer: scenes.set_scene(state, **answer),
            ask_scene,
            verb="Set it",
            weight=0.05 if turns.contested(state) else 0.49,
        ),
        action(state, GM, "time", "Time", wait, ask_time, verb="Let it pass", rule="clock", weight=0.1),
        action(
            state,
            GM,
            "session",
            "Next session",
            lambda back: improvement.next_session(state, back),
            lambda: refund,
            verb="Begin it",
            rule="improvement",
            weight=0.01,
        ),
    ]


def _in_play(who: Character) -> bool:
    return who.stage is not BUILDING and not who.dead


def _gm(state: Campaign) -> list[Offer]:
    anybody = any(map(_in_play, state.cast.values()))
    offers = [planning.call(state), _inflicting(state)] if anybody else []
    if state.battle is None:
        if turns.contested(state):
            offers.append(
                action(state, GM, "battle", "Begin a battle", lambda: turns.begin(state), rule="turns", weight=3)
            )
        return offers + heists.first_sight(state) + _between_battles(state)
    acting = state.acting
    if acting is None or acting.seat:
        label = "Next turn" if acting is None else f"Skip {acting.name}"
        offers.append(Offer("skip", label, lambda: _skip(state), weight=1 if acting is None else 0.01))
    return [*offers, action(state, GM, "end_battle", "End the battle", lambda: turns.end(state), weight=0.01)]


async def _skip(state: Campaign) -> None:
    await turns.next_go(state)
    await turns.afterwards(state)


def personal(state: Campaign, seat: Seat) -> list[Offer]:
    """What the seat's own character can do, or the one that the GM is playing."""
    if seat in state.plans:
        return planning.plan_offers(state, seat)
    acting, who = state.acting, state.played_by(seat)
    if state.battle is not None and acting is not None and acting.player == seat:
        return _own_turn(state, seat, acting, state.battle.go)
    if who is None or who.player != seat or who.stage is BUILDING:
        return []
    return _free_play(state, seat, who) if state.battle is None else _out_of_turn(state, seat, who)


def _let_it_pass(state: Campaign, seat: Seat) -> None:
    state.screen.lull += 1
    turns.hand_on(state, seat)


def actions(state: Campaign, seat: Seat) -> Sequence[Offer]:
    offers = personal(state, seat)
    if seat in state.plans:
        return offers
    if seat == GM:
        offers += _gm(state)
    for more in hooks.ACTIONS:
        offers += more(state, seat)
    if state.battle is None and state.spotlight == seat:
        offers.append(
            action(
                state,
                seat,
                "pass",
                "Over to the players" if seat == GM else "Nothing for now",
                lambda: _let_it_pass(state, seat),
                role=Role.PASS,
                weight=0.5,
            )
        )
    return offers


def preferences(state: Campaign, seat: Seat) -> list[Offer]:
    def ask_again() -> None:
        state.stepless.remove(seat)
        tell(Kind.EDIT, "A step is offered again at the end of your turns.", to=(seat,))

    return [Offer("steps", "Offer me a step after acting", ask_again, role=Role.EDIT)] * (seat in state.stepless)


def owing(state: Campaign) -> list[Seat]:
    seats = []
    for seat in state.seats:
        if seat != GM and (state.cast[seat].stage is not PLAYING or (hooks.OWED and owed(state, seat))):
            seats.append(seat)
    return seats


def owed(state: Campaign, seat: Seat) -> list[Offer]:
    offers: list[Offer] = []
    if seat != GM and (who := state.cast[seat]).stage is not PLAYING:
        offers = builder.owed(state, who) if who.stage is BUILDING else improvement.owed(state, who)
    for more in hooks.OWED:
        offers += more(state, seat)
    return offers


def waiting(state: Campaign) -> list[Seat]:
    """Anybody may act in free play, but the table waits for whoever has the spotlight, or has something to finish."""
    seats = owing(state)
    if state.plans:
        seats += [seat for seat in state.plans if seat != GM]
    if state.battle is not None:
        seats.append(acting.player if (acting := state.acting) is not None else GM)
    elif not seats:
        seats.append(state.spotlight)
    return seats if len(seats) < 2 else list(dict.fromkeys(seats))
